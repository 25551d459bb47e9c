//! What the side panel shows while nothing is chosen.

use super::Panel;
use crate::stage::key;
use crate::view::View;
use crate::widgets::{tag, words};

pub fn guide(view: &View) -> Panel {
    let keep = if view.on_disk { "guide.reload" } else { "guide.restart" };
    let steps = ["guide.send", "guide.close", keep, "guide.build"].map(|step| words("li", "", view.get(step)));
    let key = tag("section", "", [words("h3", "", view.get("guide.key")), key(view)]);
    Panel {
        eyebrow: view.get("guide.eyebrow"),
        title: view.get("guide.title"),
        body: [tag("ol", "tour", steps), key].into_iter().collect(),
    }
}

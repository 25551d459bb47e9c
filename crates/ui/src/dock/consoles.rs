//! What each client has printed, side by side.

use glassmq_core::Envelope;
use glassmq_sim::picture::{ClientCard, ClientState};
use glassmq_sim::{FailBy, Line, Said};
use yew::prelude::*;

use super::long_list::{self, Cell, LongList, headings};
use super::with_bar;
use crate::command::Command;
use crate::text::seconds;
use crate::view::View;
use crate::widgets::{Button, hint, plain, tag, when, words};
use crate::{stage, wording};

/// The lines that all consoles together show at first. One that is opened by itself shows every line that is kept.
const LINES: usize = 300;

pub fn consoles(view: &View) -> Html {
    let clients: Vec<_> = stage::clients(view.picture).collect();
    if let Some(client) = clients.iter().find(|it| view.layout.console.as_ref() == Some(&it.name)) {
        return whole(view, client);
    }
    if clients.is_empty() {
        return hint(view.get("dock.noClients"));
    }
    tag("div", "consoles", clients.iter().map(|client| latest(view, client, (LINES / clients.len()).clamp(10, 50))))
}

fn latest(view: &View, client: &ClientCard, count: usize) -> Html {
    let len = view.sim.console(&client.name, 0..0).len;
    let window = view.sim.console(&client.name, len.saturating_sub(count)..len);
    let earlier = len - window.items.len() + window.forgotten as usize;
    let open = || {
        let command = Command::ShowConsole(Some(client.name.clone()));
        Button::new(view.count("console.earlier", earlier), view.click(command)).class("quiet").draw()
    };
    let line = |line: &Line| {
        let (class, sentence) = sentence(view, &line.said);
        tag("li", class, [words("span", "time", seconds(line.at)), plain(sentence)])
    };
    let lines = html! {
        <div class="lines" role="group" tabindex="0" aria-label={view.fill("console.of", &[("name", &client.name)])}>
            {tag("div", "", [when(earlier > 0, open), tag("ol", "", window.items.iter().map(line))])}
        </div>
    };
    tag("section", "", [words("h2", "", client.name.clone()), lines])
}

fn whole(view: &View, client: &ClientCard) -> Html {
    let kept = view.sim.console(&client.name, 0..0);
    let row = |line: &Line| {
        let (class, sentence) = sentence(view, &line.said);
        long_list::Line { class, cells: vec![Cell::Text(seconds(line.at).into()), Cell::Text(sentence)] }
    };
    let rows = |range| view.sim.console(&client.name, range).items.iter().map(row).collect();
    let bar = vec![
        view.button("console.all", Command::ShowConsole(None)).class("quiet").draw(),
        words("h2", "", client.name.clone()),
        when(kept.forgotten > 0, || hint(view.count("console.forgotten", kept.forgotten as usize))),
    ];
    let headings = headings(view, &["column.time", "column.line"]);
    let list = LongList { class: "", label: "dock.consoles", about: String::new(), headings, len: kept.len };
    with_bar(bar, list.draw(view, &rows))
}

/// A line's class and its words.
fn sentence(view: &View, said: &Said) -> (&'static str, AttrValue) {
    let about = |key: &str, envelope: &Envelope| {
        let body = wording::preview(&envelope.message.content.body);
        view.fill(key, &[("n", &envelope.id().0), ("body", &body), ("count", &envelope.deliveries())])
    };
    let key = match said {
        Said::Exception(error) | Said::State(ClientState::Failed(error)) => return ("wrong", error.to_string().into()),
        Said::Failed(envelope, FailBy::Throw) => return ("wrong", about("console.threw", envelope)),
        Said::Failed(envelope, _) => return ("wrong", about("console.failed", envelope)),
        Said::NoReplyTo(envelope) => return ("wrong", about("console.noReplyTo", envelope)),
        Said::Sent(envelope) => return ("", about("console.sent", envelope)),
        Said::Received(envelope) if envelope.redeliveries > 0 => return ("", about("console.redelivered", envelope)),
        Said::Received(envelope) => return ("", about("console.received", envelope)),
        Said::Reply(envelope) => return ("", about("console.reply", envelope)),
        Said::Browsed(envelope) => return ("", about("console.browsed", envelope)),
        Said::Skipped(envelope) => return ("", about("console.skipped", envelope)),
        Said::BrowseEnded(count) => return ("", view.count("console.browseEnded", *count)),
        Said::State(ClientState::Open(broker)) => {
            return ("", view.fill("console.connected", &[("name", &broker.as_str())]));
        }
        Said::State(state) => wording::client_state(state).0,
        Said::Started => "console.started",
        Said::Stopped => "console.stopped",
        Said::Nothing => "console.nothing",
        Said::Acknowledged => "console.acknowledged",
        Said::Recovered => "console.recovered",
        Said::Committed => "console.committed",
        Said::RolledBack => "console.rolledBack",
        Said::Unsubscribed => "console.unsubscribed",
    };
    ("", view.get(key))
}

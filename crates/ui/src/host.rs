//! The element that the app lives in (www/glassmq.js), and the window around it.

use gloo::utils::window;
use wasm_bindgen::prelude::*;
use web_sys::{
    CustomEvent, CustomEventInit, Element, HtmlElement, Node, ScrollIntoViewOptions, ScrollLogicalPosition, ShadowRoot,
    console,
};

#[wasm_bindgen]
extern "C" {
    #[derive(Clone, PartialEq)]
    pub type Host;

    /// The name of the IndexedDB database, if messages are to be kept in one.
    #[wasm_bindgen(method, getter)]
    pub fn store(this: &Host) -> Option<String>;

    /// What the user calls the scene in that store, if they have a list of scenes.
    #[wasm_bindgen(method, js_name = sceneName)]
    pub fn scene_name(this: &Host) -> Option<String>;

    #[wasm_bindgen(method, js_name = openDialog)]
    pub fn open_dialog(this: &Host, name: &str);

    #[wasm_bindgen(method, js_name = hasCourse)]
    pub fn has_course(this: &Host) -> bool;

    #[wasm_bindgen(method, js_name = tellCourse)]
    pub fn tell_course(this: &Host, news: &str);

    /// Whether the reader has yet to open a lesson or to decline.
    #[wasm_bindgen(method)]
    pub fn invites(this: &Host) -> bool;

    /// Sets and remembers `lang` or `theme`.
    #[wasm_bindgen(method)]
    pub fn choose(this: &Host, name: &str, value: &str);

    #[wasm_bindgen(method, js_name = isDark)]
    pub fn is_dark(this: &Host) -> bool;

    /// Milliseconds on a clock that never goes back.
    #[wasm_bindgen(js_namespace = performance)]
    pub fn now() -> f64;
}

pub fn media_matches(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|list| list.matches())
}

/// All elements on a page share the module, so a panic is told to each of them, to be shown in words.
pub fn report_panics() {
    yew::set_custom_panic_hook(Box::new(|panic| {
        let message = JsValue::from(panic.to_string());
        console::error_1(&message);
        let init = CustomEventInit::new();
        init.set_detail(&message);
        if let Ok(event) = CustomEvent::new_with_event_init_dict("glassmq-panic", &init) {
            let _ = window().dispatch_event(&event);
        }
    }));
}

/// The element that has focus in the shadow root that holds `node`.
pub fn focused_near(node: &Node) -> Option<HtmlElement> {
    node.get_root_node().dyn_into::<ShadowRoot>().ok()?.active_element()?.dyn_into().ok()
}

/// Scrolls no further than it must to show what `selector` finds, and tells whether it found anything.
pub fn reveal(root: &Element, selector: &str) -> bool {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    let found = root.query_selector(selector).ok().flatten();
    found.inspect(|element| element.scroll_into_view_with_scroll_into_view_options(&options)).is_some()
}

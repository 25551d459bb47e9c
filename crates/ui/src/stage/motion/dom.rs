//! The few calls that motion makes on the page.

use js_sys::{Array, JSON};
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

use super::geometry::{Area, Point, length};

#[wasm_bindgen]
extern "C" {
    // web-sys has Web Animations only behind a compiler flag.
    type Animated;
    #[wasm_bindgen(method)]
    fn animate(this: &Animated, keyframes: &JsValue, duration: f64);
}

pub fn all(root: &HtmlElement, selector: &str) -> impl Iterator<Item = HtmlElement> + use<> {
    let nodes = root.query_selector_all(selector).map(|nodes| Array::from(&nodes)).unwrap_or_default();
    nodes.into_iter().map(JsCast::unchecked_into)
}

/// Where layout put an element, whatever transform it has now.
pub fn area(element: &HtmlElement, stage: &HtmlElement) -> Area {
    let (mut left, mut top) = (0, 0);
    let mut inner = Some(element.clone());
    while let Some(step) = inner.filter(|step| step != stage) {
        left += step.offset_left();
        top += step.offset_top();
        inner = step.offset_parent().map(JsCast::unchecked_into);
    }
    let [left, top, right, bottom] =
        [left, top, left + element.offset_width(), top + element.offset_height()].map(f64::from);
    Area { left, top, right, bottom }
}

/// Leaves an unchanged attribute alone, which spares the browser a repaint.
pub fn set_attribute(element: &HtmlElement, name: &str, value: &str) {
    if element.get_attribute(name).as_deref() != Some(value) {
        element.set_attribute(name, value).unwrap_throw();
    }
}

/// Moves an element along a route that ends where it is, at an even speed.
pub fn animate(element: &HtmlElement, route: &[Point], duration: f64) {
    let (Some(end), whole) = (route.last(), length(route)) else { return };
    let keyframe = |(index, point): (usize, &Point)| {
        let permille = (length(&route[..=index]) / whole * 1000.0).round() as i32;
        let (x, y) = ((point.x - end.x) as i32, (point.y - end.y) as i32);
        format!(r#"{{"offset":{permille}e-3,"transform":"translate({x}px,{y}px)"}}"#)
    };
    let keyframes: Vec<String> = route.iter().enumerate().map(keyframe).collect();
    let keyframes = JSON::parse(&format!("[{}]", keyframes.join(","))).unwrap_throw();
    element.unchecked_ref::<Animated>().animate(&keyframes, duration);
}

pub fn prefers_stillness() -> bool {
    crate::host::media_matches("(prefers-reduced-motion: reduce)")
}

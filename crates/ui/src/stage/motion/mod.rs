//! After each drawing: shapes the wires, puts cargo on them, and flies each chip from where it was to where it is.
//!
//! The page always holds the true state. A flight is only a transform, which the browser plays by itself.

mod dom;
mod geometry;

use std::collections::BTreeMap;

use dom::{all, area};
use geometry::{Area, Curve, Point, length, remainder};
use web_sys::HtmlElement;

/// Even when hops are quicker, a chip takes this many milliseconds, and passes the places that it missed.
const SHORTEST_FLIGHT: f64 = 200.0;

struct Flight {
    element: HtmlElement,
    /// It ends at the chip's place.
    route: Vec<Point>,
    start: f64,
    duration: f64,
    /// The rest of the wire that the chip is on.
    exit: Vec<Point>,
}

impl Flight {
    fn ahead(&self, now: f64) -> Vec<Point> {
        remainder(&self.route, (now - self.start) / self.duration)
    }
}

/// A thing to move, and where it now belongs.
struct Stop {
    element: HtmlElement,
    place: Point,
    /// The wire that it is on, and how far along.
    wire: Option<(Curve, f64)>,
}

#[derive(Default)]
pub struct Motion {
    flights: BTreeMap<String, Flight>,
}

impl Motion {
    /// With no `travel_time`, chips are simply in their places.
    pub fn update(&mut self, stage: &HtmlElement, travel_time: Option<f64>, now: f64) {
        let stops = lay_out(stage);
        let before = std::mem::take(&mut self.flights);
        let duration = travel_time.filter(|_| !dom::prefers_stillness()).map(|time| time.max(SHORTEST_FLIGHT));
        for stop in stops {
            let key =
                stop.element.get_attribute("data-chip").or_else(|| stop.element.text_content()).unwrap_or_default();
            let flight = fly(stop, &key, &before, duration, now);
            self.flights.insert(key, flight);
        }
    }
}

/// Measures everything before it changes anything, so that the browser lays the page out once.
fn lay_out(stage: &HtmlElement) -> Vec<Stop> {
    let mut anchors = BTreeMap::new();
    for anchor in all(stage, "[data-anchor]") {
        anchors.insert(anchor.get_attribute("data-anchor").unwrap_or_default(), area(&anchor, stage));
    }
    let resting = |element: HtmlElement| Stop { place: area(&element, stage).centre(), element, wire: None };
    // Under heavy traffic none flies, and measuring one would lay out a card that is out of sight.
    let mut stops: Vec<Stop> = all(stage, ".app:not(.in-flow) .tray > .chip").map(resting).collect();
    let width = f64::from(stage.offset_width());

    for wire in all(stage, "[data-client]") {
        let end = |name| -> Option<Area> { anchors.get(&wire.get_attribute(name)?).copied() };
        let (Some(client), Some(place)) = (end("data-client"), end("data-place")) else { continue };
        let curve = Curve::joining(client, place, width);
        if wire.local_name() == "path" {
            dom::set_attribute(&wire, "d", &curve.to_svg());
            continue;
        }
        let curve = if wire.has_attribute("data-back") { curve.reversed() } else { curve };
        let count = f64::from(wire.child_element_count());
        for (index, element) in all(&wire, ":scope > *").enumerate() {
            let share = (count - index as f64) / (count + 1.0);
            let place = curve.at(share);
            dom::set_attribute(&element, "style", &format!("left:{}px;top:{}px", place.x as i32, place.y as i32));
            stops.push(Stop { element, place, wire: Some((curve, share)) });
        }
    }
    stops
}

fn fly(stop: Stop, key: &str, before: &BTreeMap<String, Flight>, duration: Option<f64>, now: f64) -> Flight {
    let Stop { element, place, wire } = stop;
    let exit = wire.map(|(curve, share)| curve.stretch(share, 1.0).collect()).unwrap_or_default();
    let own = before.get(key);
    let same_element = own.is_some_and(|own| own.element == element);
    if let Some(own) = own.filter(|own| same_element && own.route.last() == Some(&place)) {
        return Flight { element, route: own.route.clone(), exit, ..*own };
    }

    let mut route = Vec::new();
    if let Some(source) = own.or_else(|| original(key, before)) {
        route = source.ahead(now);
        if !same_element && wire.is_none() {
            route.extend(&source.exit);
        }
    }
    if let Some((curve, share)) = wire.filter(|_| !same_element) {
        route.extend(curve.stretch(0.0, share));
    }
    route.push(place);
    // A chip that only makes room for another should not lag behind its tray.
    let duration = duration.map(|time| if same_element && route.len() == 2 { SHORTEST_FLIGHT } else { time });
    match duration.filter(|_| length(&route) >= 1.0) {
        Some(duration) => dom::animate(&element, &route, duration),
        None => route = vec![place],
    }
    Flight { element, route, start: now, duration: duration.unwrap_or(1.0), exit }
}

/// A new chip, such as a subscriber's copy, comes from where the first chip with its number was.
fn original<'a>(key: &str, before: &'a BTreeMap<String, Flight>) -> Option<&'a Flight> {
    let number = key.split_inclusive('.').next()?;
    before.iter().find(|(other, _)| other.starts_with(number)).map(|(_, flight)| flight)
}

//! Points, boxes, and the curves that join boxes. All in CSS pixels from the stage's top left corner.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub fn distance(self, other: Self) -> f64 {
        ((self.x - other.x).powi(2) + (self.y - other.y).powi(2)).sqrt()
    }

    pub fn toward(self, other: Self, share: f64) -> Self {
        Self { x: self.x + (other.x - self.x) * share, y: self.y + (other.y - self.y) * share }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Area {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Area {
    pub fn centre(self) -> Point {
        Point { x: (self.left + self.right) / 2.0, y: (self.top + self.bottom) / 2.0 }
    }

    /// How far down a wire plugs in. It keeps near the top, so that it stays put while a card grows.
    fn socket(self) -> f64 {
        self.centre().y.min(self.top + 48.0)
    }
}

/// A cubic Bézier curve.
#[derive(Clone, Copy, Debug)]
pub struct Curve([Point; 4]);

impl Curve {
    /// From a client's card to a place in the broker: straight across if they are side by side, else round by a
    /// margin of a stage that is `width` wide. Those above keep left, and those below right unless left is nearer.
    pub fn joining(client: Area, place: Area, width: f64) -> Self {
        let across = |start: f64, end: f64| (start, (start + end) / 2.0, end);
        let (start, bend, end) = if client.right <= place.left {
            across(client.right, place.left)
        } else if place.right <= client.left {
            across(client.left, place.right)
        } else if client.top < place.top || client.left + 2.0 < width - client.right {
            (client.left, -2.0, place.left)
        } else {
            (client.right, width + 2.0, place.right)
        };
        let (from, to) = (client.socket(), place.socket());
        Self([(start, from), (bend, from), (bend, to), (end, to)].map(|(x, y)| Point { x, y }))
    }

    pub fn reversed(mut self) -> Self {
        self.0.reverse();
        self
    }

    pub fn at(&self, share: f64) -> Point {
        let mut points = self.0;
        for len in (1..4).rev() {
            for index in 0..len {
                points[index] = points[index].toward(points[index + 1], share);
            }
        }
        points[0]
    }

    /// Enough points between two shares of the curve for straight lines through them to look like it.
    pub fn stretch(&self, from: f64, to: f64) -> impl Iterator<Item = Point> {
        (0..=6).map(move |step| self.at(from + (to - from) * f64::from(step) / 6.0))
    }

    pub fn to_svg(self) -> String {
        let [a, b, c, d] = self.0.map(|point| format!("{} {}", point.x as i32, point.y as i32));
        format!("M{a}C{b} {c} {d}")
    }
}

pub fn length(route: &[Point]) -> f64 {
    route.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}

/// What is left of a route once a share of its length has been travelled, from the point reached.
pub fn remainder(route: &[Point], share: f64) -> Vec<Point> {
    let mut travelled = length(route) * share;
    for (index, leg) in route.windows(2).enumerate() {
        let span = leg[0].distance(leg[1]);
        if travelled < span {
            return [&[leg[0].toward(leg[1], travelled / span)], &route[index + 1..]].concat();
        }
        travelled -= span;
    }
    route.last().copied().into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn point(x: f64, y: f64) -> Point {
        Point { x, y }
    }

    #[test]
    fn the_remainder_keeps_the_corners_ahead() {
        let route = [point(0.0, 0.0), point(10.0, 0.0), point(10.0, 10.0)];
        assert_eq!(remainder(&route, 0.25), [point(5.0, 0.0), route[1], route[2]]);
        assert_eq!(remainder(&route, 0.75), [point(10.0, 5.0), route[2]]);
        assert_eq!(remainder(&route, 3.0), [route[2]]);
    }

    #[test]
    fn a_wire_goes_across_or_round_by_a_margin() {
        let card = |left, top| Area { left, top, right: left + 100.0, bottom: top + 40.0 };
        let wire = |client| Curve::joining(client, card(150.0, 0.0), 400.0).to_svg();
        assert_eq!(wire(card(0.0, 0.0)), "M100 20C125 20 125 20 150 20");
        assert_eq!(wire(card(100.0, 200.0)), "M100 220C-2 220 -2 20 150 20");
        assert_eq!(wire(card(200.0, 200.0)), "M300 220C402 220 402 20 250 20");
    }
}

//! Depth, rate and latency over virtual time.

use std::fmt::Write;

use glassmq_core::Millis;
use glassmq_sim::Sample;
use yew::prelude::*;

use super::series::{Bins, Series, round_up};
use super::{Change, with_bar};
use crate::command::Command;
use crate::text::seconds;
use crate::view::View;
use crate::widgets::{hint, plain, tag, words};

/// How far back the charts can look, the default first.
const REACHES: [Millis; 3] = [60_000, 10_000, Millis::MAX];
const REACH_KEYS: [&str; 3] = ["chart.minute", "chart.tenSeconds", "chart.all"];
/// A class for each line of a chart, which gives it a colour and a dash.
const STROKES: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];
/// The height of a plot in its own units. Its width is its number of bins.
const HEIGHT: u64 = 1000;

pub fn charts(view: &View) -> Html {
    let (now, reach) = (view.picture.now, view.layout.reach);
    let since = now.saturating_sub(REACHES[reach]);
    let samples = view.sim.samples(since - since % Sample::PERIOD);
    let Some(first) = samples.first() else { return hint(view.get("chart.none")) };
    let bins = Bins::new(&samples, since.max(first.at), now);

    let (depths, others) = bins.depths(STROKES.len() - 1);
    let mut depths: Vec<_> = depths.into_iter().map(|(it, series)| (it.to_string().into(), series)).collect();
    depths.extend(others.map(|(count, series)| (view.count("chart.others", count), series)));
    let rates = [(view.get("chart.sent"), bins.rate(|it| it.sent)), (view.get("chart.done"), bins.rate(|it| it.done))];
    let [mean, longest] = bins.latencies();
    let latencies = [(view.get("chart.mean"), mean), (view.get("chart.longest"), longest)];

    let all = [("chart.depth", &depths[..]), ("chart.rate", &rates), ("chart.latency", &latencies)];
    let bar = vec![
        view.choice("chart.reach", &REACH_KEYS, reach, |index| Command::Dock(Change::Reach(index))),
        hint(view.get(if REACHES[reach] == Millis::MAX { "chart.kept" } else { "chart.virtual" })),
    ];
    let figures = all.map(|(title, lines)| chart(view, title, lines, &bins));
    let label = view.get("chart.title");
    with_bar(bar, html! { <div class="charts" role="group" tabindex="0" aria-label={label}>{for figures}</div> })
}

fn chart(view: &View, title: &str, lines: &[(AttrValue, Series)], bins: &Bins) -> Html {
    let peak = lines.iter().flat_map(|(_, series)| series.iter().flatten()).copied().max().unwrap_or_default();
    let top = round_up(peak);
    let paths = lines.iter().zip(STROKES).map(|((_, series), class)| html! { <path {class} d={path(series, top)} /> });
    let legend = lines.iter().zip(STROKES).map(|((name, series), class)| {
        let latest = series.iter().rev().flatten().next().map_or_else(|| "–".into(), u64::to_string);
        tag("li", class, [words("span", "", name.clone()), words("b", "", latest)])
    });
    let name = view.fill("chart.peak", &[("name", &view.get(title)), ("n", &peak)]);
    let plot = html! {
        <svg role="img" aria-label={name} viewBox={format!("0 0 {} {HEIGHT}", bins.count)} preserveAspectRatio="none">
            {for paths.rev()}
        </svg>
    };
    let axis = |class, ends: [String; 2]| tag("div", class, ends.map(|end| words("span", "", end)));
    let parts = [
        tag(
            "figcaption",
            "",
            [plain(view.get(title)), words("span", "hint", view.extra(title, "hint").unwrap_or_default())],
        ),
        axis("values", [top.to_string(), "0".into()]),
        plot,
        axis("times", [bins.start, bins.end()].map(seconds)),
        tag("ul", "legend", legend),
    ];
    tag("figure", "", parts)
}

/// Steps, broken where a bin has no value.
fn path(series: &Series, top: u64) -> String {
    let (mut path, mut joined) = (String::new(), false);
    for (x, value) in series.iter().enumerate() {
        if let Some(value) = value {
            let y = HEIGHT - value * HEIGHT / top;
            let _ = write!(path, "{}{x} {y}h1", if joined { 'L' } else { 'M' });
        }
        joined = value.is_some();
    }
    path
}

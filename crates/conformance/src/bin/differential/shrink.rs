//! Delta debugging: takes lines, bodies and options out of a case for as long as the disagreement stays.

use anyhow::Result;
use glassmq_conformance::{Line, check, parse};

use crate::recorder::{Recorder, Standing, sleeps};

const TITLE: &str = "# Shrunk from a random case.\n";

/// A small recorded case on which GlassMQ and ActiveMQ disagree, if they do on this one.
pub fn shrink(case: &str, recorder: &mut Recorder) -> Result<Option<String>> {
    let mut smallest = None;
    let mut disagreement = |calls: &[Line]| {
        let recording =
            recorder.record(&calls.iter().fold(TITLE.to_owned(), |text, call| format!("{text}{call}\n")))?;
        let failure = check(&recording.text).err().filter(|_| recording.standing != Standing::Lagged);
        let Some(failure) = failure else { return Ok(None) };
        let text: String = recording.text.split_inclusive('\n').take(failure.line).collect();
        // Without a second look the search would drift towards races.
        if parse(&text).is_err() || recorder.confirm(&text, 2)?.standing != Standing::Stable {
            return Ok(None);
        }
        Ok(Some(calls_of(smallest.insert(text))))
    };
    if let Some(calls) = disagreement(&calls_of(case))? {
        minimize(calls, disagreement)?;
    }
    Ok(smallest)
}

fn calls_of(case: &str) -> Vec<Line> {
    parse(case).unwrap_or_default().into_iter().map(|(_, line)| line).collect()
}

/// `test` gives back a candidate that still shows the fault, and may itself have made it shorter.
fn minimize(mut calls: Vec<Line>, mut test: impl FnMut(&[Line]) -> Result<Option<Vec<Line>>>) -> Result<Vec<Line>> {
    let mut chunk = (calls.len() / 4).max(1);
    loop {
        let before = calls.clone();
        // From the end, as later lines depend on earlier ones. The last line is the one that differs.
        let mut end = calls.len() - 1;
        while end > 0 {
            let start = end.saturating_sub(chunk);
            calls = test(&[&calls[..start], &calls[end..]].concat())?.unwrap_or(calls);
            end = start.min(calls.len() - 1);
        }
        if chunk == 1 {
            calls = simplify_lines(calls, &mut test)?;
            if calls == before {
                return Ok(calls);
            }
        }
        chunk = (chunk / 2).max(1);
    }
}

fn simplify_lines(
    mut calls: Vec<Line>,
    test: &mut impl FnMut(&[Line]) -> Result<Option<Vec<Line>>>,
) -> Result<Vec<Line>> {
    let keeps_time = calls.iter().any(|call| sleeps(&call.to_string()));
    let (mut index, mut tried) = (0, 0);
    while index < calls.len() {
        let Some(simpler) = simpler_forms(&calls[index], keeps_time).into_iter().nth(tried) else {
            (index, tried) = (index + 1, 0);
            continue;
        };
        let mut candidate = calls.clone();
        candidate[index] = simpler;
        match test(&candidate)? {
            Some(smaller) => calls = smaller,
            None => tried += 1,
        }
    }
    Ok(calls)
}

/// The line with one option less, or one body less.
fn simpler_forms(line: &Line, keeps_time: bool) -> Vec<Line> {
    let must_stay = |key: &str| match key {
        // Without it the listener might fail for ever.
        "fail-times" => line.option("fail-on").is_some(),
        // Another delay might bring a deadline too near to a line.
        "initial-delay" | "delay" => keeps_time,
        _ => false,
    };
    let options = (0..line.options.len()).filter(|&index| !must_stay(&line.options[index].0));
    let bodies = (1..line.args.len()).rev().filter(|_| line.op == "send" && line.args.len() > 2);
    options
        .map(|index| Line { options: without(&line.options, index), ..line.clone() })
        .chain(bodies.map(|index| Line { args: without(&line.args, index), ..line.clone() }))
        .collect()
}

fn without<T: Clone>(items: &[T], index: usize) -> Vec<T> {
    [&items[..index], &items[index + 1..]].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_the_fault_needs_is_left() {
        let case = "connect c prefetch=1 failover=true\nstart c\nstats queue:q\n\
                    send p \"m1\" \"m2\" \"m3\" ttl=400 priority=9\nrestart\nreceive a show=priority";
        let shows_fault = |calls: &[Line]| {
            let text: String = calls.iter().map(Line::to_string).collect();
            Ok(["failover=true", "\"m2\"", "ttl=400"].iter().all(|part| text.contains(part)).then(|| calls.to_vec()))
        };
        let left: Vec<_> = minimize(calls_of(case), shows_fault).unwrap().iter().map(Line::to_string).collect();
        assert_eq!(left, ["connect c failover=true", "send p \"m2\" ttl=400", "receive a"]);
    }
}

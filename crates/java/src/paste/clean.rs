//! Undoes what editors and web pages do to code. Every line keeps its number.

/// Fewer numbered lines than this are not taken for a margin.
const SHORTEST_MARGIN: usize = 3;

pub fn clean(text: &str) -> String {
    let plain = |character| match character {
        '\r' => Some('\n'),
        '\u{a0}' | '\u{2002}'..='\u{200a}' | '\u{202f}' => Some(' '),
        '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{1a}' => None,
        other => Some(other),
    };
    let text: String = text.replace("\r\r\n", "\n").replace("\r\n", "\n").chars().filter_map(plain).collect();
    let mut lines: Vec<&str> = text.split('\n').collect();
    let mut start = 0;
    while start < lines.len() {
        let run = numbered_run(&lines, start);
        let end = run.last().map_or(start, |it| it.0) + 1;
        let has_class = |line: &&str| ["class ", "interface ", "enum "].iter().any(|word| line.contains(word));
        if run.len() >= SHORTEST_MARGIN && lines[start..end].iter().any(has_class) {
            run.into_iter().for_each(|(index, code)| lines[index] = code);
            start = end;
        } else {
            // Its last number may be the first of another run.
            start = (end - 1).max(start + 1);
        }
    }
    lines.join("\n")
}

/// The lines from `start` on whose numbers count up, each with what follows its number.
fn numbered_run<'a>(lines: &[&'a str], start: usize) -> Vec<(usize, &'a str)> {
    let (mut run, mut expected, mut may_skip) = (Vec::new(), None, false);
    for (index, line) in lines.iter().enumerate().skip(start) {
        match margin(line).filter(|it| expected.is_none_or(|expected| it.0 == expected)) {
            Some((number, code)) => {
                run.push((index, code));
                // Some pages put each number on a line of its own, above its code.
                (expected, may_skip) = (Some(number + 1), code.trim().is_empty());
            }
            None if !run.is_empty() && (line.trim().is_empty() || std::mem::take(&mut may_skip)) => {}
            None => break,
        }
    }
    run
}

fn margin(line: &str) -> Option<(u64, &str)> {
    let line = line.trim_start();
    let code = line.trim_start_matches(|character: char| character.is_ascii_digit());
    let number: u32 = line[..line.len() - code.len()].parse().ok()?;
    let unmarked = code.strip_prefix(['.', ':', '、', ')']).or_else(|| code.trim_start().strip_prefix(['|', '│']));
    Some((number.into(), unmarked.unwrap_or(code)))
}

//! However the corpus is mangled, splitting, compiling and running it never panics.
//! `MUTATIONS=100000 cargo test --profile quick -p glassmq-java --test mutations` looks further.

mod support;

use std::fs;
use std::path::Path;

use fastrand::Rng;
use glassmq_java::{Playlist, Source, paste};
use support::{START, engine};

const SCRAPS: [&str; 24] = [
    "(", ")", "{", "}", "[]", ";", ".", ",", "\"", "'", "//", "/*", "<", "->", "::", "中", "null", "this", "super",
    "new ", "-1", "static ", "(Object)", "\\",
];

fn corpus() -> (Vec<String>, Source) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/java/corpus");
    let files = ["language", "jms"].into_iter().flat_map(|folder| fs::read_dir(root.join(folder)).unwrap());
    let sources = files.map(|entry| entry.unwrap().path()).filter(|it| it.extension().is_some_and(|it| it == "java"));
    let mut texts: Vec<_> = sources.map(|file| fs::read_to_string(file).unwrap()).collect();
    texts.sort();
    (texts, Source::new("Lab.java", &fs::read_to_string(root.join("Lab.java")).unwrap()))
}

fn words(text: &str) -> Vec<&str> {
    let edges = text.match_indices(|it: char| !it.is_alphanumeric()).flat_map(|(at, mark)| [at, at + mark.len()]);
    let edges: Vec<_> = [0].into_iter().chain(edges).chain([text.len()]).collect();
    edges.windows(2).map(|pair| &text[pair[0]..pair[1]]).filter(|it| !it.is_empty()).collect()
}

fn mutate(text: &str, rng: &mut Rng) -> String {
    let mut words = words(text);
    for _ in 0..rng.usize(1..3) {
        let (at, other) = (rng.usize(..words.len()), rng.usize(..words.len()));
        let names: Vec<_> = (0..words.len()).filter(|&it| words[it].starts_with(char::is_alphanumeric)).collect();
        match rng.usize(..10) {
            0 => words[at] = "",
            1 => words[at] = SCRAPS[rng.usize(..SCRAPS.len())],
            2 => words.insert(at, SCRAPS[rng.usize(..SCRAPS.len())]),
            3 => words[at.min(other)..at.max(other)].fill(""),
            4 => words.iter_mut().filter(|it| **it == "\n").for_each(|it| *it = " "),
            // One name for another usually still parses, so these reach the compiler and the machine.
            5 if !names.is_empty() => words[names[at % names.len()]] = SCRAPS[rng.usize(16..21)],
            _ if !names.is_empty() => words[names[at % names.len()]] = words[names[other % names.len()]],
            _ => {}
        }
    }
    words.concat()
}

/// Whether it got as far as running.
fn attempt(text: &str, helper: &Source) -> bool {
    let Ok(paste) = paste::split(&[Source::new("Mutant.java", text), helper.clone()]) else { return false };
    let programs: Vec<_> = paste.programs.iter().filter_map(|offer| offer.compile().ok()).collect();
    let mut playlist = Playlist::new(engine(), &programs);
    playlist.arguments = vec!["tcp://broker:1".into(), "2".into()];
    playlist.run(START + 10_000, 100_000);
    !programs.is_empty()
}

#[test]
fn mangled_source_never_panics() {
    let ((texts, helper), count) = (corpus(), std::env::var("MUTATIONS").map_or(500, |it| it.parse().unwrap()));
    let mut ran = 0;
    for seed in 0..count {
        let mut rng = Rng::with_seed(seed);
        let text = mutate(&texts[rng.usize(..texts.len())], &mut rng);
        let outcome = std::panic::catch_unwind(|| attempt(&text, &helper));
        ran += u64::from(outcome.unwrap_or_else(|_| panic!("seed {seed}:\n{text}")));
    }
    assert!(ran > count / 20, "only {ran} mutants ran");
}

//! Replays the programs of `tests/java/corpus`, whose output was recorded from a real JDK and a real ActiveMQ.

mod support;

use std::fs;
use std::path::{Path, PathBuf};

use glassmq_core::{BrokerConfig, Engine};
use glassmq_java::{Ending, Playlist, Source, State, Stream, compile};
use support::START;

fn corpus() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/java/corpus")
}

fn source(file: &Path) -> Source {
    Source::new(&file.file_name().unwrap().to_string_lossy(), &fs::read_to_string(file).unwrap())
}

fn prepare(file: &Path, arguments: &[&str]) -> Result<Playlist, String> {
    let program = compile(&[source(file), source(&corpus().join("Lab.java"))], None);
    let program = program.map_err(|errors| errors.iter().map(|error| format!("{error}\n")).collect::<String>())?;
    let engine = Engine::in_memory(BrokerConfig { scheduler: true, ..BrokerConfig::default() }, START);
    let mut playlist = Playlist::new(engine, &[program]);
    playlist.arguments = arguments.iter().map(|it| it.to_string()).collect();
    playlist.input = Some(fs::read_to_string(file.with_extension("in")).unwrap_or_default());
    Ok(playlist)
}

/// With `budget` instructions at a time, each time going on from a clone.
fn finish(mut playlist: Playlist, budget: u64) -> Playlist {
    loop {
        match playlist.run(START + 60_000, budget) {
            None => playlist = playlist.clone(),
            Some(Ending::Quiet | Ending::TimeIsUp) => return playlist,
        }
    }
}

/// As the recorder writes it.
fn transcript(playlist: &Playlist) -> String {
    let process = &playlist.machine.processes()[0];
    let lines = process.console().lines().filter_map(|line| match line.stream {
        Stream::Out => Some(format!("{}\n", line.text)),
        Stream::Err if !line.text.trim_start().starts_with("... ") => Some(format!("! {}\n", line.text)),
        _ => None,
    });
    let ending =
        if let State::Exited(_) = process.state() { String::new() } else { format!("{:?}\n", process.state()) };
    lines.chain([ending]).collect()
}

fn difference(file: &Path, arguments: &[&str]) -> Result<(), String> {
    let start = prepare(file, arguments)?;
    let (whole, cut) = (finish(start.clone(), u64::MAX), finish(start, 97));
    let (actual, expected) = (transcript(&whole), fs::read_to_string(file.with_extension("out")).unwrap());
    let console = |playlist: &Playlist| playlist.machine.processes()[0].console().lines().cloned().collect::<Vec<_>>();
    if actual != expected {
        Err(format!("{}\n--- recorded\n{expected}--- GlassMQ\n{actual}", file.display()))
    } else if console(&whole) != console(&cut) {
        Err(format!("{}: the budget changed what was printed, or when", file.display()))
    } else {
        Ok(())
    }
}

fn replay(folder: &str, at_least: usize, arguments: &[&str]) {
    let files = fs::read_dir(corpus().join(folder)).unwrap().map(|entry| entry.unwrap().path());
    let programs: Vec<_> = files.filter(|file| file.extension().is_some_and(|it| it == "java")).collect();
    let failures: Vec<_> = programs.iter().filter_map(|file| difference(file, arguments).err()).collect();
    assert!(failures.is_empty(), "{} of {} differ:\n\n{}", failures.len(), programs.len(), failures.join("\n"));
    assert!(programs.len() >= at_least);
}

#[test]
fn the_language_and_the_jdk_behave_as_recorded() {
    replay("language", 60, &["one", "2"]);
}

#[test]
fn jms_behaves_as_recorded() {
    replay("jms", 40, &["tcp://127.0.0.1:61616"]);
}

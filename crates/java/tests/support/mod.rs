//! What the tests share.
#![allow(dead_code)]

use glassmq_core::{BrokerConfig, Engine};
use glassmq_java::{Playlist, Program, Source, Stream, compile, paste};

pub const START: u64 = 1_750_000_000_000;

/// Statements that leave `connection`, `session` and `queue` in scope.
pub const OPEN: &str = r#"Connection connection = new ActiveMQConnectionFactory().createConnection();
    connection.start();
    Session session = connection.createSession(false, Session.AUTO_ACKNOWLEDGE);
    Queue queue = session.createQueue("work");"#;

/// A class whose `main` has this body, which starts on line 2.
pub fn main_with(body: &str) -> Source {
    Source::new(
        "Main.java",
        &format!("class Main {{ public static void main(String[] args) throws Exception {{\n{body}\n}} }}"),
    )
}

pub fn program(body: &str) -> Program {
    compile(&[main_with(body)], None).unwrap_or_else(|errors| panic!("{}", errors[0]))
}

pub fn engine() -> Engine {
    Engine::in_memory(BrokerConfig::default(), START)
}

/// For a virtual minute at most.
pub fn run(programs: &[Program]) -> Playlist {
    let mut playlist = Playlist::new(engine(), programs);
    playlist.run(START + 60_000, u64::MAX);
    playlist
}

pub fn run_text(text: &str) -> Playlist {
    let paste = paste::split(&[Source::new("article", text)]).unwrap_or_else(|error| panic!("{error}"));
    let programs = paste.programs.iter().map(|offer| offer.compile().unwrap_or_else(|errors| panic!("{}", errors[0])));
    run(&programs.collect::<Vec<_>>())
}

/// What each program printed, apart from log lines, with `|` between its lines.
pub fn printed(playlist: &Playlist) -> Vec<String> {
    let consoles = playlist.machine.processes().iter().map(|process| process.console().lines());
    consoles
        .map(|lines| lines.filter(|it| it.stream != Stream::Log).map(|it| &*it.text).collect::<Vec<_>>().join("|"))
        .collect()
}

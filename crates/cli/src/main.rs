//! The `glassmq` command.

mod check;
mod java;
mod run;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::Parser;

/// A message broker that behaves as ActiveMQ Classic does, without a browser.
#[derive(Parser)]
#[command(name = "glassmq", version)]
enum Command {
    /// Run conformance cases and compare each result with what real ActiveMQ gave.
    Check(check::Arguments),
    /// Play a scene, or run Java programs, in virtual time, then print each client's console and the counters.
    Run(run::Arguments),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Check(arguments) => check::run(&arguments),
        Command::Run(arguments) => run::run(&arguments),
    };
    outcome.unwrap_or_else(|error| {
        let reader_left = error.downcast_ref().is_some_and(|io: &std::io::Error| io.kind() == ErrorKind::BrokenPipe);
        if !reader_left {
            eprintln!("glassmq: {error:#}");
        }
        ExitCode::from(2)
    })
}

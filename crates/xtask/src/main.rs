//! `cargo xtask`: every job that takes more than a plain `cargo` command. See docs/development.md.

mod browser;
mod cache;
mod library;
mod shell;
mod site;
mod test;
mod toolchain;
mod workspace;

use std::env;
use std::process::{Command, ExitCode};

use anyhow::{Result, bail};

use shell::Run;
use toolchain::Toolchain;

const USAGE: &str = "\
Usage: cargo xtask COMMAND

  serve [--dev] [ARGS]   Build the playground and serve it on 127.0.0.1. ARGS go to `trunk serve`, as in --port 9000
  build [--dev]          Write the static site to dist/, and the npm package to npm/. --dev builds sooner, and runs slower
  library [--dev]        Build only the npm package
  bench [WORD...]        Measure the library against its peers, in the workloads whose names have a WORD. --rounds N
  bench playground       Measure how smoothly the playground runs
  test [STEP...]         Run these steps, or all: lint (fmt, clippy, eslint, tsc), native, wasm, library, browser
  differential [ARGS]    Compare GlassMQ with real ActiveMQ on random cases
  simulate [ARGS]        Run random clients and faults against the engine";

fn main() -> ExitCode {
    let args: Vec<String> = env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    match run(&args) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(args: &[&str]) -> Result<()> {
    match args {
        [] | ["help" | "--help" | "-h"] | ["serve" | "build" | "library" | "bench" | "test", "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        ["serve", args @ ..] => site::serve(&mut Toolchain::get()?, args),
        ["build", args @ ..] if matches!(args, [] | ["--dev"]) => site::build(&mut Toolchain::get()?, args),
        ["library"] => library::build(&mut Toolchain::get()?, true),
        ["library", "--dev"] => library::build(&mut Toolchain::get()?, false),
        ["bench", args @ ..] => library::bench(&mut Toolchain::get()?, args),
        ["test", steps @ ..] => test::run(steps),
        ["differential", args @ ..] => forward(["glassmq-conformance", "--bin", "differential"], args),
        ["simulate", args @ ..] => forward(["glassmq-core", "--example", "simulate"], args),
        _ => bail!("cannot make sense of `{}`\n\n{USAGE}", args.join(" ")),
    }
}

/// These programs are native, so the caller's own Rust will do. Paths in `args` stay relative to the caller's folder.
fn forward(program: [&str; 3], args: &[&str]) -> Result<()> {
    Command::new("cargo").args(["run", "--profile", "quick", "--package"]).args(program).arg("--").args(args).run()
}

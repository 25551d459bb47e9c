//! `glassmq run` for Java sources and articles.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use glassmq_core::{BrokerConfig, Engine, Millis};
use glassmq_java::paste::{self, Paste};
use glassmq_java::{Activity, Ending, Playlist, Process, Program, Source, State, limits};

use crate::run::{print_counters_row, read_text, seconds};

/// What the programs' clock shows at the start: 2025-01-01 00:00 UTC.
const EPOCH: Millis = 1_735_689_600_000;
/// How long programs that never go quiet are run, unless told otherwise.
const PATIENCE: Millis = 120_000;

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Java")]
pub struct Options {
    /// Start these programs in this order, by number or name; one may come twice [default: all, as they come]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    order: Vec<String>,
    /// List the programs, show any repaired source, and run nothing
    #[arg(long)]
    list: bool,
    /// What each program reads from standard input [default: nothing is ever typed]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Turn the broker's schedulerSupport on
    #[arg(long)]
    scheduler: bool,
    /// The arguments of each main method
    #[arg(last = true, value_name = "ARGUMENT")]
    arguments: Vec<String>,
}

pub fn run(
    sources: &[Source],
    options: &Options,
    until: Option<Millis>,
    quiet: bool,
    out: &mut impl Write,
) -> Result<ExitCode> {
    let paste = paste::split(sources)?;
    for listing in paste.listings.iter().filter(|listing| listing.repair.is_some()) {
        let (place, comments) = (&listing.source.name, listing.repair.iter().flat_map(|it| &it.comments).count());
        eprintln!(
            "glassmq: {place}:{}: note: {} had lost its line breaks. They were put back, guessing where {comments} \
             comments end; --list shows the result, to which its line numbers refer",
            listing.lines.start, listing.classes[0]
        );
    }
    if options.list {
        return list(&paste, out).map(|()| ExitCode::SUCCESS);
    }
    let (programs, all_compiled) = compile(&paste, &options.order)?;
    if programs.is_empty() {
        return Ok(ExitCode::from(2));
    }
    let engine = Engine::in_memory(BrokerConfig { scheduler: options.scheduler, ..BrokerConfig::default() }, EPOCH);
    let mut playlist = Playlist::new(engine, &programs);
    playlist.arguments.clone_from(&options.arguments);
    playlist.input = options.input.as_deref().map(|file| read_text(file, limits::SOURCE_BYTES)).transpose()?;
    let ending = playlist.run(EPOCH + until.unwrap_or(PATIENCE), u64::MAX);
    let processes = playlist.machine.processes();
    for process in processes.iter().filter(|_| !quiet) {
        print_console(process, out)?;
    }
    let state = if ending == Some(Ending::Quiet) { "all quiet" } else { "still running" };
    writeln!(out, "== Counters at {} ({state})", seconds(playlist.engine.now() - EPOCH))?;
    writeln!(out, "Consumers  Pending  Enqueued  Dequeued  Destination")?;
    for view in playlist.engine.snapshot(0).destinations {
        print_counters_row(&view.destination, view.stats, out)?;
    }
    let went_well = processes.iter().all(|process| matches!(process.state(), State::Running | State::Exited(0)));
    Ok(ExitCode::from(if all_compiled { u8::from(!went_well) } else { 2 }))
}

fn list(paste: &Paste, out: &mut impl Write) -> Result<()> {
    for (index, offer) in paste.programs.iter().enumerate() {
        writeln!(
            out,
            "{:>3}  {}",
            index + 1,
            offer.entry.as_ref().map_or(offer.name.clone(), |it| format!("{}.{}", it.class, it.method))
        )?;
    }
    for listing in paste.listings.iter().filter(|listing| listing.repair.is_some()) {
        write!(out, "\n== {}, repaired\n{}", listing.classes[0], listing.source.text)?;
    }
    Ok(())
}

/// A program that does not compile is reported and left out.
fn compile(paste: &Paste, order: &[String]) -> Result<(Vec<Program>, bool)> {
    let mut chosen = Vec::new();
    for wanted in order {
        let numbered = paste.programs.iter().zip(1..);
        match &numbered
            .filter(|(offer, number)| offer.name == *wanted || wanted.parse() == Ok(*number))
            .collect::<Vec<_>>()[..]
        {
            [(offer, _)] => chosen.push(*offer),
            [] => bail!("--order: there is no program {wanted}; --list shows them"),
            _ => bail!("--order: several programs are called {wanted}; --list shows their numbers"),
        }
    }
    chosen.extend(paste.programs.iter().filter(|_| order.is_empty()));
    let mut programs = Vec::new();
    for offer in &chosen {
        match offer.compile() {
            Ok(program) => programs.push(program),
            Err(diagnostics) => diagnostics.iter().for_each(|diagnostic| eprintln!("glassmq: {diagnostic}")),
        }
    }
    let all_compiled = programs.len() == chosen.len();
    Ok((programs, all_compiled))
}

fn print_console(process: &Process, out: &mut impl Write) -> Result<()> {
    writeln!(out, "== {} ({})", process.program().name(), describe(process))?;
    if process.console().dropped() > 0 {
        writeln!(out, "{} earlier lines are not kept", process.console().dropped())?;
    }
    for line in process.console().lines() {
        let is_harmless = |character: &char| !character.is_control() || *character == '\t';
        let text: String = line.text.chars().map(|it| Some(it).filter(is_harmless).unwrap_or('\u{fffd}')).collect();
        writeln!(out, "{:>9}  {text}", seconds(line.time - EPOCH))?;
    }
    Ok(writeln!(out)?)
}

fn describe(process: &Process) -> String {
    match process.state() {
        State::Exited(0) => "finished".into(),
        State::Exited(code) => format!("exit code {code}"),
        State::Stopped => "stopped".into(),
        State::Failed(fault, statement) => {
            let line = statement.map(|it| process.program().sources()[it.source as usize].locate(it.start).line);
            format!("stopped{}: {fault}", line.map(|line| format!(" at line {line}")).unwrap_or_default())
        }
        State::Running => match process.threads().next().map(|thread| thread.activity) {
            None => "listening",
            Some(Activity::Calling(_)) => "waiting for the broker",
            Some(Activity::Reading) => "waiting for input",
            Some(Activity::Waiting) => "waiting",
            Some(Activity::Running | Activity::Busy) => "busy",
        }
        .into(),
    }
}

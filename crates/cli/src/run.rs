//! `glassmq run`.

use std::fmt::Display;
use std::io::{BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use glassmq_core::view::Stats;
use glassmq_core::{Destination, Millis};
use glassmq_java::Source;
use glassmq_sim::scene::limits;
use glassmq_sim::{Entry, Line, Scene, Sim, What};

/// How long a scene that never goes quiet is played after its script, unless told otherwise.
const PATIENCE: Millis = 60_000;
/// Few enough that no console overflows between two readings.
const TICKS_BETWEEN_READINGS: u64 = 200;

#[derive(clap::Args)]
pub struct Arguments {
    /// Scenes, each played by itself; or Java sources and articles, whose programs run together
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The virtual time to stop at, such as 500ms, 30s or 1h [default: when all is quiet, or 60s after the script, or 2m for Java]
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    until: Option<Duration>,
    /// Print only the counters
    #[arg(long)]
    quiet: bool,
    #[command(flatten)]
    java: crate::java::Options,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    let until = arguments.until.map(|until| until.as_millis());
    ensure!(until.is_none_or(|until| until <= limits::MILLIS.into()), "--until may be at most 365 days");
    let read_source = |file: &PathBuf| Ok(Source::new(&file.display().to_string(), &read_text(file, limits::FILE)?));
    let sources = arguments.files.iter().map(read_source).collect::<Result<Vec<_>>>()?;
    let mut out = BufWriter::new(std::io::stdout().lock());
    if !sources.iter().any(is_scene) {
        let code =
            crate::java::run(&sources, &arguments.java, until.map(|it| it as Millis), arguments.quiet, &mut out)?;
        out.flush()?;
        return Ok(code);
    }
    ensure!(sources.iter().all(is_scene), "scenes and Java cannot be run together");
    ensure!(arguments.java == Default::default(), "a scene takes none of the options for Java");
    let scenes = sources.iter().map(read_scene).collect::<Result<Vec<_>>>()?;
    for (file, scene) in arguments.files.iter().zip(scenes) {
        if arguments.files.len() > 1 {
            writeln!(out, "# {}", file.display())?;
        }
        play(scene, until.map(|until| until as Millis), arguments.quiet, &mut out)?;
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

fn is_scene(source: &Source) -> bool {
    source.name.to_lowercase().ends_with(".json")
        || source.text.trim_start_matches('\u{feff}').trim_start().starts_with('{')
}

pub fn read_text(file: &Path, limit: usize) -> Result<String> {
    let (name, mut bytes) = (file.display(), Vec::new());
    let opened = std::fs::File::open(file).and_then(|it| it.take(limit as u64 + 1).read_to_end(&mut bytes));
    opened.with_context(|| name.to_string())?;
    ensure!(bytes.len() <= limit, "{name}: a file may have at most {limit} bytes");
    String::from_utf8(bytes).with_context(|| format!("{name}: save it as UTF-8"))
}

fn read_scene(Source { name, text, .. }: &Source) -> Result<Scene> {
    let scene = Scene::from_json(text).map_err(|errors| {
        anyhow!(
            errors.iter().map(|error| format!("{name}:{}", printable(error))).collect::<Vec<_>>().join("\nglassmq: ")
        )
    })?;
    for path in scene.idle_settings() {
        eprintln!("glassmq: {name}: warning: {} has no effect with that client's other settings", &path[1..]);
    }
    Ok(scene)
}

/// Every line of one client's console, of which the simulator keeps only the latest.
struct Console {
    client: String,
    lines: Vec<Line>,
}

impl Console {
    fn catch_up(&mut self, sim: &Sim) {
        let forgotten = sim.console(&self.client, 0..0).forgotten as usize;
        self.lines.extend(sim.console(&self.client, self.lines.len().saturating_sub(forgotten)..usize::MAX).items);
    }
}

fn play(scene: Scene, until: Option<Millis>, quiet: bool, out: &mut impl Write) -> Result<()> {
    let end = until.unwrap_or(scene.script.iter().map(|step| step.at).max().unwrap_or(0) + PATIENCE);
    let names = scene.producers.iter().map(|it| &it.name).chain(scene.consumers.iter().map(|it| &it.name));
    let mut consoles: Vec<_> =
        names.filter(|_| !quiet).map(|name| Console { client: name.clone(), lines: Vec::new() }).collect();
    let mut sim = Sim::new(scene).map_err(|problems| anyhow!("{}", problems[0]))?;
    while let Some(due) = sim.next_deadline().filter(|due| *due <= end) {
        sim.run_until(due, TICKS_BETWEEN_READINGS);
        consoles.iter_mut().for_each(|console| console.catch_up(&sim));
    }
    let is_quiet = sim.next_deadline().is_none();
    if until.is_some() || !is_quiet {
        sim.advance(end);
    }
    for console in &consoles {
        writeln!(out, "== {}", printable(&console.client))?;
        for line in &console.lines {
            writeln!(out, "{:>9}  {}", seconds(line.at), printable(&line.said))?;
        }
        writeln!(out)?;
    }
    writeln!(out, "== Counters at {} ({})", seconds(sim.now()), if is_quiet { "all quiet" } else { "still running" })?;
    print_counters(&sim, out)
}

fn print_counters(sim: &Sim, out: &mut impl Write) -> Result<()> {
    let picture = sim.picture(0);
    if picture.store.locked_by.is_none() {
        writeln!(out, "no broker is master")?;
    } else {
        writeln!(out, "Consumers  Pending  Enqueued  Dequeued  Destination")?;
    }
    for card in &picture.destinations {
        let Some(stats) = card.stats else { continue };
        print_counters_row(&card.destination, stats, out)?;
    }
    let is_refusal = |entry: &Entry| entry.client.is_none() && matches!(entry.what, What::Exception(_));
    for entry in sim.log(Some(&is_refusal), 0..usize::MAX).items {
        if let What::Exception(error) = entry.what {
            writeln!(out, "at {} the broker refused: {}", seconds(entry.at), printable(&error))?;
        }
    }
    let tally = picture.tally;
    writeln!(
        out,
        "{} sent, {} done, {} done twice, {} dead-lettered, {} lost, {} discarded; {} rows in the store",
        tally.sent, tally.done, tally.done_twice, tally.dead_lettered, tally.lost, tally.discarded, picture.store.rows
    )?;
    Ok(())
}

/// With control characters escaped, so that a name or a body stays on its line and cannot drive a terminal.
fn printable(text: &impl Display) -> String {
    let mut escaped = String::new();
    for c in text.to_string().chars() {
        if c.is_control() { escaped.extend(c.escape_default()) } else { escaped.push(c) }
    }
    escaped
}

pub fn print_counters_row(destination: &Destination, stats: Stats, out: &mut impl Write) -> Result<()> {
    let pending = if destination.is_queue() { stats.pending.to_string() } else { "-".into() };
    let (Stats { consumers, enqueued, dequeued, .. }, name) = (stats, destination.to_string());
    Ok(writeln!(out, "{consumers:>9}  {pending:>7}  {enqueued:>8}  {dequeued:>8}  {}", name.escape_debug())?)
}

pub fn seconds(time: Millis) -> String {
    format!("{}.{:03}s", time / 1000, time % 1000)
}

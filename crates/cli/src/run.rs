//! `glassmq run`.

use std::fmt::Display;
use std::io::{BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use glassmq_core::Millis;
use glassmq_sim::scene::limits;
use glassmq_sim::{Entry, Line, Scene, Sim, What};

/// How long a scene that never goes quiet is played after its script, unless told otherwise.
const PATIENCE: Millis = 60_000;
/// Few enough that no console overflows between two readings.
const TICKS_BETWEEN_READINGS: u64 = 200;

#[derive(clap::Args)]
pub struct Arguments {
    /// Scene files, each played by itself
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The virtual time to stop at, such as 500ms, 30s or 1h [default: when all is quiet, or 60s after the script]
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    until: Option<Duration>,
    /// Print only the counters
    #[arg(long)]
    quiet: bool,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    let until = arguments.until.map(|until| until.as_millis());
    ensure!(until.is_none_or(|until| until <= limits::MILLIS.into()), "--until may be at most 365 days");
    let scenes = arguments.files.iter().map(|file| read(file)).collect::<Result<Vec<_>>>()?;
    let mut out = BufWriter::new(std::io::stdout().lock());
    for (file, scene) in arguments.files.iter().zip(scenes) {
        if arguments.files.len() > 1 {
            writeln!(out, "# {}", file.display())?;
        }
        play(scene, until.map(|until| until as Millis), arguments.quiet, &mut out)?;
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

fn read(file: &Path) -> Result<Scene> {
    let (name, mut bytes) = (file.display(), Vec::new());
    let opened = std::fs::File::open(file).and_then(|it| it.take(limits::FILE as u64 + 1).read_to_end(&mut bytes));
    opened.with_context(|| name.to_string())?;
    ensure!(bytes.len() <= limits::FILE, "{name}: a scene may have at most {} bytes", limits::FILE);
    let text = String::from_utf8(bytes).with_context(|| format!("{name}: save it as UTF-8"))?;
    let scene = Scene::from_json(&text).map_err(|errors| {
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
        let pending = if card.destination.is_queue() { stats.pending.to_string() } else { "-".into() };
        let (consumers, enqueued, dequeued) = (stats.consumers, stats.enqueued, stats.dequeued);
        writeln!(out, "{consumers:>9}  {pending:>7}  {enqueued:>8}  {dequeued:>8}  {}", printable(&card.destination))?;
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

fn seconds(time: Millis) -> String {
    format!("{}.{:03}s", time / 1000, time % 1000)
}

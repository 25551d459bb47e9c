//! Differential testing: runs seeded random cases on real ActiveMQ and on GlassMQ, and shrinks a disagreement.

mod cache;
mod generate;
mod recorder;
mod shrink;

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Mutex;

use anyhow::{Context, Result, anyhow};
use clap::Parser;
use glassmq_conformance::{Failure, check, parse};

use cache::Entry;
use recorder::{Recorder, Standing};

/// Run seeded random cases on real ActiveMQ and on GlassMQ, and shrink a disagreement.
#[derive(Parser)]
#[command(name = "cargo xtask differential")]
struct Arguments {
    /// The first seed
    #[arg(long, default_value_t = 1, value_name = "SEED")]
    from: u64,
    /// How many seeds
    #[arg(long, default_value_t = 100)]
    count: u64,
    /// How many JVMs record at once
    #[arg(long, default_value = "1")]
    jobs: NonZeroUsize,
    /// Where recordings are kept
    #[arg(long, default_value = "target/differential", value_name = "FOLDER")]
    cache: PathBuf,
    /// How many more runs must give the same results before a disagreement counts
    #[arg(long, default_value = "3")]
    runs: NonZeroUsize,
    /// Run each disagreement again, even if it has been found stable, and each case that lagged
    #[arg(long)]
    reconfirm: bool,
    /// How many disagreements to shrink, those that differ earliest first
    #[arg(long, default_value_t = 3, value_name = "COUNT")]
    max_shrinks: usize,
    /// Only list the disagreements
    #[arg(long, conflicts_with = "max_shrinks")]
    no_shrink: bool,
    /// Record and confirm every case, without running GlassMQ
    #[arg(long)]
    record_only: bool,
    /// Shrink this case instead, and print the result
    #[arg(long, value_name = "FILE", exclusive = true)]
    shrink: Option<PathBuf>,
}

/// What became of one seed.
struct Trial {
    seed: u64,
    entry: Entry,
    standing: Standing,
    /// On a line that every run of ActiveMQ answered alike.
    failure: Option<Failure>,
}

fn main() -> Result<ExitCode> {
    let arguments = Arguments::parse();
    if let Some(file) = &arguments.shrink {
        return shrink_file(file);
    }
    let trials = try_seeds(&arguments)?;
    let mut disagreements: Vec<_> = trials.iter().filter(|trial| trial.failure.is_some()).collect();
    disagreements.sort_by_key(|trial| trial.failure.as_ref().map(|failure| failure.line));
    let mut recorder = Recorder::default();
    for trial in disagreements.iter().take(if arguments.no_shrink { 0 } else { arguments.max_shrinks }) {
        shrink_trial(trial, &mut recorder)?;
    }
    summarize(&trials, arguments.record_only);
    Ok(if disagreements.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn try_seeds(arguments: &Arguments) -> Result<Vec<Trial>> {
    let seeds = Mutex::new(arguments.from..arguments.from.saturating_add(arguments.count));
    let next_seed = || seeds.lock().expect("nothing panics under the lock").next();
    let work = || {
        let mut recorder = Recorder::default();
        std::iter::from_fn(next_seed).map(|seed| try_seed(seed, arguments, &mut recorder)).collect::<Result<Vec<_>>>()
    };
    let mut trials = Vec::new();
    std::thread::scope(|scope| -> Result<()> {
        for job in (0..arguments.jobs.get()).map(|_| scope.spawn(work)).collect::<Vec<_>>() {
            trials.extend(job.join().map_err(|_| anyhow!("a job panicked"))??);
        }
        Ok(())
    })?;
    trials.sort_by_key(|trial| trial.seed);
    Ok(trials)
}

fn try_seed(seed: u64, arguments: &Arguments, recorder: &mut Recorder) -> Result<Trial> {
    let calls = generate::generate(seed);
    let entry = Entry::new(arguments.cache.clone(), seed, &calls);
    let mut recording =
        match entry.load().filter(|cached| !(arguments.reconfirm && cached.standing == Standing::Lagged)) {
            Some(cached) => cached,
            None => {
                let recording = recorder.record(&calls)?;
                entry.save(&recording)?;
                recording
            }
        };
    let compare = |text: &str| if arguments.record_only || parse(text).is_err() { None } else { check(text).err() };
    let mut failure = compare(&recording.text);
    let is_in_doubt = match recording.standing {
        Standing::Unconfirmed => arguments.record_only || failure.is_some(),
        Standing::Stable | Standing::Unstable => arguments.reconfirm && failure.is_some(),
        Standing::Stuck | Standing::Lagged => false,
    };
    if is_in_doubt {
        let was_unstable = recording.standing == Standing::Unstable;
        recording = recorder.confirm(&recording.text, arguments.runs.get())?;
        if was_unstable && recording.standing == Standing::Stable {
            recording.standing = Standing::Unstable;
        }
        entry.save(&recording)?;
        failure = compare(&recording.text);
    }
    let failure = failure.filter(|_| matches!(recording.standing, Standing::Stable | Standing::Unstable));
    if let Some(failure) = &failure {
        println!("{}:{failure}", entry.path(recording.standing).display());
    }
    Ok(Trial { seed, entry, standing: recording.standing, failure })
}

fn shrink_trial(trial: &Trial, recorder: &mut Recorder) -> Result<()> {
    let path = trial.entry.shrunk_path();
    println!("\nShrinking seed {} into {}", trial.seed, path.display());
    let shrunk = match fs::read_to_string(&path).ok().filter(|earlier| check(earlier).is_err()) {
        Some(earlier) => Some(earlier),
        None => shrink::shrink(&fs::read_to_string(trial.entry.path(trial.standing))?, recorder)?,
    };
    shrunk.iter().try_for_each(|text| cache::write(&path, text))?;
    show_shrunk(shrunk.as_deref());
    Ok(())
}

fn shrink_file(file: &Path) -> Result<ExitCode> {
    let case = fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
    parse(&case).map_err(|failure| anyhow!("{}:{failure}", file.display()))?;
    let shrunk = shrink::shrink(&case, &mut Recorder::default())?;
    show_shrunk(shrunk.as_deref());
    Ok(if shrunk.is_some() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// What it prints is itself a case, with our answer in a comment.
fn show_shrunk(shrunk: Option<&str>) {
    let Some(text) = shrunk else {
        return println!("# New runs of ActiveMQ agree with GlassMQ, or not with each other.");
    };
    print!("{text}");
    if let Err(failure) = check(text) {
        println!("# GlassMQ: {}", failure.to_string().lines().last().unwrap_or_default().trim());
    }
}

fn summarize(trials: &[Trial], record_only: bool) {
    let count = |standing| trials.iter().filter(|trial| trial.failure.is_none() && trial.standing == standing).count();
    let [unstable, stuck, lagged] = [Standing::Unstable, Standing::Stuck, Standing::Lagged].map(count);
    let set_aside = format!("set aside: {unstable} unstable, {stuck} stuck, {lagged} lagged");
    if record_only {
        return println!("{} stable; {set_aside}", count(Standing::Stable));
    }
    let is_whole = |trial: &&Trial| matches!(trial.standing, Standing::Stable | Standing::Unconfirmed);
    let streaks: Vec<_> =
        trials.split(|trial| trial.failure.is_some()).map(|streak| streak.iter().filter(is_whole).count()).collect();
    println!("\n{} agree, {} disagree; {set_aside}", streaks.iter().sum::<usize>(), streaks.len() - 1);
    println!("Longest run of agreeing cases: {}", streaks.iter().max().unwrap_or(&0));
}

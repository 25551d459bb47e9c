//! Asks real ActiveMQ, through one long-lived `record --serve`.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, bail};

const RECORD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/conformance/record");
/// A run that spent longer than this outside `sleep` may have let a timer fire too soon.
const LAG_LIMIT_MS: u64 = 350;
const LAG_RETRIES: usize = 2;
/// Each stopped broker leaves a little behind in the JVM.
const RUNS_PER_JVM: usize = 500;
const BYSTANDER: &str = "bystander-";

/// How far a recording can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// It was run once.
    Unconfirmed,
    Stable,
    /// Runs differed. The text ends before the first line on which they did.
    Unstable,
    /// A call blocked, or the broker never settled. The text ends before that line.
    Stuck,
    /// The case sleeps, and the machine was too busy to keep its time.
    Lagged,
}

#[derive(Clone)]
pub struct Recording {
    pub text: String,
    pub standing: Standing,
}

/// It starts Java only when it is first asked.
#[derive(Default)]
pub struct Recorder {
    jvm: Option<Jvm>,
}

impl Recorder {
    /// One run, repeated if it lagged and that matters.
    pub fn record(&mut self, case: &str) -> Result<Recording> {
        let mut recording = self.run(case)?;
        for _ in 0..LAG_RETRIES {
            if recording.standing == Standing::Lagged {
                recording = self.run(case)?;
            }
        }
        Ok(recording)
    }

    /// Runs a recorded case `runs` more times, to see whether its results stay.
    pub fn confirm(&mut self, recorded: &str, runs: usize) -> Result<Recording> {
        let mut verdict = Recording { text: recorded.into(), standing: Standing::Stable };
        for run in 0..runs {
            let mut again =
                self.record(&if run == 0 { with_bystanders(&verdict.text) } else { verdict.text.clone() })?;
            again.text =
                again.text.lines().filter(|line| !line.contains(BYSTANDER)).flat_map(|line| [line, "\n"]).collect();
            if matches!(again.standing, Standing::Stuck | Standing::Lagged) {
                return Ok(again);
            }
            if again.text != verdict.text {
                verdict = Recording { text: common_start(&verdict.text, &again.text), standing: Standing::Unstable };
            }
        }
        Ok(verdict)
    }

    fn run(&mut self, case: &str) -> Result<Recording> {
        let mut jvm = self.jvm.take().map_or_else(Jvm::start, Ok)?;
        let recording = jvm.run(case)?;
        self.jvm = Some(jvm).filter(|jvm| recording.standing != Standing::Stuck && jvm.runs < RUNS_PER_JVM);
        Ok(recording)
    }
}

/// Adds connections that do nothing, more for each broker in turn. That shifts ActiveMQ's numbering of messages, which
/// counts advisories, so a result that rests on two numbers happening to be equal shows as unstable.
fn with_bystanders(case: &str) -> String {
    let (mut text, mut brokers, mut is_new_broker) = (String::new(), 0, true);
    for line in case.lines() {
        if is_new_broker && !["#", "broker ", "policy "].iter().any(|start| line.starts_with(start)) {
            brokers += 1;
            text.extend(
                (0..brokers).map(|n| format!("connect {BYSTANDER}{brokers}-{n}\nstart {BYSTANDER}{brokers}-{n}\n")),
            );
            is_new_broker = false;
        }
        text.extend([line, "\n"]);
        is_new_broker |= line == "restart" || line == "failover";
    }
    text
}

/// The lines before the first difference, and that difference as a comment.
fn common_start(one: &str, other: &str) -> String {
    let mut text = String::new();
    for (ours, theirs) in one.lines().zip(other.lines()) {
        if ours != theirs {
            return format!("{text}# One run: {ours}\n# Another: {theirs}\n");
        }
        text += &format!("{ours}\n");
    }
    text
}

struct Jvm {
    process: Child,
    answers: Lines<BufReader<ChildStdout>>,
    runs: usize,
}

impl Jvm {
    fn start() -> Result<Self> {
        let mut process = Command::new(RECORD)
            .arg("--serve")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start {RECORD}"))?;
        let answers = BufReader::new(process.stdout.take().expect("stdout is piped")).lines();
        Ok(Self { process, answers, runs: 0 })
    }

    fn run(&mut self, case: &str) -> Result<Recording> {
        self.runs += 1;
        let input = self.process.stdin.as_mut().expect("stdin is piped");
        writeln!(input, "{}\n.", case.trim_end()).context("the recorder has stopped")?;
        let mut text = String::new();
        for line in &mut self.answers {
            let line = line?;
            if let Some(reason) = line.strip_prefix(". stuck ") {
                return Ok(Recording { text: format!("{text}# Stuck at {reason}\n"), standing: Standing::Stuck });
            }
            if let Some(lag) = line.strip_prefix(". lag ") {
                let lagged = lag.parse::<u64>()? > LAG_LIMIT_MS && sleeps(case);
                return Ok(Recording { text, standing: if lagged { Standing::Lagged } else { Standing::Unconfirmed } });
            }
            text += &format!("{line}\n");
        }
        bail!("the recorder has stopped")
    }
}

impl Drop for Jvm {
    fn drop(&mut self) {
        // Waiting closes its input, at the end of which it exits.
        _ = self.process.wait();
    }
}

/// Only a case that sleeps has deadlines near enough for lag to matter.
pub fn sleeps(case: &str) -> bool {
    case.lines().any(|line| line.starts_with("sleep "))
}

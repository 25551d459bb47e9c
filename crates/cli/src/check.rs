//! `glassmq check`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, anyhow, ensure};
use glassmq_conformance::{Trace, check_traced};
use glassmq_core::{Event, EventKind, Fate};
use walkdir::WalkDir;

#[derive(clap::Args)]
pub struct Arguments {
    /// Case files, or folders to search for *.case
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print each line, followed by the engine's events
    #[arg(long)]
    events: bool,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    let files = arguments.paths.iter().map(|path| case_files(path)).collect::<Result<Vec<_>>>()?.concat();
    let mut out = std::io::stdout().lock();
    let mut failed = 0;
    for file in &files {
        let mut log = String::new();
        let outcome = std::fs::read_to_string(file).map_err(|error| format!(" {error}")).and_then(|case| {
            let report = |trace: Trace| log.extend(arguments.events.then(|| describe_line(&trace)));
            check_traced(&case, report).map_err(|failure| failure.to_string())
        });
        write!(out, "{log}")?;
        if let Err(failure) = outcome {
            failed += 1;
            writeln!(out, "FAIL {}:{failure}", file.display())?;
        }
    }
    writeln!(out, "{} passed, {failed} failed", files.len() - failed)?;
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The file itself, or the `.case` files anywhere under the folder, in the order of their names.
fn case_files(path: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(path).follow_links(true).sort_by_file_name() {
        // The error's own text already holds the path and the cause.
        let entry = entry.map_err(|error| anyhow!("{error}"))?;
        let is_case = entry.depth() == 0 || entry.path().extension().is_some_and(|extension| extension == "case");
        if is_case && !entry.file_type().is_dir() {
            files.push(entry.into_path());
        }
    }
    ensure!(!files.is_empty(), "there is no .case file in {}", path.display());
    Ok(files)
}

fn describe_line(trace: &Trace) -> String {
    let result = trace.result.map(|result| format!(" => {result}")).unwrap_or_default();
    let events: String = trace.events.iter().map(|event| format!("    {}\n", describe_event(event))).collect();
    format!("{}{result}\n{events}", trace.line)
}

fn describe_event(event: &Event) -> String {
    let EventKind::Message(envelope, fate) = &event.kind else { return format!("{:?}", event.kind) };
    let message = &envelope.message;
    let fate = match fate {
        Fate::Copied(original, cause) => format!("Copied(#{}, {cause:?})", original.id.0),
        other => format!("{other:?}"),
    };
    let text = message.content.body.as_text().unwrap_or_default();
    format!("#{} {text:?} on {}, delivery {}: {fate}", message.id.0, message.destination, envelope.deliveries())
}

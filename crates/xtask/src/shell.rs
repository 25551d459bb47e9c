//! Finding and running programs.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// The folder and environment that commands run in. Tools join its PATH as they are installed.
pub struct Shell {
    folder: PathBuf,
    path: Vec<PathBuf>,
    /// `None` takes a variable away.
    variables: BTreeMap<&'static str, Option<OsString>>,
}

impl Shell {
    pub fn new(folder: PathBuf) -> Self {
        let path = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
        Self { folder, path, variables: BTreeMap::new() }
    }

    pub fn put_first_on_path(&mut self, folder: PathBuf) {
        self.path.insert(0, folder);
    }

    pub fn set(&mut self, name: &'static str, value: impl Into<OsString>) {
        self.variables.insert(name, Some(value.into()));
    }

    pub fn unset(&mut self, name: &'static str) {
        self.variables.insert(name, None);
    }

    /// What [`Shell::set`] gave it.
    pub fn variable(&self, name: &str) -> Option<&OsString> {
        self.variables.get(name)?.as_ref()
    }

    pub fn find(&self, program: &str) -> Option<PathBuf> {
        self.path.iter().find_map(|folder| find_in(folder, program))
    }

    pub fn command(&self, program: &str) -> Result<Command> {
        let mut command = Command::new(self.find(program).with_context(|| format!("{program} is not on PATH"))?);
        command.current_dir(&self.folder).env("PATH", env::join_paths(&self.path)?);
        for (name, value) in &self.variables {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        Ok(command)
    }

    /// The number in what `program --version` prints, if there is such a program and it runs.
    pub fn version_of(&self, program: &str) -> Option<String> {
        let printed = self.command(program).ok()?.arg("--version").stderr(Stdio::null()).read().ok()?;
        let mut words = printed.split_whitespace().map(|word| word.trim_start_matches('v'));
        words.find(|word| word.starts_with(|c: char| c.is_ascii_digit())).map(String::from)
    }

    /// Whether the program's version is `least`, as in `[0, 21]`, or later.
    pub fn has(&self, program: &str, least: &[u32]) -> bool {
        let numbers = |version: String| Vec::from_iter(version.split('.').map_while(|part| part.parse::<u32>().ok()));
        self.version_of(program).map(numbers).is_some_and(|found| *found >= *least)
    }
}

fn find_in(folder: &Path, program: &str) -> Option<PathBuf> {
    let endings: &[&str] = if cfg!(windows) { &[".exe", ".cmd"] } else { &[""] };
    endings.iter().map(|ending| folder.join(format!("{program}{ending}"))).find(|file| file.is_file())
}

pub fn announce(what: &str) {
    eprintln!("\n==> {what}");
}

pub trait Run {
    /// Shows the command and lets its output through.
    fn run(&mut self) -> Result<()>;
    /// What it prints, trimmed.
    fn read(&mut self) -> Result<String>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        let line = describe(self);
        eprintln!("$ {line}");
        let status = self.status().with_context(|| format!("cannot start `{line}`"))?;
        ensure!(status.success(), "`{line}` failed ({status})");
        Ok(())
    }

    fn read(&mut self) -> Result<String> {
        let line = describe(self);
        let child = self.stdout(Stdio::piped()).spawn().with_context(|| format!("cannot start `{line}`"))?;
        let output = child.wait_with_output()?;
        ensure!(output.status.success(), "`{line}` failed ({})", output.status);
        Ok(String::from_utf8_lossy(&output.stdout).trim().into())
    }
}

fn describe(command: &Command) -> String {
    let program = Path::new(command.get_program()).file_name();
    Vec::from_iter(program.into_iter().chain(command.get_args()).map(|word| word.to_string_lossy())).join(" ")
}

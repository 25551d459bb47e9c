//! What Cargo knows about the checkout.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::shell::Run;

pub struct Workspace {
    pub root: PathBuf,
    pub target: PathBuf,
    /// The packages that depend on wasm-bindgen-test.
    pub wasm_tested: Vec<String>,
}

impl Workspace {
    pub fn load() -> Result<Self> {
        let metadata = Command::new("cargo").args(["metadata", "--no-deps", "--format-version=1"]).read()?;
        let metadata: Value = serde_json::from_str(&metadata)?;
        let text = |value: &Value| value.as_str().map(String::from).context("`cargo metadata` lacks a field");
        let wasm_tested = items(&metadata["packages"])
            .filter(|package| items(&package["dependencies"]).any(|needed| needed["name"] == "wasm-bindgen-test"))
            .map(|package| text(&package["name"]))
            .collect::<Result<_>>()?;
        Ok(Self {
            root: text(&metadata["workspace_root"])?.into(),
            target: text(&metadata["target_directory"])?.into(),
            wasm_tested,
        })
    }

    pub fn locked_version(&self, package: &str) -> Result<String> {
        let lock = fs::read_to_string(self.root.join("Cargo.lock")).context("cannot read Cargo.lock")?;
        let name = format!("name = \"{package}\"");
        let line = lock.lines().skip_while(|line| *line != name).nth(1);
        let version = line.and_then(|line| line.split('"').nth(1));
        version.map(String::from).with_context(|| format!("{package} is not in Cargo.lock"))
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

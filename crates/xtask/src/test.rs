//! The steps of `cargo xtask test`. Each gets its own tools, and fails if it cannot.

use std::time::Instant;
use std::{env, fs};

use anyhow::{Result, bail, ensure};

use crate::shell::{Run, announce};
use crate::toolchain::{Toolchain, WASM};
use crate::{browser, library, site};

struct Step {
    /// Its own name, then that of its group.
    names: &'static [&'static str],
    run: fn(&mut Toolchain) -> Result<()>,
}

const STEPS: [Step; 8] = [
    Step { names: &["fmt", "lint"], run: rustfmt },
    Step { names: &["clippy", "lint"], run: clippy },
    Step { names: &["eslint", "lint"], run: |tools| node_tool(tools, "eslint", &["--max-warnings=0", "."]) },
    Step { names: &["tsc", "lint"], run: |tools| node_tool(tools, "tsc", &[]) },
    Step { names: &["native"], run: native_tests },
    Step { names: &["wasm"], run: wasm_tests },
    Step { names: &["library"], run: library_tests },
    Step { names: &["browser"], run: browser_tests },
];

/// Runs the named steps, or all. A failure does not stop those after it.
pub fn run(wanted: &[&str]) -> Result<()> {
    if let Some(unknown) = wanted.iter().find(|name| !STEPS.iter().any(|step| step.names.contains(name))) {
        bail!("there is no step `{unknown}`; there are lint, {}", STEPS.map(|step| step.names[0]).join(", "));
    }
    let mut tools = Toolchain::get()?;
    let (mut summary, mut failed) = (Vec::new(), Vec::new());
    for step in STEPS {
        let name = step.names[0];
        if !(wanted.is_empty() || step.names.iter().any(|name| wanted.contains(name))) {
            summary.push(format!("{name:8} not asked for"));
            continue;
        }
        announce(&format!("Step: {name}"));
        let start = Instant::now();
        summary.push(match (step.run)(&mut tools) {
            Ok(()) => format!("{name:8} ok in {} s", start.elapsed().as_secs()),
            Err(error) => {
                failed.push(name);
                format!("{name:8} FAILED: {error:#}")
            }
        });
    }
    announce(&format!("Summary\n{}", summary.join("\n")));
    ensure!(failed.is_empty(), "to run only what failed: cargo xtask test {}", failed.join(" "));
    Ok(())
}

// rustfmt and clippy are started by their own names, since Cargo may prefer rustup's to those first on PATH.
fn rustfmt(tools: &mut Toolchain) -> Result<()> {
    tools.need_component("rustfmt", "cargo-fmt")?;
    tools.shell.command("cargo-fmt")?.args(["--all", "--check"]).run()
}

fn clippy(tools: &mut Toolchain) -> Result<()> {
    tools.need_component("clippy", "cargo-clippy")?;
    [&[][..], &["--target", WASM]].into_iter().try_for_each(|target| {
        let mut clippy = tools.shell.command("cargo-clippy")?;
        clippy.args(["clippy", "--workspace", "--all-targets"]).args(target).args(["--", "-D", "warnings"]).run()
    })
}

fn node_tool(tools: &mut Toolchain, program: &str, args: &[&str]) -> Result<()> {
    tools.need_node_modules()?;
    tools.shell.command(program)?.args(args).run()
}

fn native_tests(tools: &mut Toolchain) -> Result<()> {
    tools.shell.command("cargo")?.args(["test", "--workspace", "--no-fail-fast"]).run()
}

fn wasm_tests(tools: &mut Toolchain) -> Result<()> {
    ensure!(!tools.workspace.wasm_tested.is_empty(), "no crate depends on wasm-bindgen-test");
    tools.need_wasm_bindgen()?;
    browser::need(tools)?;
    let mut cargo = tools.shell.command("cargo")?;
    // The runner's own 20 seconds are for a whole test program, and too few on a busy machine.
    cargo.env("WASM_BINDGEN_TEST_TIMEOUT", env::var("WASM_BINDGEN_TEST_TIMEOUT").unwrap_or("300".into()));
    cargo.args(["test", "--tests", "--no-fail-fast", "--target", WASM]);
    cargo.args(tools.workspace.wasm_tested.iter().flat_map(|package| ["--package", package])).run()
}

fn library_tests(tools: &mut Toolchain) -> Result<()> {
    browser::need(tools)?;
    library::build(tools, true)?;
    node_tests(tools, "tests/library", "npm/dist")
}

fn browser_tests(tools: &mut Toolchain) -> Result<()> {
    tools.need_node_modules()?;
    browser::need(tools)?;
    site::build(tools, &[])?;
    node_tests(tools, "tests/browser", "dist")
}

/// The harness serves `built`, since what is tested must be what was just built.
fn node_tests(tools: &Toolchain, folder: &str, built: &str) -> Result<()> {
    let mut files = Vec::new();
    for entry in fs::read_dir(tools.workspace.root.join(folder))? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        files.extend(name.contains(".test.").then(|| format!("{folder}/{name}")));
    }
    ensure!(!files.is_empty(), "there are no {folder}/*.test.* files");
    files.sort();

    announce(&format!("Running {folder}"));
    let mut node = tools.shell.command("node")?;
    node.env("GLASSMQ_DIST", built);
    node.args(["--test", "--test-reporter=spec", "--test-concurrency=1"]).args(files).run()
}

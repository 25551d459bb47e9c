//! The JavaScript library: built into the npm package's folder, tested and measured from there.

use std::fs;

use anyhow::{Result, ensure};

use crate::shell::{Run, announce};
use crate::toolchain::{Toolchain, WASM};
use crate::{browser, site};

const BINDINGS: &str = "npm/bindings";
const OUTPUT: &str = "npm/dist";
/// What a page needs. The package has its types as well.
const SITE_FILES: [&str; 3] = ["broker.js", "broker.js.map", "broker.wasm"];
/// Inlining more would make it compress worse, and merging similar functions, as -Oz does, would make it far slower.
const WASM_OPT: [&str; 5] = [
    "-O2",
    "--one-caller-inline-max-function-size=0",
    "--reorder-functions-by-name",
    "--strip-debug",
    "--strip-producers",
];

pub fn build(tools: &mut Toolchain, optimised: bool) -> Result<()> {
    tools.need_wasm_bindgen()?;
    tools.need_node_modules()?;
    ensure!(!optimised || tools.need_wasm_opt()?, "the library needs wasm-opt");
    announce("Building the library in npm/dist/");
    let (shell, root) = (&tools.shell, &tools.workspace.root);
    let (profile, folder) = if optimised { ("release", "release") } else { ("dev", "debug") };
    shell.command("cargo")?.args(["build", "--package", "glassmq-js", "--target", WASM, "--profile", profile]).run()?;

    let compiled = tools.build_folder().join(WASM).join(folder).join("glassmq_js.wasm");
    let mut bindgen = shell.command("wasm-bindgen")?;
    bindgen.args(["--target=web", "--omit-default-module-path", "--out-name=core", "--out-dir", BINDINGS]);
    bindgen.arg(compiled).run()?;

    if root.join(OUTPUT).exists() {
        fs::remove_dir_all(root.join(OUTPUT))?;
    }
    shell.command("tsc")?.args(["--project", "npm"]).run()?;
    shell.command("node")?.arg("npm/build.js").run()?;
    let (bound, wasm) = (root.join(BINDINGS).join("core_bg.wasm"), root.join(OUTPUT).join("broker.wasm"));
    if optimised {
        shell.command("wasm-opt")?.args(WASM_OPT).arg(bound).arg("-o").arg(wasm).run()
    } else {
        Ok(fs::copy(bound, wasm).map(drop)?)
    }
}

/// Trunk empties dist/, so this comes after it.
pub fn add_to_site(tools: &Toolchain) -> Result<()> {
    let root = &tools.workspace.root;
    fs::create_dir_all(root.join("dist"))?;
    for file in SITE_FILES {
        fs::copy(root.join(OUTPUT).join(file), root.join("dist").join(file))?;
    }
    Ok(())
}

pub fn bench(tools: &mut Toolchain, args: &[&str]) -> Result<()> {
    browser::need(tools)?;
    if args == ["playground"] {
        tools.need_node_modules()?;
        site::build(tools, &[])?;
        return tools.shell.command("node")?.env_remove("GLASSMQ_DIST").arg("tests/bench/playground.js").run();
    }
    build(tools, true)?;
    announce("Measuring");
    tools.shell.command("node")?.env("GLASSMQ_DIST", OUTPUT).arg("tests/bench/run.js").args(args).run()
}

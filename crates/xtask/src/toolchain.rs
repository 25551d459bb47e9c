//! Each `need_` method uses a fitting tool that is on PATH, or else puts one there.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use crate::cache::Cache;
use crate::shell::{Run, Shell, announce};
use crate::workspace::Workspace;

pub const WASM: &str = "wasm32-unknown-unknown";
const RUST: &str = "1.96.0";
const TRUNK: &str = "0.21.14";
const BINARYEN: &str = "132.0.0";
const OLDEST_TRUNK: &[u32] = &[0, 21];
/// Earlier ones, such as Debian 12's, reject the features that Rust uses.
const OLDEST_WASM_OPT: &[u32] = &[121];
const OLDEST_NODE: &[u32] = &[20, 19];

/// `cargo run` points these at the Rust that built xtask.
const OUTER_RUST_VARIABLES: [&str; 6] =
    ["CARGO", "RUSTC", "RUSTDOC", "RUSTUP_TOOLCHAIN", "LD_LIBRARY_PATH", "DYLD_FALLBACK_LIBRARY_PATH"];

pub struct Toolchain {
    pub shell: Shell,
    pub cache: Cache,
    pub workspace: Workspace,
}

impl Toolchain {
    /// With a Rust that can build wasm. Native work uses the same one, so that lints agree and builds are shared.
    pub fn get() -> Result<Self> {
        let workspace = Workspace::load()?;
        let mut tools = Self { shell: Shell::new(workspace.root.clone()), cache: Cache::locate()?, workspace };
        tools.need_wasm_target()?;
        Ok(tools)
    }

    fn need_wasm_target(&mut self) -> Result<()> {
        let libraries = self.shell.command("rustc")?.args(["--print", "target-libdir", "--target", WASM]).read()?;
        if Path::new(&libraries).is_dir() {
            return Ok(());
        }
        // Before rustup, which hangs on a machine that reaches package registries but not the internet.
        let name = format!("rust-{RUST}");
        if self.cache.has(&name) || self.shell.find("micromamba").is_some() {
            let packages = format!("rust={RUST} rust-std-{WASM}={RUST} trunk={TRUNK} binaryen");
            let prefix = self.cache.provide(&name, |prefix| self.conda_create(prefix, &packages))?;
            self.shell.put_first_on_path(programs_in_prefix(&prefix));
            OUTER_RUST_VARIABLES.into_iter().for_each(|variable| self.shell.unset(variable));
            // Two compilers in one folder would each rebuild the other's work.
            self.shell.set("CARGO_TARGET_DIR", self.workspace.target.join(name));
            return Ok(());
        }
        self.rustup_add(&["target", "add", WASM])
    }

    /// Where this Rust's Cargo writes.
    pub fn build_folder(&self) -> PathBuf {
        self.shell.variable("CARGO_TARGET_DIR").map_or_else(|| self.workspace.target.clone(), PathBuf::from)
    }

    /// `program` is `cargo-clippy` or `cargo-fmt`.
    pub fn need_component(&self, component: &str, program: &str) -> Result<()> {
        if self.shell.version_of(program).is_some() {
            Ok(())
        } else {
            self.rustup_add(&["component", "add", component])
        }
    }

    pub fn need_wasm_bindgen(&mut self) -> Result<()> {
        let version = self.workspace.locked_version("wasm-bindgen")?;
        let fits = |program| self.shell.version_of(program).as_ref() == Some(&version);
        if !(fits("wasm-bindgen") && fits("wasm-bindgen-test-runner")) {
            let install = |root: &Path| self.cargo_install(root, &format!("wasm-bindgen-cli@{version}"));
            let root = self.cache.provide(&format!("wasm-bindgen-{version}"), install)?;
            self.shell.put_first_on_path(root.join("bin"));
        }
        Ok(())
    }

    pub fn need_trunk(&mut self) -> Result<()> {
        if !self.shell.has("trunk", OLDEST_TRUNK) {
            let folder =
                self.cache.provide(&format!("trunk-{TRUNK}"), |folder| match self.shell.find("micromamba") {
                    Some(_) => self.conda_create(folder, &format!("trunk={TRUNK} binaryen")),
                    None => self.cargo_install(folder, &format!("trunk@{TRUNK}")),
                })?;
            self.shell.put_first_on_path(folder.join("bin"));
            self.shell.put_first_on_path(programs_in_prefix(&folder));
        }
        Ok(())
    }

    /// False if there is no registry to get it from, so that Trunk must download it.
    pub fn need_wasm_opt(&mut self) -> Result<bool> {
        if self.shell.has("wasm-opt", OLDEST_WASM_OPT) {
            return Ok(true);
        }
        if !self.has_node() {
            // With a version named, Trunk passes over an older one on PATH.
            self.shell.set("TRUNK_TOOLS_WASM_OPT", format!("version_{}", OLDEST_WASM_OPT[0]));
            return Ok(false);
        }
        let prefix = self.cache.provide(&format!("binaryen-{BINARYEN}"), |prefix| {
            self.shell.command("npm")?.args(["install", &format!("binaryen@{BINARYEN}"), "--prefix"]).arg(prefix).run()
        })?;
        self.shell.put_first_on_path(prefix.join("node_modules/.bin"));
        Ok(true)
    }

    pub fn need_node_modules(&mut self) -> Result<()> {
        ensure!(self.has_node(), "this needs Node.js {}.{} or later, with npm", OLDEST_NODE[0], OLDEST_NODE[1]);
        let root = &self.workspace.root;
        let modified = |file: &str| fs::metadata(root.join(file)).and_then(|file| file.modified()).ok();
        // npm writes its own copy of the lock last.
        if modified("node_modules/.package-lock.json") < modified("package-lock.json") {
            announce("Installing npm packages");
            self.shell.command("npm")?.arg("ci").run()?;
        }
        self.shell.put_first_on_path(root.join("node_modules/.bin"));
        Ok(())
    }

    fn has_node(&self) -> bool {
        self.shell.has("node", OLDEST_NODE) && self.shell.find("npm").is_some()
    }

    fn rustup_add(&self, args: &[&str]) -> Result<()> {
        let what = args[args.len() - 1];
        if self.shell.find("rustup").is_none() {
            bail!("this Rust lacks {what}, and there is no rustup to add it: install it as you installed Rust");
        }
        announce(&format!("Adding {what} to your Rust"));
        self.shell.command("rustup")?.args(args).run()
    }

    fn conda_create(&self, prefix: &Path, packages: &str) -> Result<()> {
        let mut micromamba = self.shell.command("micromamba")?;
        micromamba.args(["create", "--yes", "--channel", "conda-forge", "--prefix"]).arg(prefix);
        micromamba.args(packages.split(' ')).run()
    }

    fn cargo_install(&self, root: &Path, package: &str) -> Result<()> {
        eprintln!("It is compiled from source, which takes a few minutes.");
        let mut cargo = self.shell.command("cargo")?;
        // Cargo then builds in a temporary folder, and leaves nothing behind.
        cargo.env_remove("CARGO_TARGET_DIR");
        cargo.args(["install", "--locked", package, "--root"]).arg(root).run()
    }
}

fn programs_in_prefix(prefix: &Path) -> PathBuf {
    prefix.join(if cfg!(windows) { "Library/bin" } else { "bin" })
}

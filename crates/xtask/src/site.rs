//! Trunk builds the site, as Trunk.toml and www/index.html describe it.

use std::process::Command;

use anyhow::Result;

use crate::library;
use crate::shell::{Run, announce};
use crate::toolchain::Toolchain;

pub fn build(tools: &mut Toolchain, args: &[&str]) -> Result<()> {
    let mut trunk = trunk(tools, "build", args)?;
    announce("Building the site in dist/");
    trunk.run()?;
    library::build(tools, !args.contains(&"--dev"))?;
    library::add_to_site(tools)
}

pub fn serve(tools: &mut Toolchain, args: &[&str]) -> Result<()> {
    let mut trunk = trunk(tools, "serve", args)?;
    announce("Building the playground. Its address follows; Ctrl+C stops the server");
    // A served page has Trunk's reload script in it, which must not end up in dist/.
    trunk.arg("--dist").arg(tools.workspace.target.join("serve")).arg("--disable-address-lookup=true").run()
}

fn trunk(tools: &mut Toolchain, verb: &str, args: &[&str]) -> Result<Command> {
    let release = !args.contains(&"--dev");
    tools.need_trunk()?;
    tools.need_wasm_bindgen()?;
    let has_every_tool = !release || tools.need_wasm_opt()?;
    // Trunk passes --offline on to Cargo, which then cannot get a crate that is missing.
    tools.shell.command("cargo")?.arg("fetch").run()?;

    let mut trunk = tools.shell.command("trunk")?;
    trunk.args([verb, "--skip-version-check"]).args(release.then_some("--release=true"));
    trunk.args(has_every_tool.then_some("--offline=true")).args(args.iter().filter(|&&arg| arg != "--dev"));
    // Trunk reads this variable as a boolean, and refuses the usual `1`.
    if std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
        trunk.env("NO_COLOR", "true");
    }
    Ok(trunk)
}

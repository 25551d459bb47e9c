//! Chromium and a ChromeDriver of the same version, for both kinds of browser test.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::json;

use crate::cache::setting;
use crate::shell::{Run, Shell, announce};
use crate::toolchain::Toolchain;

const NAMES: [&str; 3] = ["chromium", "chromium-browser", "google-chrome"];
const USUAL_PLACES: [&str; 2] = [
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
];
const DEBIAN_PACKAGES: [&str; 3] = ["chromium", "chromium-driver", "fonts-noto-cjk"];
const CHROME_FOR_TESTING: &str = "156";
/// Shared with tests/browser/harness.js. They keep Chromium off the network.
const FLAGS: &str = include_str!("../../../tests/browser/harness.flags.json");

/// Finds or installs them, and tells wasm-bindgen-test and the Playwright harness where they are.
pub fn need(tools: &mut Toolchain) -> Result<()> {
    if find(&tools.shell)?.is_none() && may_use_apt(&tools.shell) {
        announce("Installing Chromium with apt-get");
        if let Err(error) = apt_install(&tools.shell) {
            eprintln!("{error:#}");
        }
    }
    let (chromium, driver) = match find(&tools.shell)? {
        Some(found) => found,
        None => {
            download(tools).context("install Chromium and ChromeDriver, or set GLASSMQ_CHROMIUM and CHROMEDRIVER")?
        }
    };

    let flags: Vec<String> = serde_json::from_str(FLAGS)?;
    let capabilities = json!({ "goog:chromeOptions": { "binary": chromium.to_string_lossy(), "args": flags } });
    let file = tools.workspace.target.join("webdriver.json");
    fs::write(&file, capabilities.to_string())?;
    tools.shell.set("WASM_BINDGEN_TEST_WEBDRIVER_JSON", file);
    tools.shell.set("GLASSMQ_CHROMIUM", chromium);
    tools.shell.set("CHROMEDRIVER", driver);
    Ok(())
}

fn find(shell: &Shell) -> Result<Option<(PathBuf, PathBuf)>> {
    let chromium = program_setting("GLASSMQ_CHROMIUM")?
        .or_else(|| NAMES.iter().find_map(|name| shell.find(name)))
        .or_else(|| USUAL_PLACES.iter().map(PathBuf::from).find(|file| file.is_file()));
    Ok(chromium.zip(program_setting("CHROMEDRIVER")?.or_else(|| shell.find("chromedriver"))))
}

fn program_setting(name: &str) -> Result<Option<PathBuf>> {
    let Some(file) = setting(name) else { return Ok(None) };
    ensure!(file.is_file(), "{name} is {}, but there is no such file", file.display());
    Ok(Some(std::path::absolute(file)?))
}

/// Only as root, as in CI or a container: xtask never asks for more rights than it has.
fn may_use_apt(shell: &Shell) -> bool {
    shell.find("apt-get").is_some()
        && shell.command("id").and_then(|mut id| id.arg("-u").read()).is_ok_and(|id| id == "0")
}

fn apt_install(shell: &Shell) -> Result<()> {
    shell.command("apt-get")?.arg("update").run()?;
    let mut apt = shell.command("apt-get")?;
    apt.env("DEBIAN_FRONTEND", "noninteractive").args(["install", "--yes"]).args(DEBIAN_PACKAGES).run()
}

fn download(tools: &Toolchain) -> Result<(PathBuf, PathBuf)> {
    // Either setting names one half of a pair, and a download would silently replace it.
    ensure!(setting("GLASSMQ_CHROMIUM").or(setting("CHROMEDRIVER")).is_none(), "only one of the two was found");
    let fetch = |program: &str| -> Result<PathBuf> {
        let install = |folder: &Path| {
            let mut npx = tools.shell.command("npx")?;
            npx.args(["--yes", "@puppeteer/browsers@2", "install", &format!("{program}@{CHROME_FOR_TESTING}")]);
            let file = npx.args(["--format", "{{path}}", "--path"]).arg(folder).read()?;
            Ok(fs::write(folder.join("program"), file.lines().last().unwrap_or_default())?)
        };
        let folder = tools.cache.provide(&format!("{program}-{CHROME_FOR_TESTING}"), install)?;
        Ok(fs::read_to_string(folder.join("program"))?.into())
    };
    Ok((fetch("chrome")?, fetch("chromedriver")?))
}

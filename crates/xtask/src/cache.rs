//! Installed tools, a folder for each version, outside the checkout so that every clone shares them.

use std::env;
use std::fs::{self, File};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};

use crate::shell::announce;

pub struct Cache {
    root: PathBuf,
}

impl Cache {
    pub fn locate() -> Result<Self> {
        let users_cache = || match env::consts::OS {
            "windows" => setting("LOCALAPPDATA"),
            "macos" => Some(env::home_dir()?.join("Library/Caches")),
            _ => setting("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(".cache"))),
        };
        let root = setting("GLASSMQ_TOOLS").or_else(|| Some(users_cache()?.join("glassmq")));
        Ok(Self { root: path::absolute(root.context("there is no home folder for the tools: set GLASSMQ_TOOLS")?)? })
    }

    pub fn has(&self, name: &str) -> bool {
        self.root.join(name).is_dir() && !self.unfinished_mark(name).exists()
    }

    /// The tool's folder, which `install` fills unless it is already whole. A conda prefix cannot be renamed into
    /// place, so instead a mark stands beside the folder until the install has succeeded.
    pub fn provide(&self, name: &str, install: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        let folder = self.root.join(name);
        if self.has(name) {
            return Ok(folder);
        }
        announce(&format!("Installing {name} in {} (only this once)", self.root.display()));
        let _alone = self.lock(name).with_context(|| format!("cannot write in {}", self.root.display()))?;
        if !self.has(name) {
            File::create(self.unfinished_mark(name))?;
            if folder.exists() {
                fs::remove_dir_all(&folder)?;
            }
            install(&folder).with_context(|| format!("cannot install {name}"))?;
            fs::remove_file(self.unfinished_mark(name))?;
        }
        Ok(folder)
    }

    fn lock(&self, name: &str) -> Result<File> {
        fs::create_dir_all(&self.root)?;
        let file = File::create(self.root.join(format!("{name}.lock")))?;
        if file.try_lock().is_err() {
            eprintln!("Waiting for another `cargo xtask` that is installing it");
            file.lock()?;
        }
        Ok(file)
    }

    fn unfinished_mark(&self, name: &str) -> PathBuf {
        self.root.join(format!("{name}.unfinished"))
    }
}

/// A path from the environment. An empty one counts as not set.
pub fn setting(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

#[cfg(test)]
mod tests {
    use anyhow::bail;

    use super::*;

    #[test]
    fn a_broken_install_is_done_again_from_nothing_and_a_whole_one_is_kept() -> Result<()> {
        let cache = Cache { root: env::temp_dir().join(format!("glassmq-cache-test-{}", std::process::id())) };
        let broken = cache.provide("tool-1", |folder| {
            fs::create_dir_all(folder.join("half"))?;
            bail!("interrupted")
        });
        assert!(broken.is_err() && !cache.has("tool-1"));

        let folder = cache.provide("tool-1", |folder| Ok(fs::create_dir(folder)?))?;
        assert!(!folder.join("half").exists());
        assert_eq!(cache.provide("tool-1", |_| bail!("installed twice"))?, folder);
        Ok(fs::remove_dir_all(&cache.root)?)
    }
}

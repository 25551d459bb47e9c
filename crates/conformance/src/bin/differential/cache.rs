//! Recordings on disk, so that checking them again needs no Java. Each standing has a folder.

use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::recorder::{Recording, Standing};

const FOLDERS: [(Standing, &str); 5] = [
    (Standing::Stable, "stable"),
    (Standing::Unstable, "unstable"),
    (Standing::Stuck, "stuck"),
    (Standing::Lagged, "lagged"),
    (Standing::Unconfirmed, "unconfirmed"),
];

/// The files of one generated case.
pub struct Entry {
    cache: PathBuf,
    file_name: String,
}

impl Entry {
    /// The name holds a digest of the calls, so a changed generator does not find the recordings of the old one.
    pub fn new(cache: PathBuf, seed: u64, calls: &str) -> Self {
        let mut digest = DefaultHasher::new();
        digest.write(calls.as_bytes());
        Self { cache, file_name: format!("{seed}-{:06x}.case", digest.finish() >> 40) }
    }

    pub fn path(&self, standing: Standing) -> PathBuf {
        let (_, folder) = FOLDERS.iter().find(|(candidate, _)| *candidate == standing).expect("each has a folder");
        self.cache.join(folder).join(&self.file_name)
    }

    pub fn shrunk_path(&self) -> PathBuf {
        self.cache.join("shrunk").join(&self.file_name)
    }

    pub fn load(&self) -> Option<Recording> {
        FOLDERS.iter().find_map(|&(standing, _)| {
            Some(Recording { text: fs::read_to_string(self.path(standing)).ok()?, standing })
        })
    }

    pub fn save(&self, recording: &Recording) -> Result<()> {
        write(&self.path(recording.standing), &recording.text)?;
        for &(other, _) in FOLDERS.iter().filter(|(other, _)| *other != recording.standing) {
            // Mostly there is no such file.
            _ = fs::remove_file(self.path(other));
        }
        Ok(())
    }
}

/// Another run that shares the folder never sees half a file.
pub fn write(path: &std::path::Path, text: &str) -> Result<()> {
    let draft = path.with_extension(std::process::id().to_string());
    fs::create_dir_all(path.parent().unwrap_or(path))
        .and_then(|()| fs::write(&draft, text))
        .and_then(|()| fs::rename(&draft, path))
        .with_context(|| format!("cannot write {}", path.display()))
}

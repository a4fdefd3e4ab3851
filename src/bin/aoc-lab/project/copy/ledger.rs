//! The record of which files of a copy the lab wrote, so that it changes no others.
//!
//! A build script may write into the copy, and is not run again as long as Cargo holds its work to
//! be fresh. So what it wrote must stay. A solver may write there too, and that must not. The time
//! of the last build's end tells the two apart.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

const LEDGER: &str = "ledger.json";

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Ledger {
    /// A digest of all that the copy was made from.
    pub(super) stamp: String,
    /// The commit, if this is the copy of a revision.
    pub(super) commit: Option<String>,
    /// The files that the lab has written, by their paths in the copy.
    pub(super) files: BTreeMap<String, Written>,
    /// When the last build ended, unless one has begun since.
    pub(super) built: Option<SystemTime>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Written {
    /// A digest of the content and the permissions.
    pub(super) version: String,
    pub(super) time: SystemTime,
}

/// Who last wrote a file of the copy.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Author {
    Lab,
    Build,
    Solver,
}

impl Ledger {
    pub(super) fn read(home: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(home.join(LEDGER)).ok()?).ok()
    }

    /// Reads the ledger and removes it. If the command is killed before it saves a new one, the
    /// copy is left without a ledger, and so is made anew.
    pub(super) fn take(home: &Path) -> Option<Self> {
        let ledger = Self::read(home);
        fs::remove_file(home.join(LEDGER)).ok().and(ledger)
    }

    /// Saves the ledger, and returns the time that the file system has given it.
    pub(super) fn save(&self, home: &Path) -> io::Result<SystemTime> {
        fs::write(home.join(LEDGER), serde_json::to_vec(self)?)?;
        modified(&home.join(LEDGER))
    }

    pub(super) fn entry(&self, copy: &Path) -> Option<&Written> {
        self.files.get(&*copy.to_string_lossy())
    }

    /// Who has last written a file of the copy, if it is there.
    pub(super) fn author(&self, copy: &Path) -> Option<Author> {
        let time = modified(copy).ok()?;
        Some(if self.entry(copy).is_some_and(|written| written.time == time) {
            Author::Lab
        } else if self.built.is_some_and(|built| time > built) {
            Author::Solver
        } else {
            Author::Build
        })
    }

    /// Notes that the lab has just written this `version` of a file.
    pub(super) fn note(&mut self, copy: &Path, version: String) -> io::Result<()> {
        let written = Written { version, time: modified(copy)? };
        self.files.insert(copy.to_string_lossy().into_owned(), written);
        Ok(())
    }

    /// Makes all of the lab's files look new to Cargo.
    pub(super) fn touch_all(&mut self) -> io::Result<()> {
        let copies: Vec<PathBuf> = self.files.keys().map(PathBuf::from).collect();
        for copy in copies {
            if self.author(&copy) == Some(Author::Lab) {
                let file = File::options().write(true).open(&copy).or_else(|_| File::open(&copy));
                file?.set_modified(SystemTime::now())?;
                let version = self.entry(&copy).map(|written| written.version.clone());
                self.note(&copy, version.unwrap_or_default())?;
            }
        }
        Ok(())
    }
}

pub(super) fn modified(file: &Path) -> io::Result<SystemTime> {
    fs::symlink_metadata(file)?.modified()
}

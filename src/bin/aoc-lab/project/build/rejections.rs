//! The additions that the compiler has rejected: a solver's call, or the allocator that counts.
//!
//! They are saved beside the copy, so that an unchanged project is not compiled again.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::{env, fs, io};

use super::invocation::Cargo;
use super::messages::Messages;
use crate::project::cargo::{Config, compiler};
use crate::project::copy::store::update;
use crate::project::digest;

const FILE: &str = "rejected.json";

/// The compiler's message, by the id of a call or by the name of a target.
#[derive(Default)]
pub(super) struct Rejections(BTreeMap<String, String>);

impl Rejections {
    /// The rejections that were saved for the same files, compiler and flags.
    pub(super) fn saved(cargo: &Cargo, folders: &[PathBuf]) -> Self {
        let json = fs::read(cargo.snapshot.site.home.join(FILE)).unwrap_or_default();
        let saved: Option<(String, _)> = serde_json::from_slice(&json).ok();
        Self(saved.filter(|(cause, _)| *cause == causes(cargo, folders)).unwrap_or_default().1)
    }

    pub(super) fn save(&self, cargo: &Cargo, folders: &[PathBuf]) -> io::Result<()> {
        let file = cargo.snapshot.site.home.join(FILE);
        if self.0.is_empty() {
            let _ = fs::remove_file(file);
            return Ok(());
        }
        update(&file, serde_json::to_vec(&(causes(cargo, folders), &self.0))?).map(drop)
    }

    pub(super) fn of(&self, id_or_target: &str) -> Option<&str> {
        self.0.get(id_or_target).map(String::as_str)
    }

    pub(super) fn learn_from(&mut self, messages: &Messages) {
        for error in &messages.errors {
            let is_allocator = error.message.replace('_', " ").contains("global allocator");
            if let Some(culprit) = error.call.as_ref().or(is_allocator.then_some(&error.target)) {
                self.0.entry(culprit.clone()).or_insert(error.message.clone());
            }
        }
    }
}

/// A digest of all that decides what the compiler accepts in the packages in these `folders`.
fn causes(cargo: &Cargo, folders: &[PathBuf]) -> String {
    let mut variables = BTreeMap::from_iter(env::vars_os());
    variables.retain(|name, _| {
        ["CARGO", "RUST"].iter().any(|it| name.to_string_lossy().starts_with(it))
    });
    let sources =
        BTreeSet::from_iter(folders.iter().map(|it| Config::source(it).unwrap_or(&cargo.root)));
    let tools = sources.iter().map(|folder| (compiler(folder), Config::of(folder).text()));
    digest((&cargo.snapshot.stamp, variables, Vec::from_iter(tools)))
}

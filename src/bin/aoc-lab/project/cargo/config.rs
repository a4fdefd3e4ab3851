//! What Cargo's configuration files say. They hold for their folder and all below it.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use toml::{Table, Value};

use crate::project::copy::tree::tidy;

/// In the order in which Cargo prefers them.
const CONFIG_FILES: [&str; 2] = [".cargo/config", ".cargo/config.toml"];
const TOOLCHAIN_FILES: [&str; 2] = ["rust-toolchain", "rust-toolchain.toml"];

pub(crate) struct Config {
    /// From the nearest, each with the folder that its relative paths start from.
    files: Vec<(PathBuf, Table)>,
}

impl Config {
    /// The configuration of a Cargo that runs in `folder`.
    pub(crate) fn of(folder: &Path) -> Self {
        let home = env::var_os("CARGO_HOME").map(PathBuf::from);
        let home = home.or_else(|| Some(env::home_dir()?.join(".cargo")));
        let read = |folder: PathBuf| {
            let text = |name| fs::read_to_string(folder.join(Path::new(name).file_name()?)).ok();
            let table = CONFIG_FILES.iter().find_map(text)?.parse().ok()?;
            Some((folder.parent()?.to_owned(), table))
        };
        let folders = folder.ancestors().map(|folder| folder.join(".cargo")).chain(home);
        Self { files: folders.filter_map(read).collect() }
    }

    /// The nearest folder that chooses a toolchain or a configuration for `package`. Packages with
    /// the same one are built alike.
    pub(crate) fn source(package: &Path) -> Option<&Path> {
        let names = [CONFIG_FILES, TOOLCHAIN_FILES].concat();
        package.ancestors().find(|folder| names.iter().any(|name| folder.join(name).exists()))
    }

    /// What `[env]` sets for a program that `cargo run` starts.
    pub(crate) fn variables(&self) -> Vec<(OsString, OsString)> {
        let variable = |(name, (folder, entry)): (&str, (&Path, &Value))| {
            let value = match relative_value(folder, entry) {
                Some(path) => path.into(),
                None => entry.get("value").unwrap_or(entry).as_str().unwrap_or_default().into(),
            };
            let kept = env::var_os(name).filter(|_| !is_set(entry, "force"));
            (name.into(), kept.unwrap_or(value))
        };
        self.entries(|file| file.get("env")).into_iter().map(variable).collect()
    }

    /// The paths in `[env]` and `[patch]`, each with the key that `--config` can change it by.
    pub(crate) fn paths(&self) -> Vec<(String, PathBuf)> {
        let mut paths = Vec::new();
        for (name, (folder, entry)) in self.entries(|file| file.get("env")) {
            let key = format!("env.{name:?}.value");
            paths.extend(relative_value(folder, entry).map(|path| (key, path)));
        }
        for registry in self.entries(|file| file.get("patch")).into_keys() {
            for (name, (folder, entry)) in self.entries(|file| file.get("patch")?.get(registry)) {
                let key = format!("patch.{registry:?}.{name:?}.path");
                let path = entry.get("path").and_then(Value::as_str);
                paths.extend(path.map(|path| (key, tidy(&folder.join(path)))));
            }
        }
        paths
    }

    /// The folders in `paths`. No option can take one off that list.
    pub(crate) fn overrides(&self) -> Vec<PathBuf> {
        let mut folders = Vec::new();
        for (folder, file) in &self.files {
            let paths = file.get("paths").and_then(Value::as_array).into_iter().flatten();
            folders.extend(paths.filter_map(Value::as_str).map(|path| tidy(&folder.join(path))));
        }
        folders
    }

    /// All that the files say.
    pub(crate) fn text(&self) -> String {
        self.files.iter().map(|(_, file)| file.to_string()).collect()
    }

    /// The entries of one `table`, each from the nearest file that has it.
    fn entries<'c>(
        &'c self,
        table: impl Fn(&'c Table) -> Option<&'c Value>,
    ) -> BTreeMap<&'c str, (&'c Path, &'c Value)> {
        let mut entries = BTreeMap::new();
        for (folder, file) in &self.files {
            for (name, entry) in table(file).and_then(Value::as_table).into_iter().flatten() {
                entries.entry(name.as_str()).or_insert((folder.as_path(), entry));
            }
        }
        entries
    }
}

fn relative_value(folder: &Path, entry: &Value) -> Option<PathBuf> {
    let value = entry.get("value")?.as_str().filter(|_| is_set(entry, "relative"))?;
    // A final slash stays, since code may append a file's name to the value.
    let slash = value.is_empty() || value.ends_with('/');
    let path = tidy(&folder.join(value));
    Some(if slash { path.join("") } else { path })
}

fn is_set(entry: &Value, flag: &str) -> bool {
    entry.get(flag).and_then(Value::as_bool).unwrap_or(false)
}

//! The few settings that the lab reads from Cargo's configuration files.
//!
//! A stable Cargo has no command that prints them. So that a setting which is missed here cannot
//! give a revision today's code, `build/` also checks what Cargo has in fact compiled.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf, is_separator};
use std::{env, fs};

use toml::{Table, Value};

use crate::files::walk::tidy;

/// The names of a configuration file. Where a folder has both, Cargo reads the first.
const NAMES: [&str; 2] = ["config", "config.toml"];

pub(crate) struct Config {
    /// The path and the content of each file. An earlier one overrides a later one.
    files: Vec<(PathBuf, Table)>,
}

impl Config {
    /// The configuration of a Cargo that runs in `folder`.
    pub(crate) fn of(folder: &Path) -> Self {
        let home = env::var_os("CARGO_HOME").map(PathBuf::from);
        let home = home.or_else(|| Some(env::home_dir()?.join(".cargo")));
        let mut config = Self { files: Vec::new() };
        for folder in folder.ancestors().map(|folder| folder.join(".cargo")).chain(home) {
            if let Some(file) = NAMES.iter().map(|name| folder.join(name)).find(|it| it.is_file()) {
                config.read(file);
            }
        }
        config
    }

    /// Adds a file, and then those that it includes, of which the last overrides the others.
    fn read(&mut self, file: PathBuf) {
        let table = fs::read_to_string(&file).ok().and_then(|text| text.parse::<Table>().ok());
        if self.files().any(|known| known == file) {
            return;
        }
        let included = table.as_ref().and_then(|table| table.get("include")?.as_array().cloned());
        self.files.push((file.clone(), table.unwrap_or_default()));
        for entry in included.iter().flatten().rev() {
            if let Some(path) = entry.get("path").unwrap_or(entry).as_str() {
                self.read(tidy(&file.with_file_name(path)));
            }
        }
    }

    /// The files that hold, with those that they include.
    pub(crate) fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|(file, _)| file.as_path())
    }

    /// The nearest folder that chooses a toolchain or a configuration for `package`. Packages with
    /// the same one are built alike.
    pub(crate) fn source(package: &Path) -> Option<&Path> {
        let names =
            [".cargo/config", ".cargo/config.toml", "rust-toolchain", "rust-toolchain.toml"];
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

    /// The program that the user has put round the compiler, such as sccache.
    pub(crate) fn rustc_wrapper(&self) -> Option<PathBuf> {
        let variable = env::var("RUSTC_WRAPPER").or(env::var("CARGO_BUILD_RUSTC_WRAPPER"));
        let (folder, program) = match variable {
            Ok(program) => (env::current_dir().ok()?, program),
            Err(_) => {
                let (folder, entry) =
                    self.entries(|file| file.get("build")).remove("rustc-wrapper")?;
                (folder.to_owned(), entry.as_str()?.to_owned())
            }
        };
        // A bare name is looked for in `PATH`, and an empty one turns the wrapper off.
        let path =
            if program.contains(is_separator) { folder.join(&program) } else { (&program).into() };
        (!program.is_empty()).then_some(path)
    }

    /// All that the files say.
    pub(crate) fn text(&self) -> String {
        self.files.iter().map(|(_, file)| file.to_string()).collect()
    }

    /// The entries of one `table`, each from the first file that has it, and with the folder that
    /// its relative paths start from. That folder is two levels above the file.
    fn entries<'c>(
        &'c self,
        table: impl Fn(&'c Table) -> Option<&'c Value>,
    ) -> BTreeMap<&'c str, (&'c Path, &'c Value)> {
        let mut entries = BTreeMap::new();
        for (path, file) in &self.files {
            let folder = path.ancestors().nth(2).unwrap_or(path);
            for (name, entry) in table(file).and_then(Value::as_table).into_iter().flatten() {
                entries.entry(name.as_str()).or_insert((folder, entry));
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::walk::tests::folder_with;

    #[test]
    fn an_included_file_holds_unless_a_later_one_or_its_includer_overrides_it() {
        let first =
            "patch.crates-io.grid.path = 'grid'\nenv = { LAB_A = '1', LAB_B = '1', LAB_C = '1' }";
        let (_folder, root) = folder_with(&[
            (".cargo/config.toml", "include = ['1.toml', { path = '2.toml' }]\nenv.LAB_C = '3'"),
            (".cargo/1.toml", first),
            (".cargo/2.toml", "include = ['config.toml']\nenv = { LAB_B = '2', LAB_C = '2' }"),
        ]);
        let config = Config::of(&root.join("member"));
        let variables = BTreeMap::from_iter(config.variables());
        assert_eq!(
            ["LAB_A", "LAB_B", "LAB_C"].map(|it| &variables[&OsString::from(it)]),
            ["1", "2", "3"]
        );
        let patch = (r#"patch."crates-io"."grid".path"#.to_owned(), root.join("grid"));
        assert!(config.paths().contains(&patch));
    }
}

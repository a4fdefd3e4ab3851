//! How the input reaches a function that reads for itself.
//!
//! The lab can give such a function another input only if it knows where the function looks. So it
//! gathers the paths and the ways of reading in all the code that the function uses. The worker
//! then checks, by running it, that the function does read what it is given.

use std::path::{Path, PathBuf};

use super::call::{Access, Call};
use super::names::is_an_example;
use super::rule::candidates::Candidate;
use super::search::Search;
use super::source::{Function, View};
use crate::files::walk::tidy;
use crate::files::{could_be_input, is_plain_input};

/// The variable by which code finds its package's folder.
const PACKAGE_FOLDER: &str = "CARGO_MANIFEST_DIR";
const NO_PATH: &str = "it works out the path of its input, and no file is named for this day";

impl Search<'_> {
    pub(super) fn access(&self, of: &Candidate, call: &Call, view: &View) -> Result<Access, &str> {
        let code = &of.reach;
        let uses = |name: &str| code.iter().any(|it| it.mentions.names().any(|used| used == name));
        let opens_a_file = of.opens_a_file();
        let takes_text = call.takes_input() && !of.function.ignores_arguments();
        let has_text = takes_text || opens_a_file || uses("stdin");
        if let Some(access) = self.compiled_in(code, has_text, view) {
            return Ok(access);
        } else if call.takes_input() && !opens_a_file {
            return Ok(Access::Argument);
        }

        let passed = call.to_string();
        let strings = code.iter().flat_map(|it| &it.mentions.strings).map(String::as_str);
        let mut paths = Vec::from_iter(strings.chain(passed.split('"').skip(1).step_by(2)));
        if paths.contains(&PACKAGE_FOLDER) {
            paths.iter_mut().for_each(|path| *path = path.trim_start_matches(['{', '}', '/']));
        }
        paths.retain(|path| may_be_a_path(path) && !view.is_another_days(path));
        let (mut folder, mut files) = self.resolved(&paths);
        let texts = Vec::from_iter(files.iter().filter_map(|file| (self.text_of)(file)));
        if opens_a_file && texts.iter().any(|text| *text != texts[0]) {
            // The input has been split by hand, or the program chooses among several.
            return Ok(Access::CompiledIn(files.remove(0)));
        } else if !opens_a_file && uses("stdin") {
            files.clear();
        } else if !opens_a_file && !self.may_read_out_of_sight() {
            // The input is written into the code.
            return Ok(Access::CompiledIn(of.function.module.file.clone()));
        } else if files.is_empty() {
            files = self.inputs(view);
            let holds_it = |folder: &&Path| files.first().is_some_and(|it| it.starts_with(folder));
            folder = self.folders().into_iter().find(holds_it).unwrap_or(folder);
        } else if texts.is_empty() {
            files.extend(self.inputs(view));
        }
        // A program that has a path of its own may well take its argument for something else.
        let has_own_path = paths.iter().any(|it| !is_an_example(it.as_ref()));
        let reads_arguments = opens_a_file && (uses("args") || uses("args_os")) && !has_own_path;
        if opens_a_file && files.is_empty() && !reads_arguments && !uses("stdin") {
            return Err(NO_PATH);
        }
        Ok(Access::AtRunTime { folder: folder.to_owned(), files, reads_arguments })
    }

    /// The files that are named as the day's input, from the likeliest.
    pub(super) fn inputs(&self, view: &View) -> Vec<PathBuf> {
        self.home.inputs(view.date.day, &view.date.calendar())
    }

    /// The input that is compiled into the `code`. If the code has `more` sources of text, a file
    /// such as `font.txt` is not the input.
    pub(super) fn compiled_in(&self, code: &[&Function], more: bool, day: &View) -> Option<Access> {
        let mut files = Vec::new();
        for function in code {
            let paths = function.mentions.included.iter();
            for path in paths.filter(|it| function.date.is_some() || !day.is_another_days(it)) {
                files.push(tidy(&match path.strip_prefix(PACKAGE_FOLDER) {
                    Some(inner) => self.dates.package.folder.join(inner.trim_start_matches('/')),
                    None => function.module.file.with_file_name(path),
                }));
            }
        }
        files.retain(|file| !more || is_plain_input(file) && !is_an_example(file));
        let file = files.into_iter().min_by_key(|it| (is_an_example(it), !is_plain_input(it)))?;
        // A macro may put the path together.
        let other = self.inputs(day).into_iter().next().filter(|_| !self.has(&file));
        Some(Access::CompiledIn(other.unwrap_or(file)))
    }

    /// The folders that the program may be meant to run in, from the likeliest.
    fn folders(&self) -> [&Path; 3] {
        [&self.dates.package.folder, &self.dates.package.root, self.dates.folder]
    }

    /// The folder from which these `paths` lead to files, and those files. An example counts only
    /// if the code names nothing else.
    fn resolved(&self, paths: &[&str]) -> (&Path, Vec<PathBuf>) {
        let has_input = paths.iter().any(|path| !is_an_example(path.as_ref()));
        let mut paths = paths.to_vec();
        paths.retain(|path| !path.contains('{') && is_an_example(path.as_ref()) != has_input);
        let from = |folder: &Path| Vec::from_iter(paths.iter().map(|it| tidy(&folder.join(it))));
        let has_any = |folder: &&Path| from(folder).iter().any(|file| self.has(file));
        let folder = self.folders().into_iter().find(has_any).unwrap_or(self.folders()[0]);
        let mut files = from(folder);
        // A string such as `inputs/` is only a piece of a path.
        let is_whole =
            |it: &Path| it.extension().is_some() || it.ends_with("input") && !it.is_dir();
        files.retain(|file| self.has(file) || is_whole(file));
        files.sort_by_key(|file| (!self.has(file), !is_plain_input(file)));
        (folder, files)
    }

    /// Whether the package depends on a crate that is likely to read the input for it.
    fn may_read_out_of_sight(&self) -> bool {
        let words = ["aoc", "advent", "proconio", "text_io"];
        let mut all = self.dates.package.dependencies.iter();
        all.any(|it| it.path.is_some() || words.iter().any(|word| it.name.contains(word)))
    }

    fn has(&self, file: &Path) -> bool {
        (self.text_of)(file).is_some()
    }
}

/// Whether a string, which may be a format, could be the path of an input or an example.
fn may_be_a_path(string: &str) -> bool {
    let path = Path::new(string);
    let has_folder = string.contains('/') && string.contains(char::is_alphabetic);
    let says_file = path.extension().is_some() || string.contains("input") || has_folder;
    says_file && could_be_input(path) && !string.contains(char::is_whitespace)
}

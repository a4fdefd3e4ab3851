//! How the input reaches a function that reads for itself.
//!
//! The lab can give such a function another input only if it knows where the function looks. So it
//! gathers the paths and the ways of reading in all the code that the function uses. The worker
//! then checks, by running it, that the function does read what it is given.

use std::path::{Path, PathBuf};

use super::call::{Access, Call};
use super::names::is_an_example;
use super::rule::candidates::Candidate;
use super::source::{Function, View};
use crate::calendar::Calendar;
use crate::files::walk::tidy;
use crate::files::{Home, could_be_input, is_plain_input};
use crate::project::cargo::Package;

/// The variable by which code finds its package's folder.
const PACKAGE_FOLDER: &str = "CARGO_MANIFEST_DIR";

/// What lies round a package's code.
pub(super) struct Surroundings<'a> {
    /// The project's folder.
    pub(super) folder: &'a Path,
    pub(super) package: &'a Package,
    pub(super) home: &'a Home,
    pub(super) text_of: &'a dyn Fn(&Path) -> Option<String>,
}

impl Surroundings<'_> {
    pub(super) fn access<'s>(
        &self,
        solver: &Candidate<'s>,
        call: &Call,
        views: &[View<'s>],
    ) -> Result<Access, String> {
        let view = &views[0];
        let code = code_used_by(solver, views);
        let uses = |name: &str| code.iter().any(|it| it.mentions.names().any(|used| used == name));
        let opens_a_file = code.iter().any(|it| it.mentions.opens_a_file());
        let calendar = Calendar { year: view.date.year, days: vec![view.date.day], is_ours: false };
        let named_for_the_day = || self.home.inputs(view.date.day, &calendar).into_iter();

        let mut included = self.included_by(&code, view);
        let ignores_arguments = solver.function.parameters.iter().all(|it| it.is_unused());
        if call.takes_input() && !ignores_arguments || opens_a_file || uses("stdin") {
            // Beside another source of text, a file such as `font.txt` is not the input.
            included.retain(|file| is_plain_input(file) && !is_an_example(file));
        }
        if let Some(file) = included.into_iter().next() {
            // A macro may put the path together.
            let other = named_for_the_day().next().filter(|_| !self.has(&file));
            return Ok(Access::CompiledIn(other.unwrap_or(file)));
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
            let source = &solver.function.module.file;
            let code = (self.text_of)(source).unwrap_or_default();
            let is_in_code = |file: &PathBuf| {
                (self.text_of)(file)
                    .is_some_and(|it| !it.trim().is_empty() && code.contains(it.trim()))
            };
            return Ok(Access::CompiledIn(
                named_for_the_day().find(is_in_code).unwrap_or(source.clone()),
            ));
        } else if texts.is_empty() {
            if let Some(file) = named_for_the_day().next().filter(|_| files.is_empty()) {
                folder =
                    self.folders().into_iter().find(|it| file.starts_with(it)).unwrap_or(folder);
            }
            files.extend(named_for_the_day());
        }
        // A program that has a path of its own may well take its argument for something else.
        let has_own_path = paths.iter().any(|it| !is_an_example(it.as_ref()));
        let reads_arguments = opens_a_file && (uses("args") || uses("args_os")) && !has_own_path;
        if opens_a_file && files.is_empty() && !reads_arguments && !uses("stdin") {
            return Err(
                "it works out the path of its input, and no file is named for this day".to_owned()
            );
        }
        Ok(Access::AtRunTime { folder: folder.to_owned(), files, reads_arguments })
    }

    /// The files that are compiled into the `code`, from the likeliest to be the input.
    fn included_by(&self, code: &[&Function], view: &View) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for function in code {
            for path in function
                .mentions
                .included
                .iter()
                .filter(|it| function.date.is_some() || !view.is_another_days(it))
            {
                files.push(tidy(&match path.strip_prefix(PACKAGE_FOLDER) {
                    Some(inner) => self.package.folder.join(inner.trim_start_matches('/')),
                    None => function.module.file.with_file_name(path),
                }));
            }
        }
        files.sort_by_key(|file| (is_an_example(file), !is_plain_input(file)));
        files
    }

    /// The folders that the program may be meant to run in, from the likeliest.
    fn folders(&self) -> [&Path; 3] {
        [&self.package.folder, &self.package.root, self.folder]
    }

    /// The folder from which these `paths` lead to files, and those files. An example counts only
    /// if the code names nothing else.
    fn resolved(&self, paths: &[&str]) -> (&Path, Vec<PathBuf>) {
        let has_input = paths.iter().any(|path| !is_an_example(path.as_ref()));
        let paths =
            paths.iter().filter(|it| !it.contains('{') && is_an_example(it.as_ref()) != has_input);
        let from =
            |folder: &Path| Vec::from_iter(paths.clone().map(|path| tidy(&folder.join(path))));
        let has_any = |folder: &&Path| from(folder).iter().any(|file| self.has(file));
        let folder = self.folders().into_iter().find(has_any).unwrap_or(&self.package.folder);
        let mut files = from(folder);
        // A string such as `inputs/` is only a piece of a path.
        files.retain(|it| {
            self.has(it) || it.extension().is_some() || it.ends_with("input") && !it.is_dir()
        });
        files.sort_by_key(|file| (!self.has(file), !is_plain_input(file)));
        (folder, files)
    }

    /// Whether the package depends on a crate that is likely to read the input for it.
    fn may_read_out_of_sight(&self) -> bool {
        let is_for_input = |name: &str| {
            ["aoc", "advent", "proconio", "text_io"].iter().any(|it| name.contains(it))
        };
        self.package.dependencies.iter().any(|it| it.path.is_some() || is_for_input(&it.name))
    }

    fn has(&self, file: &Path) -> bool {
        (self.text_of)(file).is_some()
    }
}

/// All that the `solver` calls, in its own package and in the libraries of the others.
fn code_used_by<'s>(solver: &Candidate<'s>, views: &[View<'s>]) -> Vec<&'s Function> {
    let mut code = solver.reach.clone();
    for caller in &solver.reach {
        let functions = caller
            .mentions
            .paths
            .iter()
            .filter_map(|path| View::in_libraries(&views[1..], path, caller));
        let templates = views[1..]
            .iter()
            .flat_map(|view| caller.mentions.macros.iter().flat_map(|it| view.templates(it)));
        for function in functions.chain(templates) {
            code.extend(
                views
                    .iter()
                    .filter(|it| it.functions.contains(&function))
                    .flat_map(|it| it.reach(function)),
            );
        }
    }
    code
}

/// Whether a string, which may be a format, could be the path of an input or an example.
fn may_be_a_path(string: &str) -> bool {
    let path = Path::new(string);
    let has_folder = string.contains('/') && string.contains(char::is_alphabetic);
    let says_file = path.extension().is_some() || string.contains("input") || has_folder;
    says_file && could_be_input(path) && !string.contains(char::is_whitespace)
}

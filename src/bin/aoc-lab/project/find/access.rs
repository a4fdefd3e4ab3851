//! How the input reaches a function that reads for itself.
//!
//! The lab can give such a function another input only if it knows where the function looks. So it
//! gathers the paths and the ways of reading in all the code that the function uses. Where those do
//! not show one place, the function answers only for the input that the project already has.

use std::path::{Path, PathBuf};

use super::call::{Access, Call};
use super::dates::Date;
use super::rule::candidates::Candidate;
use super::source::{Function, SourceCode};
use crate::calendar::{Calendar, spelled_day};
use crate::files::walk::tidy;
use crate::files::{Home, could_be_input, is_plain_input, says_example};
use crate::project::cargo::Package;

/// A path that starts with this variable does not depend on the current folder.
const PACKAGE_FOLDER: &str = "CARGO_MANIFEST_DIR";

/// What lies round a package's code.
pub(super) struct Surroundings<'a> {
    /// The project's folder.
    pub(super) folder: &'a Path,
    pub(super) package: &'a Package,
    /// The source of the project's other packages that this one depends on.
    pub(super) helpers: Vec<&'a SourceCode>,
    pub(super) home: &'a Home,
    pub(super) text_of: &'a dyn Fn(&Path) -> Option<String>,
}

impl Surroundings<'_> {
    pub(super) fn access(
        &self,
        solver: &Candidate,
        call: &Call,
        date: Date,
    ) -> Result<Access, String> {
        let code = self.code_used_by(solver, date);
        let uses = |name: &str| code.iter().any(|it| it.mentions.names().any(|used| used == name));
        let opens_a_file = code.iter().any(|it| it.mentions.opens_a_file());
        let calendar = Calendar { year: date.year, days: vec![date.day], is_ours: false };
        let named_for_the_day = || self.home.inputs(date.day, &calendar);

        let mut included = self.included_by(&code, date);
        if call.takes_input() || opens_a_file || uses("stdin") {
            // Beside another source of text, a file such as `font.txt` is not the input.
            included.retain(|file| is_plain_input(file) && !is_an_example(file));
        }
        if let Some(file) = included.first() {
            let found =
                [file.clone()].into_iter().chain(named_for_the_day()).find(|it| self.has(it));
            return Ok(Access::CompiledIn(found.unwrap_or(file.clone())));
        } else if call.takes_input() && !opens_a_file {
            return Ok(Access::Argument);
        }

        let passed = call.to_string();
        let strings = code.iter().flat_map(|it| &it.mentions.strings).map(String::as_str);
        let strings = Vec::from_iter(strings.chain(passed.split('"').skip(1).step_by(2)));
        let paths = Vec::from_iter(strings.iter().copied().filter(|it| may_be_a_path(it, date)));
        let (folder, mut files) = self.resolved(&paths);
        let is_spelled_out = !files.is_empty();
        if !files.iter().any(|file| self.has(file)) {
            files.extend(named_for_the_day());
        }
        files.sort_by_key(|file| !self.has(file));
        let folder = match files.first() {
            Some(file) if !is_spelled_out => {
                self.folders().into_iter().find(|it| file.starts_with(it)).unwrap_or(folder)
            }
            _ => folder,
        };
        let folder = folder.to_owned();

        if !opens_a_file && uses("stdin") {
            return Ok(Access::AtRunTime { folder, files: Vec::new(), reads_arguments: false });
        } else if !opens_a_file && files.is_empty() && !self.may_read_out_of_sight() {
            return Ok(Access::CompiledIn(solver.function.module.file.clone()));
        }
        // A program that has a path of its own may well take its argument for something else.
        let has_own_path = paths.iter().any(|it| !is_an_example(it.as_ref()));
        let reads_arguments = (uses("args") || uses("args_os")) && !has_own_path;
        let is_out_of_reach = strings.contains(&PACKAGE_FOLDER)
            || paths.iter().any(|path| Path::new(path).is_absolute() && self.has(path.as_ref()));
        let texts = Vec::from_iter(files.iter().filter_map(|file| (self.text_of)(file)));
        let reads_several = is_spelled_out && texts.iter().any(|text| *text != texts[0]);
        match files.first() {
            Some(file) if is_out_of_reach || reads_several => Ok(Access::CompiledIn(file.clone())),
            None if opens_a_file && !reads_arguments && !uses("stdin") => {
                Err("it works out the path of its input, and no file is named for this day"
                    .to_owned())
            }
            _ => Ok(Access::AtRunTime { folder, files, reads_arguments }),
        }
    }

    /// All that the `solver` calls, in its own package and in the helpers.
    fn code_used_by<'s>(&'s self, solver: &Candidate<'s>, date: Date) -> Vec<&'s Function> {
        let mut code = solver.reach.clone();
        for helper in &self.helpers {
            let view = helper.view(date);
            let is_used = |function: &&&Function| {
                solver.reach.iter().map(|it| &it.mentions).any(|mentions| {
                    mentions.names().any(|name| name == function.name)
                        || mentions.macros.contains(&function.name)
                })
            };
            code.extend(view.functions.iter().filter(is_used).flat_map(|it| view.reach(it)));
        }
        code
    }

    /// The files that are compiled into the `code`. Examples come last.
    fn included_by(&self, code: &[&Function], date: Date) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for function in code {
            for path in function.mentions.included.iter().filter(|it| !is_of_another_day(it, date))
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
        let paths = paths
            .iter()
            .filter(|path| !path.contains('{') && is_an_example(path.as_ref()) != has_input);
        let from =
            |folder: &Path| Vec::from_iter(paths.clone().map(|path| tidy(&folder.join(path))));
        let folders = self.folders();
        let folder = folders.iter().find(|folder| from(folder).iter().any(|file| self.has(file)));
        let folder = folder.unwrap_or(&folders[0]);
        let mut files = from(folder);
        // A string such as `input/` or `.txt` is only a piece of a path.
        files.retain(|file| {
            self.has(file)
                || file.extension().is_some()
                || file.ends_with("input") && !file.is_dir()
        });
        files.dedup();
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

/// Whether a string, which may be a format, could be the path of the day's input or example.
fn may_be_a_path(string: &str, date: Date) -> bool {
    let path = Path::new(string);
    let says_file = path.extension().is_some()
        || string.contains("input")
        || string.contains('/') && string.contains(char::is_alphabetic);
    says_file
        && could_be_input(path)
        && !string.contains(char::is_whitespace)
        && !is_of_another_day(string, date)
}

fn is_an_example(file: &Path) -> bool {
    file.iter().rev().take(2).any(|name| says_example(&name.to_string_lossy().to_lowercase()))
}

fn is_of_another_day(path: &str, date: Date) -> bool {
    spelled_day(&path.to_lowercase()).is_some_and(|day| day != date.day)
}

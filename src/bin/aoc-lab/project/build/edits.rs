//! How the sources of a copy differ from the project's own. No line of them moves.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use syn::spanned::Spanned;
use syn::{ImplItem, Item};

use super::glue::{self, Main};
use super::program::Program;
use crate::project::copy::tree::Tree;
use crate::project::find::Solver;
use crate::project::layout::{Project, TargetId};

/// The place of what is added after the last line.
const END: usize = usize::MAX;

/// For each file, what is inserted at which byte.
#[derive(Default)]
pub(super) struct Edits<'p>(BTreeMap<&'p Path, BTreeSet<(usize, String)>>);

impl<'p> Edits<'p> {
    /// Includes the call of each solver, and the list of calls in the root of each program.
    pub(super) fn for_workers(
        project: &'p Project,
        programs: &BTreeMap<TargetId, Program>,
        solvers: &[&'p Solver],
    ) -> Self {
        let mut edits = Self::default();
        for Solver { origin, id, module_end, .. } in solvers {
            let targets = project.targets_of(origin);
            let crates =
                Vec::from_iter(targets.iter().map(|target| programs[target].is_compiled()));
            let condition =
                format!("all(any({}), {})", crates.join(", "), glue::has_day(origin.day));
            let include = glue::include(&condition, &glue::call_file(id));
            edits.insert(&origin.file, module_end.unwrap_or(END), include);
        }
        for (&id, program) in programs {
            let root = &project.target(id).1.file;
            let is_started = program.is_started();
            for &start in &program.mains {
                edits.insert(root, start, format!("#[cfg(not({is_started}))] "));
            }
            if program.main == Main::Bypassed {
                let start = after_shebang(&project.tree.text(root).unwrap_or_default());
                // This has no effect in a library or a module, so it needs no condition.
                edits.insert(root, start, "#![no_main] ".to_owned());
            }
            edits.insert(root, END, glue::include(&program.is_compiled(), &program.root_file()));
        }
        edits
    }

    /// Keeps the functions of `file` that have one of these `names`, or an attribute of cargo-aoc,
    /// from being inlined into the worker. A profiler would put their time under its name.
    pub(super) fn keep_apart(&mut self, tree: &Tree, file: &'p Path, names: &[&str]) {
        let text = tree.text(file).unwrap_or_default();
        let Ok(parsed) = syn::parse_file(&text) else { return };
        let skipped = parsed.shebang.map_or(0, |line| line.len());
        for start in functions(&parsed.items, names) {
            self.insert(file, skipped + start, "#[inline(never)] ".to_owned());
        }
    }

    /// The text of each edited file.
    pub(super) fn apply(self, tree: &Tree) -> BTreeMap<PathBuf, String> {
        let apply = |(file, insertions): (&Path, BTreeSet<(usize, String)>)| {
            // The last line may be a comment.
            let mut text = tree.text(file).unwrap_or_default() + "\n";
            for (at, added) in insertions.iter().rev() {
                // The file may have been saved again since it was read.
                let at = if text.is_char_boundary(*at) { *at } else { text.len() };
                text.insert_str(at, added);
            }
            // The compiler shows the last line for an unclosed brace, so that line is not ours.
            (file.to_owned(), text + "\n\n")
        };
        self.0.into_iter().map(apply).collect()
    }

    fn insert(&mut self, file: &'p Path, at: usize, text: String) {
        self.0.entry(file).or_default().insert((at, text));
    }
}

fn after_shebang(text: &str) -> usize {
    let has_one = text.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('['));
    text.find('\n').filter(|_| has_one).map_or(0, |end| end + 1)
}

/// Where each function among these `items` starts, if it has one of the `names` or is a generator.
fn functions(items: &[Item], names: &[&str]) -> Vec<usize> {
    let is_named = |function: &syn::Signature| names.iter().any(|name| function.ident == name);
    let is_generator = |attribute: &syn::Attribute| attribute.path().is_ident("aoc_generator");
    let method = |member: &ImplItem| match member {
        ImplItem::Fn(it) if is_named(&it.sig) => Some(it.span().byte_range().start),
        _ => None,
    };
    let starts = |item: &Item| match item {
        Item::Fn(it) if is_named(&it.sig) || it.attrs.iter().any(is_generator) => {
            vec![it.span().byte_range().start]
        }
        Item::Impl(block) => block.items.iter().filter_map(method).collect(),
        Item::Mod(syn::ItemMod { content: Some((_, items)), .. }) => functions(items, names),
        _ => Vec::new(),
    };
    items.iter().flat_map(starts).collect()
}

//! The files that the strings of some code can name.

use std::collections::BTreeSet;
use std::path::Path;

use crate::files::walk;

/// The names of files and folders that the strings of some code can give.
#[derive(Default)]
pub(super) struct Names {
    whole: BTreeSet<String>,
    /// The start and the end of a name whose middle is put in at run time, as in `table_{n}.bin`.
    partial: BTreeSet<(String, String)>,
}

impl Names {
    /// Adds the name that each string of `code` ends with, and the folders in which the code
    /// chooses a name at run time. So `"data/a.bin"` names one file, and `"data/{a}"` all of `data`.
    pub(super) fn add(&mut self, code: &str) {
        for string in strings(code) {
            let pieces = Vec::from_iter(string.trim_end_matches(['/', '\\']).split(['/', '\\']));
            let first_open = pieces.iter().position(|piece| piece.contains(['{', '*']));
            for piece in &pieces[first_open.unwrap_or(pieces.len()).saturating_sub(1)..] {
                let (start, end) = match piece.split_once(['{', '*']) {
                    Some((start, rest)) => (start, rest.rsplit(['}', '*']).next().unwrap_or("")),
                    // The code may join more to the end of a path, or to the start of an extension.
                    None if pieces.len() > 1 => (*piece, ""),
                    None if piece.starts_with('.') => ("", *piece),
                    None => ("", ""),
                };
                self.whole.insert((*piece).to_owned());
                if [start, end].concat().contains(char::is_alphanumeric) {
                    self.partial.insert((start.to_owned(), end.to_owned()));
                }
            }
        }
    }

    /// Whether they name `file`, or one of its folders that does not hold `root` too.
    pub(super) fn lead_to(&self, file: &Path, root: &Path) -> bool {
        let can_be = |name: &str| {
            let mut partial = self.partial.iter();
            self.whole.contains(name)
                || partial.any(|(start, end)| name.starts_with(start) && name.ends_with(end))
        };
        let mut names = walk::folders_to(file, root).filter_map(Path::file_name);
        names.any(|name| can_be(&name.to_string_lossy()))
    }
}

/// All that stands between two quotes on one line. That is more than the strings, which is safe.
pub(super) fn strings(text: &str) -> impl Iterator<Item = &str> {
    text.split(['"', '\'']).filter(|string| !string.contains('\n'))
}

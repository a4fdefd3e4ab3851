//! The commits that a range such as `main..HEAD` stands for.
//!
//! A history blames a change of speed on the commit where it shows. So the commits must follow one
//! another, and one may be left out in silence only if it cannot change the build.

use std::path::Path;

use super::relevance::Subject;
use super::revision::Revision;
use crate::progress::Progress;
use crate::text::shown;

/// No name of a branch has two dots in a row, but a folder's path or the words of a search can.
pub(crate) fn is_range(name: &str) -> bool {
    name.contains("..")
        && !name.starts_with(":/")
        && !name.contains("../")
        && !Path::new(name).exists()
}

/// The commit where the two branches of the range `name` fork, and then those up to its second end
/// that can change the `subject`.
pub(crate) fn steps(
    name: &str,
    subject: &Subject,
    progress: &dyn Progress,
) -> Result<Vec<Revision>, String> {
    let Some((from, to)) = name.split_once("..").filter(|(_, to)| !to.starts_with('.')) else {
        return Err("a range has two dots, as in main..HEAD".to_owned());
    };
    let note = |text: &str| progress.note(&format!("{}: {text}", shown(name)));
    let find =
        |end: &str| Revision::find(subject.folder, if end.is_empty() { "HEAD" } else { end });
    let from = find(from)?;
    let mut line = from.steps_to(&find(to)?)?;
    let oldest = line.last().ok_or("that range has no commits; the older one comes first")?;
    line.extend(oldest.first_parent());
    line.reverse();
    if line[0].commit != from.commit {
        let (start, from) = (&line[0].short_name, &from.short_name);
        note(&format!("the history starts at {start}, where it forks from that of {from}"));
    }

    let mut steps = vec![line[0].clone()];
    for (parent, commit) in line.iter().zip(&line[1..]) {
        if subject.can_be_changed_by(commit, &commit.changes_since(parent)?) {
            steps.push(commit.clone());
        }
    }
    if steps.len() == 1 {
        note("no commit changes the chosen days");
    }
    Ok(steps)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::walk::tests::folder_with;
    use crate::git::tests::{commit, git};

    /// The subjects of a range's steps for day 1.
    fn history(top: &Path, range: &str) -> String {
        let subject = Subject::new(top, None, vec![1], vec![top.join("src/day01.rs")]);
        let steps = steps(range, &subject, &()).unwrap();
        Vec::from_iter(steps.into_iter().map(|step| step.subject)).join(" ")
    }

    #[test]
    fn a_history_starts_where_the_branches_fork_and_a_merge_is_one_step() {
        let (_folder, top) = folder_with(&[(".gitignore", ""), ("Cargo.toml", "name = \"aoc\"")]);
        commit(&top, "first", &[("src/day01.rs", "")]);
        git(&top, "branch trunk");
        git(&top, "checkout -q -b topic");
        commit(&top, "edit", &[("src/day01.rs", "1")]);
        commit(&top, "prose", &[("README.md", "")]);
        git(&top, "checkout -q trunk");
        commit(&top, "shared", &[("src/grid.rs", "")]);
        commit(&top, "faster", &[("src/grid.rs", "1")]);
        git(&top, "checkout -q topic");
        assert_eq!(history(&top, "trunk.."), "first edit");
        git(&top, "merge -q trunk -m merge");
        assert_eq!(history(&top, "trunk..topic"), "first edit merge");
    }
}

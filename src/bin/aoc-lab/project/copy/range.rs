//! The commits that a range such as `main..HEAD` stands for.
//!
//! A history blames a change of speed on the commit where it shows. So the commits must follow one
//! another, and one may be left out in silence only if it cannot change the build.

use std::path::Path;

use super::relevance::Subject;
use super::revision::Revision;
use crate::progress::Progress;
use crate::text::shown;

/// The most commits of one range that are built, apart from the one that it starts at.
const MOST_COMMITS: usize = 20;

/// A commit of a range.
pub(crate) struct Step {
    pub(crate) revision: Revision,
    /// The number of commits since the step before that can change the build, but are not built.
    pub(crate) skipped: usize,
}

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
) -> Result<Vec<Step>, String> {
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

    // Each commit comes with whether it edits the chosen days' own files.
    let mut commits = vec![(&line[0], false)];
    for (parent, commit) in line.iter().zip(&line[1..]) {
        let changes = commit.changes_since(parent)?;
        if subject.can_be_changed_by(commit, &changes) {
            commits.push((commit, changes.iter().any(|file| subject.is_own(file))));
        }
    }
    let built = choose(&Vec::from_iter(commits.iter().map(|&(_, is_own)| is_own)));
    match commits.len() - 1 {
        0 => note("no commit changes the chosen days"),
        all if all > MOST_COMMITS => note(&format!(
            "took {MOST_COMMITS} of the {all} commits that can change the chosen days"
        )),
        _ => {}
    }
    let step = |(at, &number): (usize, &usize)| Step {
        revision: commits[number].0.clone(),
        skipped: built[..at].last().map_or(0, |before| number - before - 1),
    };
    Ok(built.iter().enumerate().map(step).collect())
}

/// The numbers of the commits to build, given which of them edit the chosen days' own files.
///
/// Both ends are built. Next come those edits, each with the commit before it, so that its effect
/// shows alone. Within each kind the latest come first.
fn choose(is_own: &[bool]) -> Vec<usize> {
    let last = is_own.len() - 1;
    let mut numbers = Vec::from_iter((0..=last).rev());
    numbers.sort_by_key(|&at| {
        if at == 0 || at == last { 0 } else { 2 - u8::from(is_own[at] || is_own[at + 1]) }
    });
    numbers.truncate(MOST_COMMITS + 1);
    numbers.sort_unstable();
    numbers
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::walk::tests::folder_with;
    use crate::git::tests::{commit, git};

    /// The subjects of a range's steps for day 1, each after a `+` for every skipped commit.
    fn history(top: &Path, range: &str) -> String {
        let subject = Subject::new(top, None, vec![1], vec![top.join("src/day01.rs")]);
        let shown = |step: Step| "+".repeat(step.skipped) + &step.revision.subject;
        Vec::from_iter(steps(range, &subject, &()).unwrap().into_iter().map(shown)).join(" ")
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

    #[test]
    fn a_long_range_keeps_the_days_own_commits_and_counts_those_that_it_skips() {
        let (_folder, top) = folder_with(&[(".gitignore", "")]);
        for number in 0..=25 {
            let file = if number == 3 { "src/day01.rs" } else { "src/lib.rs" };
            commit(&top, &number.to_string(), &[(file, &number.to_string())]);
        }
        let latest = Vec::from_iter((8..=25).map(|number: u8| number.to_string())).join(" ");
        assert_eq!(history(&top, "HEAD~25.."), format!("0 +2 3 ++++{latest}"));
    }
}

//! A project's own unit tests, which Cargo builds in the copy.
//!
//! Each runs in a process of its own, so that one which hangs or aborts is reported by its name.

use std::collections::{BTreeSet, VecDeque};
use std::io::{self, Read};
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use super::worker::{Blueprint, Worker, command};
use crate::progress::Progress;
use crate::project::find;
use crate::text::escaped;
use crate::unit_test::UnitTest;
use crate::worker::Launch;

/// The last bytes of a failed test's message that are kept.
const LONGEST_MESSAGE: usize = 4096;

/// Which tests are wanted, and how long each may take.
pub(crate) struct TestChoice<'a> {
    pub(crate) days: &'a [u8],
    pub(crate) year: Option<u16>,
    pub(crate) limit: Duration,
}

impl Worker {
    /// Runs the chosen tests of this worker's crate.
    pub(crate) fn unit_tests(
        &self,
        choice: &TestChoice,
        progress: &dyn Progress,
    ) -> io::Result<Vec<UnitTest>> {
        let launch = self.build_tests(progress)?;
        let ignored = names(&launch, &["--ignored"])?;
        let mut tests = Vec::new();
        for name in names(&launch, &[])?.into_iter().filter(|name| !ignored.contains(name)) {
            let day = day_of(&name, &self.blueprint.modules, choice.year);
            if let Some(day) = day.filter(|day| choice.days.contains(day)) {
                progress.show(&|| escaped(&name));
                let failure = failure(&launch, &name, choice.limit)?;
                tests.push(UnitTest { day: Some(day), failure, name });
            }
        }
        Ok(tests)
    }

    fn build_tests(&self, progress: &dyn Progress) -> io::Result<Launch> {
        let Blueprint { cargo, program, store, .. } = &self.blueprint;
        let _lock = store.lock(progress)?;
        let messages = cargo.build_tests(program, progress)?;
        let Some(built) = messages.programs.get(&program.crate_name) else {
            let errors = messages.error_report();
            return Err(io::Error::other(format!("they do not compile\n\n{errors}")));
        };
        self.blueprint.launch(built, &messages.libraries)
    }
}

fn names(launch: &Launch, options: &[&str]) -> io::Result<Vec<String>> {
    let output = command(launch).args(["--list", "--format=terse"]).args(options).output()?;
    if !output.status.success() {
        return Err(io::Error::other(format!("they cannot be listed ({})", output.status)));
    }
    let list = String::from_utf8_lossy(&output.stdout);
    Ok(list.lines().filter_map(|line| line.strip_suffix(": test")).map(str::to_owned).collect())
}

/// The day that a test's path names, or else the one day of the nearest module round it.
fn day_of(test: &str, modules: &[(String, u8)], year: Option<u16>) -> Option<u8> {
    let path: PathBuf = test.split("::").collect();
    let own_year = find::year_of_path(path.parent()?);
    if own_year.zip(year).is_some_and(|(own, year)| own != year) {
        return None;
    }
    let depth = |module: &str| {
        (module.is_empty() || test.starts_with(&format!("{module}::"))).then_some(module.len())
    };
    let nearest = || {
        let deepest = modules.iter().filter_map(|(module, _)| depth(module)).max()?;
        let round_it = modules.iter().filter(|(module, _)| depth(module) == Some(deepest));
        let days = BTreeSet::from_iter(round_it.map(|(_, day)| *day));
        days.first().copied().filter(|_| days.len() == 1)
    };
    test.split("::").filter(|name| name.contains("day")).find_map(find::day_in).or_else(nearest)
}

/// What a test says if it fails.
fn failure(launch: &Launch, name: &str, limit: Duration) -> io::Result<Option<String>> {
    let mut test = command(launch);
    test.args(["--exact", name, "--nocapture"]).env("RUST_BACKTRACE", "0");
    let mut child = test.stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
    let pipe = child.stderr.take().ok_or(io::ErrorKind::BrokenPipe)?;
    let (sender, said) = mpsc::channel();
    thread::spawn(move || sender.send(last_words(pipe)));

    // The pipe closes when the test ends.
    let said = said.recv_timeout(limit).ok();
    if said.is_none() {
        child.kill()?;
    }
    let status = child.wait()?;
    Ok(match said {
        _ if status.success() => None,
        Some(said) if said.is_empty() => Some(format!("it failed without a message ({status})")),
        Some(said) => Some(said),
        None => {
            Some(format!("timed out after {} s; --timeout gives it longer", limit.as_secs_f64()))
        }
    })
}

fn last_words(mut pipe: impl Read) -> String {
    let mut last = VecDeque::new();
    let mut piece = [0; LONGEST_MESSAGE];
    while let Ok(length @ 1..) = pipe.read(&mut piece) {
        last.extend(&piece[..length]);
        last.drain(..last.len().saturating_sub(LONGEST_MESSAGE));
    }
    let text = String::from_utf8_lossy(last.make_contiguous());
    let lines = text.lines().filter(|line| !line.starts_with("note: run with `RUST_BACKTRACE"));
    Vec::from_iter(lines).join("\n").trim().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_test_is_of_the_day_that_it_names_or_lies_beside() {
        let modules =
            |all: &[(&str, u8)]| Vec::from_iter(all.iter().map(|it| (it.0.to_owned(), it.1)));
        let library = modules(&[("trebuchet", 1), ("y2023::day02", 2), ("", 3), ("", 4)]);
        for (test, day) in [
            ("trebuchet::tests::example", Some(1)),
            ("y2023::day02::tests::part_1", Some(2)),
            ("y2022::day02::tests::part_1", None),
            ("day04::example", Some(4)),
            ("tests::day3_example", Some(3)),
            ("grid::tests::neighbours", None),
        ] {
            assert_eq!(day_of(test, &library, Some(2023)), day, "{test}");
        }
        assert_eq!(day_of("tests::test_part_one", &modules(&[("", 7)]), None), Some(7));
    }
}

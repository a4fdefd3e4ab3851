//! `watch`, with a test in the place of the editor.
#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::io::Write;
use std::process::{Child, Command, Stdio};

use crate::builds::project;
use crate::{Sandbox, wait_until};

struct Watch {
    sandbox: Sandbox,
    child: Child,
}

impl Watch {
    fn start(sandbox: Sandbox, line: &str) -> Self {
        // The screen lies in the project, where writing to it must not count as a save.
        let screen = File::create(sandbox.path().join("aoc/screen.txt")).unwrap();
        let mut command = sandbox.command(line);
        command
            .stdin(Stdio::piped())
            .current_dir(sandbox.path().join("aoc/src"))
            .env("PROCESS", sandbox.path().join("process"));
        let child = command.stdout(screen.try_clone().unwrap()).stderr(screen).spawn().unwrap();
        Self { sandbox, child }
    }

    fn screen(&self) -> String {
        fs::read_to_string(self.sandbox.path().join("aoc/screen.txt")).unwrap()
    }

    /// Presses a key, and waits for one more `reply` than the screen has.
    fn press(&self, key: &str, reply: &str) {
        let earlier = self.screen().matches(reply).count();
        self.child.stdin.as_ref().unwrap().write_all(key.as_bytes()).unwrap();
        wait_until(&|| self.screen().matches(reply).count() > earlier);
    }

    /// What the run that ends as the nth has shown.
    fn run(&self, nth: usize) -> String {
        wait_until(&|| self.screen().matches("waiting for a save").count() > nth);
        self.screen().split("waiting for a save").nth(nth).unwrap().to_owned()
    }

    /// Saves as an editor does: to another name first.
    fn save(&self, name: &str, text: &str) {
        let file = self.sandbox.path().join("aoc/src").join(name);
        fs::write(file.with_extension("tmp"), text).unwrap();
        fs::rename(file.with_extension("tmp"), file).unwrap();
    }

    /// Saves a solver that never ends, and returns what tells whether its worker is alive.
    fn save_endless(&self) -> impl Fn() -> bool + use<> {
        let note = self.sandbox.path().join("process");
        let _ = fs::remove_file(&note);
        self.save(
            "day1.rs",
            r#"fn part1(_: &str) -> u8 {
                std::fs::write(std::env::var("PROCESS").unwrap(), format!("{}\n", std::process::id())).unwrap();
                loop { std::thread::park() }
            }"#,
        );
        wait_until(&|| fs::read_to_string(&note).is_ok_and(|text| text.ends_with('\n')));
        let status = format!("/proc/{}/status", fs::read_to_string(&note).unwrap().trim());
        move || fs::read_to_string(&status).is_ok_and(|text| !text.contains("zombie"))
    }

    fn interrupt(&mut self) {
        let line = format!("kill -INT {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
        assert!(self.child.wait().unwrap().success());
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Asserts that a `run` shows these `phrases`, in this order.
#[track_caller]
fn assert_shows(run: &str, phrases: &[&str]) {
    let rest = phrases.iter().try_fold(run, |rest, phrase| Some(rest.split_once(phrase)?.1));
    assert!(rest.is_some(), "not all of {phrases:?} in:\n{run}");
}

/// The title of a column that only the table of times has.
const TIMES: &str = "heap";

#[test]
fn one_screen_tells_all_about_the_day_last_edited() {
    let solver =
        |factor| format!("fn part1(text: &str) -> usize {{ dbg!(text.len()) * {factor} }}");
    let test = r#"#[test] fn empty() { assert_eq!(part1(""), 0) }"#;
    let sandbox = project("", "text.len() * 1000")
        .committed()
        .with("aoc/src/lib.rs", "mod day1; mod day2;")
        .with("aoc/input/day2.txt", "ab")
        .with("aoc/input/day2_example.txt", "abc")
        .with("aoc/src/day2.rs", solver(111) + test);
    let answers = sandbox.path().join("aoc/input/day2.answers");
    let mut watch = Watch::start(sandbox, "watch --timeout 600 --time 0.01");
    watch.press("1", "part 1 is not kept: the screen had no answer");
    let first = watch.run(0);
    assert!(!answers.exists());
    let order =
        ["Day 2", "text.len() = 2", "333", "not judged", "222", "1 unit test passed", TIMES];
    assert_shows(&first, &order);
    assert!(!first.contains("HEAD") && !first.contains("4000"), "{first}");

    watch.press("1", "for part 1 in");
    assert_eq!(fs::read_to_string(answers).unwrap(), "222\n-\n");
    watch.save("day2.rs", &solver(112));
    let wrong = watch.run(1);
    assert_shows(&wrong, &["224", "MISSES"]);
    assert!(!wrong.contains(TIMES), "{wrong}");

    watch.save("day1.rs", "fn part1(text: &str) -> usize { text.size() }");
    assert_shows(&watch.run(2), &["Day 1", "no method named `size`"]);
    watch.save("day1.rs", "fn part1(text: &str) -> usize { 1000 * text.len() }");
    assert_shows(&watch.run(3), &["4000", "input/day1_example.txt", TIMES, "HEAD"]);
    watch.save("../input/day3.txt", "abc");
    assert_shows(&watch.run(4), &["Day 3", "note: there is no code for day 3 yet"]);

    watch.child.stdin.take().unwrap().write_all(b"q").unwrap();
    assert!(watch.child.wait().unwrap().success());
    assert_eq!(watch.screen().matches("last edited").count(), 5, "{}", watch.screen());
}

#[test]
fn a_bug_that_head_still_has_gets_one_line() {
    let sandbox = project("", "1").committed().with_body("2").with("aoc/input/day1.answers", "2");
    let run = Watch::start(sandbox, "watch --time 0.01").run(0);
    assert_shows(&run, &["matches", "default@HEAD, so it is not timed", TIMES]);
    assert!(!run.contains("WRONG"), "{run}");
}

#[test]
fn a_key_waits_for_the_tests_and_keeps_no_answer_in_doubt() {
    let source = r#"fn part1(text: &str) -> usize { text.len() }
        fn part2(text: &str) -> u8 { text.len() as u8 * 100 }
        #[test] fn late() {
            while std::fs::metadata(std::env::var("PROCESS").unwrap()).is_err() { std::thread::yield_now() }
            panic!()
        }"#;
    let watch =
        Watch::start(project("", "").with("aoc/src/day1.rs", source), "watch --timeout 600");
    wait_until(&|| watch.screen().contains("overflows at"));
    watch.press("1", "will be kept if");
    fs::write(watch.sandbox.path().join("process"), "").unwrap();
    let run = watch.run(0);
    assert_shows(&run, &["FAILED", "part 1 is not kept: the unit test day1::late failed"]);
    assert!(!run.contains(TIMES), "{run}");
    watch.press("2", "part 2 is not kept: default overflows at");
    assert!(!watch.sandbox.path().join("aoc/input/day1.answers").exists());
}

#[test]
fn a_save_and_an_interrupt_each_end_the_run_in_progress() {
    let mut watch = Watch::start(project("", "1111"), "watch solve --timeout 6000");
    assert_shows(&watch.run(0), &["1111"]);

    let is_alive = watch.save_endless();
    assert!(is_alive());
    watch.save("day1.rs", "fn part1(_: &str) -> u16 { 2222 }");
    assert_shows(&watch.run(1), &["2222"]);
    wait_until(&|| !is_alive());

    let is_alive = watch.save_endless();
    watch.interrupt();
    wait_until(&|| !is_alive());
}

#[test]
fn a_bad_command_and_a_folder_without_a_project_are_refused_at_once() {
    Sandbox::new().run("watch").exits(2).remarks("no Cargo project");
    Sandbox::new().run("watch check --day 26").exits(2).remarks("from 1 to 25");
}

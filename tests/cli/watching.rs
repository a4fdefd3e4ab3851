//! `watch`, with a test in the place of the editor.
#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::process::{Child, Command};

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
            .current_dir(sandbox.path().join("aoc/src"))
            .env("PROCESS", sandbox.path().join("process"));
        let child = command.stdout(screen.try_clone().unwrap()).stderr(screen).spawn().unwrap();
        Self { sandbox, child }
    }

    fn screen(&self) -> String {
        fs::read_to_string(self.sandbox.path().join("aoc/screen.txt")).unwrap()
    }

    /// What the run that ends as the nth has shown.
    fn run(&self, nth: usize) -> String {
        wait_until(&|| self.screen().matches("waiting for a save").count() > nth);
        self.screen().split("waiting for a save").nth(nth).unwrap().to_owned()
    }

    /// Saves as an editor does: to another name first.
    fn save(&self, name: &str, text: &str) {
        let file = self.sandbox.path().join("aoc/src").join(name);
        fs::write(file.with_extension("rs.tmp"), text).unwrap();
        fs::rename(file.with_extension("rs.tmp"), file).unwrap();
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

#[track_caller]
fn assert_shows(run: &str, phrases: &[&str]) {
    assert!(phrases.iter().all(|phrase| run.contains(phrase)), "not all of {phrases:?} in:\n{run}");
}

#[test]
fn each_save_checks_the_day_last_edited_and_compares_it_where_head_has_it() {
    let sandbox = project("", "text.len() * 1000")
        .committed()
        .with("aoc/src/lib.rs", "mod day1; mod day2;")
        .with("aoc/input/day2.txt", "ab")
        .with("aoc/src/day2.rs", "fn part1(text: &str) -> usize { dbg!(text.len()) * 111 }");
    let mut watch = Watch::start(sandbox, "watch");
    let first = watch.run(0);
    assert_shows(&first, &["Day 2", "222", "text.len() = 2"]);
    assert!(!first.contains("HEAD"), "{first}");

    watch.save("day1.rs", "fn part1(text: &str) -> usize { text.size() }");
    assert_shows(&watch.run(1), &["Day 1", "no method named `size`"]);
    watch.save("day1.rs", "fn part1(text: &str) -> usize { 1000 * text.len() }");
    assert_shows(&watch.run(2), &["4000", "default@HEAD"]);
    watch.interrupt();
    assert_eq!(watch.screen().matches("last edited").count(), 3, "{}", watch.screen());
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

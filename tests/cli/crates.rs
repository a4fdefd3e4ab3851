//! `--crate`: building someone else's crate, and surviving its variants.

use std::fs;

use crate::fixture::{COUNTER, FAULTY};
use crate::{Outcome, Sandbox};

fn faulty(line: &str) -> Outcome {
    Outcome::of(FAULTY.command(line).args(["--crate", "my crate"]))
}

#[test]
fn every_kind_of_fault_is_named_and_the_rest_still_run() {
    let hung = faulty("check --day 1 --variant hangs --timeout 0.1 --format json").exits(1);
    assert_eq!(hung.column("status"), ["timeout"]);
    hung.remarks("timed out after 0.1 s; --timeout");

    let outcome =
        faulty("check --day 1 --part 1 --skip hangs --timeout 600 --format json").exits(1);
    for (variant, status, words) in [
        ("aborts", "error", "abort"),
        ("exits", "error", "exited with status 0"),
        ("overflows", "error", "stack overflow"),
        ("panics", "error", "out of luck"),
        ("returns_error", "error", "unlucky"),
    ] {
        let row = outcome.row(variant);
        assert_eq!(
            (&row["status"], &row["input"]),
            (&status.into(), &"my crate/input/2022/day1.txt".into())
        );
        assert!(row["message"].as_str().unwrap().contains(words), "{row}");
    }
    for variant in ["default", "OwnParser"] {
        let row = outcome.row(variant);
        assert_eq!(
            [&row["answer"], &row["verdict"], &row["decided_by"]],
            ["47", "agrees", "majority"]
        );
    }
    assert_eq!(outcome.row("wrong")["verdict"], "wrong");
    for variant in ["wrong", "panics"] {
        assert_eq!(outcome.row(variant)["shrunk"], "13\n");
    }
    // Filling the stack is slow, so how far this one gets is up to the machine.
    assert!(outcome.row("overflows")["shrunk"].as_str().unwrap().contains("13\n"));
    outcome.remarks("may not be a valid puzzle");
}

#[test]
fn the_counts_of_the_summary_add_up() {
    faulty("check --variant default,OwnParser,panics,quiet")
        .exits(1)
        .prints("3 inputs. Of 3 parts: 2 unconfirmed, 1 FAULTY.")
        .remarks("found no input for day 3");
}

#[test]
fn printing_does_not_reach_the_report() {
    let sandbox = Sandbox::new().with("many.txt", "1000000\n");
    let mut command =
        FAULTY.command("check -d 1 -p 2 --variant chatty,quiet --timeout 600 --format json");
    let outcome =
        Outcome::of(command.args(["--crate", "my crate"]).arg(sandbox.path().join("many.txt")))
            .exits(0);
    assert_eq!(outcome.column("answer"), ["1000000"; 2]);
    assert_eq!(outcome.err, "");
}

#[test]
fn compare_tells_of_printing_threads_and_state() {
    let outcome = faulty("compare --day 1 --part 2 --time 0.01 --format json").exits(0);
    assert_eq!(outcome.column("prints"), [true, false, false, false]);
    assert_eq!(
        [&outcome.row("quiet")["threads"], &outcome.row("threaded")["threads"]],
        [false, true]
    );
    outcome.remarks("chatty prints").remarks("threaded uses threads").remarks("once keeps state");
}

#[test]
fn an_answer_keeps_its_lines() {
    assert_eq!(
        faulty("solve --day 2 --format json").exits(0).column("answer"),
        ["#..#\n.##.\n#..#"]
    );
    let table = faulty("solve --day 2").exits(0).out;
    let columns: Vec<_> =
        table.lines().filter_map(|line| line.find("#..#").or(line.find(".##."))).collect();
    assert_eq!(columns, [columns[0]; 3]);
}

#[test]
fn the_reference_outweighs_two_copies_of_a_bug_which_shrinks() {
    let outcome = faulty("check --day 9 --variant right,slip,slip_again --format json").exits(1);
    assert_eq!(outcome.column("verdict"), ["agrees", "wrong", "wrong"]);
    assert_eq!(outcome.column("decided_by"), ["reference"; 3]);

    let shrunk = outcome.row("slip")["shrunk"].as_str().unwrap().to_owned();
    assert!(shrunk.lines().count() <= 3, "{shrunk}");
    let mut again = FAULTY.command("check - --variant slip");
    Outcome::fed(again.args(["--crate", "my crate"]), shrunk)
        .exits(1)
        .prints("MISSES the reference's answer");
}

#[test]
fn our_tuned_variant_joins_and_only_right_variants_are_ranked() {
    let outcome = faulty("compare --day 9 --variant right,slip,aoc-lab --format json").exits(1);
    assert_eq!(outcome.column("variant"), ["right", "slip", "aoc-lab"]);
    assert_eq!(
        outcome.column("rank").iter().map(|rank| rank.is_u64()).collect::<Vec<_>>(),
        [true, false, true]
    );
    faulty("solve --knots 3 --part 2")
        .exits(0)
        .remarks("right declined: an #[aoc] function cannot take --knots");
}

#[test]
fn a_random_failure_is_shown_once_and_says_whether_real_inputs_could_cause_it() {
    let outcome = faulty("check --random 14 --seed 5 --variant slip,short_moves_only").exits(1);
    assert_eq!(outcome.out.matches("regenerate it").count(), 2, "{}", outcome.out);
    assert_eq!(outcome.out.matches("beyond what real inputs do").count(), 1, "{}", outcome.out);
    outcome
        .prints("short_moves_only fails only on shapes")
        .prints("short_moves_only fails on 2 of 14 inputs")
        .prints("--shape long");
    faulty("check --random 2 --shape typical --variant short_moves_only").exits(0);
}

#[test]
fn list_shows_the_year_and_the_names() {
    faulty("list --day 1").exits(0).prints("Day 1 (2022)").prints("OwnParser").prints("lib.rs:21");
    faulty("check --day 3").exits(2).remarks("no input");
    faulty("check --day 7").exits(2).remarks("has days 1, 2, 3 and 9");
}

/// Kills the `command` once a process of its has written its number to the file `note`.
#[cfg(target_os = "linux")]
pub fn assert_that_it_dies_with(mut command: std::process::Command, note: &std::path::Path) {
    let mut child = command.spawn().unwrap();
    crate::wait_until(&|| fs::read_to_string(note).is_ok_and(|text| text.ends_with('\n')));
    let status = format!("/proc/{}/status", fs::read_to_string(note).unwrap().trim());
    let is_alive = || fs::read_to_string(&status).is_ok_and(|text| !text.contains("zombie"));
    assert!(is_alive());
    child.kill().and_then(|()| child.wait()).unwrap();
    crate::wait_until(&|| !is_alive());
}

#[cfg(target_os = "linux")]
#[test]
fn no_worker_outlives_a_killed_command() {
    let sandbox = Sandbox::new();
    let note = sandbox.path().join("process");
    let mut command = FAULTY.command("check --day 1 --variant hangs --timeout 600");
    command.args(["--crate", "my crate"]).env("HANGING_PROCESS", &note);
    assert_that_it_dies_with(command, &note);
}

/// These steps share one crate, since aoc-runner's macros take long to compile.
#[test]
fn a_member_of_a_workspace_is_mended_renamed_and_held_against_a_revision() {
    let workspace = "[workspace]\nmembers = [\"2015\"]\nresolver = \"2\"\n\
        [workspace.dependencies]\naoc-runner = \"0.3\"\naoc-runner-derive = \"0.3\"\n\
        [profile.release.package.member]\ndebug-assertions = true\n";
    let dependencies =
        "[dependencies]\naoc-runner.workspace = true\naoc-runner-derive.workspace = true\n";
    let counting = |code: &str| COUNTER.replace("text.len()", code);
    let sandbox = Sandbox::new()
        .with("Cargo.toml", workspace)
        .with("Cargo.lock", fs::read("Cargo.lock").unwrap())
        .with_package("2015", "member", dependencies)
        .with("2015/src/lib.rs", counting("text.size()"))
        .with("2015/input/2015/day4.txt", "abc");
    let outcome = Outcome::of(sandbox.command("check --crate 2015/src").env("CLICOLOR_FORCE", "1"));
    outcome.exits(2).remarks("does not compile").remarks("m: no method named `size`");

    let by_profile = counting("text.len() + usize::from(cfg!(debug_assertions))");
    let sandbox = sandbox.with("2015/src/lib.rs", by_profile.replace("1, count", "1, old"));
    sandbox.run("check --crate 2015 --against HEAD").exits(2).remarks("not in a git repository");
    sandbox.run("list --crate . --year 2016").exits(2).remarks("only of 2015");
    for line in ["init -q", "add .", "commit -qm first"] {
        sandbox.git(line);
    }
    let sandbox = sandbox.with("2015/src/lib.rs", counting("text.len() + 1"));
    let state =
        || ["status --porcelain", "ls-files --stage", "for-each-ref"].map(|it| sandbox.git(it));
    let before = state();
    let outcome = sandbox.run("check --crate 2015 --against HEAD --format json").exits(0);
    assert_eq!(outcome.column("variant"), ["count", "old@HEAD"]);
    assert_eq!(outcome.column("answer"), ["4", "4"]);
    assert_eq!(state(), before);
}

//! Folders and files as people keep them: the stand-ins in `tests/cases/folders`, and their kinds.

use std::fs;

use aoc_lab::registry::attributes::ATTRIBUTES;

use crate::{Outcome, Sandbox};

const ROPE: &str = "R 12\nU 7\nL 15\nD 11\nR 3\n";

fn run(line: &str) -> Outcome {
    Sandbox::at("tests/cases/folders").run(line)
}

#[test]
fn what_is_no_input_is_passed_over_in_one_note() {
    for (line, answers) in [
        ("check year_folder", &["44", "105"][..]),
        ("check year_folder --day 9", &["44"]),
        ("check empty_sibling", &["44"]),
    ] {
        let outcome = run(&format!("{line} -p 1 --variant v2 --format json")).exits(0);
        assert_eq!(outcome.column("answer"), answers);
        // A user who has added day 20 makes its file an input.
        if ATTRIBUTES.iter().all(|function| function.day != 20) {
            assert_eq!(outcome.remarks("passed over").err.lines().count(), 1);
        }
    }
}

#[test]
fn inputs_are_found_by_content_and_in_subfolders() {
    let answers = run("check nested --variant v3 --format json").exits(0).column("answer");
    assert_eq!(answers, ["237", "2342861", "44", "13"]);
    run("check mixed_names --variant v3").exits(0).prints("5 inputs.");

    let sandbox = ["a.txt", "deep/b", ".git/c.txt", "deep/target/d.txt"]
        .iter()
        .fold(Sandbox::new(), |all, name| all.with(name, ROPE));
    let sandbox = sandbox.with(".gitignore", "*").with("deep/target/CACHEDIR.TAG", "");
    assert_eq!(sandbox.run("solve . -p 1 --format json").column("input"), ["./a.txt"]);
    assert_eq!(
        sandbox.run("solve . -r -p 1 --format json").column("input"),
        ["./a.txt", "./deep/b"]
    );
}

#[test]
fn puzzles_that_look_alike_are_passed_over() {
    let others = [
        "R75,D30,R83\nU62,R66",
        "R2, L3",
        "R 6 (#70c710)\nD 5 (#0dc571)",
        "L68\nL30\nR48",
        "p=<3,0,0>, v=<2,0,0>, a=<-1,0,0>",
        "...S...\n.......\n...^...\n.......",
        "#.#\n...\n#.#",
        "..#\n#..\n...",
        "3,8\n6,1",
        "The key was not found in the locked room, and my login is slow.",
    ];
    let sandbox = (0..)
        .zip(others)
        .fold(Sandbox::new(), |all, (name, text)| all.with(&format!("file{name}.txt"), text));
    let sandbox = sandbox
        .with("test.py", format!("import os\n{ROPE}"))
        .with("binary.txt", b"\x89PNG\0\xff")
        .with("late.txt", "# remark\n".repeat(2000) + ROPE);
    let outcome = sandbox.run("solve . --format json").exits(0).remarks("passed over 12 files");
    assert_eq!(outcome.column("answer"), ["44", "13"]);
}

#[test]
fn a_damaged_input_or_an_error_page_is_still_an_error() {
    for case in [
        "day09_cut_off",
        "day09_login_notice",
        "day14_locked_notice",
        "day14_outside_room",
        "day18_error_page",
        "day18_stray_letter",
        "day18_two_rows",
    ] {
        Sandbox::new()
            .with("a.txt", ROPE)
            .with_case("b.txt", case)
            .run("solve .")
            .exits(2)
            .remarks("b.txt: line");
    }
    let sandbox = Sandbox::new().with("a.txt", ROPE).with_case("b.in", "day09_cut_off");
    sandbox.run("solve .").exits(0).remarks("b.in, which may be a damaged input");
}

#[cfg(unix)]
#[test]
fn links_and_pipes_do_not_hold_the_search_up() {
    use std::os::unix::fs::symlink;

    let sandbox = Sandbox::new().with("deep/a.txt", ROPE);
    symlink("..", sandbox.path().join("deep/up")).unwrap();
    symlink("deep", sandbox.path().join("same")).unwrap();
    symlink("nowhere", sandbox.path().join("b.txt")).unwrap();
    assert!(
        std::process::Command::new("mkfifo")
            .arg(sandbox.path().join("pipe.txt"))
            .status()
            .unwrap()
            .success()
    );
    sandbox
        .run("check . --variant v3")
        .exits(0)
        .prints("1 input.")
        .remarks("1 broken link and 1 file");

    symlink("nowhere", sandbox.path().join("deep/a.answers")).unwrap();
    sandbox
        .run("check deep/a.txt")
        .exits(2)
        .remarks("a.answers: it is a link to a file that is missing");
}

#[test]
fn known_answers_are_read_in_each_form_and_their_file_is_named() {
    run("check known_refout --variant v3")
        .exits(1)
        .prints("known answer: 45")
        .prints("input.refout");
    run("check known_expected --variant v3")
        .exits(1)
        .prints("known answer: 45")
        .prints("input.txt.expected");
    let check = |folder| run(&format!("check {folder} --variant v3 --format json")).exits(0);
    assert_eq!(check("known_labelled").column("verdict"), ["matches"; 2]);
    assert_eq!(check("known_part2_only").column("verdict"), ["agrees", "matches"]);
    assert_eq!(check("aocd").column("verdict"), ["matches"; 2]);
    assert_eq!(check("aocd").column("known_file"), ["2022_09a_answer.txt", "2022_09b_answer.txt"]);

    let sandbox = Sandbox::new().with("a.txt", ROPE).with("a.refout", "Took 3 ms");
    sandbox.run("check a.txt --variant v3").exits(0).remarks("its answers are not used");
    sandbox.with("a.refout", "45").with("a.answers", "44").run("check a.txt --variant v3").exits(0);
}

#[test]
fn recording_adds_what_is_missing_but_never_overwrites_and_skips_faults() {
    let sandbox = Sandbox::new()
        .with("a.txt", ROPE)
        .with("a.in", "R 3")
        .with("b.txt", ROPE)
        .with("b.answers", "44");
    let sandbox =
        sandbox.with("c.txt", ROPE).with("c.refout", "45").with_case("d.txt", "day14_example");
    sandbox.run("check . --variant v2 --record").exits(1).remarks("4 new files");
    let read = |name| fs::read_to_string(sandbox.path().join(name)).unwrap_or_default();
    // Part 1 waits until the answer that v2 missed is out of the run.
    assert_eq!(read("a.answers"), "-\n13\n");
    sandbox.run("check a.txt a.in --variant v2 --record").exits(0).remarks("missing to 2 files");
    let recorded = ["a.answers", "a.in.answers", "b.answers", "c.answers", "d.answers"].map(read);
    assert_eq!(recorded, ["44\n13\n", "3\n1\n", "44\n13\n", "45\n13\n", "12\nnone\n"]);
    sandbox.run("check a.txt a.in d.txt --variant v2").exits(0).prints("6 match a known answer");
    sandbox.run("check a.txt --knots 3 --record").exits(2).remarks("drop --knots");
}

#[test]
fn the_first_line_can_be_the_size() {
    for (file, answer) in
        [("comma", "27"), ("space", "27"), ("x", "27"), ("key", "27"), ("standard", "105")]
    {
        let outcome = run(&format!("solve size_{file}.txt -p 1 --format json")).exits(0);
        assert_eq!((outcome.column("answer"), outcome.err), (vec![answer.into()], String::new()));
    }
    assert_eq!(run("solve size_comment.txt -p 1").prints(" 144 ").err, "");
    run("check example_beside_real --variant v2").exits(0).prints(" 27 ").remarks("inside 11x7");
}

#[test]
fn each_refusal_has_its_true_remedy() {
    for (file, remedy) in [
        ("rows_before", "--rows 7"),
        ("rows_after", "--rows 7"),
        ("answers_inline", "answers_inline.answers"),
        ("maze_then_arrows", "another puzzle"),
        ("gitcrypt", "git-crypt"),
        ("lfs", "Git LFS"),
    ] {
        run(&format!("solve {file}.txt")).exits(2).remarks(remedy);
    }
    assert!(!run("solve notes_blocked.txt").exits(2).err.contains("log in"));
    let inside = Sandbox::at("tests/cases/folders/own_2024_repo").run("solve").exits(2);
    inside
        .prints(" 105 ")
        .remarks("day 9 here means that of 2022")
        .remarks("day 18 here means that of 2016")
        .remarks("--crate");
    for line in ["solve size_x.txt --variant v3 -p 1", "solve -d 14 --variant v3 -p 1"] {
        run(line).exits(2).remarks(r#"day 14 part 1 has no variant "v3", though part 2 has"#);
    }
}

/// That both take the fast parser is a test of `input::parse`.
#[test]
fn a_blank_last_line_changes_nothing() {
    let outcome = run("compare blank_end -p 1 --variant v2 --format json").exits(0);
    for field in ["answer", "timed_on"] {
        assert_eq!(outcome.column(field)[0], outcome.column(field)[1]);
    }
}

#[test]
fn examples_are_timed_apart_from_the_input() {
    let labels = run("compare diluted -p 1 --variant v3 --format json").exits(0).column("timed_on");
    assert_eq!(
        labels,
        [
            "2 inputs of about 4 bytes",
            "2 inputs of about 4 bytes",
            "diluted/input.txt, 1,357 bytes"
        ]
    );

    let many = (0..40).fold(Sandbox::new(), |all, name| all.with(&format!("file{name}.txt"), ROPE));
    many.run("compare . -p 1 --variant v3").exits(0).prints("a sample of 16 from 40 inputs");
}

//! The user's other tools: Cargo's settings and errors, their tests, their compiler wrapper, and
//! their profiler.

use std::fs;

use serde_json::{Value, json};

use crate::builds::project;
use crate::{Outcome, Sandbox};

/// The day, the name and the result of each test in a JSON report.
fn results_of_tests(outcome: &Outcome) -> Value {
    let report: Value = serde_json::from_str(&outcome.out).unwrap();
    let fields = |test: &Value| json!([test["day"], test["name"], test["passed"]]);
    report["tests"].as_array().unwrap().iter().map(fields).collect()
}

#[test]
fn the_projects_profile_features_and_configuration_hold() {
    let manifest = "[features]\ndefault = [\"on\"]\non = []\n\
        [profile.release]\nrustflags = [\"--cfg\", \"by_profile\"]\n\
        [profile.release.package.\"*\"]\ndebug-assertions = true\n";
    let configuration = "[term]\nprogress = { when = \"always\", width = 80 }\n\
        [env]\nGREETING = \"hello\"\n\
        [target.'cfg(all())']\nrustflags = [\"--cfg\", \"by_target\"]\n";
    let body = r#"format!("{:?}", (
        cfg!(debug_assertions), cfg!(all(feature = "on", by_profile)), cfg!(by_target), cfg!(by_variable),
        std::env::var("GREETING").unwrap(),
        [part1 as usize, one as usize, two as usize].map(|address| address % 64),
    ))"#;
    let sandbox =
        project(manifest, &format!("fn one() -> u8 {{ 1 }} fn two() -> u8 {{ 2 }} {body}"))
            .with("aoc/.cargo/config.toml", configuration);
    let manifest = fs::read_to_string(sandbox.path().join("aoc/Cargo.toml")).unwrap();
    let sandbox = sandbox
        .with("aoc/Cargo.toml", format!("cargo-features = [\"profile-rustflags\"]\n{manifest}"));
    let run = |flags: Option<&str>| {
        let mut command = sandbox.command("solve --crate aoc --format json");
        command.env("RUSTC_BOOTSTRAP", "1").env_remove("RUSTC_WRAPPER");
        command.env_remove("RUSTFLAGS").envs(flags.map(|flags| ("CARGO_ENCODED_RUSTFLAGS", flags)));
        Outcome::of(&mut command).exits(0).column("answer")
    };
    assert_eq!(run(None), [r#"(false, true, true, false, "hello", [0, 0, 0])"#]);
    assert_eq!(
        run(Some("--cfg\u{1f}by_variable")),
        [r#"(false, true, false, true, "hello", [0, 0, 0])"#]
    );
}

#[test]
fn errors_show_the_users_own_text_and_fit_on_the_screen() {
    let errors = |sandbox: &Sandbox| sandbox.run("solve --crate aoc").exits(2);
    let sandbox = project("", &"let _: u8 = text;\n".repeat(12));
    let many = errors(&sandbox).remarks("--> src/day1.rs:1:").remarks("more errors").err;
    assert!(many.lines().count() < 24, "{many}");

    let sandbox = sandbox.with_body("1").with("aoc/src/lib.rs", "mod day1;\nfn open() {\n");
    let unclosed = errors(&sandbox).remarks("unclosed delimiter").err;
    assert!(!unclosed.contains("aoc_lab"), "{unclosed}");

    errors(&sandbox.with("aoc/Cargo.toml", "[package]\n[[")).remarks("--> Cargo.toml:2");
}

#[test]
fn tests_run_as_under_cargo_test_and_belong_to_the_day_where_they_stand() {
    let first = r#"fn part1(text: &str) -> usize { text.len() }
        #[test] fn after_day_2() { assert_eq!(part1("ab"), 2); }
        #[test] fn environment() { assert_eq!(std::env::var("WIDTH").unwrap(), "7"); }
        #[test] #[ignore] fn later() { panic!() }"#;
    let second = r#"fn part1(text: &str) -> usize { text.len() }
        #[test] fn day_1() { println!("my grid"); assert_eq!(part1("ab"), 3, "out of luck"); }
        #[test] #[should_panic] fn must_panic() {}"#;
    let program = r#"#[test] fn runs() {
            assert!(std::process::Command::new(env!("CARGO_BIN_EXE_aoc")).status().unwrap().success());
        }"#;
    let sandbox = project(
        "[features]\nslow = []\n[[test]]\nname = \"off\"\nrequired-features = [\"slow\"]\n",
        "",
    )
    .with("aoc/build.rs", r#"fn main() { println!("cargo:rustc-env=WIDTH=7") }"#)
    .with("aoc/src/lib.rs", "mod day1; mod day2;")
    .with("aoc/src/main.rs", "fn main() {}\n#[test] fn shared() {}")
    .with("aoc/src/day1.rs", first)
    .with("aoc/src/day2.rs", second)
    .with("aoc/tests/day2.rs", program)
    .with("aoc/tests/off.rs", "#[test] fn never() { panic!() }")
    .with("aoc/input/day2.txt", "a");
    let outcome = sandbox.run("check --crate aoc --tests --format json").exits(1);
    let expected = json!([
        [null, "shared", true],
        [1, "day1::after_day_2", true],
        [1, "day1::environment", true],
        [2, "day2::day_1", false],
        [2, "day2::must_panic", false],
        [2, "runs", true],
    ]);
    assert_eq!(results_of_tests(&outcome), expected);
    outcome.prints("my grid").prints("out of luck").prints("src/day2.rs:2").prints("did not panic");

    sandbox.run("check --crate aoc --day 1 --tests").exits(0).prints("2 unit tests passed");
    assert!(!sandbox.path().join("aoc/Cargo.lock").exists());
}

#[test]
fn a_test_that_aborts_hangs_or_grows_fails_alone_and_ends_with_the_command() {
    let source = r#"fn part1(_: &str) -> u8 { 1 }
        #[test] fn a_fails() { panic!("out of luck") }
        #[test] fn b_exits() { std::process::exit(0) }
        #[test] fn c_hangs() {
            std::fs::write(env!("NOTE"), format!("{}\n", std::process::id())).unwrap();
            let size = if std::env::var("GROWS").is_ok() { 400 << 20 } else { 0 };
            let _heap = std::hint::black_box(vec![1_u8; size]);
            loop { std::thread::park() }
        }
        #[test] fn d_passes() {}"#;
    let sandbox = project("", "").with("aoc/src/day1.rs", source);
    let note = sandbox.path().join("process");
    let check = |options: &str| {
        let mut command = sandbox.command(&format!("check --crate aoc --tests {options}"));
        command.env("NOTE", &note);
        command
    };
    #[cfg(target_os = "linux")]
    crate::crates::assert_that_it_dies_with(check("--timeout 600"), &note);

    let outcome = Outcome::of(&mut check("--timeout 2 --format json")).exits(1);
    let expected = json!([
        [1, "day1::a_fails", false],
        [1, "day1::b_exits", false],
        [1, "day1::c_hangs", false],
        [1, "day1::d_passes", true],
    ]);
    assert_eq!(results_of_tests(&outcome), expected);
    outcome.prints("out of luck").prints("ended the process").prints("timed out after 2 s");
    #[cfg(target_os = "linux")]
    Outcome::of(check("--timeout 600 --memory 0.2").env("GROWS", "")).prints("out of memory");
}

#[test]
fn a_test_is_found_although_only_a_dependencys_macro_writes_it() {
    let common = "#[macro_export] macro_rules! example { () => { #[test] fn a() { panic!() } } }";
    project("[dependencies]\ncommon.path = \"../common\"\n", "")
        .with_package("common", "common", "")
        .with("common/src/lib.rs", common)
        .with("aoc/src/day1.rs", "fn part1(_: &str) -> u8 { 1 }\ncommon::example!();")
        .run("check --crate aoc --tests")
        .exits(1)
        .prints("the test day1::a FAILED");
}

#[cfg(unix)]
#[test]
fn both_sides_get_the_users_compiler_wrapper_todays_profile_and_one_codegen_unit() {
    use std::os::unix::fs::PermissionsExt;

    // As sccache does, it refuses to run anything but rustc.
    let script = r#"#!/bin/sh
        case "$*" in *codegen-units=1*) set -- "$@" --cfg one_unit ;; esac
        case $1 in *rustc) exec "$@" --cfg wrapped ;; *) exit 1 ;; esac"#;
    let body = r#"format!("{:?}", [cfg!(wrapped), cfg!(debug_assertions), cfg!(one_unit)])"#;
    let sandbox = project("", body)
        .committed()
        .with_package("aoc", "aoc", "[profile.release]\ndebug-assertions = true\n")
        .with("wrapper", script)
        .with("aoc/.cargo/config.toml", "[build]\nrustc-wrapper = \"../wrapper\"\n");
    fs::set_permissions(sandbox.path().join("wrapper"), PermissionsExt::from_mode(0o755)).unwrap();
    let mut command = sandbox.command("check --crate aoc --against HEAD --format json");
    let answers = Outcome::of(command.env_remove("RUSTC_WRAPPER")).column("answer");
    assert_eq!(answers, ["[true, true, true]"; 2]);
}

#[test]
fn our_tuned_variant_is_profiled_unless_another_is_named() {
    let sandbox = Sandbox::new().with_case("a.txt", "day09_example_large");
    let profile = |options: &str| {
        sandbox.run(&format!("profile a.txt --day 9 --part 2 --time 0.01 {options}"))
    };
    profile("").exits(0).prints("day 9 part 2 v3: ").prints("\"36\"").remarks("--under");
    profile("--variant v1").exits(0).prints("day 9 part 2 v1: ");
    profile("--under no-such-profiler").exits(2).remarks("is not installed");
}

#[cfg(unix)]
#[test]
fn a_profiler_gets_a_worker_whose_symbols_lead_to_the_users_files() {
    let source = r#"fn part1_slow(_: &str) -> u8 { 1 }
        fn part1(_: &str) -> String {
            let trace = format!("{:#}", std::backtrace::Backtrace::force_capture());
            let frame = trace.lines().skip_while(|line| !line.contains("day1::part1")).nth(1);
            std::fs::write(std::env::var("FRAME").unwrap(), frame.unwrap()).unwrap();
            "done".to_owned()
        }"#;
    let sandbox = project("", "").with("aoc/src/day1.rs", source);
    let line = "profile --crate aoc --day 1 --part 1 --time 0.01";
    sandbox.run(line).exits(2).remarks("choose one variant with --variant: default or slow");

    let mut command = sandbox.command(&format!("{line} --variant default --under"));
    command.arg(r#"sh -c 'echo "$0" > worker; "$0"'"#).env("FRAME", sandbox.path().join("frame"));
    Outcome::of(&mut command).exits(0).prints("\"done\"");
    let read = |name| fs::read_to_string(sandbox.path().join(name)).unwrap();
    let file = fs::canonicalize(sandbox.path().join("aoc/src/day1.rs")).unwrap();
    assert!(
        read("frame").trim().starts_with(&format!("at {}:3", file.display())),
        "{}",
        read("frame")
    );
    let program = fs::read(read("worker").trim()).expect("it outlives the command");
    let symbol = b"4day15part1";
    assert!(program.windows(symbol.len()).any(|piece| piece == symbol));
}

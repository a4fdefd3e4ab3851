//! A project is built as Cargo builds it, and each side runs its own code.

use std::fs;

use crate::{Outcome, Sandbox};

/// A project whose one solver is of day 1, and has this `body`.
pub fn project(more_manifest: &str, body: &str) -> Sandbox {
    Sandbox::new()
        .with_package("aoc", "aoc", more_manifest)
        .with("aoc/.gitignore", "/target\n/secret\n")
        .with("aoc/src/lib.rs", "mod day1;")
        .with("aoc/input/day1.txt", "abc\n")
        .with_body(body)
}

/// Code that reads the file at `path`, in a way that does not get its solver passed over.
pub fn reading(path: &str) -> String {
    let file = format!("std::fs::File::options().read(true).open({path}).unwrap()");
    format!("std::io::read_to_string({file}).unwrap()")
}

impl Sandbox {
    pub fn with_body(self, body: &str) -> Self {
        self.with(
            "aoc/src/day1.rs",
            format!("fn part1(text: &str) -> impl std::fmt::Display {{ {body} }}"),
        )
    }

    pub fn committed(self) -> Self {
        for line in ["init -q", "add .", "commit -qm first"] {
            self.git(&format!("-C aoc {line}"));
        }
        self
    }

    pub fn answers(&self, options: &str) -> Vec<serde_json::Value> {
        self.run(&format!("check --crate aoc --format json {options}")).column("answer")
    }
}

#[test]
fn the_two_sides_never_swap_even_as_a_c_library() {
    let sandbox =
        project("[lib]\ncrate-type = [\"cdylib\", \"rlib\"]\n", "1").committed().with_body("2");
    for _ in 0..2 {
        assert_eq!(sandbox.answers("--against HEAD"), ["2", "1"]);
    }
    sandbox.git("-C aoc commit -qam second");
    assert_eq!(sandbox.answers("--against HEAD"), ["2", "2"]);
    assert_eq!(sandbox.answers("--against :/first"), ["2", "1"]);
    assert_eq!(sandbox.git("-C aoc status --porcelain"), "");

    let report = sandbox.run("solve --crate aoc --format json").out;
    assert!(
        report.contains(sandbox.git("-C aoc rev-parse HEAD").trim())
            && report.contains("\"dirty\": false")
    );
}

#[test]
fn a_revision_gets_ignored_files_and_outside_crates_but_no_new_code() {
    let body = r#"common::ONE + include_str!("../secret/key").len()
        + include_str!(concat!("../../fa", "r.txt")).len()"#;
    let sandbox = project("[dependencies]\ncommon = { path = \"../common\" }\n", body)
        .with_package("common", "common", "")
        .with("common/src/lib.rs", "pub const ONE: usize = 1;")
        .with("aoc/secret/key", "ab")
        .with("far.txt", "abcd")
        .committed()
        .with("aoc/src/bin/day1.rs", "fn part1_new(_: &str) -> u8 { 7 }\nfn main() {}");
    let outcome = sandbox.run("check --crate aoc --against HEAD --format json").exits(0);
    assert_eq!(outcome.column("variant"), ["default", "default@HEAD", "new"]);
    assert_eq!(outcome.column("answer"), ["7"; 3]);
}

#[test]
fn a_command_keeps_its_programs_while_another_builds_an_edit() {
    let waits = r#"
        let signal = std::path::PathBuf::from(std::env::var("SIGNALS").unwrap());
        std::fs::write(signal.join("started"), "").unwrap();
        while !signal.join("go").exists() { std::thread::sleep(std::time::Duration::from_millis(10)); }
        "old""#;
    let sandbox = project("", waits).with("a/day1.txt", "a").with("b/day1.txt", "b");
    let mut first = sandbox.command("check a b --crate aoc --timeout 600 --format json");
    first.env("SIGNALS", sandbox.path());
    let first = std::thread::spawn(move || Outcome::of(&mut first));
    while !sandbox.path().join("started").exists() && !first.is_finished() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    let sandbox = sandbox.with_body(r#""new""#);
    assert_eq!(sandbox.answers(""), ["new"]);
    let _sandbox = sandbox.with("go", "");
    assert_eq!(first.join().unwrap().exits(0).column("answer"), ["old"; 2]);
}

#[test]
fn what_an_interrupted_command_left_is_removed() {
    let leftovers = ["run-gone/worker-000", ".tmpdraft/build/a"];
    let mut sandbox = project("", "1");
    for file in leftovers {
        sandbox = sandbox.with(&format!("aoc/target/aoc-lab/{file}"), "");
    }
    assert_eq!(sandbox.answers(""), ["1"]);
    let entries = fs::read_dir(sandbox.path().join("aoc/target/aoc-lab")).unwrap().flatten();
    let folders = entries.filter(|entry| entry.path().is_dir()).map(|entry| entry.file_name());
    let mut names = Vec::from_iter(folders);
    names.sort();
    assert_eq!(names, ["new", "worker"]);
}

#[test]
fn a_day_that_the_revision_lacks_is_said_to_be_uncompared() {
    let day = "fn part1(_: &str) -> u8 { 7 }\nfn main() {}";
    let sandbox = project("", "1")
        .committed()
        .with("aoc/src/bin/day2.rs", day)
        .with("aoc/input/day2.txt", "a");
    let outcome = sandbox.run("compare --crate aoc --day 2 --against HEAD --fail-if-slower 10");
    outcome
        .exits(0)
        .remarks("HEAD has nothing to compare on day 2")
        .prints("No part could be compared");
}

#[test]
fn a_part_that_is_proved_slower_exits_with_3() {
    let sleeps = "std::thread::sleep(std::time::Duration::from_millis(400)); 1";
    let sandbox = project("", "1").committed().with_body(sleeps);
    let outcome = sandbox.run("compare --crate aoc --against HEAD --fail-if-slower 10 --time 600");
    outcome.exits(3).prints("Day 1 part 1 is more than 10% slower than HEAD");
}

#[test]
fn a_shallow_clone_gets_its_remedy() {
    let sandbox = project("", "1").committed().with_body("2");
    sandbox.git("-C aoc commit -qam second");
    sandbox.git("clone -q --no-local --depth 1 aoc shallow");
    sandbox.run("check --crate shallow --against HEAD~").exits(2).remarks("git fetch --unshallow");
}

#[test]
fn a_shebang_a_public_main_and_a_dependency_of_the_same_name_build() {
    let script = "#!/usr/bin/env rust-script
        pub fn part1(text: &str) -> usize { text.len() + before::ONE }
        /// The library calls this too.
        pub fn main() {}";
    let by_macro = "#!/usr/bin/env rust-script
        macro_rules! start { () => { fn main() {} } }
        start!();
        mod day2 { fn part1(_: &str) -> u8 { 2 } }";
    let dependency = "[dependencies]\nbefore = { package = \"aoc\", path = \"../before\" }\n";
    let sandbox = Sandbox::new()
        .with_package("aoc", "aoc", dependency)
        .with(
            "aoc/src/lib.rs",
            "#[path = \"bin/day1.rs\"] mod first; pub fn all() { first::main() }",
        )
        .with("aoc/src/bin/day1.rs", script)
        .with("aoc/src/bin/second.rs", by_macro)
        .with("aoc/input/day1.txt", "abc")
        .with("aoc/input/day2.txt", "abc")
        .with("before/Cargo.toml", "[package]\nname = \"aoc\"\nversion = \"0.0.1\"\n")
        .with("before/src/lib.rs", "pub const ONE: usize = 1;");
    assert_eq!(sandbox.answers(""), ["4", "2"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_shared_library_that_a_build_script_makes_is_found() {
    let script = r#"fn main() {
        let out = std::env::var("OUT_DIR").unwrap();
        let mut cc = std::process::Command::new("cc");
        assert!(cc.args(["-shared", "-fPIC", "twice.c", "-o", &format!("{out}/libtwice.so")]).status().unwrap().success());
        println!("cargo:rustc-link-search=native={out}\ncargo:rustc-link-lib=dylib=twice");
    }"#;
    let sandbox = project(
        "",
        r#"extern "C" { fn twice(n: i32) -> i32; } unsafe { twice(text.len() as i32) }"#,
    )
    .with("aoc/build.rs", script)
    .with("aoc/twice.c", "int twice(int n) { return 2 * n; }");
    assert_eq!(sandbox.answers(""), ["8"]);
}

#[test]
fn each_member_gets_its_own_flags_and_works_from_its_subfolders() {
    let mut sandbox = Sandbox::new()
        .with("aoc/Cargo.toml", "[workspace]\nmembers = [\"day*\"]\nresolver = \"2\"\n")
        .with("aoc/day1/.cargo/config.toml", "[build]\nrustflags = [\"--cfg\", \"first\"]\n");
    for day in ["day1", "day2"] {
        let main = "fn part1(_: &str) -> bool { cfg!(first) }\nfn main() {}";
        sandbox = sandbox
            .with_package(&format!("aoc/{day}"), day, "")
            .with(&format!("aoc/{day}/src/main.rs"), main)
            .with(&format!("aoc/input/{day}.txt"), "a");
    }
    let solve_in = |folder: &str| {
        let mut command = sandbox.command("solve --crate . --format json");
        command.current_dir(sandbox.path().join(folder)).env_remove("RUSTFLAGS");
        Outcome::of(command.env_remove("CARGO_ENCODED_RUSTFLAGS")).exits(0)
    };
    assert_eq!(solve_in("aoc/input").column("answer"), ["true", "false"]);
    assert_eq!(solve_in("aoc/day2/src").column("input"), ["../../input/day2.txt"]);
}

#[test]
fn a_refusal_does_not_outlive_the_flags_that_caused_it() {
    let source = "pub struct Answer;
        #[cfg(shown)] impl std::fmt::Display for Answer {
            fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result { 7.fmt(out) }
        }
        fn part1(_: &str) -> Answer { Answer }
        fn part2(_: &str) -> u8 { 2 }";
    let sandbox = project("", "").with("aoc/src/day1.rs", source);
    let solve = |flags: &str| {
        let mut command = sandbox.command("solve --crate aoc --format json");
        Outcome::of(command.env("CARGO_ENCODED_RUSTFLAGS", flags)).exits(0).column("answer")
    };
    assert_eq!(solve(""), ["2"]);
    assert_eq!(solve("--cfg=shown"), ["7", "2"]);
}

#[test]
fn a_compared_day_is_built_without_the_other_days() {
    // A worker that holds day 2's code holds its text too.
    let body = r#"let file = std::fs::File::options().read(true).open(std::env::current_exe().unwrap());
        let mut program = Vec::new();
        std::io::Read::read_to_end(&mut file.unwrap(), &mut program).unwrap();
        let text: Vec<u8> = std::hint::black_box("owt yad ylno").bytes().rev().collect();
        program.windows(text.len()).any(|piece| piece == text)"#;
    let sandbox = project("", body)
        .committed()
        .with("aoc/src/lib.rs", "mod day1; pub mod day2;")
        .with(
            "aoc/src/day2.rs",
            "pub fn part1(text: &str) -> String { text.replace(\"abc\", std::hint::black_box(\"only day two\")) }",
        )
        .with("aoc/input/day2.txt", "abc");
    assert_eq!(sandbox.answers(""), ["true", "only day two"]);
    assert_eq!(sandbox.answers("--against HEAD"), ["false", "false", "only day two"]);
}

#[test]
fn list_builds_nothing_where_the_source_leaves_no_doubt() {
    let sandbox =
        project("", "").with("aoc/src/day1.rs", "fn part1(text: &str) -> usize { text.len() }");
    sandbox.run("list --crate aoc").exits(0).prints("part1(text)");
    assert!(!sandbox.path().join("aoc/target").exists());
    assert_eq!([sandbox.answers(""), sandbox.answers("--trim")], [["4"], ["3"]]);
    sandbox.run("solve --trim").exits(2).remarks("add --crate");
}

#[test]
fn a_member_runs_although_the_root_of_its_workspace_is_broken() {
    for root in ["[workspace]\nmembers = [\"aoc\", \"gone\"]\n", "not a manifest"] {
        assert_eq!(project("", "1").with("Cargo.toml", root).answers(""), ["1"]);
    }
}

#[test]
fn workspaces_and_path_dependencies_are_what_cargo_takes_them_for() {
    let day = |body: &str| format!("fn part1(_: &str) -> u8 {{ {body} }}\nfn main() {{}}");
    let inheriting =
        |name: &str| format!("[package]\nname = \"{name}\"\nversion.workspace = true\n");
    let version = "[workspace.package]\nversion = \"0.1.0\"\n";
    let dependencies = "[dependencies]\nparent.path = \"..\"\ngrid.path = \"nested/grid\"\n";
    let members = "members = [\"../day2\", \"days/day3\"]\nexclude = [\"days\"]";
    let mut sandbox = Sandbox::new()
        .with_package("aoc", "parent", "")
        .with("aoc/src/lib.rs", "pub const TEN: u8 = 10;")
        .with_package("aoc/day1", "day1", dependencies)
        .with("aoc/day1/src/main.rs", day("parent::TEN + grid::ONE"))
        .with("aoc/day1/nested/Cargo.toml", format!("[workspace]\nmembers = [\"grid\"]\n{version}"))
        .with("aoc/day1/nested/grid/Cargo.toml", inheriting("grid"))
        .with("aoc/day1/nested/grid/src/lib.rs", "pub const ONE: u8 = 1;")
        .with("aoc/beside/Cargo.toml", format!("[workspace]\n{members}\n{version}"))
        .with("aoc/day2/Cargo.toml", inheriting("day2") + "workspace = \"../beside\"\n")
        .with("aoc/day2/src/main.rs", day("2"))
        .with("aoc/beside/days/day3/Cargo.toml", inheriting("day3"))
        .with("aoc/beside/days/day3/src/main.rs", day("3"));
    for day in 1..=3 {
        sandbox = sandbox.with(&format!("aoc/input/day{day}.txt"), "a");
    }
    assert_eq!(sandbox.answers(""), ["11", "2", "3"]);
}

#[test]
fn a_revision_that_was_given_todays_code_is_refused() {
    let sandbox = project("", r#"include!(concat!(env!("SHARED"), "/a number.rs"))"#)
        .with("aoc/a number.rs", "1")
        .committed()
        .with("aoc/a number.rs", "2");
    let mut command = sandbox.command("check --crate aoc --against HEAD");
    let outcome = Outcome::of(command.env("SHARED", sandbox.path().join("aoc")));
    outcome.exits(2).remarks("has compiled today's").remarks("a number.rs");
}

#[test]
fn a_revision_is_refused_if_a_registrys_crate_leads_to_todays_code() {
    let configuration = "paths = [\"inner\"]\nsource.crates-io.replace-with = \"own\"\n\
        source.own.directory = \"../vendor\"\n";
    let mut sandbox = project("[dependencies]\nouter = \"0.1\"\n", "outer::inner::N")
        .with("aoc/.cargo/config.toml", configuration);
    for (folder, name, more_manifest, source) in [
        ("vendor/outer", "outer", "[dependencies]\ninner = \"0.1\"\n", "pub use inner;"),
        ("vendor/inner", "inner", "", ""),
        ("aoc/inner", "inner", "", "pub const N: u8 = 1;"),
    ] {
        sandbox = sandbox
            .with_package(folder, name, more_manifest)
            .with(&format!("{folder}/src/lib.rs"), source)
            .with(&format!("{folder}/.cargo-checksum.json"), r#"{"files": {}}"#);
    }
    let outcome = sandbox.committed().run("check --crate aoc --against HEAD");
    outcome.exits(2).remarks("has compiled today's").remarks("inner");
}

#[test]
fn the_heap_is_counted_unless_the_project_has_its_own_allocator() {
    let boxes = "(0..1000).for_each(|n| drop(std::hint::black_box(Box::new(n as u64)))); 1";
    let heap = |sandbox: &Sandbox| {
        let row = sandbox.run("compare --crate aoc --format json").exits(0).row("default");
        (row["allocations"].as_u64(), row["peak_bytes"].as_u64())
    };
    let sandbox = project("", boxes);
    assert_eq!(heap(&sandbox), (Some(1000), Some(8)));
    let sandbox = sandbox.with_body("std::hint::black_box(vec![1_u8; 5_000_000]).len()");
    assert_eq!(heap(&sandbox), (Some(1), Some(5_000_000)));
    let allocator =
        "mod day1; #[global_allocator] static A: std::alloc::System = std::alloc::System;";
    assert_eq!(heap(&sandbox.with("aoc/src/lib.rs", allocator)), (None, None));
}

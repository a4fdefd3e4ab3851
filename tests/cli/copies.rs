//! The copy that the lab builds is true to the project, and a revision's to that revision.

use std::fs;
#[cfg(unix)]
use std::path::PathBuf;

use crate::Sandbox;
use crate::builds::project;

#[cfg(unix)]
impl Sandbox {
    /// The files of this name in the lab's folder.
    fn copies(&self, name: &str) -> Vec<PathBuf> {
        let all = walkdir::WalkDir::new(self.path().join("aoc/target/aoc-lab")).into_iter();
        all.map(Result::unwrap)
            .filter(|it| it.file_name() == name)
            .map(|it| it.into_path())
            .collect()
    }
}

#[test]
fn what_a_build_script_wrote_stays_on_its_own_side() {
    let script = |value: u8| {
        format!(
            r#"fn main() {{
                println!("cargo:rerun-if-changed=build.rs");
                let table = "pub const N: u8 = {value};";
                if std::fs::read_to_string("src/table.rs").ok().as_deref() != Some(table) {{
                    std::fs::write("src/table.rs", table).unwrap();
                }}
            }}"#
        )
    };
    let sandbox = project("", "crate::table::N")
        .with("aoc/.gitignore", "/target\n/src/table.rs\n")
        .with("aoc/src/lib.rs", "mod day1; mod table;")
        .with("aoc/build.rs", script(1))
        .committed();
    assert_eq!(sandbox.answers(""), ["1"]);
    // The user's own `cargo build` writes the table, before an edit and after it.
    let sandbox = sandbox.with("aoc/src/table.rs", "pub const N: u8 = 1;");
    assert_eq!(sandbox.answers("--against HEAD"), ["1", "1"]);
    let sandbox =
        sandbox.with("aoc/build.rs", script(2)).with("aoc/src/table.rs", "pub const N: u8 = 2;");
    for _ in 0..2 {
        assert_eq!(sandbox.answers("--against HEAD"), ["2", "1"]);
    }
}

#[test]
fn a_build_script_sees_only_the_projects_files_and_a_solver_leaves_none() {
    let script = r#"fn main() {
        println!("cargo:rustc-env=FILES={}", std::fs::read_dir("src").unwrap().count());
    }"#;
    let body = r#"let was_there = std::path::Path::new("frames/1.txt").exists();
        std::fs::write("frames/1.txt", text).and(std::fs::write("target/frame.txt", text)).unwrap();
        format!("{} {was_there}", env!("FILES"))"#;
    let sandbox = project("", body).with("aoc/build.rs", script);
    fs::create_dir(sandbox.path().join("aoc/frames")).unwrap();
    for _ in 0..2 {
        assert_eq!(sandbox.run("solve --crate aoc --format json").column("answer"), ["2 false"]);
    }
    assert!(!sandbox.path().join("aoc/frames/1.txt").exists());
}

#[cfg(unix)]
#[test]
fn no_path_leads_a_revision_back_to_the_working_tree() {
    let sandbox = project("", "");
    let top = fs::canonicalize(sandbox.path()).unwrap().join("aoc");
    let at = top.display();
    let table = crate::builds::reading(r#"std::env::var("TABLE").unwrap()"#);
    let body = format!(
        r#"let at_run_time = {table};
        format!("{{}}{{}}{{}}{{}}{{}}{{}}", patched::N, absolute::N, crate::linked::N,
            include_str!(env!("TABLE")), include_str!("{at}/table.txt"), at_run_time)"#
    );
    let configuration = "[patch.crates-io]\npatched = { path = \"patched\" }\n\
        [env]\nTABLE = { value = \"table.txt\", relative = true }\n[net]\noffline = true\n";
    let manifest =
        format!("[dependencies]\npatched = \"0.1\"\nabsolute = {{ path = \"{at}/absolute\" }}\n");
    let with_value = |sandbox: Sandbox, value: &str| {
        let files = ["patched/src/lib.rs", "absolute/src/lib.rs", "shared.rs"];
        let code = format!("pub const N: u8 = {value};");
        let sandbox =
            files.iter().fold(sandbox, |all, file| all.with(&format!("aoc/{file}"), &code));
        sandbox.with("aoc/table.txt", value)
    };
    let sandbox = sandbox
        .with_body(&body)
        .with_package("aoc", "aoc", &manifest)
        .with_package("aoc/patched", "patched", "")
        .with_package("aoc/absolute", "absolute", "")
        .with("aoc/.cargo/config.toml", configuration)
        .with("aoc/src/lib.rs", "mod day1; mod linked;");
    std::os::unix::fs::symlink(top.join("shared.rs"), top.join("src/linked.rs")).unwrap();
    let sandbox = with_value(with_value(sandbox, "1").committed(), "2");
    assert_eq!(sandbox.answers("--against HEAD"), ["222222", "111111"]);
}

#[cfg(unix)]
#[test]
fn an_ignored_file_is_copied_only_if_it_is_named_and_then_stays_private() {
    use std::os::unix::fs::PermissionsExt;

    let body = r#"let unnamed = ["secr", "et", "/", "ball", "ast"].concat();
        std::fs::metadata("secret/key").and(std::fs::metadata(unnamed)).unwrap().len()"#;
    let sandbox =
        project("", body).with("aoc/secret/ballast", "").with("aoc/secret/key", "").committed();
    let key = sandbox.path().join("aoc/secret/key");
    fs::set_permissions(key, PermissionsExt::from_mode(0o400)).unwrap();
    let outcome = sandbox.run("solve --crate aoc").exits(1);
    outcome.remarks("aoc/secret/ballast").remarks("if a solver needs");

    assert!(sandbox.copies("ballast").is_empty());
    let mode = |path: &PathBuf| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    assert_eq!(mode(&sandbox.copies("key")[0]), 0o400);
    assert_eq!(mode(&sandbox.path().join("aoc/target/aoc-lab")), 0o700);
}

#[cfg(unix)]
#[test]
fn the_project_round_the_current_folder_runs_unless_ours_are_asked_for() {
    let day = "pub fn part1(text: &str) -> usize { text.len() }\n\
        pub fn part1_again(text: &str) -> usize { part1(text) }";
    let sandbox = Sandbox::new()
        .with("Cargo.toml", "[workspace]\nmembers = [\"day*\", \"common\"]\nresolver = \"2\"\n")
        .with_package("common", "common", "")
        .with("common/src/lib.rs", "")
        .with_package("day09", "day09", "")
        .with("day09/src/lib.rs", day)
        .with_package("day10", "day10", "")
        .with("day10/src/lib.rs", "pub fn part1_tenth(text: &str) -> usize { text.len() }")
        .with("inputs/09.txt", "abc");
    std::os::unix::fs::symlink("day09", sandbox.path().join("today")).unwrap();
    let inside = |folder: &str| Sandbox::at(sandbox.path().join(folder));

    inside("inputs").run("profile --day 9 --part 1").exits(2).remarks("choose one variant");
    assert!(!sandbox.path().join("target").exists());
    let outcome = inside("common/src").run("solve --day 9 --format json").exits(0);
    assert_eq!(outcome.column("answer"), ["3", "3"]);
    inside(".").run("list").prints("again").prints("tenth");
    inside("common").run("list --builtin").prints("Day 18");
    // A day's crate is a project of its own, until another day is asked for.
    assert!(!inside("day09/src").run("list").prints("again").out.contains("tenth"));
    inside("day09/src").run("list --day 10").prints("tenth");

    let empty = Sandbox::new().with_package(".", "aoc", "").with("src/lib.rs", "");
    empty.run("list").exits(0).remarks("no solver yet").prints("Day 18");
}

#[test]
fn a_days_crate_finds_the_inputs_beside_it_and_they_find_the_crate() {
    let sandbox = Sandbox::new()
        .with_package("day01", "day01", "")
        .with("day01/src/lib.rs", "pub fn part1(text: &str) -> usize { text.len() }")
        .with("inputs/01.txt", "abc");
    for folder in ["day01", "inputs"] {
        Sandbox::at(sandbox.path().join(folder)).run("list").prints("part1").prints("01.txt");
    }
}

#[test]
fn aoc_labs_own_checkout_is_not_built_again() {
    let day = "pub fn part1(text: &str) -> usize { text.len() }";
    let sandbox = Sandbox::new().with_package(".", "aoc-lab", "").with("src/bin/day01.rs", day);
    Sandbox::at(sandbox.path().join("src")).run("solve --day 18 --part 1").exits(0);
    assert!(!sandbox.path().join("target").exists());
}

//! What counts as evidence, from a project's files to the verdict and to what is recorded.

use std::fs;

use crate::Sandbox;

const OVERFLOWING: &str = "
pub fn part1(text: &str) -> u32 {
    text.lines().map(|line| line.parse::<u32>().unwrap()).sum()
}
pub fn part1_loop(text: &str) -> u32 {
    let mut sum = 0;
    for line in text.lines() {
        sum += line.parse::<u32>().unwrap();
    }
    sum
}
pub fn part2(text: &str) -> usize {
    text.lines().count()
}
";

/// The real ring has 101 places, and the example's has 11. `%` is wrong for a negative sum.
const RING: &str = "
fn part1(text: &str, places: i32) -> i32 {
    text.lines().map(|line| line.parse::<i32>().unwrap()).sum::<i32>() % places
}
fn main() {
    let text = std::fs::read_to_string(\"inputs/02.txt\").unwrap();
    println!(\"{}\", part1(&text, 101));
}
#[test]
fn small_ring() {
    assert_eq!(part1(\"-3\", 11), 8);
}
";

fn project() -> Sandbox {
    Sandbox::new().with_package(".", "aoc2023", "[workspace]\n").with(".gitignore", "target\n")
}

fn read(project: &Sandbox, name: &str) -> Option<String> {
    fs::read_to_string(project.path().join(name)).ok()
}

#[test]
fn an_answer_that_overflows_is_not_recorded_though_two_variants_give_it() {
    let project = project()
        .with("src/lib.rs", "pub mod day01;\npub mod day03;\n")
        .with("src/day01.rs", OVERFLOWING)
        .with("inputs/01.txt", "4000000000\n4000000000\n")
        .with("src/day03.rs", OVERFLOWING)
        .with("inputs/03.txt", "1\n2\n");
    project
        .run("check --record")
        .exits(0)
        .prints("in doubt")
        .remarks("day 1 part 1: not recorded, since default overflows at src/day01.rs:3")
        .remarks("loop overflows at src/day01.rs:8");
    assert_eq!(read(&project, "inputs/01.answers").unwrap(), "-\n2\n");
    assert_eq!(read(&project, "inputs/03.answers").unwrap(), "3\n2\n");
}

#[test]
fn an_example_with_its_own_constants_must_match_before_anything_is_recorded() {
    let project = project()
        .with("src/bin/02.rs", RING)
        .with("inputs/02.txt", "150\n")
        .with("examples/02.txt", "-3\n")
        .with("examples/02.answers", "8\n");
    project
        .run("check --record")
        .exits(1)
        .prints("write `Part 1 (N): 8`")
        .remarks("not recorded, since default missed the known answer of examples/02.txt");

    let project = project.with("examples/02.answers", "Part 1 (11): 8\n");
    project.run("check --record").exits(1).prints("MISSES the known answer");

    let project = project.with("examples/02.answers", "Part 1 (11): -3\n");
    project.run("check --tests --record").exits(1).remarks("small_ring failed");
    assert_eq!(read(&project, "inputs/02.answers"), None);

    let project = project
        .with("examples/02.answers", "Part 1 (11): 8\n")
        .with("src/bin/02.rs", RING.replace(" % places", ".rem_euclid(places)"));
    project.run("check --record").exits(0).prints("1 match a known answer");
    assert_eq!(read(&project, "inputs/02.answers").unwrap(), "49\n-\n");
}

#[test]
fn a_revision_confirms_nothing_and_calls_no_one_wrong() {
    let source = "pub fn part1(text: &str) -> usize { text.len() }
        pub fn part1_copy(text: &str) -> usize { text.bytes().count() }";
    let project = project()
        .with("src/lib.rs", "pub mod day01;\n")
        .with("src/day01.rs", source)
        .with("inputs/01.txt", "abcd\n");
    for line in ["init -q", "add .", "commit -qm first"] {
        project.git(line);
    }
    let alone = project.run("check --against HEAD --variant default --format json").exits(0);
    assert_eq!(alone.column("verdict"), ["unconfirmed"; 2]);

    let project = project.with("src/day01.rs", source.replace("text.len()", "text.trim().len()"));
    let mended = project.run("check --against HEAD --format json").exits(1);
    assert_eq!(mended.column("verdict"), ["disputed"; 4]);
    mended.remarks("the answer changed since HEAD");
}

/// The robots are the example of 2024 day 14, by Eric Wastl.
#[test]
fn a_solver_that_knows_the_small_room_agrees_with_the_reference_on_the_example() {
    let source = "pub fn part1(text: &str) -> u32 { text.lines().count() as u32 }";
    Sandbox::new()
        .with_package(".", "aoc2024", "[workspace]\n")
        .with("src/lib.rs", "pub mod day14;\n")
        .with("src/day14.rs", source)
        .with_case("data/examples/14.txt", "day14_example_no_header")
        .run("check")
        .exits(0)
        .prints("12  2 agree")
        .remarks("11x7");
}

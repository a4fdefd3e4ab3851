//! How solvers are called: as their project calls them, or as their types leave no doubt.

use std::fs;
use std::path::Path;

use serde_json::Value;
use walkdir::WalkDir;

use crate::layouts::answers;
use crate::{Outcome, Sandbox};

/// A copy of a project in `tests/cases/crates`.
fn project(name: &str) -> Sandbox {
    let folder = Path::new("tests/cases/crates").join(name);
    let files = WalkDir::new(&folder).into_iter().flatten().filter(|it| it.file_type().is_file());
    files.fold(Sandbox::new(), |sandbox, file| {
        let name = file.path().strip_prefix(&folder).unwrap().to_str().unwrap();
        sandbox.with(name, fs::read(file.path()).unwrap())
    })
}

fn passed_over(list: &Outcome) -> Vec<Value> {
    let list: Value = serde_json::from_str(&list.out).expect(&list.err);
    list["passed_over"].as_array().unwrap().clone()
}

#[test]
fn a_call_that_only_compiles_is_not_made() {
    let sandbox = project("guesses");
    let outcome = sandbox.run("check --crate . --day 1-7 --format json").exits(0);
    let expected = [
        "1.1 default 4",
        "1.2 default 6",
        "2.1 bytes 4",
        "2.1 lengths 4",
        "3.1 default 7",
        "4.1 default 1",
        "4.2 default 4",
        "5.1 default 7",
        "5.1 single_parse 7",
        "6.1 default 4",
        "7.1 default 1",
        "7.1 default 4",
    ];
    assert_eq!(answers(&outcome), expected);
    outcome.remarks("a helper that part1_single_parse calls").remarks("its file says part 2");

    for (text, remedy) in [
        ("404 Not Found\n", "an HTTP error, so log in"),
        ("Please log in to get your input.\n", "a log-in notice, so log in"),
        ("version https://git-lfs.github.com/spec/v1\nsize 9\n", "git lfs pull"),
        ("\n", "input/day08.txt is empty"),
    ] {
        fs::write(sandbox.path().join("input/day08.txt"), text).unwrap();
        sandbox.run("check --crate . --day 8").exits(2).remarks(remedy);
    }
}

#[test]
fn years_are_never_mixed_and_each_choice_is_said_aloud() {
    let sandbox = project("years").with("src/y24/day01.rs", "fn main() {}");
    let outcome = sandbox.run("check --crate . --format json").exits(0);
    assert_eq!(answers(&outcome), ["1.1 default 6"]);
    assert!(!outcome.err.contains(" over "), "{}", outcome.err);
    outcome.remarks("chose 2023, the latest of 2022 and 2023, as nothing of 2024 fits");

    let sandbox = sandbox.with("day01.txt", "1\n");
    let outcome = sandbox.run("check --crate . --year 2022 --format json").exits(0);
    assert_eq!(answers(&outcome), ["1.1 default 4"]);
    outcome.remarks("chose input/y22/day01.txt over day01.txt");
}

#[test]
fn each_shape_of_solver_is_reached() {
    let sandbox = project("shapes");
    let outcome = sandbox.run("check --crate . --format json").exits(0);
    let expected = [
        "1.1 default 124",
        "2.1 default 4",
        "3.1 default 3",
        "3.2 default 92",
        "4.1 default 57960",
        "5.1 default 4",
        "5.1 lazy 4",
        "5.1 reader 4",
        "6.1 default 124",
        "6.2 default 4",
        // The example has a constant of its own.
        "7.1 backwards 3",
        "7.1 default 3",
        "7.2 default 50",
        "7.1 backwards 32",
        "7.1 default 32",
        "7.2 default 100",
        "8.1 default 4",
        "9.1 default 3",
        "9.2 default 14",
    ];
    assert_eq!(answers(&outcome), expected);
    sandbox.run("list --crate . --day 7").exits(0).prints("part2::<10>(text.trim())");
}

#[test]
fn each_day_gives_what_its_program_prints() {
    let common = "#![allow(dead_code)]
        use std::io::{BufRead, BufReader, Seek};
        fn read() -> String { std::fs::read_to_string(PATH).unwrap() }
        fn parse(text: &str) -> Vec<i64> { text.lines().map(|it| it.parse().unwrap()).collect() }";
    let first = "fn part1(all: &[i64]) -> i64 { all[0] }";
    let length = "fn part1(text: &str) -> usize { text.len() }";
    // Each day has its part functions, the body of its main, and the rows that it must give.
    let days = [
        (
            first,
            "fn show(all: &[i64]) { print!(\"{}\", part1(all)) }
            let mut all = parse(&read()); all.sort(); show(&all)",
            "1 main 1",
        ),
        (first, r#"let steps = part1(&parse(&read())); print!("{}", steps / 2)"#, "1 main 1"),
        (length, r#"let mut text = read(); text.pop(); print!("{}", part1(&text))"#, "1 main 5"),
        (length, r#"print!("{}", part1(&read().replace('\n', "")))"#, "1 default 3"),
        (
            "fn part1(text: &str, size: usize) -> usize { text.len() * size }",
            r#"let size = if std::env::args().count() > 1 { 7 } else { 71 };
            print!("{}", part1(&read(), size))"#,
            "1 main 426",
        ),
        (
            "fn part1(all: &[i64]) -> i64 { all[0] } fn part2(all: &[i64], a: i64) -> i64 { all[1] + a }",
            r#"let all = parse(&read()); let a = part1(&all); print!("{a} {}", part2(&all, a))"#,
            "1 default 3, 2 default 4",
        ),
        (
            "fn part1(all: impl BufRead) -> usize { all.lines().count() }
            fn part2(all: impl BufRead) -> usize { 2 * all.lines().count() }",
            r#"let mut file = std::fs::File::open(PATH).unwrap();
            println!("{}", part1(BufReader::new(&mut file)));
            file.rewind().unwrap();
            println!("{}", part2(BufReader::new(file)))"#,
            "1 default 3, 1 main 3, 2 main 6",
        ),
        // Only the compiler can tell that this result has no `Display`.
        (
            "#[derive(Debug)] enum Tree { Oak } fn part1(_: &str) -> Tree { Tree::Oak }",
            r#"print!("{:?}", part1(&read()))"#,
            "1 main Oak",
        ),
    ];
    let mut sandbox = Sandbox::new().with_package(".", "days", "");
    let mut expected = Vec::new();
    for (day, (parts, main, rows)) in (1..).zip(days) {
        let input = format!("inputs/day{day}-puzzle.txt");
        let source = format!("{common} {parts} fn main() {{ {main} }}");
        let source = source.replace("PATH", &format!("{input:?}"));
        sandbox = sandbox.with(&format!("src/bin/day{day}.rs"), source).with(&input, "3\n1\n2\n");
        expected.extend(rows.split(", ").map(|row| format!("{day}.{row}")));
    }
    let entry = r#"
        macro_rules! entry { ($solver:expr, $prepare:expr) => { fn main() {
            let text = std::fs::read_to_string("inputs/9.txt").unwrap();
            println!("{}", $solver(&$prepare(text)));
        } } }
        fn doubled(text: String) -> String { text.repeat(2) }
        entry!(part1, doubled);"#;
    let sandbox =
        sandbox.with("src/bin/day9.rs", [entry, length].concat()).with("inputs/9.txt", "ab");
    let literal = r#"fn main() { print!("{}", part1("abc")) }"#;
    let sandbox = sandbox.with("src/bin/day10.rs", [literal, length].concat());
    let sandbox = sandbox.with("inputs/10.txt", "abc\n");
    expected.extend(["9.1 main 4", "10.1 default 3"].map(String::from));
    let outcome = sandbox.run("check --crate . --format json").exits(0);
    assert_eq!(answers(&outcome), expected, "{}", outcome.err);
}

#[test]
fn a_program_that_may_download_runs_only_when_it_is_named() {
    let main = r#"fn main() { println!("Part 1: {}", std::io::stdin().lines().count()) }"#;
    let sandbox = Sandbox::new()
        .with_package(".", "days", "[dependencies]\nureq = { path = \"client\" }\n")
        .with_package("client", "ureq", "")
        .with("client/src/lib.rs", "")
        .with("src/bin/day1.rs", main)
        .with("input/day1.txt", "a\nb\n");
    let advice = "may download or submit through ureq, so it runs only with --variant main";
    sandbox.run("solve --crate .").exits(2).remarks(advice);
    let outcome = sandbox.run("solve --crate . --variant main --part 1 --format json").exits(0);
    assert_eq!(answers(&outcome), ["1.1 main 2"]);
}

#[test]
fn a_solver_that_ignores_its_argument_answers_only_for_the_input_that_it_reads() {
    let day = r#"const INPUT: &str = include_str!("../input/day1.txt");
        pub fn part1(_input: &str) -> usize { INPUT.len() }
        pub fn part2(input: &str) -> usize { input.len() }"#;
    let sandbox = Sandbox::new()
        .with_package(".", "days", "")
        .with("src/lib.rs", "pub mod day1;")
        .with("src/day1.rs", day)
        .with("input/day1.txt", "abc")
        .with("friend.txt", "abcde");
    let outcome = sandbox.run("check --crate . --day 1 input/day1.txt friend.txt --format json");
    let expected = ["1.1 default 3", "1.2 default 3", "1.1 default -", "1.2 default 5"];
    assert_eq!(answers(&outcome), expected, "{}", outcome.err);
}

#[test]
fn an_aoc_function_or_generator_that_ignores_its_argument_declines_other_inputs() {
    let library = r#"use aoc_runner_derive::{aoc, aoc_generator, aoc_lib};
        const INPUT: &str = include_str!("../input/2015/day1.txt");
        #[aoc_generator(day1, part2, own)] fn own(_: &str) -> String { INPUT.trim().into() }
        #[aoc(day1, part1)] fn part1(_: &str) -> usize { INPUT.trim().len() }
        #[aoc(day1, part2)] fn part2(text: &str) -> usize { text.len() }
        #[aoc(day1, part2, own)] fn part2_own(text: &str) -> usize { text.len() }
        aoc_lib! { year = 2015 }"#;
    let sandbox = Sandbox::new()
        .with_crate(".", "days", library, "")
        .with("input/2015/day1.txt", "abc\n")
        .with("friend.txt", "abcde\n");
    let outcome = sandbox.run("check --day 1 input/2015/day1.txt friend.txt --format json");
    let own = ["1.1 default 3", "1.2 default 3", "1.2 own 3"];
    let friends = ["1.1 default -", "1.2 default 5", "1.2 own -"];
    assert_eq!(answers(&outcome), [own, friends].concat(), "{}", outcome.err);
}

#[test]
fn the_calls_compile_in_the_first_and_in_the_latest_edition() {
    let root = r#"
        mod day1; mod day2; mod day3; mod day4; mod day5;
        fn parse(text: &str) -> (Vec<u8>, u8) { (text.bytes().collect(), 2) }
        fn main() {
            let text = std::fs::read_to_string("input/day1.txt").unwrap();
            let (bytes, step) = parse(text.trim());
            println!("{}", day1::part1(&bytes, step));
        }"#;
    let pieces = "pub fn part1(bytes: &[u8], step: u8) -> usize { bytes.len() * step as usize }";
    let left_behind = r#"
        struct Pile(Vec<char>);
        impl<'a> From<&'a str> for Pile { fn from(s: &str) -> Pile { Pile(s.chars().collect()) } }
        impl Pile {
            fn part1(&mut self) -> Option<char> { self.0.pop() }
            fn part2(self) -> usize { self.0.len() }
        }
        fn run(text: &str) { let mut pile = Pile::from(text.trim()); pile.part1(); pile.part2(); }"#;
    let hiding = r#"
        #[allow(non_snake_case)] fn Ok(_: u8) {}
        fn parse<'a>(lines: &'a [&'a str]) -> Option<&'a str> { lines.last().cloned() }
        fn part1(last: &&str) -> usize { last.len() }
        fn part2<R: ::std::io::Read>(_: ::std::io::BufReader<R>) -> u8 { 9 }"#;
    let boxed = "
        trait Puzzle { fn part1(&self) -> usize; }
        struct Text(String);
        impl Text { fn create(text: &str) -> Box<dyn Puzzle> { Box::new(Text(text.into())) } }
        impl Puzzle for Text { fn part1(&self) -> usize { self.0.len() } }";
    let pair =
        "fn solve(text: String) -> Option<(usize, Option<u8>)> { Some((text.len(), Some(1))) }";
    for edition in [2015, 2024] {
        let manifest =
            format!("[package]\nname = 'days'\nversion = '0.1.0'\nedition = '{edition}'");
        let mut sandbox = Sandbox::new().with("Cargo.toml", manifest).with("src/main.rs", root);
        for (day, source) in (1..).zip([pieces, left_behind, hiding, boxed, pair]) {
            let input = format!("input/day{day}.txt");
            sandbox = sandbox.with(&format!("src/day{day}.rs"), source).with(&input, "abc\n");
        }
        let expected = [
            "1.1 default 6",
            "2.1 default c",
            "2.2 default 2",
            "3.1 default 3",
            "3.2 default 9",
            "4.1 default 4",
            "5.1 default 4",
            "5.2 default 1",
        ];
        let outcome = sandbox.run("check --crate . --format json").exits(0);
        assert_eq!(answers(&outcome), expected, "{}", outcome.err);
    }
}

#[test]
fn a_wrapper_that_is_pasted_compiles_and_is_found() {
    let days = [
        "pub fn main() {}",
        "fn part1(text: &str) { drop(text) }",
        "fn part1(lines: &[&str], steps: u8) -> Result<u8, ()> { Ok(steps) }",
        "struct Grid(u8); fn solve_part2(grid: &Grid) -> Option<u8> { Some(grid.0) }",
        "struct Day(u8); impl Day { fn part1(&self) -> u8 { self.0 } }",
        "fn part2(text: &str) -> Vec<u8> { text.into() }",
        "fn solve(text: &str, size: u8) -> (u8, Option<u8>) { (size, None) }",
        "fn part1(text: &str) -> usize { text.len() }",
    ];
    let modules: String = (1..=days.len()).map(|day| format!("mod day{day};")).collect();
    let mut sandbox = Sandbox::new().with_package(".", "days", "").with("src/lib.rs", modules);
    for (day, source) in (1..).zip(days) {
        let input = format!("input/day{day}.txt");
        sandbox = sandbox.with(&format!("src/day{day}.rs"), source).with(&input, "abc\n");
    }
    for misfit in passed_over(&sandbox.run("list --crate . --format json").exits(0)) {
        let day = misfit["day"].as_u64().unwrap() as usize;
        let wrapper = misfit["wrapper"].as_str().expect(days[day - 1]);
        assert!(!misfit["reason"].to_string().contains("aoc_lab"), "{misfit}");
        sandbox =
            sandbox.with(&format!("src/day{day}.rs"), format!("{}\n{wrapper}", days[day - 1]));
    }
    let outcome = sandbox.run("check --crate . --format json").exits(0);
    let parts = ["1.1", "1.2", "2.1", "3.1", "4.2", "5.1", "6.2", "7.1", "7.2"];
    let expected = parts.map(|part| format!("{part} default -"));
    assert_eq!(answers(&outcome)[..9], expected, "{}", outcome.err);
}

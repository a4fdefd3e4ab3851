//! The rule, on source alone. `tests/cli/layouts.rs` has the compiler's part.

use super::*;
use crate::project::find::functions;

/// Each solver of a day with these files, as its name and its first call or its reason.
fn found(files: &[(&str, &str)]) -> Vec<String> {
    let read = |(file, text): &(&str, &str)| functions::read(file.as_ref(), text).unwrap();
    let describe = |Solver { part, name, calls, .. }| match calls {
        Ok(calls) => format!("{part} {name}: {:?}", calls[0]),
        Err(reason) => reason,
    };
    solvers(&files.iter().flat_map(read).collect::<Vec<_>>()).into_iter().map(describe).collect()
}

fn last_of(text: &str) -> String {
    found(&[("src/day1.rs", text)]).pop().unwrap_or_default()
}

#[test]
fn each_reason_to_pass_over_is_given() {
    for (text, reason) in [
        ("impl Day for D { fn part1(&self) -> u8 { 1 } }", "a method"),
        ("unsafe fn part1(s: &str) -> u8 { 1 }", "unsafe or async"),
        ("async fn part1(s: &str) -> u8 { 1 }", "unsafe or async"),
        ("fn part1() -> u8 { 1 }", "no input"),
        ("fn part1_step(grid: &G, x: u8, y: u8) -> u8 { 1 }", "3 arguments"),
        ("fn part1(path: &str) -> u8 { 1 }", "a file's path"),
        ("fn load(s: &str) { fs::read(s); } fn part1(s: &str) -> u8 { load(s) }", "reads a file"),
        ("fn part1_score(line: &str) -> u8 { 1 }", "one line"),
        ("fn part1(s: &str) { println!() }", "no answer"),
        ("fn part1(s: &str) -> io::Result<()> { Ok(()) }", "no answer"),
        ("fn count_part1(s: &str) -> u8 { 1 }", "starts with count"),
        (
            "fn part1(s: &str) -> u8 { part1_inner(s) } fn part1_inner(s: &str) -> u8 { 1 }",
            "helper",
        ),
        ("fn part1(s: &[Vec<u8>]) -> u8 { 1 }", "no parse function"),
    ] {
        assert!(last_of(text).contains(reason), "{text}: {}", last_of(text));
    }
}

#[test]
fn tests_and_parsers_do_not_look_like_solvers() {
    let text =
        "#[test] fn part1_sample() {} #[cfg(test)] mod t { fn part1() {} } fn parse_part1() {}";
    assert_eq!(last_of(text), "");
}

#[test]
fn a_part_that_builds_on_the_other_leaves_it_a_solver() {
    let text = "fn part2(s: &str) -> u8 { part1(s) } fn part1(s: &str) -> u8 { 1 }";
    assert_eq!(last_of(text), "part 1 : OnText");
}

#[test]
fn a_solver_that_takes_text_gets_it_parsed_only_if_it_leaves_that_to_its_caller() {
    let parsed = r#"part 1 : OnParsed("self::parse", Reference)"#;
    for (returned, body, call) in [
        ("&str", "s.parse().unwrap()", parsed),
        ("Result<String, E>", "u8::from(Grid::parse(s))", parsed),
        ("&str", "parse(s).len()", "part 1 : OnText"),
        ("Grid", "1", "part 1 : OnText"),
    ] {
        let text =
            format!("fn parse(s: &str) -> {returned} {{}} fn part1(s: &str) -> u8 {{ {body} }}");
        assert_eq!(last_of(&text), call, "{text}");
    }
}

#[test]
fn a_file_can_name_the_part_and_hold_the_parser() {
    let files = [
        ("src/parse.rs", "pub fn parse1(s: Input) -> A {} pub fn parse2(s: Input) -> B {}"),
        ("src/part1.rs", "pub fn process(a: &mut A) -> u8 {} pub fn width(a: &A) -> u8 {}"),
        ("src/part2_quick.rs", "pub fn total(b: B) -> u8 {} fn width(b: &B) -> u8 {}"),
    ];
    let expected = [
        r#"part 1 : OnParsed("super::parse::parse1", MutableReference)"#,
        r#"part 2 quick: OnParsed("super::parse::parse2", Value)"#,
    ];
    assert_eq!(found(&files), expected);
}

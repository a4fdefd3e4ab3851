//! The rule, on source alone. `tests/cli/calls.rs` has the compiler's part.

use std::fs;

use crate::project::copy::tree::Tree;
use crate::project::layout::Project;

const READ: &str = r#"let text = fs::read_to_string("input.txt").unwrap();"#;

/// The package `days` with these files. In them, `READ` reads the input into `text`.
fn project(files: &[(&str, &str)], trims: bool) -> Project {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("Cargo.toml", "[package]\nname = 'days'")].iter().chain(files) {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text.replace("READ", READ)).unwrap();
    }
    Project::read(folder.path(), Tree::Working, None, trims, &()).unwrap()
}

/// Each call, and then each function that is passed over with its reason.
fn found(files: &[(&str, &str)]) -> Vec<String> {
    let project = project(files, false);
    let calls = project.solvers.iter().map(|solver| solver.call.to_string());
    let reasons = project.misfits.iter().map(|it| format!("{}: {}", it.origin.function, it.reason));
    calls.chain(reasons).collect()
}

fn in_one_file(text: &str) -> String {
    found(&[("src/bin/day1.rs", text)]).join("\n")
}

#[test]
fn each_reason_to_pass_over_is_given() {
    for (text, reason) in [
        ("unsafe fn part1(s: &str) -> u8 {}", "unsafe or async"),
        ("async fn part1(s: &str) -> u8 {}", "unsafe or async"),
        ("fn part1() -> u8 {}", "no input"),
        ("fn part1(s: &str, x: u8, y: u8) -> u8 {}", "also takes x and y"),
        ("fn part1<const N: usize>(s: &str) -> u8 {}", "const parameter"),
        ("fn part1(path: &str) -> u8 {}", "a file's path"),
        ("fn part1(file: BufReader<File>) -> u8 {}", "takes a file"),
        ("fn load(s: &str) { fs::read(s); } fn part1(s: &str) -> u8 { load(s) }", "reads a file"),
        ("fn part1_score(line: &str) -> u8 {}", "one line"),
        ("fn part1(s: &str) { println!() }", "no answer"),
        ("fn part1(s: &str) -> io::Result<()> {}", "no answer"),
        ("fn part1(s: &str) -> (u8, u8) {}", "returns (u8, u8), which has no Display"),
        ("fn count_part1(s: &str) -> u8 {}", "starts with count"),
        ("fn part1(s: &[Vec<u8>]) -> u8 {}", "takes &[Vec<u8>], and no parser"),
        ("struct D(u8); impl D { fn part1(&self) -> u8 {} }", "takes D, and no parser"),
        ("#[aoc::main] fn main(s: &str) -> (u8, u8) {}", "the macro aoc::main decides"),
        ("fn main() {}", "only a main"),
        ("days::solve!(|s| 1);", "a macro writes"),
        ("#[test] fn part1_sample() {} fn parse_part1() {}", "no function is named for a part"),
        ("fn part1(s: &str) { let }", "not valid Rust"),
    ] {
        assert!(in_one_file(text).contains(reason), "{text}: {}", in_one_file(text));
    }
}

#[test]
fn the_projects_own_call_shows_the_trimming_the_parser_and_the_constants() {
    let items = "const SIZE: u8 = 7; const INPUT: &str = include_str!(\"input.txt\");
        fn parse(s: &str) -> Vec<u8> {} fn digits(s: &str, base: u8) -> Option<Vec<u8>> {}
        fn load() -> String { READ text.trim_end().to_owned() }
        fn part1(bytes: &[u8], n: u8) -> u8 {}";
    for (main, call) in [
        ("READ part1(text.as_bytes(), SIZE);", "part1(text.as_bytes(), SIZE)"),
        (
            "READ let n = 2 * 3; part1(&parse(text.trim()), n);",
            "part1(&parse(text.trim()), (2 * 3))",
        ),
        ("println!(\"{}\", part1(&parse(INPUT), 1));", "part1(&parse(text), 1)"),
        ("part1(&digits(&load(), 2).expect(\"\"), 1);", "part1(&digits(text.trim_end(), 2)?, 1)"),
        ("part1(&other::input(), 1);", "part1(&parse(text), 1)"),
        ("READ part1(&parse(\"1\\n2\"), 1); part1(&parse(&text), 9);", "part1(&parse(text), 9)"),
        (
            "part1(&parse(include_str!(\"sample.txt\")), 1); part1(&parse(INPUT), 9);",
            "part1(&parse(text), 9)",
        ),
        (
            "let mut s = String::new(); stdin().read_to_string(&mut s)?; part1(s.trim().as_bytes(), 1);",
            "part1(text.trim().as_bytes(), 1)",
        ),
        (
            "READ let all: Vec<u8> = text.bytes().map(|b| b - 48).collect(); part1(&all, 1);",
            "part1(&text.bytes().map(|b| b - 48).collect::<Vec<u8>>(), 1)",
        ),
    ] {
        assert_eq!(in_one_file(&format!("{items} fn main() {{ {main} }}")), call, "{main}");
    }
}

#[test]
fn what_the_project_does_and_the_lab_cannot_repeat_is_not_left_out() {
    let items = "fn parse(s: &str) -> Vec<u8> {} fn part1(all: &[u8]) -> u8 {}";
    for (main, reason) in [
        ("let mut all = parse(&text); all.sort(); part1(&all);", "cannot be repeated"),
        ("let mut all = parse(&text); all[0] = 1; part1(&all);", "cannot be repeated"),
        (
            "let mut all = parse(&text); if a() { tidy(&mut all) } part1(&all);",
            "cannot be repeated",
        ),
        (
            "let mut all = Vec::new(); for b in text.bytes() { all.push(b); } part1(&all);",
            "cannot be repeated",
        ),
        ("for line in text.lines() { part1(line.as_bytes()); }", "cannot be repeated"),
        ("text.lines().map(parse).map(|all| part1(&all)).sum();", "cannot be repeated"),
        ("let n = a(); part1(&text.bytes().take(n).collect::<Vec<_>>());", "cannot be repeated"),
        ("part1(&parse(&text)) * 2;", "not the answer"),
    ] {
        let found = in_one_file(&format!("{items} fn main() {{ READ {main} }}"));
        assert!(found.contains(reason), "{main}: {found}");
    }
    let twice =
        "fn part1(s: &str, n: u8) -> u8 {} fn main() { READ part1(&text, 1); part1(&text, 2); }";
    assert!(in_one_file(twice).contains("both as part1(text, 1) and as part1(text, 2)"));
    let tested = "fn part1(s: &str, n: u8) -> u8 {} #[test] fn real() { READ part1(&text, 1); }";
    assert!(in_one_file(tested).contains("no call outside the tests"));
}

#[test]
fn part_2_gets_what_part_1_has_left_only_where_the_project_passes_that_on() {
    let items =
        "fn parse(s: &str) -> G {} fn part1(g: &mut G) -> u8 {} fn part2(g: &mut G) -> u8 {}";
    for (calls, is_passed_on) in [
        ("part1(&mut g); part2(&mut g);", true),
        ("part1(&mut g.clone()); part2(&mut g);", false),
        ("match part { 1 => part1(&mut g), _ => part2(&mut g) };", false),
    ] {
        let found =
            in_one_file(&format!("{items} fn main() {{ READ let mut g = parse(&text); {calls} }}"));
        let (first, second) = found.split_once('\n').unwrap();
        assert_eq!(first, "part1(&mut parse(text))");
        assert!(second.starts_with("part2(&mut "), "{second}");
        assert_eq!(second.contains("part1(&mut input)"), is_passed_on, "{second}");
    }
}

#[test]
fn a_variant_is_called_as_its_twin_unless_it_has_its_own_parser() {
    let text = "fn digits(s: &str) -> Vec<u8> {} fn parse_raw(s: &str) -> Vec<u8> {}
        fn part1(all: &[u8]) -> u8 {} fn part1_fast(all: &[u8]) -> u8 {} fn part1_raw(all: &[u8]) -> u8 {}
        fn main() { READ part1(&digits(&text)); }";
    assert_eq!(
        in_one_file(text),
        "part1(&digits(text))\npart1_fast(&digits(text))\npart1_raw(&parse_raw(text))"
    );
}

#[test]
fn a_runner_shows_how_each_day_is_trimmed() {
    let day = "pub fn part1(s: &str) -> u8 {}";
    for (main, calls) in [
        ("fn main() { READ SOLVERS[n](text.trim()); }", ["part1(text.trim())"; 2]),
        (
            "fn main() { READ run!(day1, text.trim()); run!(day2, &text); }",
            ["part1(text.trim())", "part1(text)"],
        ),
        (
            r#"fn main() { go(fs::read_to_string("in/day1.txt").unwrap().trim()); }"#,
            ["part1(text.trim())", "part1(text)"],
        ),
        (
            "macro_rules! run { ($d:ident) => { READ $d::part1(text.trim_end()) } }",
            ["part1(text.trim_end())"; 2],
        ),
        (
            "fn main() { let key = read_to_string(\".session\")?; get(key.trim()); }",
            ["part1(text)"; 2],
        ),
    ] {
        assert_eq!(
            found(&[("src/main.rs", main), ("src/day1.rs", day), ("src/day2.rs", day)]),
            calls
        );
    }
    let trimmed = project(&[("src/bin/day1.rs", day)], true).solvers[0].call.to_string();
    assert_eq!(trimmed, r"part1(text.trim_end_matches(['\r', '\n']))");
}

#[test]
fn a_solver_that_takes_text_gets_it_parsed_only_if_it_leaves_that_to_its_caller() {
    for (parser, body, call) in [
        ("parse(s: &str) -> &str", "s.parse().unwrap()", "part1(&parse(text))"),
        ("parse(s: &str) -> Result<String, E>", "Grid::parse(s)", "part1(&parse(text)?)"),
        ("parse(s: &str) -> &str", "parse(s).len()", "part1(text)"),
        ("parse(s: &str) -> Grid", "1", "part1(text)"),
        ("parse_line(s: &str) -> String", "1", "part1(text)"),
        ("preprocess(s: &str) -> String", "1", "part1: it could take the text or what preprocess"),
    ] {
        let text = format!("fn {parser} {{}} fn part1(s: &str) -> u8 {{ {body} }}");
        assert!(in_one_file(&text).starts_with(call), "{text}: {}", in_one_file(&text));
    }
}

#[test]
fn a_constructor_is_a_parser_if_it_is_the_one_way() {
    for (items, call) in [
        (
            "impl FromStr for G { fn from_str(s: &str) -> Result<Self, E> {} }",
            "part1(&G::from_str(text)?)",
        ),
        ("impl From<&str> for G { fn from(s: &str) -> Self {} }", "part1(&G::from(text))"),
        (
            "impl G { fn parse(s: &str) -> Option<G> {} fn load(s: &str) -> G { Self::parse(s).unwrap() } }",
            "part1(&G::load(text))",
        ),
        (
            "impl G { fn new(s: &str) -> G {} fn new_part2(s: &str) -> G { G::new(s) } }",
            "part1(&G::new(text))",
        ),
        (
            "impl G { fn new(s: &str) -> G {} fn from_map(s: &str) -> G {} }",
            "part1: its input could come from new or from_map",
        ),
        ("fn parse(s: &str) -> IResult<&str, G> {}", "part1(&parse(text)?.1)"),
    ] {
        let found = in_one_file(&format!("struct G(u8); {items} fn part1(g: &G) -> u8 {{}}"));
        assert!(found.starts_with(call), "{items}: {found}");
    }
}

#[test]
fn pieces_of_the_text_are_its_lines_unless_a_runner_may_split_it_otherwise() {
    for (parameter, main, is_called) in [
        ("input", "", true),
        ("lines", "fn main() { run(read_blocks, part1) }", true),
        ("input", "fn main() { run(read_lines, part1) }", true),
        ("input", "fn main() { run(read_blocks, part1) }", false),
    ] {
        let found = in_one_file(&format!("fn part1({parameter}: Vec<String>) -> u8 {{}} {main}"));
        assert_eq!(found.starts_with("part1(text.lines()"), is_called, "{main}: {found}");
    }
}

#[test]
fn a_function_that_a_variant_calls_is_a_helper_unless_that_only_forwards() {
    for (body, second) in [
        ("part1_fast(s)", "part1_fast(text)"),
        ("part1_fast(s) + 1", "part1_fast: it is a helper that part1 calls"),
        ("part1_fast(s.trim())", "part1_fast: it is a helper that part1 calls"),
    ] {
        let text =
            format!("fn part1(s: &str) -> u8 {{ {body} }} fn part1_fast(s: &str) -> u8 {{}}");
        assert_eq!(in_one_file(&text), format!("part1(text)\n{second}"));
    }
    let text = "fn part2(s: &str) -> u8 { part1(s) + 1 } fn part1(s: &str) -> u8 {}";
    assert_eq!(in_one_file(text), "part2(text)\npart1(text)");
}

#[test]
fn a_pair_answers_the_parts_that_cannot_be_called_alone() {
    let parts = |text: &str| {
        let solvers = project(&[("src/bin/day1.rs", text)], false).solvers;
        Vec::from_iter(solvers.iter().map(|it| format!("{}: {}", it.part.number(), it.call)))
    };
    assert_eq!(
        parts("fn solve(s: &str) -> (u8, u8) { (p2, p1) }"),
        ["2: solve(text).0", "1: solve(text).1"]
    );
    let text = "fn part1(s: &str) -> u8 {} fn solve(s: &str) -> (u8, u8) { (part1(s.trim()), 0) }";
    assert_eq!(parts(text), ["1: part1(text.trim())", "2: solve(text).1"]);
    assert!(parts("fn solve(s: &str) -> (u8, Duration) {}").is_empty());
}

#[test]
fn a_file_can_name_the_part_and_hold_the_parser() {
    let files = [
        ("src/lib.rs", "mod day1 { mod parse; mod part1; mod part2_quick; }"),
        ("src/day1/parse.rs", "pub fn parse1(s: &str) -> A {} pub fn parse2(s: &str) -> B {}"),
        ("src/day1/part1.rs", "pub fn process(a: &mut A) -> u8 {} pub fn width(a: &A) -> u8 {}"),
        ("src/day1/part2_quick.rs", "pub fn total(b: B) -> u8 {} fn width(b: &B) -> u8 {}"),
    ];
    let expected =
        ["process(&mut super::parse::parse1(text))", "total(super::parse::parse2(text))"];
    assert_eq!(found(&files), expected);
}

#[test]
fn a_solver_is_certain_only_if_nothing_is_left_to_the_compiler() {
    let plain = "fn part1(s: &str) -> Option<u8> {}";
    for (root, day, is_certain) in [
        ("mod day1;", plain, true),
        ("mod day1;", "fn parse(s: &str) -> Vec<u8> {} fn part1(s: &[u8]) -> u8 {}", true),
        ("", plain, false),
        ("#[cfg(unix)] mod day1;", plain, false),
        ("mod day1;", "#[cfg(unix)] fn part1(s: &str) -> u8 {}", false),
        ("mod day1;", "fn part1(s: &str) -> Answer {}", false),
        ("mod day1;", "fn parse(s: &str) -> Grid {} fn part1(s: &Map) -> u8 {}", false),
    ] {
        let project = project(&[("src/lib.rs", root), ("src/day1.rs", day)], false);
        assert_eq!(project.solvers[0].is_certain, is_certain, "{root} {day}");
    }
}

#[test]
fn attributes_are_certain_only_if_all_are_in_plain_sight() {
    let manifest = "[package]\nname = 'days'\n[dependencies]\naoc-runner = '0.3'";
    for (more, is_certain) in [
        ("// #[aoc(day1, part2)]", true),
        ("#[cfg(unix)] #[aoc(day1, part2)] fn b() {}", false),
        ("macro_rules! m { () => { #[aoc(day1, part2)] fn b() {} } }", false),
    ] {
        let library =
            format!("#[aoc(day1, part1, fast)] fn a() {{}}\n{more}\naoc_lib! {{ year = 2020 }}");
        let project = project(&[("Cargo.toml", manifest), ("src/lib.rs", &library)], false);
        assert_eq!(project.attributed[0].name.as_deref(), Some("fast"));
        assert_eq!(
            (project.are_attributed_certain, project.year),
            (is_certain, Some(2020)),
            "{more}"
        );
    }
}

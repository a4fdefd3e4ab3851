//! The rule, on source alone. `tests/cli/calls.rs` has the compiler's part.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::json;

use crate::project::cargo::Package;
use crate::project::find::{Access, Findings, Turn};

/// What is found in a package with these files, which starts in `src/bin/day1.rs`. Each `//- PATH`
/// starts another file, and `READ` reads the input into `text`.
fn found(source: &str) -> String {
    let read = r#"let text = fs::read_to_string("input.txt").unwrap();"#;
    let source = format!("src/bin/day1.rs {}", source.replace("READ", read));
    let folder = Path::new("/days");
    let files = source.split("//- ").filter_map(|file| file.split_once(' '));
    let files = BTreeMap::from_iter(files.map(|(name, text)| (folder.join(name), text)));
    let target = |file: &PathBuf| {
        let is_root = file.starts_with("/days/src/bin") || file.ends_with("main.rs");
        let target = json!({ "name": "days", "src_path": file, "kind": ["bin"], "test": true });
        serde_json::from_value(target).ok().filter(|_| is_root)
    };
    let package = Package {
        folder: folder.into(),
        name: "days".to_owned(),
        root: folder.into(),
        targets: files.keys().filter_map(target).collect(),
        sources: files.keys().filter(|it| it.starts_with("/days/src")).cloned().collect(),
        ..Package::default()
    };
    let text_of = |file: &Path| files.get(file).map(|text| text.to_string());
    let Findings { solvers, misfits, .. } =
        Findings::of(folder, &[package], &[None], false, &text_of);
    let calls = solvers.iter().filter(|it| it.turn == Turn::Always).map(|it| {
        let access = match &it.call.access {
            Access::Argument => String::new(),
            Access::AtRunTime { reads_arguments: true, .. } => " on an argument".to_owned(),
            Access::AtRunTime { files, .. } => format!(" on {files:?}"),
            Access::CompiledIn(file) => format!(" only on {file:?}"),
        };
        let access = access.replace(r"\\", "/").replace("/days/", "");
        format!("{} {}{access}", it.part.number(), it.call)
    });
    let reasons = misfits.into_iter().chain(solvers.iter().filter_map(|it| it.withheld()));
    Vec::from_iter(calls.chain(reasons.map(|it| format!("{}: {}", it.origin.function, it.reason))))
        .join("; ")
}

/// Each row of the `table` has code to put for the `@` in the `frame`, and then after ` ==> ` all
/// that must be found. In that, ` … ` stands for any text.
#[track_caller]
fn check(frame: &str, table: &str) {
    let mut faults = String::new();
    for (code, expected) in table.lines().filter_map(|row| row.split_once(" ==> ")) {
        let found = found(&frame.replace('@', code));
        let fits = match expected.split_once("…") {
            Some((start, end)) => found.starts_with(start) && found.ends_with(end),
            None => found == expected,
        };
        faults.extend((!fits).then(|| format!("{code}\ngives {found}\n")));
    }
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn each_reason_to_pass_over_is_given() {
    check(
        "@",
        r#"
        async fn part1(s: &str) -> u8 {} ==> part1: it is unsafe or async
        fn part1(s: &str, x: u8, y: u8) -> u8 {} ==> part1: it also takes x and y…
        fn part1<const N: usize>(s: &str) -> u8 {} ==> part1: it has a const parameter…
        fn part1(path: &str) -> u8 {} ==> part1: it takes a file's path…
        fn part1(s: &str) -> u8 { fs::read(s) } ==> part1: it opens a file…
        fn part1(file: BufReader<File>) -> u8 {} ==> part1: it takes a file, not its text
        fn part1_score(line: &str) -> u8 {} ==> part1_score: it takes one line of the input
        fn part1(s: &str) -> io::Result<()> {} ==> part1: it neither returns an answer nor prints one
        fn part1(s: &str) -> (u8, u8) {} ==> part1: it returns (u8, u8), which has no Display…
        fn count_part1(s: &str) -> u8 {} ==> count_part1: its name starts with count…
        fn part1(s: &[Vec<u8>]) -> u8 {} ==> part1: it takes &[Vec<u8>], and no parser…
        #[aoc::main] fn main(s: &str) -> (u8, u8) {} ==> main: the macro aoc::main decides…
        #[test] fn part1_sample() {} fn parse_part1() {} fn main() {} ==> this file: no function…
        fn part1(s: &str) { let } ==> this file: it is not valid Rust…"#,
    );
}

#[test]
fn the_projects_own_call_shows_the_trimming_the_parser_and_the_constants() {
    let frame = r#"const SIZE: u8 = 7; const INPUT: &str = include_str!("input.txt");
        fn parse(s: &str) -> Vec<u8> {} fn digits(s: &str, base: u8) -> Option<Vec<u8>> {}
        fn load() -> String { READ text.trim_end().to_owned() } fn part1(b: &[u8], n: u8) -> u8 {}
        fn show(all: &[u8]) { part1(all, 3); } fn main() { @ }"#;
    check(
        frame,
        r#"
        READ part1(text.as_bytes(), SIZE); ==> 1 part1(text.as_bytes(), SIZE)
        READ let n = 2 * 3; part1(&parse(text.trim()), n); ==> 1 part1(&parse(text.trim()), (2 * 3))
        println!("{}", part1(&parse(INPUT), 1)); ==> 1 part1(&parse(text), 1)
        part1(&digits(&load(), 2).expect(""), 1); ==> 1 part1(&digits(text.trim_end(), 2)?, 1)
        READ show(&digits(&text, 8)?); ==> 1 part1(&digits(text, 8)?, 3)
        part1(&parse(include_str!("sample.txt")), 1); part1(&parse(INPUT), 9); ==> 1 part1(&parse(text), 9)
        part1(read_to_string("../aoc-rs/1.txt")?.trim().as_bytes(), 1); ==> 1 part1(text.trim().as_bytes(), 1)
        let mut s = String::new(); stdin().read_to_string(&mut s)?; part1(&parse(s.trim()), 1); ==> 1 part1(&parse(text.trim()), 1)
        READ let all: Vec<u8> = text.bytes().rev().collect(); part1(&all, 1); ==> 1 part1(&text.bytes().rev().collect::<Vec<u8>>(), 1)
        READ part1(&parse(&text), 1); part1(&parse(&text), 2); ==> …both as part1(&parse(text), 1) and as part1(&parse(text), 2)
        READ part1(&parse(&text), 1); part1(&parse(&text), size()); ==> …as part1(&parse(text), 1), and also in another way"#,
    );
}

#[test]
fn main_stands_in_where_the_project_does_what_the_lab_cannot_repeat() {
    let frame = r#"fn parse(s: &str) -> Vec<u8> {} fn part1(all: &[u8]) -> u8 {}
        fn show(all: &[u8]) { part1(all); } fn half(n: u8) -> u8 { n / 2 }
        macro_rules! flip { ($all:ident) => { $all.reverse() } } fn main() { READ @ println!() }"#;
    check(
        frame,
        r#"
        let mut all = parse(&text); all.sort(); show(&all); ==> 1 main()…cannot be repeated
        let mut all = parse(&text); all[0] = 1; part1(&all); ==> 1 main()…cannot be repeated
        let mut all = parse(&text); if a() { tidy(&mut all) } part1(&all); ==> 1 main()…cannot be repeated
        let mut all = Vec::new(); for b in text.bytes() { all.push(b) } part1(&all); ==> 1 main()…cannot be repeated
        text.lines().map(parse).map(|all| part1(&all)).sum(); ==> 1 main()…cannot be repeated
        let go = |all| part1(all); let mut all = parse(&text); all.pop(); go(&all); ==> 1 main()…cannot be repeated
        let mut all = parse(&text); flip!(all); part1(&all); ==> 1 main()…cannot be repeated
        part1(&other::input()); ==> 1 main()…cannot be repeated
        let steps = part1(&parse(&text)); steps / 2; ==> 1 main()…not the answer
        part1(&parse(&text)).pow(2); ==> 1 main()…not the answer
        half(part1(&parse(&text))); ==> 1 main()…not the answer
        entry!(part1, show); ==> 1 main()…together with show, in a way that is out of sight"#,
    );
}

#[test]
fn part_2_gets_what_part_1_has_left_only_where_the_project_passes_that_on() {
    let frame =
        "fn parse(s: &str) -> G {} fn part1(g: &mut G) -> u8 {} fn part2(g: &mut G) -> u8 {}
        fn main() { READ let mut g = parse(&text); @ }";
    check(frame, "
        part1(&mut g); part2(&mut g); ==> 1 part1(&mut parse(text)); …let _ = part1(&mut input); input })
        let a = part1(&mut g); write(OUT, a)?; ==> 1 part1(&mut parse(text)); 2 part2(&mut parse(text))
        part1(&mut g.clone()); part2(&mut g); ==> …; 2 part2(&mut parse(text))
        match part { 1 => part1(&mut g), _ => part2(&mut g) }; ==> …; 2 part2(&mut parse(text))");
}

#[test]
fn part_2_gets_the_answer_of_part_1_only_as_it_is() {
    let frame = "fn parse(s: &str) -> G {} fn part1(g: &G) -> u8 {} fn part2(g: &G, a: u8) -> u8 {}
        fn main() { READ let g = parse(&text); let mut a = part1(&g); @ part2(&g, a); }";
    check(
        frame,
        "
        show(); ==> …; 2 let input = parse(text); part2(&input, part1(&input))
        a = 1; ==> …part2: main prepares its input in a way that cannot be repeated",
    );
}

#[test]
fn a_runner_shows_what_each_day_gets() {
    check(
        "//- src/day1.rs fn part1(s: &str) -> u8 {} //- src/day2.rs fn part1(s: &str) -> u8 {} //- src/main.rs @",
        r#"
        fn main() { READ SOLVERS[n](text.trim()); } ==> 1 part1(text.trim()); 1 part1(text.trim())
        fn main() { go(read_to_string("in/day1.txt")?.trim()); } ==> 1 part1(text.trim()); 1 part1(text)
        macro_rules! run { ($d:ident) => { READ $d::part1(text.trim_end()) } } ==> …; 1 part1(text.trim_end())
        fn main() { get(read_to_string(".session")?.trim()); } ==> 1 part1(text); 1 part1(text)
        fn main() { READ let mut s = text; s.pop(); SOLVERS[n](&s); } ==> part1: main prepares…"#,
    );
}

#[test]
fn the_types_decide_if_they_leave_one_way() {
    check("struct G(u8); @", "
        fn parse(s: &str) -> &str {} fn part1(s: &str) -> u8 {} ==> 1 part1(&parse(text))
        fn parse(s: &str) -> &str {} fn part1(s: &str) -> u8 { parse(s) } ==> 1 part1(text)
        fn parse_line(s: &str) -> String {} fn part1(s: &str) -> u8 {} ==> 1 part1(text)
        fn preprocess(s: &str) -> String {} fn part1(s: &str) -> u8 {} ==> part1: it could take the text or…
        fn parse(s: &str) -> IResult<&str, G> {} fn part1(g: &G) -> u8 {} ==> 1 part1(&parse(text)?.1)
        impl FromStr for G { fn from_str(s: &str) -> Result<Self, E> {} } fn part1(g: G) -> u8 {} ==> 1 part1(G::from_str(text)?)
        impl G { fn new(s: &str) -> G {} fn load(s: &str) -> G { Self::new(s) } fn part1(&self) -> u8 {} } ==> 1 G::load(text).part1()
        impl G { fn new(s: &str) -> G {} fn load(s: &str) -> G {} } fn part1(g: G) -> u8 {} ==> …from new or load, and no call shows which
        fn parse(s: &str) -> G { solve1(s, n) } fn solve1(s: &str, n: u8) -> G {} fn part2(g: G) -> u8 {} fn main() { READ part2(parse(&text)); } ==> 2 part2(parse(text))…
        fn parse1(s: &str) -> G {} fn parse2(s: &str) -> G {} fn part2(g: G) -> u8 {} ==> 2 part2(parse2(text))");
}

#[test]
fn variants_helpers_and_pairs_are_told_apart() {
    check("@", "
        fn part1(s: &str) -> u8 { part1_fast(s) } fn part1_fast(s: &str) -> u8 {} ==> 1 part1(text); 1 part1_fast(text)
        fn part1(s: &str) -> u8 { part1_n(s) + 1 } fn part1_n(s: &str) -> u8 {} ==> …it is a helper that part1 calls
        fn part1(s: &str) -> u8 {} fn part1_b(s: &str) -> u8 {} fn main() { READ part1(text.trim()); } ==> …1 part1_b(text.trim())
        fn part1() { READ println!(solve1(&text)) } fn solve1(s: &str) -> u8 {} ==> 1 solve1(text)
        fn solve(s: &str) -> (u8, u8) { (p2, p1) } ==> 2 solve(text).0; 1 solve(text).1
        fn part1(s: &str) -> u8 {} fn solve(s: &str) -> (u8, u8) { (part1(s), 0) } ==> 1 part1(text); 2 solve(text).1
        fn part0(s: &str) -> u8 {} fn part1(s: &str) -> u8 {} ==> 1 part0(text); 2 part1(text)
        //- src/day1_0.rs pub fn a(s: &str) -> u8 {} //- src/day1_1.rs pub fn b(s: &str) -> u8 {} ==> 1 a(text); 2 b(text)");
}

#[test]
fn a_call_that_reads_for_itself_says_where() {
    check(
        "@ //- data/a.txt 1 //- data/b.txt 2",
        r#"
        fn main() { fs::read("data/a.txt"); args(); } ==> 1 main() on ["data/a.txt"]; 2 main() on ["data/a.txt"]
        fn main() { fs::read("test.txt"); fs::read("in.txt"); } ==> …2 main() on ["in.txt"]
        fn main() { fs::read("data/a.txt"); fs::read("data/b.txt"); } ==> …2 main() only on "data/a.txt"
        fn main() { stdin(); println!("Puzzle 2: {a}"); } ==> 2 main() on []
        fn main() { stdin(); } ==> …2 main() on []
        fn main() { fs::read(args().nth(1)); } ==> …2 main() on an argument
        fn main() { fs::read(path()); } ==> main: it works out the path…
        fn main() { println!("{}", 6 * 7); } ==> …2 main() only on "src/bin/day1.rs"
        fn main() { stdin(); Command::new("curl"); } ==> …runs only with --variant main
        fn main() { stdin(); println!(); } //- src/bin/day1b.rs fn main() { stdin(); } ==> 1 main() on []; 2 main() on []
        fn part2(s: &str) -> u8 {} fn main() { stdin(); println!(); println!(); } ==> 2 part2(text); 1 main()…
        fn part1(s: &str) -> u8 {} fn main() { part1("abc"); } ==> 1 part1("abc") only on "src/bin/day1.rs"
        fn part1(name: &str) -> u8 { fs::read(name) } fn main() { part1("in.txt"); } ==> 1 part1("in.txt") on ["in.txt"]
        const A: &str = include_str!("a.txt"); fn part1(_: &str) -> u8 { A } ==> 1 part1(text) only on "src/bin/a.txt"
        //- src/day2.rs pub fn run(s: &str) { println!() } ==> 1 run(text); 2 run(text)…"#,
    );
}

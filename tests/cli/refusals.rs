//! Bad input and bad usage.

use crate::Sandbox;

#[test]
fn each_refusal_exits_2_with_its_cause() {
    let sandbox = Sandbox::new()
        .with_case("rope.txt", "day09_example_small")
        .with_case("robots.txt", "day14_example")
        .with_case("page.txt", "day18_error_page")
        .with_case("wide.txt", "day18_width_129")
        .with("wide.answers", "2587\nn5")
        .with("empty.txt", "")
        .with("image.txt", b"\x89PNG")
        .with("barren/notes.md", "");
    for (command, cause) in [
        ("solve missing.txt", "missing.txt: cannot open it"),
        ("solve empty.txt", "empty.txt: line 1, column 1"),
        ("solve image.txt", "binary file"),
        ("solve page.txt --format json", "looks like an HTTP error"),
        ("check barren", "barren: this folder has no inputs"),
        ("check wide.txt", "wide.answers: line 2, column 1"),
        ("solve rope.txt --day 14", "looks like day 9's input"),
        ("solve rope.txt --rows 3", "--rows belongs to day 18"),
        ("solve --day 9 --size 3x3", "--size belongs to day 14"),
        ("solve --rows 3 --knots 3", "--knots belongs to day 9"),
        ("solve --seconds 3 --part 2", "--seconds belongs to part 1"),
        ("check --random 2 --shape round", "there is no shape"),
        ("check --random 2 --size 3x3", "cannot be used with --random"),
        ("solve --timeout 0", "expected seconds above 0"),
        ("solve --knots 0", "expected 1 to 1,000,000 knots"),
        ("solve --size 0x7", "expected room sides from 1"),
        ("solve robots.txt --size 12x7", "robots.txt: line 1, column 3"),
        ("check --rows 1000000000001", "the limit is 100,000,000,000,000 tiles"),
        ("solve --variant v0", "v1, v2, v3"),
        ("solve wide.txt --variant v2", "drop --variant"),
        ("generate --day 9 --picture-at 5", "--picture-at belongs to day 14"),
        ("render robots.txt", "--seconds"),
        ("render rope.txt --frames 0..2 --output a.gif", "--frames belongs to day 14"),
        ("render --frames 0..2 --output a.png", "a .gif file or a folder"),
        ("render --frames 2..2 --output a.gif", "such as 0..100"),
        ("render --frames 0..100001 --output a.gif", "100,000 frames"),
        ("render --output a.jpg", "a .png or .gif file"),
        ("render --output nowhere/a.png", "cannot write it"),
        ("render --day 18 --part 2", "too large"),
        ("render --rows 0", "at least one row"),
    ] {
        sandbox.run(command).exits(2).remarks(cause);
    }
}

#[cfg(unix)]
#[test]
fn a_file_name_stays_text() {
    let sandbox = Sandbox::new().with("a|b\u{1b}[31m\n.txt", "R 4").with("c\u{7}.txt", "R -1");
    let outcome = sandbox.run("check . --variant v3 --format markdown").exits(2);
    outcome.prints(r"| ./a\|b\\u{1b}\[31m\\n.txt | 9 | 1 | 4 |").remarks(r"./c\u{7}.txt: line 1");
}

#[test]
fn a_name_like_a_list_item_stays_text_in_markdown() {
    let sandbox = Sandbox::new().with("1. x.txt", "R 4").with("1. x.answers", "5");
    let outcome =
        crate::Outcome::of(sandbox.command("check --variant v3 --format markdown").arg("1. x.txt"));
    outcome.exits(1).prints("```text\n1. x.txt: day 9 part 1");
}

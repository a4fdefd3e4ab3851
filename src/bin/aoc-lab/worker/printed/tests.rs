use super::*;

/// What each part gets: its answer, `-` if it is not written, and `?` if no answer is picked out.
fn read(output: &str, parts: &[Part]) -> Vec<String> {
    let word = |&part: &Part| match Printout::new(output).outcome(part, parts) {
        Outcome::Answered(answer) => answer,
        Outcome::NotWritten => "-".to_owned(),
        _ => "?".to_owned(),
    };
    parts.iter().map(word).collect()
}

#[track_caller]
fn expect(cases: &[(&str, [&str; 2])]) {
    for (output, answers) in cases {
        assert_eq!(read(output, Part::BOTH), answers, "{output:?}");
    }
}

#[test]
fn a_line_that_names_a_part_gives_its_answer() {
    expect(&[
        ("Day 1 part 2: Some(\"oak\")\nloaded 9 rows\nDay 1 Part One: Ok(-3)", ["-3", "oak"]),
        ("First part: 3\nPart #II: 4\nparty: 5", ["3", "4"]),
        ("part1=3, part2=4", ["3", "4"]),
        ("p1: 3 | p2: 4,6,3", ["3", "4,6,3"]),
        ("The answer to part A is 3.\nPart B after 10 steps: 4 trees", ["3", "4"]),
        ("Part 1 (example): 7\nPart 1: 3\nPart 2: 2=-1=", ["3", "2=-1="]),
        ("--- Part 1 ---\nAnswer: 3\n\n--- Part 2 ---\n\noak", ["3", "oak"]),
        ("Solving part 1\n9 rows\n\x1b[1mPart 1:\x1b[0m 3\r\n10%\rPart 2: 4", ["3", "4"]),
    ]);
}

#[test]
fn as_many_lines_as_parts_give_one_answer_each() {
    expect(&[
        ("3\n\nco,de\n", ["3", "co,de"]),
        ("=== Day 4 ===\nThere are 3 trees\nResult of puzzle 2: 14", ["3", "14"]),
        ("count=3\nname:oak", ["3", "oak"]),
    ]);
    assert_eq!(read("Part 1: 14", &[Part::Two]), ["14"]);
}

#[test]
fn durations_are_no_answers() {
    expect(&[
        ("Part 1: 3 (1.5ms)\ntook 12 µs\nPart 2 [3s]: \"oak\", time: 0.2 s", ["3", "oak"]),
        ("Parsed in 3ms\n3\nPart 1 took 2ms\n4 in 10ns\nTotal time: 1.25s", ["3", "4"]),
        ("Part 1: done in 2ms\nPart 1: 3\nPart 2: 6577 seconds", ["3", "6577"]),
        ("3\nTime: 0.003", ["?", "?"]),
        ("3\nElapsed (ms): 12", ["?", "?"]),
        ("Part 1: 3\nPart 2: 12ms", ["3", "?"]),
    ]);
    let timeless = |output| Printout::new(output).outcome(Part::One, Part::BOTH);
    assert_eq!(timeless("a b (1ms)\ntook 3ms\nc d"), Outcome::Printed("a b\nc d".to_owned()));
}

#[test]
fn a_picture_may_follow_its_label_or_be_all_that_a_part_prints() {
    let picture = " ## \n#  #\n####\n#  #\n#  #\n#  #".replace(" \n", "\n");
    expect(&[
        (&format!("Part 1: 3\nPart 2:\n{picture}\ntook 1ms"), ["3", &picture]),
        (&format!("Part 1: 3\nPart 2:\n{picture}\n17"), ["3", "?"]),
        (&format!("3\n{picture}"), ["?", "?"]),
        (&format!("Part 1: 3\n{picture}"), ["3", "?"]),
        (&picture, ["?", "?"]),
    ]);
    assert_eq!(read(&format!("\n{picture}\ntook 1ms"), &[Part::Two]), [picture]);
}

#[test]
fn nothing_is_guessed() {
    expect(&[
        ("3", ["?", "?"]),
        ("1\n2\n3", ["?", "?"]),
        ("3\nDone.", ["?", "?"]),
        ("3\nat 2 I see 5 trees", ["?", "?"]),
        ("Part 1: 3\nPart 1: 4", ["?", "?"]),
        ("Part 1: 3\nsum is 4", ["3", "?"]),
        ("Part 1: x=3, y=4\nPart 2: Err(5)", ["?", "?"]),
        ("Part 1: 12:30\nPart 2: not yet", ["?", "?"]),
        ("Part 12: 3\nP1 wins with 306\nrampart 2: 4", ["?", "?"]),
    ]);
}

#[test]
fn a_part_of_which_nothing_is_printed_is_not_written() {
    expect(&[("", ["-", "-"]), ("Part 1: 3", ["3", "-"]), ("Part 1: 3\nPart 2: None", ["3", "-"])]);
}

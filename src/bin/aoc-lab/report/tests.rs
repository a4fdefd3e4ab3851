//! The formats, on reports of made-up variants.

use std::time::Duration;

use serde_json::Value;

use super::Format;
use crate::Part;
use crate::description::PassedOver;
use crate::lab::tests::{Fake, FakeMachine, answered, answering, example, fake, input, input_of};
use crate::lab::{Outcome, Purpose, Report, Status, Timing};
use crate::unit_test::UnitTest;

fn written(report: &Report, format: Format) -> String {
    let mut out = anstream::StripStream::new(Vec::new());
    super::write(report, format, &mut out).unwrap();
    String::from_utf8(out.into_inner()).unwrap()
}

/// The table, and then the remarks.
fn all_said(report: &Report) -> String {
    let remarks = super::remarks(report, Format::Table).into_iter().map(|(_, text)| text + "\n");
    written(report, Format::Table) + &remarks.collect::<String>()
}

#[track_caller]
fn assert_says(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "no {phrase:?} in:\n{text}");
    }
}

fn json(report: &Report) -> Value {
    serde_json::from_str(&written(report, Format::Json)).unwrap()
}

#[test]
fn the_table_and_the_json_agree_on_a_variant_that_fails_while_it_is_timed() {
    let tires = answering("tires", |_, worker| match worker {
        ..20 => answered(7),
        _ => crate::worker::Crash::Exited(9).into(),
    });
    let report = FakeMachine::quiet(&[fake("steady", 1e3), tires]).compare();
    let table = written(&report, Format::Table);
    let row = &json(&report)["results"][1];
    assert!(table.contains("tires VARIES") && !table.contains("agree"), "{table}");
    assert_eq!((&row["status"], &row["rank"]), (&"error".into(), &Value::Null));
    assert!(table.contains(row["message"].as_str().unwrap()), "{table}");
}

#[test]
fn a_change_reads_the_same_way_in_words_and_in_json() {
    for (now, word, figure) in
        [(500.0, "faster", "2.00× the speed"), (3000.0, "slower", "3.00× the time")]
    {
        let fakes = [fake("v", now), fake("v@HEAD", 1000.0)];
        let report = FakeMachine::new(&fakes, Default::default(), 0).compare();
        let table = written(&report, Format::Table);
        assert!(
            table.contains(&format!("v got {word} since HEAD: {figure}, from 1.00 µs")),
            "{table}"
        );
        assert_eq!(json(&report)["results"][0]["change"], word);
    }
}

#[test]
fn a_lone_right_variant_takes_one_line_and_no_empty_column() {
    let report = FakeMachine::new(&[fake("v", 1e3)], Default::default(), 0).compare();
    let table = written(&report, Format::Table);
    let expected =
        "Day 1\nAnswers to a.txt: 7 (unconfirmed).\n\npart 1    total  ±\n1. v    1.00 µs  ?\n";
    assert!(table.starts_with(expected), "{table}");
    assert!(written(&report, Format::Markdown).contains("| part 1 | total | ± |\n"));
}

#[test]
fn a_shrunk_input_is_shown_once_and_only_if_it_is_short() {
    let faults = |slip: Fake| {
        let fakes = [fake("a", 1e3), fake("b", 1e3), fake("c", 1e3), slip.clone(), slip];
        written(&FakeMachine::quiet(&fakes).check(&"line\n".repeat(40), None), Format::Table)
    };
    assert_eq!(faults(answering("slip", |_, _| answered(8))).matches("| line").count(), 1);
    let on_long = answering("slip", |text, _| answered(if text.len() > 100 { 8 } else { 7 }));
    assert_says(&faults(on_long), &["No small input is shown: the smallest found has 105 bytes"]);
}

#[test]
fn nobody_is_said_to_fail_in_a_dispute() {
    let fakes = [fake("a", 1e3), answering("b", |_, _| answered(8))];
    let said = all_said(&FakeMachine::quiet(&fakes).check("x\ny\n", None));
    assert!(said.contains("that they differ on has 1 line") && !said.contains("fail"), "{said}");
}

#[test]
fn many_faults_do_not_widen_the_table() {
    let fails = answering("a_variant_that_fails", |_, _| crate::worker::Crash::Exited(1).into());
    let table = written(&FakeMachine::quiet(&vec![fails; 9]).check("text", None), Format::Table);
    assert!(
        table.lines().take_while(|line| !line.is_empty()).all(|line| line.len() < 70),
        "{table}"
    );
}

#[test]
fn a_picture_is_straight_in_markdown_too() {
    let report =
        FakeMachine::quiet(&[answering("v", |_, _| answered("\n #\n###"))]).check("text", None);
    assert!(written(&report, Format::Markdown).contains("<code>&nbsp;#&nbsp;<br>###</code>"));
}

#[test]
fn a_summary_shows_a_missing_part_as_missing_in_every_format() {
    let timing = Timing { is_summary: true, ..Timing::default() };
    let mut machine = FakeMachine::new(&[fake("a_b|c", 2e3)], Default::default(), 0);
    let report = machine.run(vec![input("text", None)], Some(timing));
    let row = "| 1 | 2.00 µs | a_b\\|c | missing | 2.00 µs | 100.0% | ████████████ |";
    assert!(written(&report, Format::Markdown).contains(row));
    assert!(written(&report, Format::Table).contains("without 1 missing part"));
    assert!(super::chart::draw(&report).unwrap().to_string().contains("part 2 is missing"));
    let day = &json(&report)["summary"]["days"][0];
    assert_eq!((&day["share"], &day["parts"][1]["total_ns"]), (&1.0.into(), &Value::Null));
}

#[test]
fn the_limit_gets_a_sentence_and_a_doubt_gets_a_warning() {
    let gated = |now: f64| {
        let timing = Timing { allowed_slowdown: Some(10.0), ..Timing::default() };
        let mut machine = FakeMachine::quiet(&[fake("new", now), fake("old@main", 1e6)]);
        all_said(&machine.run(vec![input("text", None)], Some(timing)))
    };
    assert!(gated(1.5e6).contains("Day 1 part 1 is more than 10% slower than main"));
    assert!(gated(1.5e6).contains("The fastest (new beside old@main) got slower since main"));
    assert!(gated(1e6).contains("No part is more than 10% slower than main."));
    assert!(gated(1.1e6).contains("cannot tell whether it is more than 10% slower than main"));
}

#[test]
fn a_fault_that_only_the_final_newline_causes_gets_its_remedy() {
    let told = |outcome| {
        let report = FakeMachine::quiet(&[answering("v", outcome)]).check("7\n", Some("7"));
        written(&report, Format::Table).contains("fails only on the final newline")
    };
    assert!(told(|text, _| answered(text.parse().unwrap_or(0))));
    assert!(!told(|_, _| answered(0)));
}

#[test]
fn the_limit_names_what_is_lost_and_what_it_could_not_compare() {
    let gated = |more: &[Fake]| {
        let timing = Timing { allowed_slowdown: Some(10.0), ..Timing::default() };
        let fakes = [&[fake("v", 1e3), fake("v@main", 1e3)], more].concat();
        FakeMachine::quiet(&fakes).run(vec![input_of(1)], Some(timing))
    };
    let partial = gated(&[fake("v", 1e3).of(1, Part::Two), fake("v", 1e3).of(3, Part::One)]);
    assert_says(
        &all_said(&partial),
        &[
            "No part that could be compared is more than 10% slower than main.",
            "Not compared: day 3, with no input to time.",
            "Not compared: day 1 part 2, which main does not answer.",
        ],
    );
    let lost = gated(&[fake("v@main", 1e3).of(1, Part::Two)]);
    assert_says(&all_said(&lost), &["Lost: day 1 part 2, which main answers"]);
    assert!(!all_said(&lost).contains("No part"));
    assert_eq!(json(&lost)["not_compared"][0]["reason"], "lost");
}

#[test]
fn a_history_shows_each_step_in_every_format() {
    let slip = answering("v@c3", |_, _| answered(8));
    let fakes = [fake("v@a1", 1e6), fake("v@b2", 1e6), slip, fake("v@d4", 2e6), fake("v", 2e6)];
    let fakes = fakes.map(|it| {
        let is_built = it.variant.name != "v@b2";
        it.with(|variant| variant.is_chosen = is_built)
    });
    let mut machine = FakeMachine::new(&fakes, Default::default(), 0);
    machine.against[1].trouble = Some("does not compile".to_owned());
    machine.against[3].subject = "Use <b>\u{1b}".to_owned();
    let report = machine.compare();
    let expected = r#"
part 1        subject        variant    total  ±  change
a1            Make a1        v        1.00 ms  ?
b2            Make b2                                     does not compile
c3            Make c3                                     another answer: 8
d4            Use <b>\u{1b}  v        2.00 ms  ?   2.00×  slower
working tree                 v        2.00 ms  ?   1.00×  same

It got slower at d4 ("Use <b>\u{1b}"), or before it at b2 or c3, which could not be timed: 2.00× the time, from 1.00 ms to 2.00 ms.
In all, it got slower since a1: 2.00× the time"#;
    assert_says(&all_said(&report), &[expected, "the answer differs at c3"]);
    let chart = super::chart::draw(&report).unwrap().to_string();
    assert_says(&chart, &["does not compile", "2.00 ms, 2.00× the time", "Use &lt;b"]);
    let steps = &json(&report)["history"][0]["steps"];
    assert_eq!(
        (&steps[1]["trouble"], &steps[3]["change"]),
        (&"does not compile".into(), &"slower".into())
    );
    assert!(steps[4]["revision"].is_null() && steps[4]["total_ns"] == 2e6);
    assert_says(
        &all_said(&machine.check("text", Some("7"))),
        &["does not compile", "wrong answer: 8"],
    );
}

#[test]
fn a_summary_shows_changes_shared_work_and_state() {
    let both = |name, time, part| {
        fake(name, time).of(1, part).with(|it| it.description.gives_both_parts = true)
    };
    let mut fakes = Vec::from([Part::One, Part::Two].map(|part| both("default", 2e6, part)));
    fakes.extend([Part::One, Part::Two].map(|part| both("default@main", 1e6, part)));
    fakes.push(Fake { later: None, ..fake("default", 1e6).of(2, Part::One) });
    let timing = Timing { is_summary: true, ..Timing::default() };
    let mut machine = FakeMachine::new(&fakes, Default::default(), 0);
    let report = machine.run(vec![input_of(1), input_of(2)], Some(timing));
    assert_says(
        &all_said(&report),
        &[
            "day   part 1   part 2     both  share   before  change\n",
            "  1  2.00 ms  2.00 ms  2.00 ms  66.7%  1.00 ms   2.00×  slower",
            "all                    3.00 ms         1.00 ms   2.00×  slower (2 of 3 parts)",
            "counts once, on day 1.",
            "day 2 part 1: default keeps state",
        ],
    );
    let json = json(&report);
    assert_eq!(
        (&json["summary"]["change"], &json["results"][0]["both_parts"]),
        (&"slower".into(), &true.into())
    );
}

#[test]
fn letters_stand_beside_their_picture() {
    let picture = answering("v", |_, _| answered("#...\n#...\n#...\n#...\n#...\n####"));
    let report = FakeMachine::quiet(&[picture]).check("text", None);
    assert_says(&all_said(&report), &["#...  L"]);
    assert_eq!(json(&report)["results"][0]["letters"], "L");
}

#[test]
fn only_a_faulty_variant_has_its_last_prints_shown() {
    let right = Fake { prints: Some("all is well"), ..fake("right", 1e3) };
    let wrong = Fake { prints: Some("\u{1b}[2J at 5"), ..answering("wrong", |_, _| answered(8)) };
    let table = all_said(&FakeMachine::quiet(&[right, wrong]).check("text", Some("7")));
    assert_says(&table, &["the last that it printed:\n      \\u{1b}[2J at 5"]);
    assert!(!table.contains("all is well"));
}

#[test]
fn a_missed_example_is_not_called_unwritten_and_gets_the_line_to_write() {
    let picky =
        answering("v", |text, _| if text == "real" { answered(7) } else { Outcome::NotWritten });
    let said = |fake: Fake| {
        let inputs = vec![example("example", "7"), input("real", None)];
        all_said(&FakeMachine::quiet(&[fake]).run(inputs, Some(Timing::default())))
    };
    let missed = said(picky.clone());
    assert!(
        missed.contains("v MISSES the known answer") && !missed.contains("written"),
        "{missed}"
    );
    let sized = picky.with(|variant| {
        variant.description.constants = 2;
        variant.description.call = Some("part1(text, 101, 103)".to_owned());
    });
    assert_says(&said(sized), &["part1(text, 101, 103)", "`Part 1 (N, N): 7`"]);
}

#[test]
fn a_revision_is_said_to_differ_and_never_to_agree() {
    let said = |old| all_said(&FakeMachine::quiet(&[fake("v", 1e3), old]).check("text", None));
    let same = said(fake("v@HEAD", 1e3));
    assert!(same.contains("unconfirmed") && !same.contains("agree"), "{same}");
    let changed = said(answering("v@HEAD", |_, _| answered(8)));
    assert!(changed.contains("changed since HEAD") && !changed.contains("WRONG"), "{changed}");
}

#[test]
fn an_example_that_is_not_judged_shows_what_each_variant_did() {
    let fails = answering("c", |_, _| crate::worker::Crash::Exited(9).into());
    let fakes = [fake("a", 1e3), answering("b", |_, _| answered(8)), fails];
    let report = FakeMachine::quiet(&fakes).run(vec![example("text", None)], None);
    let said = Vec::from_iter(all_said(&report).split_whitespace()).join(" ");
    assert_says(&said, &["not judged; a gives 7; b gives 8; c exited with status 9"]);
    assert_eq!(json(&report)["results"][0]["verdict"], "not judged");
}

#[test]
fn a_failed_unit_test_is_shown_with_its_message_and_is_a_fault() {
    let mut report = FakeMachine::quiet(&[fake("v", 1e3)]).check("text", None);
    let test = |name: &str, failure| UnitTest { day: Some(1), name: name.to_owned(), failure };
    report.tests = Some(vec![test("good", None)]);
    assert_says(&all_said(&report), &["1 unit test passed."]);
    assert_eq!(report.status(), Status::Fine);

    let failure = "noise\n".repeat(50) + "left: 3\nright: 4\n";
    report.tests = Some(vec![test("good", None), test("bad", Some(failure))]);
    assert_says(
        &all_said(&report),
        &["the test bad FAILED", "  right: 4", "Of 2 unit tests: 1 FAILED."],
    );
    let tests = &json(&report)["tests"];
    assert_eq!([&tests[0]["passed"], &tests[1]["passed"]], [true, false]);
    assert_eq!(report.status(), Status::FaultyVariant);
}

#[test]
fn a_list_shows_calls_and_wrappers_and_the_time_limit_once() {
    let plain = fake("default", 1e3).with(|variant| {
        variant.description.call = Some("part1(text.trim(), 64)".to_owned());
        variant.time_limit = Some(Duration::from_secs(10));
    });
    let mut report =
        FakeMachine::quiet(&[plain.clone(), plain.of(1, Part::Two)]).run(Vec::new(), None);
    report.passed_over.push(PassedOver {
        day: 1,
        function: "main".to_owned(),
        place: "a.rs:1".to_owned(),
        reason: "it returns nothing".to_owned(),
        wrapper: Some("fn part1() {\n    \"a\"\n}".to_owned()),
    });
    let listed = |format| {
        let mut out = anstream::StripStream::new(Vec::new());
        super::write_variants(&report, &[], format, &mut out).unwrap();
        String::from_utf8(out.into_inner()).unwrap()
    };
    let table = listed(Format::Table);
    assert_says(
        &table,
        &["part  call\n   1  part1(text.trim(), 64)", "\nfn part1() {\n    \"a\"\n}\n"],
    );
    assert_eq!(table.matches("10 s").count(), 1);
    assert_says(
        &listed(Format::Json),
        &["\"call\": \"part1(text", "\"wrapper\": \"fn", "10 s a call"],
    );
}

#[test]
fn nothing_is_said_that_says_nothing() {
    let ordered = all_said(&FakeMachine::quiet(&[fake("a", 1e3), fake("b", 2e3)]).compare());
    let tied = all_said(&FakeMachine::quiet(&[fake("a", 1e3), fake("b", 1e3)]).compare());
    assert!(!ordered.contains("marks a tie") && tied.contains("marks a tie"));

    let unsettled =
        all_said(&FakeMachine::quiet(&[fake("v", 1.1e9), fake("v@HEAD", 1e9)]).compare());
    assert_eq!(unsettled.matches("cannot tell").count(), 1, "{unsettled}");

    let mut machine = FakeMachine::quiet(&[fake("default", 1e3)]);
    machine.purpose = Purpose::Solve;
    assert!(all_said(&machine.check("text", None)).starts_with("input  day  part  answer\n"));

    let many =
        |outcome| Vec::from_iter((0..200).map(|n| Fake { outcome, ..fake(&format!("v{n}"), 1e9) }));
    let fails: fn(&str, usize) -> Outcome = |_, _| crate::worker::Crash::Exited(1).into();
    for outcome in [fails, |_, _| answered(7)] {
        let said = all_said(&FakeMachine::quiet(&many(outcome)).compare());
        assert!(said.lines().all(|line| line.len() < 200), "{said}");
    }
}

#[test]
fn a_name_of_wide_letters_ends_before_its_bar() {
    let sheet = super::sheet::Sheet::new(["1. WWWWWWWWWW@HEAD"]);
    // A W of Helvetica is 0.944 of the font's size wide, and its other characters here about 0.6.
    assert!(sheet.left > super::sheet::MARGIN + super::sheet::FONT * (10.0 * 0.944 + 8.0 * 0.6));
}

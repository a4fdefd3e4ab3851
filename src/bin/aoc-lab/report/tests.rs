//! The formats, on reports of made-up variants.

use serde_json::Value;

use super::Format;
use crate::lab::tests::{Fake, Machine, answered, answering, fake, input};
use crate::lab::{Against, Report, Timing};

fn written(report: &Report, format: Format) -> String {
    let mut out = anstream::StripStream::new(Vec::new());
    super::write(report, format, &mut out).unwrap();
    String::from_utf8(out.into_inner()).unwrap()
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
    let report = Machine::quiet(&[fake("steady", 1e3), tires]).compare();
    let (table, row) = (written(&report, Format::Table), &json(&report)["results"][1]);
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
        let mut report = Machine::new(&fakes, Default::default(), 0).compare();
        report.against =
            vec![Against { name: "HEAD".to_owned(), is_revision: true, ..Against::default() }];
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
    let report = Machine::new(&[fake("v", 1e3)], Default::default(), 0).compare();
    let table = written(&report, Format::Table);
    let expected =
        "Day 1\nAnswers to a.txt: 7 (unconfirmed).\n\npart 1    total   ±\n1. v    1.00 µs  0%\n";
    assert!(table.starts_with(expected), "{table}");
    assert!(written(&report, Format::Markdown).contains("| part 1 | total | ± |\n"));
}

#[test]
fn a_shrunk_input_is_shown_once_and_only_if_it_is_short() {
    let faults = |slip: Fake| {
        let fakes = [fake("a", 1e3), fake("b", 1e3), fake("c", 1e3), slip.clone(), slip];
        written(&Machine::quiet(&fakes).check(&"line\n".repeat(40), None), Format::Table)
    };
    assert_eq!(faults(answering("slip", |_, _| answered(8))).matches("| line").count(), 1);
    let on_long = answering("slip", |text, _| answered(if text.len() > 100 { 8 } else { 7 }));
    assert!(!faults(on_long).contains("smallest"));
}

#[test]
fn many_faults_do_not_widen_the_table() {
    let fails = answering("a_variant_that_fails", |_, _| crate::worker::Crash::Exited(1).into());
    let table = written(&Machine::quiet(&vec![fails; 9]).check("text", None), Format::Table);
    assert!(
        table.lines().take_while(|line| !line.is_empty()).all(|line| line.len() < 70),
        "{table}"
    );
}

#[test]
fn a_picture_is_straight_in_markdown_too() {
    let report =
        Machine::quiet(&[answering("v", |_, _| answered("\n #\n###"))]).check("text", None);
    assert!(written(&report, Format::Markdown).contains("<code>&nbsp;#&nbsp;<br>###</code>"));
}

#[test]
fn a_summary_shows_a_missing_part_as_missing_in_every_format() {
    let timing = Timing { is_summary: true, ..Timing::default() };
    let mut machine = Machine::new(&[fake("a_b|c", 2e3)], Default::default(), 0);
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
        let mut machine = Machine::quiet(&[fake("new", now), fake("old@main", 1e6)]);
        let mut report = machine.run(vec![input("text", None)], Some(timing));
        report.against =
            vec![Against { name: "main".to_owned(), is_revision: true, ..Against::default() }];
        let warnings = super::remarks(&report, Format::Table).into_iter().map(|(_, text)| text);
        written(&report, Format::Table) + &warnings.collect::<String>()
    };
    assert!(gated(1.5e6).contains("Day 1 part 1 is more than 10% slower than main"));
    assert!(gated(1.5e6).contains("The fastest (new beside old@main) got slower since main"));
    assert!(gated(1e6).contains("No part is more than 10% slower than main."));
    assert!(gated(1.1e6).contains("cannot tell whether it is more than 10% slower than main"));
}

#[test]
fn a_fault_that_only_the_final_newline_causes_gets_its_remedy() {
    let told = |outcome| {
        let report = Machine::quiet(&[answering("v", outcome)]).check("7\n", Some("7"));
        written(&report, Format::Table).contains("fails only on the final newline")
    };
    assert!(told(|text, _| answered(text.parse().unwrap_or(0))));
    assert!(!told(|_, _| answered(0)));
}

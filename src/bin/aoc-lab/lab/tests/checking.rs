//! Who is right.

use super::{Fake, Machine, answered, answering, fake, input};
use crate::lab::Verdict::{self, *};
use crate::lab::{Outcome, Report, Status};

fn verdicts(report: &Report) -> Vec<Verdict> {
    report.checks[0].attempts.iter().map(|attempt| attempt.verdict).collect()
}

fn one() -> Fake {
    answering("one", |_, _| answered(1))
}

fn two() -> Fake {
    answering("two", |_, _| answered(2))
}

fn judged(fakes: &[Fake], known: Option<&str>) -> Vec<Verdict> {
    verdicts(&Machine::quiet(fakes).check("text", known))
}

#[test]
fn the_known_answer_outranks_the_reference_and_that_the_majority() {
    let mut fakes = [one(), two(), two()];
    assert_eq!(judged(&fakes, None), [Wrong, Agrees, Agrees]);
    fakes[0].variant.is_reference = true;
    assert_eq!(judged(&fakes, None), [Unconfirmed, Wrong, Wrong]);
    assert_eq!(judged(&fakes, Some("2")), [Wrong, Matches, Matches]);
}

#[test]
fn nothing_is_called_right_without_support() {
    assert_eq!(judged(&[one()], None), [Unconfirmed]);
    assert_eq!(judged(&[one(), two()], None), [Disputed, Disputed]);
}

#[test]
fn only_blanks_that_cannot_be_seen_do_not_count() {
    let pictures = [
        answering("a", |_, _| answered("\n # \n###\n")),
        answering("b", |_, _| answered(" #\r\n###")),
        answering("shifted", |_, _| answered("#\n###")),
    ];
    assert_eq!(judged(&pictures, None), [Agrees, Agrees, Wrong]);
    // A stored picture may have lost the indent of its first row.
    assert_eq!(judged(&pictures[..2], Some("#\n###")), [Matches, Matches]);
    assert_eq!(judged(&[one(), answering("padded", |_, _| answered(" 1\n"))], None), [Agrees; 2]);
}

#[test]
fn an_answer_that_varies_is_a_fault_even_if_the_first_is_right() {
    let late = answering("late", |_, worker| answered(if worker == 12 { 2 } else { 1 }));
    let early = answering("early", |_, worker| answered(if worker == 0 { 2 } else { 1 }));
    assert_eq!(judged(&[one(), late, early], Some("1")), [Matches, Varies, Varies]);
}

#[test]
fn a_slow_variant_is_called_once_and_many_inputs_are_not_all_repeated() {
    let mut machine = Machine::quiet(&[fake("quick", 1e3), fake("slow", 100e6)]);
    machine.run((0..100).map(|_| input("text", None)).collect(), None);
    assert_eq!(machine.workers, [100 + 8 * 15, 100]);
}

#[test]
fn a_variant_that_overflows_has_no_vote() {
    let narrow = Fake { overflow: Some("src/lib.rs:3:5"), ..two() };
    let report = Machine::quiet(&[one(), narrow.clone(), narrow.clone()]).check("text", None);
    assert_eq!(verdicts(&report), [Unconfirmed, Disputed, Disputed]);
    assert_eq!(report.checks[0].attempts[1].overflow.as_deref(), Some("src/lib.rs:3:5"));
    assert_eq!(report.status(), Status::FaultyVariant);

    let outnumbered = [one(), one(), narrow.clone(), narrow.clone(), narrow];
    assert_eq!(judged(&outnumbered, None), [Agrees, Agrees, Wrong, Wrong, Wrong]);
}

#[test]
fn right_answers_cost_no_second_build() {
    let mut machine = Machine::quiet(&[one(), one()]);
    assert_eq!(machine.check("text", None).status(), Status::Fine);
    assert_eq!(machine.checked_calls, 0);
}

#[test]
fn a_placeholder_is_a_fault_only_where_the_answer_is_known() {
    let placeholder = [answering("later", |_, _| Outcome::NotWritten)];
    assert_eq!(Machine::quiet(&placeholder).check("text", None).status(), Status::Fine);
    assert_eq!(judged(&placeholder, Some("1")), [Failed]);
}

#[test]
fn a_timeout_does_not_keep_an_answer_from_being_recorded_but_a_wrong_answer_does() {
    let hangs = answering("hangs", |_, _| Outcome::TimedOut(std::time::Duration::from_secs(1)));
    let sound = |fakes: &[Fake]| {
        Machine::quiet(fakes).check("text", None).checks[0].sound_answer().map(str::to_owned)
    };
    assert_eq!(
        [sound(&[one(), hangs]), sound(&[one(), one(), two()])],
        [Some("1".to_owned()), None]
    );
}

#[test]
fn the_shortest_failing_input_is_the_example_and_is_shrunk() {
    let right = answering("right", |text, _| answered(text.lines().count()));
    let slip =
        answering("slip", |text, _| answered(text.lines().filter(|&line| line != "13").count()));
    let texts = ["1\n2\n3\n13\n4\n", "5\n13\n6\n", "7\n"];
    let inputs = texts.iter().map(|text| input(text, None)).collect();
    let report = Machine::quiet(&[right.clone(), right, slip]).run(inputs, None);
    let [fault] = &report.faults[..] else { panic!("expected one fault") };
    assert_eq!((fault.variant, &fault.checks[..], fault.asked), (2, &[1, 0][..], 3));
    assert_eq!(fault.shrunk.as_ref().unwrap().text, "13\n");
}

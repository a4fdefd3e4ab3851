//! Who is right.

use super::{Fake, FakeMachine, Listener, answered, answering, example, fake, input};
use crate::lab::Verdict::{self, *};
use crate::lab::{Generated, Outcome, Purpose, Report, Status, warn_of_overflow};
use crate::worker::Crash;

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
    verdicts(&FakeMachine::quiet(fakes).check("text", known))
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
    let mut machine = FakeMachine::quiet(&[fake("quick", 1e3), fake("slow", 100e6)]);
    machine.run((0..100).map(|_| input("text", None)).collect(), None);
    assert_eq!(machine.workers, [100 + 8 * 15, 100]);
}

#[test]
fn a_variant_that_overflows_has_no_vote_but_does_not_make_its_rival_right() {
    let narrow = Fake { overflow: Some("src/lib.rs:3:5"), ..two() };
    let report = FakeMachine::quiet(&[one(), narrow.clone(), narrow.clone()]).check("text", None);
    assert_eq!(verdicts(&report), [Disputed; 3]);
    assert_eq!(report.checks[0].attempts[1].overflow.as_deref(), Some("src/lib.rs:3:5"));
    assert_eq!(report.status(), Status::FaultyVariant);

    let outnumbered = [one(), one(), narrow.clone(), narrow.clone(), narrow];
    assert_eq!(judged(&outnumbered, None), [Agrees, Agrees, Wrong, Wrong, Wrong]);
}

#[test]
fn right_answers_cost_no_second_build() {
    let mut machine = FakeMachine::quiet(&[one(), one()]);
    assert_eq!(machine.check("text", None).status(), Status::Fine);
    assert_eq!(machine.checked_calls, 0);
}

#[test]
fn a_placeholder_is_a_fault_only_where_the_answer_is_known() {
    let placeholder = [answering("later", |_, _| Outcome::NotWritten)];
    assert_eq!(FakeMachine::quiet(&placeholder).check("text", None).status(), Status::Fine);
    assert_eq!(judged(&placeholder, Some("1")), [Failed]);
}

#[test]
fn the_shortest_failing_input_is_the_example_and_is_shrunk() {
    let right = answering("right", |text, _| answered(text.lines().count()));
    let slip =
        answering("slip", |text, _| answered(text.lines().filter(|&line| line != "13").count()));
    let texts = ["1\n2\n3\n13\n4\n", "5\n13\n6\n", "7\n"];
    let inputs = texts.iter().map(|text| input(text, None)).collect();
    let report = FakeMachine::quiet(&[right.clone(), right, slip]).run(inputs, None);
    let [fault] = &report.faults[..] else { panic!("expected one fault") };
    assert_eq!((fault.variant, &fault.checks[..], fault.asked), (2, &[1, 0][..], 3));
    assert_eq!(fault.shrunk.as_ref().unwrap().text, "13\n");
}

#[test]
fn shrinking_keeps_to_the_same_crash() {
    fn panic_at(place: &str) -> Outcome {
        let (message, backtrace) = Default::default();
        Crash::Panicked { place: place.to_owned(), message, backtrace }.into()
    }
    let brittle = answering("brittle", |text, _| match text {
        _ if !text.starts_with("head") => panic_at("the header"),
        _ if text.contains("13") => panic_at("the bug"),
        _ => answered(1),
    });
    let report = FakeMachine::quiet(&[one(), brittle]).check("head\n1\n2\n13\n4\n", None);
    assert_eq!(report.faults[0].shrunk.as_ref().unwrap().text, "head\n13\n");
}

#[test]
fn an_unconfirmed_answer_is_run_with_overflow_checks_only_afterwards() {
    let narrow = Fake { overflow: Some("src/lib.rs:3:5"), ..one() };
    let mut machine = FakeMachine::quiet(&[narrow]);
    let mut report = machine.run(vec![example("a", "1"), input("b", None)], None);
    assert_eq!(machine.checked_calls, 0);

    let listener = Listener::default();
    warn_of_overflow(&mut report, &mut machine, &listener);
    let places = Vec::from_iter(report.checks.iter().map(|it| it.attempts[0].overflow.as_deref()));
    assert_eq!(places, [None, Some("src/lib.rs:3:5")]);
    assert!(listener.0.take().concat().contains("overflows at src/lib.rs:3:5"));
    assert_eq!(report.status(), Status::Fine);
}

#[test]
fn a_glance_calls_each_variant_once_and_leaves_overflow_for_later() {
    let narrow = Fake { overflow: Some("src/lib.rs:3:5"), ..two() };
    let mut machine = FakeMachine::quiet(&[one(), narrow]);
    machine.purpose = Purpose::Glance;
    let mut report = machine.check("a\nb", Some("1"));
    assert_eq!((verdicts(&report), &machine.workers[..]), (vec![Matches, Wrong], &[1, 1][..]));
    assert_eq!(machine.checked_calls, 0);
    warn_of_overflow(&mut report, &mut machine, &());
    assert!(report.checks[0].attempts[1].overflow.is_some());
}

#[test]
fn no_value_from_a_variant_that_answers_elsewhere_is_a_missed_answer() {
    let picky = answering(
        "picky",
        |text, _| if text == "real" { answered(1) } else { Outcome::NotWritten },
    );
    let mut machine = FakeMachine::quiet(&[picky]);
    let report = machine.run(vec![example("a", "1"), input("real", None), input("b", None)], None);
    assert_eq!(report.checks[0].attempts[0].outcome, Outcome::Missed);
    assert_eq!((verdicts(&report), report.status()), (vec![Failed], Status::FaultyVariant));
    assert_eq!(machine.remarks.len(), 1);
    assert!(machine.remarks[0].contains("though it answers another input"));
}

#[test]
fn a_revision_is_not_at_fault_for_what_it_had_not_yet_written() {
    let stub = answering("one@HEAD", |_, _| Outcome::NotWritten);
    assert_eq!(judged(&[one(), stub], Some("1")), [Matches, NotWritten]);
}

#[test]
fn constants_excuse_a_variant_on_all_but_inputs_like_the_real_one() {
    let crashes = answering("crashes", |_, _| Crash::Exited(1).into());
    let fakes = [one(), two(), crashes].map(|it| it.with(|it| it.description.constants = 1));
    let generated = |shape: &str| {
        let mut case = input("a\nb\n", Some("1"));
        let realistic_shape = "typical".to_owned();
        case.label.generated =
            Some(Box::new(Generated { seed: 0, shape: shape.into(), realistic_shape }));
        case
    };
    let mut named = input("a", Some("1"));
    named.label.is_named_as_example = true;
    for case in [example("a", "1"), named, generated("small")] {
        let mut machine = FakeMachine::quiet(&fakes);
        let report = machine.run(vec![case], None);
        assert_eq!(
            (verdicts(&report), report.status()),
            (vec![Matches, Excused, Excused], Status::Fine)
        );
        assert!(
            machine.remarks[0].contains("two is excused here, since its call passes constants")
        );
    }
    let report =
        FakeMachine::quiet(&[one(), fakes[1].clone()]).run(vec![generated("typical")], None);
    assert_eq!(verdicts(&report), [Matches, Wrong]);
    assert!(report.faults[0].shrunk.is_none());
}

#[test]
fn a_picture_matches_the_letters_that_it_spells() {
    let picture = [answering("v", |_, _| answered("\n ██ \n█  █\n█\n█\n█  █\n ██"))];
    assert_eq!([judged(&picture, Some("C")), judged(&picture, Some("O"))], [[Matches], [Wrong]]);
}

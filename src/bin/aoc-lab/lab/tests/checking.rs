//! Who is right.

use super::{Fake, FakeMachine, answered, answering, example, fake, input};
use crate::lab::Verdict::{self, *};
use crate::lab::{Generated, NotShrunk, Outcome, Purpose, Report, Status};
use crate::worker::Crash;

pub(super) fn verdicts(report: &Report) -> Vec<Verdict> {
    report.checks[0].attempts.iter().map(|attempt| attempt.verdict).collect()
}

pub(super) fn one() -> Fake {
    answering("one", |_, _| answered(1))
}

pub(super) fn two() -> Fake {
    answering("two", |_, _| answered(2))
}

pub(super) fn judged(fakes: &[Fake], known: Option<&str>) -> Vec<Verdict> {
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
    let narrow = two().overflowing();
    let report = FakeMachine::quiet(&[one(), narrow.clone(), narrow.clone()]).check("text", None);
    assert_eq!(verdicts(&report), [Disputed; 3]);
    assert!(report.checks[0].attempts[1].flaw().is_some());
    assert_eq!(report.status(), Status::FaultyVariant);

    let outnumbered = [one(), one(), narrow.clone(), narrow.clone(), narrow];
    assert_eq!(judged(&outnumbered, None), [Agrees, Agrees, Wrong, Wrong, Wrong]);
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
    assert_eq!(fault.shrunk.as_ref().unwrap().as_ref().unwrap().text, "13\n");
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
    assert_eq!(report.faults[0].shrunk.as_ref().unwrap().as_ref().unwrap().text, "head\n13\n");
}

#[test]
fn an_input_that_is_not_shrunk_has_the_reason() {
    let reason = |fakes: &[Fake]| {
        let mut report = FakeMachine::quiet(fakes).check("a\nb\n", Some("1"));
        report.faults.remove(0).shrunk.unwrap().err()
    };
    let with_constants = two().with(|it| it.description.constants = 1);
    let greedy = answering("greedy", |_, _| Outcome::TimedOut(Default::default()));
    let fickle = answering("fickle", |_, worker| answered(worker));
    assert_eq!(reason(&[one(), two()]), None);
    assert_eq!(reason(&[two()]), Some(NotShrunk::NoWitness));
    assert_eq!(reason(&[one(), with_constants]), Some(NotShrunk::Constants));
    assert_eq!(reason(&[one(), greedy]), Some(NotShrunk::Runaway));
    assert_eq!(reason(&[one(), fickle]), Some(NotShrunk::NoSteadyResult));
}

#[test]
fn shrinking_keeps_the_meaning_of_an_input() {
    let mut case = input("size\na\nb\n", Some("1"));
    case.keeps_meaning = Some(std::rc::Rc::new(|text| text.contains("size")));
    let mut report = FakeMachine::quiet(&[one(), two()]).run(vec![case], None);
    assert_eq!(report.faults.remove(0).shrunk.unwrap().unwrap().text, "size\n");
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
fn a_picture_matches_the_letters_that_it_spells() {
    let picture = [answering("v", |_, _| answered("\n ██ \n█  █\n█\n█\n█  █\n ██"))];
    assert_eq!([judged(&picture, Some("C")), judged(&picture, Some("O"))], [[Matches], [Wrong]]);
}

#[test]
fn an_even_split_is_no_majority() {
    assert_eq!(judged(&[one(), one(), two(), two()], None), [Disputed; 4]);
}

#[test]
fn a_reference_that_is_not_chosen_confirms_a_lone_answer() {
    let reference = one().with(|it| (it.is_reference, it.is_chosen) = (true, false));
    assert_eq!(judged(&[one(), reference], None), [Agrees]);
}

#[test]
fn variants_have_a_common_answer_only_if_none_gives_another() {
    let common = |fakes: &[Fake], known| {
        let report = FakeMachine::quiet(fakes).check("text", known);
        report.checks[0].common_answer().map(str::to_owned)
    };
    assert_eq!(common(&[one(), one()], Some("2")).as_deref(), Some("1"));
    assert_eq!(common(&[one(), two()], Some("1")), None);
    assert_eq!(common(&[two(), one()], Some("3")), None);
}

#[test]
fn a_fault_is_still_seen_to_vary_after_many_inputs_that_were_right() {
    let late = answering("late", |text, worker| answered(if text == "last" { worker } else { 1 }));
    let texts = ["first"; 20].into_iter().chain(["last"]);
    let report =
        FakeMachine::quiet(&[late]).run(texts.map(|it| input(it, Some("1"))).collect(), None);
    assert_eq!(report.checks[20].attempts[0].verdict, Varies);
}

#[test]
fn after_a_timeout_on_an_awkward_shape_only_that_shape_is_left_out() {
    let of_shape = |shape: &str| {
        let mut case = input(shape, Some("1"));
        let (shape, realistic_shape) = (shape.to_owned(), "typical".to_owned());
        case.label.generated = Some(Box::new(Generated { seed: 0, shape, realistic_shape }));
        case
    };
    let hangs = answering("hangs", |_, _| Outcome::TimedOut(Default::default()));
    let shapes = ["huge", "huge", "tiny", "typical", "typical"];
    let report = FakeMachine::quiet(&[hangs]).run(shapes.map(of_shape).into(), None);
    let all = Vec::from_iter(report.checks.iter().map(|check| check.attempts[0].verdict));
    assert_eq!(all, [TimedOut, Declined, TimedOut, TimedOut, TimedOut]);
}

#[test]
fn an_answer_that_is_there_already_belongs_to_its_own_variant() {
    let mut case = input("text", Some("1"));
    case.content.as_mut().unwrap().1[0].solved = Some((1, answered(1)));
    let mut machine = FakeMachine::quiet(&[two(), two()]);
    machine.purpose = Purpose::Solve;
    assert_eq!(verdicts(&machine.run(vec![case], None)), [Wrong, Matches]);
}

#[test]
fn each_status_has_its_code() {
    let all = [Status::Fine, Status::FaultyVariant, Status::BadInput, Status::Slower];
    assert_eq!(all.map(Status::code), [0, 1, 2, 3]);
}

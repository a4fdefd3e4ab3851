//! Examples: with constants of their own, without a known answer, and in place of a long wait.

use std::time::Duration;

use super::checking::{one, two, verdicts};
use super::{Fake, FakeMachine, answered, answering, example, input};
use crate::lab::Verdict::*;
use crate::lab::{Doubts, Outcome, Status, Timing};
use crate::worker::{Crash, Literal};

#[test]
fn an_example_gives_its_constants_to_the_calls_that_pass_any_and_a_miss_is_a_miss() {
    let sized = answering("sized", |text, _| answered(if text == "a 11 7" { 1 } else { 2 }));
    let fakes = [
        sized.clone().with(|variant| variant.description.constants = 2),
        sized,
        two().with(|variant| variant.is_builtin = true),
    ];
    let report = FakeMachine::quiet(&fakes).run(vec![example("a", "1")], None);
    assert_eq!((verdicts(&report), report.status()), (vec![Wrong; 3], Status::FaultyVariant));

    let mut case = example("a", "1");
    case.content.as_mut().unwrap().1[0].constants =
        ["11", "7"].map(|it| Literal::new(it).unwrap()).into();
    let report = FakeMachine::quiet(&fakes).run(vec![case], None);
    assert_eq!(verdicts(&report), [Matches, Wrong, Declined]);
}

#[test]
fn constants_that_do_not_fit_the_call_are_an_error_and_leave_the_real_answer_in_doubt() {
    let sized = answering("sized", |text, _| match text {
        "real" => answered(1),
        _ => Outcome::Declined("its call passes 2 constants".to_owned()),
    });
    let mut case = example("a", "1");
    case.content.as_mut().unwrap().1[0].constants = vec![Literal::new("11").unwrap()];
    let fakes = [sized.with(|variant| variant.description.constants = 2)];
    let report = FakeMachine::quiet(&fakes).run(vec![case, input("real", None)], None);
    assert_eq!(report.status(), Status::BadInput);
    assert!(Doubts::of(&report).sound_answer(&report.checks[1]).is_err());
}

#[test]
fn an_example_without_a_known_answer_is_not_judged() {
    let picky = answering("picky", |text, _| match text {
        "real" => answered(1),
        _ => Crash::Exited(1).into(),
    });
    let swayed = answering("swayed", |text, _| answered(if text == "real" { 1 } else { 2 }));
    let fakes = [one(), one(), swayed, picky];
    let inputs = vec![example("a", None), input("real", None)];
    let report = FakeMachine::quiet(&fakes).run(inputs, Some(Timing::default()));
    assert_eq!((verdicts(&report), report.status()), (vec![Unjudged; 4], Status::Fine));
    assert_eq!(report.rankings[0].rows.len(), 4);
}

#[test]
fn a_variant_that_does_not_finish_an_example_runs_once_and_not_on_the_real_input() {
    let hangs = answering("hangs", |_, _| Outcome::TimedOut(Duration::from_secs(1)));
    let greedy = answering("greedy", |_, _| Crash::OutOfMemory.into());
    for known in [Some("1"), None] {
        let mut machine = FakeMachine::quiet(&[hangs.clone(), greedy.clone()]);
        let report = machine.run(vec![example("a\n", known), input("real\n", None)], None);
        assert_eq!(
            (verdicts(&report), &machine.workers[..]),
            (vec![TimedOut, Failed], &[1, 1][..])
        );
        assert_eq!(report.status(), Status::FaultyVariant);
        assert!(machine.remarks[0].contains("did not finish on example.txt"));
    }
}

#[test]
fn a_variant_that_declines_an_example_is_still_ranked() {
    let fixed = |text: &str, _| match text {
        "real" => answered(1),
        _ => Outcome::Declined("its input is compiled in".to_owned()),
    };
    let inputs = vec![example("a", "1"), input("real", None)];
    let fakes = [Fake { outcome: fixed, ..one() }];
    let report = FakeMachine::quiet(&fakes).run(inputs, Some(Timing::default()));
    assert_eq!((report.status(), report.rankings[0].rows.len()), (Status::Fine, 1));
}

#[test]
fn declining_is_no_error_of_the_constants_unless_they_reach_the_call() {
    let picky = answering("picky", |text, _| match text {
        "real" => answered(1),
        _ => Outcome::Declined("its input is compiled in".to_owned()),
    });
    for (passed, given) in [(0, vec![Literal::new("11").unwrap()]), (1, Vec::new())] {
        let mut case = example("a", "1");
        case.content.as_mut().unwrap().1[0].constants = given;
        let fakes = [picky.clone().with(|variant| variant.description.constants = passed)];
        let report = FakeMachine::quiet(&fakes).run(vec![case, input("real", None)], None);
        assert_eq!(report.status(), Status::Fine);
        assert_eq!(Doubts::of(&report).sound_answer(&report.checks[1]), Ok(Some("1")));
    }
}

#[test]
fn a_variant_that_does_not_finish_one_example_is_still_run_on_the_next() {
    let hangs = answering("hangs", |text, _| match text {
        "a" => Outcome::TimedOut(Duration::from_secs(1)),
        _ => answered(2),
    });
    let report = FakeMachine::quiet(&[hangs]).run(vec![example("a", "1"), example("b", "1")], None);
    assert_eq!(report.checks[1].attempts[0].verdict, Wrong);
}

#[test]
fn an_example_alone_is_no_answer_to_time() {
    let has_one = |inputs| FakeMachine::quiet(&[one()]).run(inputs, None).has_answer_to_time();
    assert!(!has_one(vec![example("a", "1")]) && has_one(vec![input("real", None)]));
}

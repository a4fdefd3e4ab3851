//! What confirms an answer, and what puts it in doubt.

use super::checking::{judged, one, two, verdicts};
use super::{Fake, FakeMachine, answered, answering, example, input};
use crate::lab::Verdict::*;
use crate::lab::{Order, Outcome, Purpose, Status, Timing};
use crate::worker::Audit;

fn at_head(fake: Fake) -> Fake {
    Fake { outcome: fake.outcome, ..super::fake(&format!("{}@HEAD", fake.variant.name), 1e3) }
}

fn program(name: &str, outcome: fn(&str, usize) -> Outcome) -> Fake {
    answering(name, outcome).with(|variant| {
        variant.description.prints = true;
        variant.description.is_called_once = true;
    })
}

#[test]
fn code_does_not_agree_with_its_own_revision_but_it_does_with_a_friend() {
    let mut machine = FakeMachine::quiet(&[one(), at_head(one())]);
    assert_eq!(verdicts(&machine.check("text", None)), [Unconfirmed; 2]);
    machine.against[0].is_revision = false;
    assert_eq!(verdicts(&machine.check("text", None)), [Agrees; 2]);
}

#[test]
fn the_copies_of_a_bug_do_not_outvote_its_fix() {
    for (fakes, expected) in [
        (vec![one(), at_head(two())], vec![Disputed; 2]),
        (vec![one(), two(), at_head(two()), at_head(two())], vec![Disputed; 4]),
        (vec![one(), one(), at_head(two())], vec![Agrees, Agrees, Disputed]),
    ] {
        let report = FakeMachine::quiet(&fakes).check("text", None);
        assert_eq!((verdicts(&report), report.status()), (expected, Status::FaultyVariant));
        assert_eq!(report.checks[0].changed_since(), Some(0));
    }
}

#[test]
fn an_answer_has_not_changed_if_it_is_known_or_the_revision_had_the_same_dispute() {
    let changed = |fakes: &[Fake], known| {
        FakeMachine::quiet(fakes).check("text", known).checks[0].changed_since()
    };
    assert_eq!(changed(&[one(), at_head(two())], Some("1")), None);
    assert_eq!(changed(&[one(), two(), at_head(one()), at_head(two())], None), None);
    assert_eq!(changed(&[one(), at_head(one()), at_head(two())], None), Some(0));
    assert_eq!(changed(&[one(), two(), at_head(one())], None), Some(0));
}

#[test]
fn a_main_does_not_confirm_the_functions_that_it_may_call() {
    let main = || program("main", |_, _| answered(1));
    assert_eq!(judged(&[one(), main()], None), [Unconfirmed; 2]);
    assert_eq!(judged(&[two(), main()], None), [Disputed; 2]);
    let mut machine = FakeMachine::quiet(&[main(), at_head(one())]);
    machine.against[0].is_revision = false;
    assert_eq!(verdicts(&machine.check("text", None)), [Agrees; 2]);
}

#[test]
fn output_without_an_answer_is_compared_with_a_revision_and_timed_on_first_calls() {
    let dump = |name| program(name, |_, _| Outcome::Printed("1\n2\n3".to_owned()));
    assert_eq!(judged(&[dump("main")], Some("1")), [Unconfirmed]);
    let other = program("main@HEAD", |_, _| Outcome::Printed("1\n2\n4".to_owned()));
    assert_eq!(judged(&[dump("main"), other], None), [Disputed; 2]);
    let shuffled = program("main", |_, worker| Outcome::Printed(worker.to_string()));
    assert_eq!(judged(&[shuffled], None), [Declined]);

    let slow = Fake { first: 5e6, later: Some(1.0), ..dump("main") };
    let report = FakeMachine::quiet(&[slow, dump("main@HEAD")]).compare();
    assert_eq!(report.rankings[0].changes[0].order, Order::Slower);
    assert!(report.rankings[0].rows.iter().all(|row| !row.keeps_state));
}

#[test]
fn variants_that_overflow_alike_confirm_nothing_and_are_not_ranked() {
    let asserts = Fake {
        audit: Audit::FailedAssertion { place: "src/a.rs:4:5".to_owned(), message: "n".to_owned() },
        ..one()
    };
    let mut machine = FakeMachine::quiet(&[one().overflowing(), asserts, one()]);
    let report = machine.compare();
    assert_eq!(verdicts(&report), [InDoubt, InDoubt, Unconfirmed]);
    assert_eq!(report.rankings[0].unranked, [(0, InDoubt), (1, InDoubt)]);
    assert!(machine.remarks[0].contains("overflows at src/lib.rs:3:5"));
    assert!(machine.remarks[1].contains("fails a debug assertion at src/a.rs:4:5"));
}

#[test]
fn wrapping_is_harmless_if_others_confirm_the_answer() {
    let report = FakeMachine::quiet(&[one().overflowing(), one(), one()]).compare();
    assert_eq!((verdicts(&report), report.rankings[0].rows.len()), (vec![Agrees; 3], 3));
}

#[test]
fn only_an_answer_that_needs_it_costs_a_second_build() {
    let audits = |fakes: &[Fake], known| {
        let mut machine = FakeMachine::quiet(fakes);
        machine.check("text", known);
        machine.checked_calls
    };
    let reference = one().with(|it| (it.is_reference, it.is_builtin) = (true, true));
    assert_eq!(audits(&[one(), one()], Some("1")), 0);
    assert_eq!(audits(&[one(), reference], None), 0);
    assert_eq!(audits(&[one(), two()], Some("1")), 1);
    assert_eq!(audits(&[one(), at_head(one())], None), 1);
}

#[test]
fn whoever_waits_for_answers_gets_them_before_the_audits() {
    let mut machine = FakeMachine::quiet(&[one().overflowing()]);
    machine.purpose = Purpose::Glance;
    let report = machine.run(vec![example("a", "1"), input("b", None)], None);
    assert_eq!((machine.audits_before_answers, &machine.workers[..]), (0, &[2][..]));
    assert_eq!(report.checks[1].attempts[0].verdict, InDoubt);

    let report = machine.run((0..100).map(|_| input("b", None)).collect(), None);
    assert!(report.checks.iter().all(|check| check.attempts[0].verdict == InDoubt));
    assert_eq!(machine.remarks.len(), 1);
}

#[test]
fn equal_machine_code_is_the_same_at_once_and_is_timed_only_once() {
    let slow = |name| Fake { code: Some(1), ..super::fake(name, 1e9) };
    let timing = Timing { allowed_slowdown: Some(0.0), ..Timing::default() };
    let mut machine = FakeMachine::quiet(&[slow("v"), slow("v@HEAD")]);
    let report = machine.run(vec![input("text", None)], Some(timing));
    let ranking = &report.rankings[0];
    assert_eq!(ranking.changes[0].order, Order::Same);
    assert_eq!((ranking.gate, &machine.workers[..]), (Some(crate::lab::Gate::Passed), &[2, 1][..]));

    let quick = |name| Fake { code: Some(1), ..super::fake(name, 1e5) }.of(2, crate::Part::One);
    let days = [slow("v").of(1, crate::Part::One), slow("v@HEAD").of(1, crate::Part::One)];
    let mut machine = FakeMachine::quiet(&[days, [quick("v"), quick("v@HEAD")]].concat());
    let report = machine.run(vec![super::input_of(1), super::input_of(2)], Some(timing));
    let gates = Vec::from_iter(report.rankings.iter().filter_map(|it| it.gate));
    assert_eq!(gates, [crate::lab::Gate::Passed; 2]);
    assert_eq!(machine.workers, [1 + 1, 1, 16 + 1, 16], "one worker more than the check's");

    let edited = Fake { code: Some(2), ..super::fake("v", 20e9) };
    let mut machine = FakeMachine::quiet(&[edited, slow("v@HEAD")]);
    assert_eq!(machine.run(vec![input("text", None)], Some(timing)).status(), Status::Slower);
}

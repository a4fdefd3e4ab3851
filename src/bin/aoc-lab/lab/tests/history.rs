//! Several revisions in one run.

use super::{Fake, FakeMachine, Noise, answered, answering, fake, input};
use crate::lab::Verdict::{self, *};
use crate::lab::{Order, Report, Status, Timing};
use crate::worker::Crash;

/// Revisions with these times, of which the last is the working tree.
fn revisions(times: &[f64]) -> Vec<Fake> {
    let name =
        |index| if index + 1 == times.len() { "v".to_owned() } else { format!("v@r{index}") };
    times.iter().enumerate().map(|(index, &time)| fake(&name(index), time)).collect()
}

/// The steps that are proved to be faster or slower.
fn proved(report: &Report) -> Vec<(usize, Order)> {
    let orders = report.rankings[0].steps.iter().map(|step| Some(step.change.as_ref()?.order));
    let orders = orders.enumerate().filter_map(|(index, order)| Some((index, order?)));
    orders.filter(|(_, order)| matches!(order, Order::Faster | Order::Slower)).collect()
}

#[test]
fn a_doubling_is_proved_among_twenty_revisions_at_any_length_of_call() {
    for time in [1e3, 1e6, 15e6, 100e6, 1e9] {
        let times = Vec::from_iter((0..21).map(|index| if index < 13 { time } else { 2.0 * time }));
        let mut machine = FakeMachine::new(&revisions(&times), Noise(0.03, 0.05, 2.0), 0);
        assert_eq!(proved(&machine.compare()), [(13, Order::Slower)], "{time}");
        if time >= 100e6 {
            assert!(3 * machine.workers[3] < 2 * machine.workers[13], "{:?}", machine.workers);
        }
    }
}

#[test]
fn equal_revisions_get_a_step_in_under_one_run_of_a_hundred() {
    let has_step = |&seed: &u64| {
        let time = [1e6, 100e6][seed as usize % 2];
        let mut machine = FakeMachine::new(&revisions(&[time; 8]), Noise(0.15, 0.3, 3.0), seed);
        !proved(&machine.compare()).is_empty()
    };
    assert!((0..200).filter(has_step).count() < 2);
}

#[test]
fn a_revision_that_fails_is_stepped_over_and_stops_nothing() {
    let mut fakes = revisions(&[1e6, 1e6, 1e6, 1e6, 0.5e6]);
    fakes[1].outcome = |_, _| Crash::Exited(1).into();
    fakes[2].outcome = |_, _| answered(8);
    let mut machine = FakeMachine::quiet(&fakes);
    let report = machine.compare();
    let steps = &report.rankings[0].steps;
    let variants = Vec::from_iter(steps.iter().map(|step| step.variant));
    assert_eq!(variants, [Some(0), None, None, Some(3), Some(4)]);
    assert_eq!(steps[3].change.as_ref().map(|it| (it.other, it.order)), Some((0, Order::Same)));
    assert_eq!((proved(&report), report.status()), (vec![(4, Order::Faster)], Status::Fine));
    assert_eq!((report.faults.len(), machine.checked_calls), (0, 1));
}

#[test]
fn old_revisions_outvote_nobody_and_only_a_known_answer_calls_one_wrong() {
    let judged = |known| {
        let mut fakes = revisions(&[1e3; 3]);
        fakes.push(answering("v", |_, _| answered(8)));
        fakes.remove(2);
        let report =
            FakeMachine::quiet(&fakes).run(vec![input("text", known)], Some(Timing::default()));
        let verdicts: Vec<Verdict> =
            report.checks[0].attempts.iter().map(|it| it.verdict).collect();
        (verdicts, report.status())
    };
    assert_eq!(judged(None), (vec![Disputed; 3], Status::FaultyVariant));
    assert_eq!(judged(Some("8")), (vec![Wrong, Wrong, Matches], Status::Fine));
    assert_eq!(judged(Some("7")), (vec![Matches, Matches, Wrong], Status::FaultyVariant));
}

#[test]
fn the_newest_revision_stands_in_for_a_working_tree_without_an_answer() {
    let mut fakes = revisions(&[1e3; 3]);
    fakes[0].outcome = |_, _| answered(8);
    fakes[2].outcome = |_, _| Crash::Exited(1).into();
    let report = FakeMachine::quiet(&fakes).check("text", None);
    assert_eq!(super::checking::verdicts(&report), [Disputed, Unconfirmed, Failed]);
}

//! State between calls, and what first calls say of later ones.

use std::time::Duration;

use super::{Fake, FakeMachine, Noise, answered, answering, fake};
use crate::lab::{Mark, Obstacle, Report, Status};
use crate::worker::{Heap, Survey};

/// A variant whose first call takes longer than later ones, and leaves so many bytes behind.
fn warming(name: &str, first: f64, later: f64, left_bytes: u64) -> Fake {
    let heap = Some(Heap { allocations: 1, peak_bytes: left_bytes, left_bytes });
    Fake { later: Some(later), survey: Survey { heap, ..Survey::default() }, ..fake(name, first) }
}

fn keeps_state(fake: Fake) -> bool {
    FakeMachine::quiet(&[fake]).compare().rankings[0].rows[0].keeps_state
}

/// Why the order of two variants is not settled, if it is not.
fn obstacle(fakes: [Fake; 2]) -> Option<Obstacle> {
    FakeMachine::new(&fakes, Noise(0.02, 0.05, 2.0), 0).compare().rankings[0].rows[1].obstacle
}

#[test]
fn a_variant_that_keeps_state_is_timed_on_first_calls() {
    for (first, later) in [(5e6, Some(10.0)), (5e6, None), (500e6, Some(10.0)), (0.2e6, Some(10.0))]
    {
        let stateful = Fake { later, ..fake("memo", first) };
        let report = FakeMachine::quiet(&[fake("honest", 50e3), stateful]).compare();
        let row = &report.rankings[0].rows[1];
        assert!(row.keeps_state && (row.total() / first - 1.0).abs() < 0.02, "{first}");
        assert_eq!(report.status(), Status::Fine);
    }
}

#[test]
fn a_variant_whose_later_calls_hang_keeps_state_but_a_merely_slow_one_does_not() {
    let limited = |later| {
        let fake = Fake { later: Some(later), ..fake("v", 1e3) };
        fake.with(|variant| variant.time_limit = Some(Duration::from_secs(1)))
    };
    assert!(keeps_state(limited(1e12)));
    assert!(!keeps_state(limited(1.2e9)));
}

#[test]
fn a_cold_start_or_a_small_table_is_no_state() {
    for (first, later) in [(10e3, 10.0), (400e3, 20e3), (3e6, 1e6)] {
        let report =
            FakeMachine::quiet(&[Fake { later: Some(later), ..fake("lazy", first) }]).compare();
        assert!(!report.rankings[0].rows[0].keeps_state, "{first}");
    }
}

#[test]
fn memory_that_a_first_call_leaves_shows_state_but_new_stack_does_not() {
    assert!(keeps_state(warming("memo", 50e3, 70.0, 25_000)));
    assert!(!keeps_state(warming("table", 50e3, 70.0, 152)));
    assert!(keeps_state(warming("cached parse", 50e3, 40e3, 16_000)));
    assert!(!keeps_state(warming("leak", 5.1e6, 5e6, 25_000)));

    let mut answer = warming("cached answer", 50e3, 30.0, 0);
    assert!(!keeps_state(answer.clone()));
    answer.survey.is_spared_later = true;
    assert!(keeps_state(answer));

    let mut deep = warming("deep", 5e6, 0.2e6, 0);
    assert!(keeps_state(deep.clone()));
    deep.survey.stack_bytes = 6 << 20;
    assert!(!keeps_state(deep));
}

#[test]
fn no_variant_is_proved_faster_on_later_calls_alone() {
    let honest = || warming("honest", 30e3, 20e3, 0);
    let denied = Some(Obstacle::FirstCallsDiffer);
    assert_eq!(obstacle([honest(), warming("static memo", 30e3, 10.0, 0)]), denied);
    assert_eq!(obstacle([honest(), warming("half a memo", 31e3, 10e3, 500)]), denied);
    assert_eq!(obstacle([fake("plain", 1.2e6), warming("lazy table", 2.5e6, 1e6, 0)]), denied);
    assert_eq!(obstacle([fake("plain", 1e6), warming("no tie", 2.5e6, 1e6, 0)]), denied);

    assert_eq!(obstacle([honest(), warming("quick", 14e3, 2e3, 0)]), None);
    assert_eq!(obstacle([honest(), warming("more code", 40e3, 16e3, 0)]), None);
    let ours = warming("ours", 35e3, 70.0, 0).with(|variant| variant.is_builtin = true);
    assert_eq!(obstacle([honest(), ours]), None);
}

fn marks(report: &Report) -> Vec<Mark> {
    report.rankings[0].rows.iter().map(|row| row.mark).collect()
}

#[test]
fn first_calls_are_compared_only_with_first_calls() {
    let fakes = [warming("fresh", 6e6, 3e6, 0), warming("kept", 6e6, 10.0, 0)];
    assert!(!marks(&FakeMachine::quiet(&fakes).compare()).contains(&Mark::Ordered));
}

#[test]
fn rounds_from_before_state_showed_are_dropped() {
    // Workers 0 to 15 are those of the check. The fourth timed one stumbles, as state can make it.
    let late = answering("late", |_, worker| answered(if worker == 19 { 8 } else { 7 }));
    let fakes = [fake("steady", 4e6), Fake { first: 1e6, later: Some(1e6), ..late }];
    let mut machine = FakeMachine::new(&fakes, Noise::default(), 0);
    let report = machine.compare();
    assert!(report.rankings[0].rows[0].keeps_state);
    // An order takes ten rounds, which must all come after the three that are dropped.
    assert_eq!(machine.workers[0], 16 + 3 + 10);
}

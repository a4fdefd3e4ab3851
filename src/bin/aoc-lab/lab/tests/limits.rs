//! The summary, and the limit on slowing down.

use super::{Fake, Machine, Noise, answered, answering, fake, input};
use crate::Part;
use crate::lab::{Best, Gate, Report, Status, Timing, Verdict};

fn gated(fakes: &[Fake], percent: f64, noise: Noise, seed: u64) -> Report {
    let timing = Timing { allowed_slowdown: Some(percent), ..Timing::default() };
    Machine::new(fakes, noise, seed).run(vec![input("text", None)], Some(timing))
}

fn summed(machine: &mut Machine) -> Vec<(Part, Best)> {
    let timing = Timing { is_summary: true, ..Timing::default() };
    let inputs = vec![input("an input", None), input("ex", None)];
    machine.run(inputs, Some(timing)).summary.unwrap().days.remove(0).parts
}

#[test]
fn the_limit_holds_for_the_fastest_of_each_side_whatever_its_name() {
    let fakes =
        [fake("renamed", 1.5e6), fake("slow", 9e6), fake("v@HEAD", 1e6), fake("slow@HEAD", 1e8)];
    for (percent, gate, status) in
        [(10.0, Gate::Failed, Status::Slower), (100.0, Gate::Passed, Status::Fine)]
    {
        let report = gated(&fakes, percent, Noise(0.02, 0.1, 2.0), 0);
        assert_eq!((report.rankings[0].gate, report.status()), (Some(gate), status));
    }
    let slower_spare =
        [fake("v", 1e6), fake("spare", 9e6), fake("v@HEAD", 1e6), fake("spare@HEAD", 2e6)];
    assert_eq!(
        gated(&slower_spare, 10.0, Noise::default(), 0).rankings[0].gate,
        Some(Gate::Passed)
    );
}

#[test]
fn only_what_is_proved_fails_and_a_fault_outranks_it() {
    let twins = [fake("v", 1e6), fake("v@HEAD", 1e6)];
    for seed in 0..200 {
        assert_eq!(gated(&twins, 0.0, Noise(0.3, 0.3, 3.0), seed).status(), Status::Fine);
    }
    let at_the_limit = [fake("v", 1.1e6), fake("v@HEAD", 1e6)];
    assert_eq!(
        gated(&at_the_limit, 10.0, Noise(0.05, 0.0, 1.0), 0).rankings[0].gate,
        Some(Gate::Unsettled)
    );

    let with_fault = [fake("v", 2e6), fake("v@HEAD", 1e6), answering("slip", |_, _| answered(8))];
    let report = gated(&with_fault, 10.0, Noise::default(), 0);
    assert_eq!(
        (report.rankings[0].gate, report.status()),
        (Some(Gate::Failed), Status::FaultyVariant)
    );
}

#[test]
fn a_summary_takes_the_fastest_right_variant_of_the_project_and_times_none_far_behind() {
    let mut guest = fake("aoc-lab", 1e3);
    guest.variant.side = crate::lab::Side::Guest;
    let wrong = answering("wrong", |_, _| answered(8));
    let fakes = [fake("close", 1.5e8), fake("best", 1e8), fake("far", 1e9), guest, wrong];
    let mut machine = Machine::new(&fakes, Noise::default(), 0);
    let parts = summed(&mut machine);
    assert!(matches!(parts[0].1, Best::Timed { variant: 1, time: 1e8, .. }), "{parts:?}");
    assert_eq!(parts[1], (Part::Two, Best::Missing(None)));
    assert_eq!(machine.workers[2], 2, "once for each input");
}

#[test]
fn a_part_that_fails_is_missing_from_a_summary() {
    let fails = answering("fails", |_, _| crate::worker::Crash::Exited(1).into());
    assert_eq!(summed(&mut Machine::quiet(&[fails]))[0].1, Best::Missing(Some(Verdict::Failed)));
}

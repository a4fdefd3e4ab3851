//! The limit on slowing down.

use super::{Fake, FakeMachine, Noise, answered, answering, example, fake, input, input_of};
use crate::Part;
use crate::lab::{Cause, Gate, Outcome, Report, Status, Timing};

fn gated(fakes: &[Fake], percent: f64, noise: Noise, seed: u64) -> Report {
    let timing = Timing { allowed_slowdown: Some(percent), ..Timing::default() };
    FakeMachine::new(fakes, noise, seed).run(vec![input("text", None)], Some(timing))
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
    for seed in 0..50 {
        assert_eq!(gated(&twins, 0.0, Noise(0.3, 0.3, 3.0), seed).status(), Status::Fine);
    }
    let at_the_limit = [fake("v", 1.1e6), fake("v@HEAD", 1e6)];
    assert_eq!(
        gated(&at_the_limit, 10.0, Noise(0.05, 0.0, 1.0), 0).rankings[0].gate,
        Some(Gate::Unsettled)
    );

    let with_fault = [fake("v", 2e6), fake("v@HEAD", 1e6), answering("slip", |_, _| answered(8))];
    let timing = Timing { allowed_slowdown: Some(10.0), ..Timing::default() };
    let report = FakeMachine::quiet(&with_fault).run(vec![input("text", Some("7"))], Some(timing));
    assert_eq!(
        (report.rankings[0].gate, report.status()),
        (Some(Gate::Failed), Status::FaultyVariant)
    );
}

#[test]
fn what_moving_code_can_cost_passes_even_a_limit_of_zero() {
    let report = gated(&[fake("v", 1.02e6), fake("v@HEAD", 1e6)], 0.0, Noise::default(), 0);
    assert_eq!(report.rankings[0].gate, Some(Gate::Passed));
}

#[test]
fn the_limit_holds_in_a_summary_too() {
    let timing = Timing { is_summary: true, allowed_slowdown: Some(10.0), time: None };
    let mut machine = FakeMachine::quiet(&[fake("v", 2e6), fake("v@HEAD", 1e6)]);
    assert_eq!(machine.run(vec![input("text", None)], Some(timing)).status(), Status::Slower);
}

#[test]
fn a_part_that_is_lost_is_a_fault_and_any_other_gap_is_only_named() {
    let stub = |name| answering(name, |_, _| Outcome::NotWritten);
    let (new, old) = (|| fake("v", 1e3), || fake("v@HEAD", 1e3));
    let skipped = new().with(|variant| variant.is_chosen = false);
    for (fakes, cause) in [
        (vec![old()], Cause::Lost),
        (vec![stub("v"), old()], Cause::Lost),
        (vec![new()], Cause::New),
        (vec![new(), stub("v@HEAD")], Cause::New),
        (vec![stub("v"), stub("v@HEAD")], Cause::NotWritten),
        (vec![skipped, old()], Cause::LeftOut),
    ] {
        let mut fakes: Vec<Fake> = fakes.into_iter().map(|it| it.of(2, Part::Two)).collect();
        fakes.extend([new(), old(), new().of(3, Part::One), old().of(3, Part::One)]);
        let timing = Timing { allowed_slowdown: Some(10.0), ..Timing::default() };
        let report =
            FakeMachine::quiet(&fakes).run(vec![input("text", None), input_of(2)], Some(timing));
        let gaps = Vec::from_iter(report.gaps.iter().map(|gap| (gap.day, gap.cause)));
        assert_eq!(gaps, [(2, cause), (3, Cause::NoInput)]);
        let status = if cause == Cause::Lost { Status::FaultyVariant } else { Status::Fine };
        assert_eq!(report.status(), status);
    }
}

#[test]
fn an_example_is_enough_to_show_a_lost_part() {
    let timing = Timing { allowed_slowdown: Some(10.0), ..Timing::default() };
    let report =
        FakeMachine::quiet(&[fake("v@HEAD", 1e3)]).run(vec![example("a", "7")], Some(timing));
    assert_eq!(report.gaps[0].cause, Cause::Lost);
}

#[test]
fn the_limit_is_passed_only_by_keeping_up_with_the_fastest_old_variant() {
    let fakes = [fake("v", 1.1e6), fake("v@HEAD", 1e6), fake("slow@HEAD", 9e6)];
    assert_eq!(
        gated(&fakes, 10.0, Noise(0.05, 0.0, 1.0), 0).rankings[0].gate,
        Some(Gate::Unsettled)
    );
}

#[test]
fn an_example_that_is_not_judged_shows_no_lost_part() {
    let picky =
        answering("v", |text, _| if text == "real" { answered(7) } else { Outcome::NotWritten });
    let timing = Timing { allowed_slowdown: Some(10.0), ..Timing::default() };
    let inputs = vec![example("a", None), input("real", None)];
    let report = FakeMachine::quiet(&[picky, fake("v@HEAD", 1e3)]).run(inputs, Some(timing));
    assert!(report.gaps.is_empty());
}

#[test]
fn leaving_out_the_variants_of_one_side_hides_no_part_that_is_lost_elsewhere() {
    let skipped = fake("v", 1e3).with(|variant| variant.is_chosen = false);
    let fakes = [skipped, fake("v@HEAD", 1e3), fake("v@HEAD", 1e3).of(1, Part::Two)];
    let timing = Timing { allowed_slowdown: Some(10.0), ..Timing::default() };
    let report = FakeMachine::quiet(&fakes).run(vec![input_of(1)], Some(timing));
    let causes = Vec::from_iter(report.gaps.iter().map(|gap| gap.cause));
    assert_eq!(causes, [Cause::LeftOut, Cause::Lost]);
}

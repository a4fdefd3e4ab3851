//! The summary, and its changes.

use super::{Fake, FakeMachine, Noise, answered, answering, fake, input, input_of};
use crate::Part;
use crate::lab::{Best, Order, Summary, Timing, Verdict};

fn summed(machine: &mut FakeMachine) -> Vec<(Part, Best)> {
    let timing = Timing { is_summary: true, ..Timing::default() };
    let inputs = vec![input("an input", None), input("ex", None)];
    machine.run(inputs, Some(timing)).summary.unwrap().days.remove(0).parts
}

/// The summary of days 1 and 2.
fn summary(fakes: &[Fake], noise: Noise, seed: u64) -> Summary {
    let timing = Timing { is_summary: true, ..Timing::default() };
    let mut machine = FakeMachine::new(fakes, noise, seed);
    machine.run(vec![input_of(1), input_of(2)], Some(timing)).summary.unwrap()
}

#[test]
fn a_summary_takes_the_fastest_right_variant_of_the_project_and_times_none_far_behind() {
    let mut guest = fake("aoc-lab", 1e3);
    guest.variant.side = crate::lab::Side::Guest;
    let wrong = answering("wrong", |_, _| answered(8));
    let fakes = [fake("close", 1.5e8), fake("best", 1e8), fake("far", 1e9), guest, wrong];
    let mut machine = FakeMachine::new(&fakes, Noise::default(), 0);
    let parts = summed(&mut machine);
    assert!(matches!(parts[0].1, Best::Timed { variant: 1, time: 1e8, .. }), "{parts:?}");
    assert_eq!(parts[1], (Part::Two, Best::Missing(None)));
    assert_eq!(machine.workers[2], 2, "once for each input");
}

#[test]
fn a_part_that_fails_is_missing_from_a_summary() {
    let fails = answering("fails", |_, _| crate::worker::Crash::Exited(1).into());
    assert_eq!(
        summed(&mut FakeMachine::quiet(&[fails]))[0].1,
        Best::Missing(Some(Verdict::Failed))
    );
}

#[test]
fn the_other_side_is_no_part_of_the_total() {
    let fakes = [fake("v", 2e3), fake("v@HEAD", 1e3), fake("v@HEAD", 5e3).of(2, Part::One)];
    assert_eq!(summary(&fakes, Noise::default(), 0).time(), Some(2e3));
}

#[test]
fn shared_work_counts_once() {
    let time = |first: Fake, second: Fake| {
        summary(&[first, second.of(1, Part::Two)], Noise::default(), 0).time().unwrap()
    };
    let both = || giving_both_parts(fake("v", 4e3));
    let parsed_by =
        |name: &str| fake("v", 4e3).with(|it| it.description.parser = Some(name.to_owned()));
    assert_eq!(time(both(), both()), 4e3);
    assert_eq!(time(parsed_by("parse"), parsed_by("parse")), 5e3);
    assert_eq!(time(parsed_by("parse"), parsed_by("other")), 8e3);
    assert_eq!(time(fake("v", 4e3), fake("v", 4e3)), 8e3);
}

fn giving_both_parts(fake: Fake) -> Fake {
    fake.with(|variant| variant.description.gives_both_parts = true)
}

#[test]
fn one_call_stands_for_both_parts_only_if_it_is_right_in_both() {
    let time = |fakes: &[Fake]| summary(fakes, Noise::default(), 0).time().unwrap();
    let both = || giving_both_parts(fake("both", 4e3));
    let second = |fake: Fake| fake.of(1, Part::Two);
    let quick = || second(fake("quick", 1e3));
    assert_eq!(time(&[both(), second(both()), quick()]), 4e3);

    let wrong = Fake { outcome: |_, _| answered(8), ..second(both()) };
    assert_eq!(time(&[both(), wrong, quick(), quick()]), 5e3);
    let elsewhere = second(both()).with(|it| it.description.place = Some("b.rs:1".to_owned()));
    assert_eq!(time(&[both(), elsewhere]), 8e3);
    assert_eq!(time(&[fake("alone", 4e3), second(both())]), 8e3);
}

#[test]
fn shared_work_counts_once_on_each_side_of_a_change() {
    let shift = |now: Fake, then: Fake| {
        let fakes = [now.clone(), then.clone(), now.of(1, Part::Two), then.of(1, Part::Two)];
        let shift = summary(&fakes, Noise::default(), 0).shift().unwrap();
        (shift.parts, shift.then, shift.now, shift.order())
    };
    let both = |name| giving_both_parts(fake(name, 4e3));
    assert_eq!(shift(both("v"), both("v@HEAD")), (2, 4e3, 4e3, Order::Same));
    assert_eq!(shift(both("v"), fake("v@HEAD", 4e3)), (2, 8e3, 4e3, Order::Faster));
    assert_eq!(shift(fake("v", 4e3), both("v@HEAD")), (2, 4e3, 8e3, Order::Slower));
}

#[test]
fn a_day_has_its_share_of_the_total() {
    let summary = summary(&[fake("v", 1e3), fake("v", 3e3).of(2, Part::One)], Noise::default(), 0);
    assert_eq!(summary.share(&summary.days[1]), Some(0.75));
}

#[test]
fn a_sum_has_changed_only_as_far_as_its_parts_prove() {
    let orders = |small: f64, large: f64| {
        let fakes = [
            fake("v", small * 1e3),
            fake("v@HEAD", 1e3),
            fake("v", large * 1e6).of(2, Part::One),
            fake("v@HEAD", 1e6).of(2, Part::One),
            fake("new", 9e6).of(2, Part::Two),
        ];
        let summary = summary(&fakes, Noise(0.005, 0.0, 1.0), 0);
        assert_eq!(summary.shift().unwrap().parts, 2);
        [summary.days[0].shift, summary.days[1].shift, summary.shift()]
            .map(|it| it.unwrap().order())
    };
    assert_eq!(orders(2.0, 1.0), [Order::Slower, Order::Same, Order::Same]);
    assert_eq!(orders(2.0, 0.5), [Order::Slower, Order::Faster, Order::Faster]);
    assert_eq!(orders(1.0, 1.2), [Order::Same, Order::Slower, Order::Slower]);

    // The large part is too slow for enough rounds, so nothing is proved of the total.
    let large = |name, time| fake(name, time).of(2, Part::One);
    let fakes = [fake("v", 2e3), fake("v@HEAD", 1e3), large("v", 2.2e9), large("v@HEAD", 2e9)];
    assert_eq!(summary(&fakes, Noise::default(), 0).shift().unwrap().order(), Order::Unsettled);
}

#[test]
fn a_variant_whose_first_call_is_merely_cold_can_still_be_the_fastest() {
    let best = |fakes: &[Fake]| match summed(&mut FakeMachine::new(fakes, Noise::default(), 0))[0].1
    {
        Best::Timed { variant, is_unsettled, .. } => (variant, is_unsettled),
        Best::Missing(_) => panic!("expected a time"),
    };
    let ours = |first, later| {
        Fake { later: Some(later), ..fake("v", first) }.with(|variant| variant.is_builtin = true)
    };
    assert_eq!(best(&[ours(20e3, 20e3), ours(500e3, 5e3)]), (1, false));
    assert_eq!(best(&[ours(2e6, 2e6), ours(5e6, 1e6)]).0, 1);
    assert_eq!(best(&[ours(1e9, 1e9), ours(1.1e9, 1.1e9)]), (0, true));
}

//! Who is faster.

use std::time::Duration;

use super::{Fake, FakeMachine, Noise, answered, answering, example, fake, input};
use crate::lab::Mark::{self, *};
use crate::lab::{Obstacle, Order, Report, Status, Timing, Verdict};
use crate::worker::Survey;

const MILLISECOND: f64 = 1e6;

fn ranks(report: &Report) -> Vec<(usize, Mark, &str)> {
    let rows = report.rankings[0].rows.iter();
    rows.map(|row| (row.rank, row.mark, report.name(row.variant))).collect()
}

fn marks(report: &Report) -> Vec<Mark> {
    ranks(report).into_iter().map(|(_, mark, _)| mark).collect()
}

#[test]
fn equal_variants_get_an_order_in_under_one_ranking_of_a_hundred() {
    let noises = [
        Noise(0.01, 0.0, 1.0),
        Noise(0.03, 0.1, 2.0),
        Noise(0.15, 0.3, 3.0),
        Noise(0.05, 0.5, 10.0),
        Noise(0.5, 0.0, 1.0),
    ];
    let times = [100.0, MILLISECOND, 30.0 * MILLISECOND, 300.0 * MILLISECOND, 3e9];
    let mut rankings = 0;
    let mut ordered = 0;
    let mut tied = 0;
    for (noise, time) in noises.iter().flat_map(|&noise| times.map(|time| (noise, time))) {
        for count in [2, 2, 2, 3, 5].repeat(8) {
            let report =
                FakeMachine::new(&vec![fake("twin", time); count], noise, rankings).compare();
            let rows = &report.rankings[0].rows;
            let is_ordered =
                |two: &[crate::lab::Row]| two[1].rank > two[0].rank && two[1].obstacle.is_none();
            ordered += u64::from(rows.windows(2).any(is_ordered));
            tied += u64::from(marks(&report).contains(&Tied));
            rankings += 1;
        }
    }
    assert!(rankings >= 1000 && 100 * ordered < rankings, "{ordered} of {rankings}");
    assert!(tied > 80, "only {tied} ties");
}

#[test]
fn at_the_margins_under_one_ranking_of_a_hundred_is_false() {
    const RANKINGS: u64 = 200;
    for (ratio, false_mark) in [(1.025, Ordered), (1.04, Tied)] {
        let mut errors = 0;
        let cases = [
            (Noise(0.01, 0.0, 1.0), MILLISECOND),
            (Noise(0.03, 0.1, 2.0), MILLISECOND),
            (Noise(0.01, 0.05, 3.0), 30.0 * MILLISECOND),
            (Noise(0.05, 0.5, 10.0), 3e9),
        ];
        for (noise, time) in cases {
            let fakes = [fake("less", time), fake("more", ratio * time)];
            let is_false = |&seed: &u64| {
                marks(&FakeMachine::new(&fakes, noise, seed).compare())[0] == false_mark
            };
            errors += (0..RANKINGS).filter(is_false).count();
        }
        assert!(100 * errors < cases.len() * RANKINGS as usize, "{errors} at {ratio}");
    }
}

#[test]
fn an_order_takes_more_rounds_among_many_variants() {
    let rounds = |count: i32| {
        let fakes = Vec::from_iter((0..count).map(|step| fake("v", 1e6 * 1.1_f64.powi(step))));
        let mut machine = FakeMachine::quiet(&fakes);
        machine.compare();
        machine.workers[0] - 16
    };
    assert_eq!([rounds(2), rounds(10)], [10, 16]);
}

#[test]
fn the_figure_is_a_good_round_and_the_spread_shows_the_others() {
    // Nearly half of the rounds take up to five times as long.
    let fakes = [fake("a", 1e3), fake("b", 1e3)];
    let report = FakeMachine::new(&fakes, Noise(0.0, 0.45, 5.0), 1).compare();
    let row = &report.rankings[0].rows[0];
    assert!(row.total() == 1e3 && (100.0..2000.0).contains(&row.spread), "{}", row.spread);
}

#[test]
fn a_variant_that_is_wrong_on_an_example_has_no_rank() {
    let slip = answering("slip", |text, _| answered(if text == "real" { 7 } else { 8 }));
    let inputs = vec![example("example", "7"), input("real", None)];
    let report = FakeMachine::quiet(&[fake("v", 2e3), slip]).run(inputs, Some(Timing::default()));
    assert_eq!(ranks(&report), [(1, Ordered, "v")]);
    assert_eq!(report.rankings[0].unranked, [(1, Verdict::Wrong)]);
}

#[test]
fn five_percent_is_seen_and_never_called_a_tie() {
    let fakes = [fake("more", 1.05 * MILLISECOND), fake("less", MILLISECOND)];
    for seed in 0..50 {
        let quiet = FakeMachine::new(&fakes, Noise(0.01, 0.05, 2.0), seed).compare();
        assert_eq!(ranks(&quiet), [(1, Ordered, "less"), (2, Ordered, "more")]);
        let busy = FakeMachine::new(&fakes, Noise(0.05, 0.3, 3.0), seed).compare();
        assert!(!marks(&busy).contains(&Tied));
    }
}

#[test]
fn ties_share_a_rank_and_form_no_chain() {
    let fakes = [fake("c", 2000.0), fake("a", 1000.0), fake("b", 1010.0)];
    let report = FakeMachine::quiet(&fakes).compare();
    assert_eq!(ranks(&report), [(1, Tied, "a"), (1, Tied, "b"), (3, Ordered, "c")]);

    // The last is slower than the first, but not than the row above it.
    let chain = [fake("a", 1000.0), fake("b", 1022.0), fake("c", 1045.0), fake("d", 1068.0)];
    let report = FakeMachine::new(&chain, Noise::default(), 0).compare();
    assert_eq!(ranks(&report)[2], (3, Unsettled, "c"));
}

#[test]
fn a_change_has_its_direction() {
    for (now, order) in [(500.0, Order::Faster), (1000.0, Order::Same), (2000.0, Order::Slower)] {
        let report = FakeMachine::quiet(&[fake("v", now), fake("v@HEAD", 1000.0)]).compare();
        let [change] = &report.rankings[0].changes[..] else { panic!("expected one change") };
        assert_eq!((change.now, change.order), (0, order));
        assert!((change.ratio * 1000.0 / now - 1.0).abs() < 0.01);
    }
}

#[test]
fn a_slow_variant_that_loses_by_far_runs_twice() {
    let mut machine = FakeMachine::quiet(&[fake("quick", 3e3), fake("slow", 3e9)]);
    assert_eq!(marks(&machine.compare()), [Ordered; 2]);
    assert_eq!(machine.workers[1], 1 + 2);
}

#[test]
fn slow_variants_leave_time_to_order_the_quick_ones() {
    let fakes = [fake("a", 1e6), fake("b", 2e6), fake("slow", 6e9)];
    assert_eq!(marks(&FakeMachine::quiet(&fakes).compare()), [Ordered; 3]);
}

#[test]
fn more_time_buys_more_rounds() {
    let fakes = [fake("a", 1e9), fake("b", 1.2e9)];
    let hurried = FakeMachine::quiet(&fakes).compare();
    assert_eq!(hurried.rankings[0].rows[1].obstacle, Some(Obstacle::FewRounds(5)));
    let timing = Timing { time: Some(Duration::from_secs(60)), ..Timing::default() };
    let patient = FakeMachine::quiet(&fakes).run(vec![input("text", None)], Some(timing));
    assert_eq!(marks(&patient), [Ordered; 2]);
}

#[test]
fn waiting_for_a_core_decides_nothing() {
    let waiting = |name, stretch, threads| {
        let survey = Survey { threads, ..Survey::default() };
        Fake { stretch, survey, ..fake(name, MILLISECOND) }
    };
    let serial =
        FakeMachine::quiet(&[waiting("a", 4.0, false), waiting("b", 2.0, false)]).compare();
    assert_eq!(marks(&serial), [Tied; 2]);
    // With threads both are timed by the wall, which on a busy machine shows no small difference.
    let mixed = FakeMachine::quiet(&[waiting("a", 4.0, false), waiting("b", 4.5, true)]).compare();
    assert_eq!(marks(&mixed), [Unsettled; 2]);
}

#[test]
fn threads_are_not_kept_on_one_core() {
    for threads in [false, true] {
        let survey = Survey { threads, ..Survey::default() };
        let mut machine =
            FakeMachine::quiet(&[fake("a", 1e6), Fake { survey, ..fake("b", 1.2e6) }]);
        assert_eq!(marks(&machine.compare()), [Ordered; 2]);
        assert_eq!(machine.is_pinned, !threads);
    }
}

#[test]
fn figures_and_margins_are_for_one_input() {
    let compare = |fakes: &[Fake]| {
        let inputs = ["a", "b", "c", "d"].map(|text| input(text, None)).into();
        FakeMachine::new(fakes, Noise::default(), 0).run(inputs, Some(Timing::default()))
    };
    let parsing = fake("v", 4e3).with(|it| it.description.parser = Some("parse".to_owned()));
    let report = compare(&[fake("other", 9e3), parsing]);
    let row = report.rankings[0].row(1).unwrap();
    assert_eq!((row.parse, row.solve), (3e3, 1e3));

    for (first, keeps_state) in [(0.8e6, false), (1e6, true)] {
        let report = compare(&[Fake { later: Some(0.1e6), ..fake("v", first) }]);
        assert_eq!(report.rankings[0].rows[0].keeps_state, keeps_state, "{first}");
    }

    // These differ by less than a cold start on each input, and by more on all four together.
    let once = |name, time| fake(name, time).with(|it| it.description.is_called_once = true);
    let report = compare(&[once("a", 1e6), once("b", 1.2e6)]);
    assert_eq!(report.rankings[0].rows[1].obstacle, Some(Obstacle::ShortFirstCalls));
}

#[test]
fn a_variant_that_hangs_while_it_is_timed_has_timed_out() {
    let hangs = answering("hangs", |_, worker| match worker {
        ..20 => answered(7),
        _ => crate::lab::Outcome::TimedOut(Duration::from_secs(10)),
    });
    let report = FakeMachine::quiet(&[fake("steady", 1e3), hangs]).compare();
    assert_eq!(report.rankings[0].unranked, [(1, Verdict::TimedOut)]);
}

#[test]
fn a_variant_that_fails_while_it_is_timed_is_at_fault_and_has_no_rank() {
    let tires = answering("tires", |_, worker| answered(if worker < 20 { 7 } else { 8 }));
    let report = FakeMachine::quiet(&[fake("steady", 1e3), tires]).compare();
    assert_eq!(ranks(&report), [(1, Ordered, "steady")]);
    assert_eq!(report.rankings[0].unranked, [(1, Verdict::Varies)]);
    assert_eq!(report.checks[0].attempts[0].verdict, Verdict::Unconfirmed);
    assert_eq!(report.status(), Status::FaultyVariant);
}

#[test]
fn a_worker_that_cannot_be_started_is_no_fault_of_its_variant() {
    let unlucky = answering("unlucky", |_, worker| match worker {
        0 | 2 => answered(7),
        _ => crate::lab::Outcome::Declined("its worker could not be started".to_owned()),
    });
    let report = FakeMachine::quiet(&[fake("steady", 1e3), unlucky]).compare();
    assert_eq!(report.rankings[0].unranked, [(1, Verdict::Declined)]);
    assert_eq!(report.status(), Status::Fine);
}

#[test]
fn sizes_are_timed_apart_and_of_many_inputs_a_sample() {
    let texts = (0..200).map(|index| "x".repeat(if index % 2 == 0 { 10 } else { 1000 + index }));
    let inputs = texts.map(|text| input(&text, None)).collect();
    let report = FakeMachine::quiet(&[fake("v", 1e3)]).run(inputs, Some(Timing::default()));
    let sizes: Vec<_> = report.rankings.iter().map(|one| (one.inputs, one.timed.len())).collect();
    assert_eq!(sizes, [(100, 16), (100, 16)]);
    assert!(report.checks.iter().all(|check| check.ranking == Some(check.input % 2)));
}

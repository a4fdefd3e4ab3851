//! From the times of given rounds to the figures of a ranking.

use crate::lab::rounds::{Rounds, Sample, Series};
use crate::worker::{Span, Times};

/// Two variants with these times in their rounds. Each spends half of its time on parsing.
fn rounds_of(times: [&[f64]; 2]) -> Rounds {
    let sample = |&time: &f64| {
        let half = Span { wall: time / 2.0, own: time / 2.0 };
        Some(Sample { first: Times { parse: half, solve: half }, later: None })
    };
    let series = |variant: usize| Series {
        samples: times[variant].iter().map(sample).collect(),
        ..Series::new(variant, vec!["7".to_owned()], 1.0)
    };
    Rounds::new(vec![series(0), series(1)])
}

/// Ten rounds on a machine that drops to half its speed, between the two calls of the third round.
fn slowing_down(ratio: f64) -> Rounds {
    let times = |time: f64, quick_rounds| {
        Vec::from_iter((0..10).map(|round| if round < quick_rounds { time } else { 2.0 * time }))
    };
    rounds_of([&times(100.0, 3), &times(100.0 * ratio, 2)])
}

fn totals(rounds: &Rounds) -> Vec<f64> {
    rounds.rank().0.iter().map(|row| row.total().round()).collect()
}

#[test]
fn a_figure_follows_the_ratio_within_rounds() {
    assert_eq!(totals(&slowing_down(1.2)), [100.0, 120.0]);
    if cfg!(target_os = "linux") {
        assert_eq!(totals(&slowing_down(3.0)), [100.0, 300.0]);
    }
}

#[test]
fn a_figure_stands_alone_where_that_ratio_would_be_unfair() {
    let by_wall = |ratio| {
        let mut rounds = slowing_down(ratio);
        rounds.is_by_wall = true;
        totals(&rounds)
    };
    assert_eq!([by_wall(1.2), by_wall(3.0)], [[100.0, 120.0], [100.0, 600.0]]);

    let mut one_is_cold = slowing_down(1.2);
    one_is_cold.series[1].keeps_state = true;
    assert_eq!(totals(&one_is_cold), [100.0, 240.0]);

    let few = rounds_of([&[100.0, 200.0, 200.0], &[240.0, 240.0, 240.0]]);
    assert_eq!(totals(&few), [100.0, 240.0]);
}

#[test]
fn the_machine_is_busy_if_a_variant_has_waited_in_most_rounds() {
    let is_busy = |rounds_with_waiting| {
        let mut rounds = rounds_of([&[100.0; 10], &[100.0; 10]]);
        rounds.is_by_wall = true;
        for sample in rounds.series[0].samples.iter_mut().flatten().take(rounds_with_waiting) {
            sample.first.solve.wall *= 2.0;
        }
        rounds.pair(0, 1).is_busy
    };
    assert_eq!([0, 4, 6].map(is_busy), [false, false, true]);
}

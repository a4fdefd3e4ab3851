//! From the times of each round to figures and ranks.

use super::order::{self, FAR_APART, Order};
use super::{Entrant, Outcome};

/// The nanoseconds that parsing and solving took for one input, in one round.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) parse: f64,
    pub(super) solve: f64,
}

impl Sample {
    pub(super) fn total(self) -> f64 {
        self.parse + self.solve
    }
}

/// Some variants of one part, by their time on the same inputs.
pub(crate) struct Ranking<'a> {
    /// From the fastest.
    pub(crate) places: Vec<Place<'a>>,
    /// Those that failed while they were being timed.
    pub(crate) failures: Vec<(&'a Entrant, Outcome)>,
}

/// A variant's place, and its times for one input in nanoseconds.
pub(crate) struct Place<'a> {
    pub(crate) entrant: &'a Entrant,
    pub(crate) parse: f64,
    pub(crate) solve: f64,
    /// Half the distance between the quartiles of the total.
    pub(crate) spread: f64,
    /// From 1. Variants that tie share one.
    pub(crate) rank: usize,
    /// The place before this one, by its index, that the times could not tell it from.
    pub(crate) unsettled_with: Option<usize>,
    pub(crate) uses_threads: bool,
    /// The total in each round.
    times: Vec<Option<f64>>,
}

impl<'a> Place<'a> {
    /// A figure is the lower quartile of the rounds, since interference only ever adds time.
    pub(super) fn new(
        entrant: &'a Entrant,
        rounds: &[Option<Sample>],
        uses_threads: bool,
    ) -> Option<Self> {
        let mut samples: Vec<Sample> = rounds.iter().flatten().copied().collect();
        samples.sort_by(|a, b| a.total().total_cmp(&b.total()));
        let last = samples.len().checked_sub(1)?;
        let (lower, upper) = (samples[last / 4], samples[last - last / 4]);
        Some(Self {
            entrant,
            parse: lower.parse,
            solve: lower.solve,
            spread: (upper.total() - lower.total()) / 2.0,
            rank: 1,
            unsettled_with: None,
            uses_threads,
            times: rounds.iter().map(|round| round.map(Sample::total)).collect(),
        })
    }

    pub(crate) fn total(&self) -> f64 {
        self.parse + self.solve
    }

    pub(crate) fn rounds(&self) -> usize {
        self.times.iter().flatten().count()
    }

    /// Whether it ran in too few rounds to show a small difference even on a quiet machine.
    pub(crate) fn has_few_rounds(&self) -> bool {
        self.rounds() <= order::ROUNDS_FOR_A_TIE
    }

    /// How this variant compares with `other`.
    pub(crate) fn against(&self, other: &Self) -> Order {
        Order::of(&self.times, &other.times)
    }

    /// Its time as a multiple of `other`'s, going by the rounds that they share.
    pub(crate) fn ratio_to(&self, other: &Self) -> f64 {
        let ratios = order::ratios(&self.times, &other.times);
        if ratios.is_empty() { self.total() / other.total() } else { order::median(&ratios) }
    }
}

impl<'a> Ranking<'a> {
    pub(super) fn new(mut places: Vec<Place<'a>>, failures: Vec<(&'a Entrant, Outcome)>) -> Self {
        let by_total = |a: &Place, b: &Place| a.total().total_cmp(&b.total());
        places.sort_by(by_total);
        // Between close variants the ratio within rounds is surer than that of their own figures.
        for index in 1..places.len() {
            let (before, place) = (&places[index - 1], &places[index]);
            if place.total() < FAR_APART * before.total() {
                let scale = before.total() * place.ratio_to(before) / place.total();
                places[index].parse *= scale;
                places[index].solve *= scale;
            }
        }
        places.sort_by(by_total);

        // Each is held against the fastest of the rank before it, so that ties cannot form a chain.
        let mut leader = 0;
        for index in 1..places.len() {
            let order = places[index].against(&places[leader]);
            if matches!(order, Order::Faster | Order::Unsettled) {
                places[index].unsettled_with = Some(leader);
            }
            if order != Order::Same {
                leader = index;
            }
            places[index].rank = leader + 1;
        }
        Self { places, failures }
    }

    pub(crate) fn place_of(&self, entrant: &Entrant) -> Option<&Place<'a>> {
        self.places.iter().find(|place| place.entrant.is(entrant))
    }

    /// The pairs of neighbours whose order is not settled.
    pub(crate) fn unsettled(&self) -> impl Iterator<Item = [&Place<'a>; 2]> {
        self.places.iter().filter_map(|place| Some([&self.places[place.unsettled_with?], place]))
    }

    pub(crate) fn is_settled(&self, place: &Place) -> bool {
        self.unsettled().flatten().all(|other| !other.entrant.is(place.entrant))
    }

    pub(crate) fn is_tied(&self, place: &Place) -> bool {
        self.places.iter().filter(|other| other.rank == place.rank).count() > 1
    }
}

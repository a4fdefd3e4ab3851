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

    /// Its time as a multiple of `other`'s, going by the rounds that they share if those are
    /// enough.
    pub(crate) fn ratio_to(&self, other: &Self) -> f64 {
        // On the wall clock a much longer call is also interrupted more often, in most rounds.
        let is_by_wall = self.uses_threads || other.uses_threads || !cfg!(target_os = "linux");
        let is_fair = |ratio: &f64| !is_by_wall || (1.0 / FAR_APART..FAR_APART).contains(ratio);
        let within_rounds = order::ratio(&self.times, &other.times).filter(is_fair);
        within_rounds.unwrap_or(self.total() / other.total())
    }
}

impl<'a> Ranking<'a> {
    pub(super) fn new(mut places: Vec<Place<'a>>, failures: Vec<(&'a Entrant, Outcome)>) -> Self {
        let by_total = |a: &Place, b: &Place| a.total().total_cmp(&b.total());
        places.sort_by(by_total);
        // If the machine changed speed, two quartiles may lie on either side of the change. So each
        // figure after the first is set by its ratio to the one before.
        for index in 1..places.len() {
            let (before, place) = (&places[index - 1], &places[index]);
            let scale = before.total() * place.ratio_to(before) / place.total();
            places[index].parse *= scale;
            places[index].solve *= scale;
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Part;

    /// Variants with 100, 100, 105 and 200 units of work, and their times in each round.
    fn recording(name: &str) -> Vec<(Entrant, Vec<Option<Sample>>)> {
        let lines = include_str!("../../tests/cases/rounds.log").lines();
        let variant = |line: &str| {
            let (work, times) = line.strip_prefix(name)?.trim().split_once(' ')?;
            let sample = |time: &str| Some(Sample { parse: 0.0, solve: time.parse().unwrap() });
            let entrant = Entrant {
                day: 1,
                part: Part::One,
                name: work.to_owned(),
                launch: Err(String::new()),
                limit: None,
            };
            Some((entrant, times.split(' ').map(sample).collect()))
        };
        lines.filter_map(variant).collect()
    }

    fn ranking(
        variants: &[(Entrant, Vec<Option<Sample>>)],
        rounds: std::ops::Range<usize>,
    ) -> Ranking<'_> {
        let places = variants
            .iter()
            .filter_map(|(entrant, all)| Place::new(entrant, &all[rounds.clone()], false));
        Ranking::new(places.collect(), Vec::new())
    }

    #[test]
    fn a_busy_machine_still_shows_a_tie_and_five_percent() {
        let variants = recording("busy");
        let ranking = ranking(&variants, 0..40);
        let ranks: Vec<_> =
            ranking.places.iter().map(|place| (&*place.entrant.name, place.rank)).collect();
        assert_eq!(ranks, [("100", 1), ("100", 1), ("105", 3), ("200", 4)]);
        assert_eq!(ranking.unsettled().count(), 0);
        assert!((1.9..2.1).contains(&(ranking.places[3].total() / ranking.places[0].total())));
    }

    #[test]
    fn noise_leads_to_no_verdict_rather_than_a_false_one() {
        let mut unsettled = 0;
        for variants in ["shared", "busy", "wall"].map(recording) {
            let rounds = variants[0].1.len();
            for (start, end) in
                (0..rounds).flat_map(|start| (start + 7..=rounds).map(move |end| (start, end)))
            {
                let ranking = ranking(&variants, start..end);
                unsettled += ranking.unsettled().count();
                for (this, that) in
                    ranking.places.iter().flat_map(|a| ranking.places.iter().map(move |b| (a, b)))
                {
                    let truth = [Order::Faster, Order::Same, Order::Slower]
                        [(this.entrant.name.cmp(&that.entrant.name) as i8 + 1) as usize];
                    let order = this.against(that);
                    assert!(
                        [truth, Order::Unsettled].contains(&order),
                        "{order:?} in rounds {start}..{end}"
                    );
                }
            }
        }
        assert!(unsettled > 0);
    }

    /// In this recording the machine's speed halves within the first dozen rounds.
    #[cfg(target_os = "linux")]
    #[test]
    fn a_change_of_speed_does_not_distort_the_ratios() {
        let variants = recording("shared");
        for end in 12..=40 {
            let places = ranking(&variants, 0..end).places;
            let ratios: Vec<f64> =
                places.iter().map(|place| place.total() / places[0].total()).collect();
            assert!(ratios[2] < 1.15 && (1.7..2.3).contains(&ratios[3]), "{end}: {ratios:?}");
        }
    }

    #[test]
    fn twice_the_work_ranks_last_in_every_recording() {
        for variants in ["shared", "busy", "wall"].map(recording) {
            let ranking = ranking(&variants, 0..12);
            let last = &ranking.places[3];
            assert_eq!((&*last.entrant.name, last.rank, last.unsettled_with), ("200", 4, None));
        }
    }
}

//! What is timed: each part on its inputs, with those of clearly different size apart.

use std::collections::BTreeSet;
use std::time::Duration;

use super::change::Sides;
use super::order::{COLD, SLOW};
use super::rounds::{Failure, Rounds, Series};
use super::{Check, Doubts, Lab, Order, Ranking, Side, Verdict};
use crate::Part;

/// An input this many times as long as the shortest of its group starts a new group.
const SIZE_STEP: f64 = 1.5;
/// The most inputs of a group that are timed. The branch predictor cannot learn so many.
const SAMPLE: usize = 16;
/// Inputs whose lengths are within this ratio can stand for each other in that sample.
const ALIKE: f64 = 1.1;

/// Where only the fastest variant matters, one is left out whose first calls took this many times as
/// long as a rival's.
const FAR_BEHIND: f64 = 3.0;

/// How the variants are to be timed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Timing {
    /// The most time for one ranking.
    pub(crate) time: Option<Duration>,
    /// Whether only the fastest variant of each part matters.
    pub(crate) is_summary: bool,
    /// The percentage of `--fail-if-slower`.
    pub(crate) allowed_slowdown: Option<f64>,
}

impl Lab<'_> {
    /// Whether the input of `check` must be kept for timing. Only a sample of the inputs of one
    /// size is timed, so the rest need not stay in memory.
    pub(super) fn is_worth_timing(&self, check: &Check) -> bool {
        let label = &self.report.inputs[check.input];
        let sizes = label.bytes as f64 / ALIKE..=label.bytes as f64 * ALIKE;
        let kept =
            self.kept.values().filter(|kept| kept.timed_for.contains(&(check.day, check.part)));
        let alike = kept.filter(|kept| sizes.contains(&(kept.text.len() as f64)));
        self.timing.is_some() && !label.is_example && alike.count() < SAMPLE
    }

    pub(super) fn rank(&mut self, timing: Timing) {
        let parts: BTreeSet<(u8, Part)> =
            self.report.checks.iter().map(|check| (check.day, check.part)).collect();
        self.progress.begin("Timing", parts.len());
        for (day, part) in parts {
            // A variant that fails only now is at fault, and the part is judged and timed anew.
            let before = self.report.rankings.len();
            while let Err((check, Failure { variant, outcome, .. })) =
                self.rank_part(day, part, timing)
            {
                self.report.rankings.truncate(before);
                let check = &mut self.report.checks[check];
                if let Some(attempt) = check.attempts.iter_mut().find(|one| one.variant == variant)
                {
                    attempt.outcome = outcome;
                }
                check.judge();
            }
            self.progress.step();
        }
    }

    /// A failure comes with the number of its check.
    fn rank_part(&mut self, day: u8, part: Part, timing: Timing) -> Result<(), (usize, Failure)> {
        let is_of_part = |check: &Check| (check.day, check.part) == (day, part);
        let all: Vec<usize> = (0..self.report.checks.len())
            .filter(|&one| is_of_part(&self.report.checks[one]))
            .collect();
        let mut groups = self.by_size(&all);
        if timing.is_summary {
            groups.drain(..groups.len().saturating_sub(1));
        }
        for group in groups {
            let kept: Vec<usize> =
                group.iter().copied().filter(|&check| self.is_kept(check)).collect();
            let count = kept.len().min(SAMPLE);
            let sample: Vec<usize> =
                (0..count).map(|index| kept[index * kept.len() / count]).collect();

            let mut ranking = self.empty_ranking(&all, &group, &sample);
            self.fill(&mut ranking, &sample, timing)
                .map_err(|failure| (sample[failure.text], failure))?;
            for &check in &group {
                let check = &mut self.report.checks[check];
                check.ranking = Some(self.report.rankings.len());
                for row in &mut ranking.rows {
                    row.prints |= check.attempt(row.variant).is_some_and(|attempt| attempt.prints);
                }
            }
            self.report.rankings.push(ranking);
        }
        Ok(())
    }

    fn is_kept(&self, check: usize) -> bool {
        let Check { input, day, part, .. } = self.report.checks[check];
        self.kept.get(&input).is_some_and(|kept| kept.timed_for.contains(&(day, part)))
    }

    /// The checks that are no examples, in groups from the shortest input. Each has a kept input.
    fn by_size(&self, checks: &[usize]) -> Vec<Vec<usize>> {
        let label = |check: usize| &self.report.inputs[self.report.checks[check].input];
        let mut checks: Vec<usize> =
            checks.iter().copied().filter(|&one| !label(one).is_example).collect();
        checks.sort_by_key(|&check| label(check).bytes);
        let mut groups = Vec::new();
        let mut group = Vec::new();
        let mut longest = None;
        for check in checks {
            let bytes = label(check).bytes as f64;
            if self.is_kept(check) && longest.is_none_or(|longest| bytes > longest) {
                groups.extend(longest.map(|_| std::mem::take(&mut group)));
                longest = Some(SIZE_STEP * bytes);
            }
            group.push(check);
        }
        groups.extend(longest.map(|_| group));
        groups
    }

    /// A ranking without rows for a `group` of `all` checks of a part, of which a `sample` is
    /// timed.
    fn empty_ranking(&self, all: &[usize], group: &[usize], sample: &[usize]) -> Ranking {
        let checks = &self.report.checks;
        let Check { day, part, .. } = checks[group[0]];
        let timed: Vec<usize> = sample.iter().map(|&check| checks[check].input).collect();
        let bytes =
            timed.iter().map(|&input| self.report.inputs[input].bytes).sum::<usize>() / timed.len();

        let doubts = Doubts::of(&self.report);
        let mut unranked = Vec::new();
        let mut methods = Vec::new();
        for variant in self.report.chosen(day, part) {
            // A fault on any input of the part counts, but declining only on those of this size.
            let verdict = |&check: &usize| Some(checks[check].attempt(variant)?.verdict);
            let faults = all.iter().filter_map(verdict).filter(|verdict| verdict.is_fault());
            let is_in_doubt = all.iter().map(|&check| &checks[check]).any(|check| {
                let attempt = check.attempt(variant).filter(|_| check.is_judged);
                attempt.is_some_and(|attempt| doubts.about(check, attempt).is_some())
            });
            let doubt = is_in_doubt.then_some(Verdict::InDoubt);
            let worst = faults.chain(group.iter().filter_map(verdict)).chain(doubt).max();
            let worst = worst.filter(|verdict: &Verdict| !verdict.is_right());
            unranked.extend(worst.map(|verdict| (variant, verdict)));

            let used = timed.iter().flat_map(|input| &self.kept[input].methods);
            let used: BTreeSet<&str> =
                used.filter(|(one, _)| *one == variant).map(|(_, name)| *name).collect();
            methods.push((variant, Vec::from_iter(used).join(" + ")));
        }
        Ranking {
            day,
            part,
            inputs: group.len(),
            timed,
            bytes,
            rows: Vec::new(),
            unranked,
            methods,
            changes: Vec::new(),
            fastest: None,
            gate: None,
            steps: Vec::new(),
            is_lead_open: false,
        }
    }

    /// Times the right variants on the inputs of the checks in `sample`.
    fn fill(
        &mut self,
        ranking: &mut Ranking,
        sample: &[usize],
        timing: Timing,
    ) -> Result<(), Failure> {
        let kept = ranking.timed.iter().map(|input| self.kept[input].input(ranking.part));
        let texts = Vec::from_iter(kept);
        let mut chosen = self.report.chosen(ranking.day, ranking.part);
        chosen.retain(|variant| ranking.unranked.iter().all(|(unranked, _)| unranked != variant));
        let mut all: Vec<Series> =
            chosen.into_iter().map(|variant| self.series(variant, sample)).collect();
        if timing.is_summary || self.report.is_history() {
            self.keep_contenders(&mut all);
        }

        self.mark_copies(&mut all);
        let is_passing = self.passes_at_once(&all, timing);

        let start = self.workers.now();
        for series in all.iter_mut().filter(|series| series.original.is_none()) {
            if is_passing && series.check_time > SLOW {
                series.is_called_once = true;
                continue;
            }
            let variant = &self.report.variants[series.variant];
            self.progress.show(&|| variant.full_name());
            let (longest, constants) = &texts[texts.len() - 1];
            let input = variant.input(longest, constants);
            series.survey = self.workers.survey(series.variant, input, self.patience(series));
        }
        let mut running: Vec<usize> = (0..all.len()).collect();
        let mut rounds = Rounds::new(all);
        while !running.is_empty() {
            self.run_round(&mut rounds, running, &texts)?;
            if is_passing {
                break;
            }
            running = self.next_round(&rounds, timing, self.workers.now() - start);
        }

        ranking.rows = rounds.rank().0;
        let sides = Sides { rows: &ranking.rows, report: &self.report };
        let change = |both| sides.change(&rounds, both);
        ranking.changes = sides.twins().into_iter().map(change).collect();
        ranking.fastest = sides.fastest().map(change);
        ranking.steps = sides.steps(&rounds);
        let gate = timing.allowed_slowdown.and_then(|it| rounds.gate(it, &self.report.variants));
        ranking.gate = gate.map(|(gate, _)| gate);
        if let [best, second, ..] = sides.of(None).collect::<Vec<_>>()[..] {
            ranking.is_lead_open =
                rounds.pair(best.series, second.series).order() == Order::Unsettled;
        }
        Ok(())
    }

    /// Marks each series whose machine code an earlier one of another side has too.
    fn mark_copies(&mut self, all: &mut [Series]) {
        for index in 0..all.len() {
            let variant = &self.report.variants[all[index].variant];
            all[index].original = (0..index).find(|&earlier| {
                let Series { variant: other, original, .. } = all[earlier];
                original.is_none()
                    && self.report.variants[other].base_name == variant.base_name
                    && self.workers.have_same_code(other, all[index].variant)
            });
        }
    }

    /// Whether this is a gate over several days, and each variant of this part has a copy on the other
    /// side. No table will show the part, so it gets one round, and a slow variant only one call.
    fn passes_at_once(&self, all: &[Series], timing: Timing) -> bool {
        let checks = &self.report.checks;
        timing.allowed_slowdown.is_some()
            && !timing.is_summary
            && checks.iter().any(|check| check.day != checks[0].day)
            && 2 * all.iter().filter(|series| series.original.is_some()).count() == all.len()
    }

    /// Keeps those that may be the fastest of the project, or of one of its revisions.
    fn keep_contenders(&self, all: &mut Vec<Series>) {
        let owner = |series: &Series| {
            let variant = &self.report.variants[series.variant];
            (variant.side, variant.side_index)
        };
        let times: Vec<_> = all.iter().map(|one| (owner(one), one.check_time)).collect();
        all.retain(|one| {
            let cold_start = 2.0 * COLD * one.answers.len() as f64;
            let mut rivals = times.iter().filter(|(rival, _)| *rival == owner(one));
            let is_beaten = rivals.any(|(_, time)| one.check_time > FAR_BEHIND * time + cold_start);
            owner(one).0 != Side::Guest && !is_beaten
        });
    }

    fn series(&self, variant: usize, sample: &[usize]) -> Series {
        let attempts =
            sample.iter().filter_map(|&check| self.report.checks[check].attempt(variant));
        let answers = attempts.clone().filter_map(|attempt| attempt.result());
        let time = attempts.map(|attempt| attempt.time).sum();
        let series = Series::new(variant, answers.map(str::to_owned).collect(), time);
        let variant = &self.report.variants[variant];
        let is_called_once = variant.description.is_called_once;
        Series { is_builtin: variant.is_builtin, is_called_once, ..series }
    }
}

//! Notes on what does not take part, although the user may expect it to.

use super::Variants;
use crate::calendar::DAYS;
use crate::lab::{Report, Side};
use crate::progress::Progress;
use crate::project::troubles;
use crate::scope::Scope;
use crate::text::{days_in_words, first_few, shown};
use crate::worker::{Crash, Outcome};

impl Variants {
    /// Tells of the files that the copy lacks, if a variant has failed for want of a file.
    pub(crate) fn explain_faults(&self, report: &Report, progress: &dyn Progress) {
        let Some(sides) = &self.project else { return };
        let mut attempts = report.checks.iter().flat_map(|check| &check.attempts);
        let note = attempts.find_map(|attempt| {
            let Outcome::Failed(crash) = &attempt.outcome else { return None };
            let (Crash::Returned(message) | Crash::Panicked { message, .. }) = &**crash else {
                return None;
            };
            troubles::left_out(&sides.current, message)
        });
        note.inspect(|note| progress.note(note));
    }

    pub(super) fn tell_of_days_without_a_rival(&self, progress: &dyn Progress) {
        let Some([(against, _)]) = self.project.as_ref().map(|it| &it.others[..]) else { return };
        let has = |day, side| self.chosen(day).any(|(_, variant, _)| variant.side == side);
        let mut days = self.calendar.days.clone();
        days.retain(|&day| has(day, Side::Current) && !has(day, Side::Other));
        if !days.is_empty() {
            let days = days_in_words(&days);
            progress.note(&format!("{} has nothing to compare on {days}", against.name));
        }
    }

    /// Tells of the days that have an input, but nothing like a solver.
    pub(crate) fn tell_of_inputs_without_code(&self, scope: &Scope, progress: &dyn Progress) {
        let puzzles = self.report(scope).puzzles;
        let has_code = |day| puzzles.iter().any(|puzzle| puzzle.day == day);
        let days = DAYS.filter(|&day| !self.are_own() && scope.wants_day(day) && !has_code(day));
        let inputs = days.filter_map(|day| Some((day, self.home.input(day, &self.calendar)?)));
        let (days, inputs): (Vec<u8>, Vec<_>) = inputs.unzip();
        if !days.is_empty() {
            let inputs = first_few(inputs.iter().map(|input| shown(input.name())), "and");
            progress.note(&format!("{inputs}: there is no code for {} yet", days_in_words(&days)));
        }
    }

    pub(crate) fn tell_of_passed_over(&self, progress: &dyn Progress) {
        let lines = self.project.iter().flat_map(|it| troubles::passed_over(&it.current));
        lines.for_each(|line| progress.note(&line));
    }
}

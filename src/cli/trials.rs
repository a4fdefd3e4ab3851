//! Running the chosen variants on each input: the work that `solve`, `check` and `compare` share.

use std::collections::BTreeSet;
use std::panic;

use indicatif::ProgressBar;

use super::console::{Console, Status, explained, shown};
use super::inputs::answers::{self, Known};
use super::inputs::{Loaded, Origin, Source};
use super::lineup::{Lineup, Member};
use super::plan::Plan;
use crate::Part;
use crate::lab::{Authority, Entrant, Lab, Outcome, Reply, Trial};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// Answers are wanted, so the reference is asked only if the variants differ.
    Solve,
    Check,
    /// The inputs are generated, and many are made to be declined. Saying so would drown the rest.
    Stress,
}

/// One part of one input, and what the variants made of it.
pub(super) struct Case<'a> {
    pub(super) source: &'a Source,
    pub(super) day: u8,
    pub(super) part: Part,
    /// The length of the input.
    pub(super) bytes: usize,
    pub(super) trial: Trial<'a>,
}

/// An input, or one part of it, that no variant could be asked about.
pub(super) struct Refusal<'a> {
    pub(super) source: &'a Source,
    pub(super) part: Option<(u8, Part)>,
    pub(super) message: String,
    /// How many cases come before it.
    pub(super) position: usize,
}

/// What came of all inputs, in their order.
pub(super) struct Results<'a> {
    pub(super) plan: &'a Plan,
    pub(super) lineup: &'a Lineup,
    pub(super) inputs: usize,
    pub(super) cases: Vec<Case<'a>>,
    pub(super) refusals: Vec<Refusal<'a>>,
}

impl<'a> Results<'a> {
    /// Runs the lineup on every source. Reports refusals and warnings, and sets the exit status.
    pub(super) fn gather(
        purpose: Purpose,
        sources: &'a [Source],
        plan: &'a Plan,
        lineup: &'a Lineup,
        console: &mut Console,
    ) -> Self {
        let results =
            Self { plan, lineup, inputs: sources.len(), cases: Vec::new(), refusals: Vec::new() };
        let mut work = Work {
            purpose,
            results,
            lab: Lab::default(),
            hangs: Vec::new(),
            idle_days: BTreeSet::new(),
            bar: ProgressBar::hidden(),
            console,
        };
        for (index, source) in sources.iter().enumerate() {
            let loaded = source.load(plan, lineup);
            // The bar waits for the first input, so that it does not draw over what a user types.
            if index == 0 {
                let task = if purpose == Purpose::Solve { "Solving" } else { "Checking" };
                work.bar = work.console.progress(task, sources.len());
            }
            match loaded {
                Ok(loaded) => work
                    .examine(source, &loaded)
                    .unwrap_or_else(|message| work.refuse(source, None, message)),
                Err(message) if source.is_guessed() => {
                    work.console.warn(format_args!(
                        "passed over {}, which may be a damaged input: {message}",
                        source.name()
                    ));
                    work.results.inputs -= 1;
                }
                Err(message) => work.refuse(source, None, message),
            }
            work.bar.inc(1);
        }
        if work.results.inputs == 0 {
            work.console.refuse("found no input that can be run");
        }
        work.results
    }

    pub(super) fn cases_of(&self, day: u8, part: Part) -> impl Iterator<Item = &Case<'a>> + Clone {
        self.cases.iter().filter(move |case| (case.day, case.part) == (day, part))
    }

    /// The days and parts that have cases, in order.
    pub(super) fn parts(&self) -> Vec<(u8, Part)> {
        let parts: BTreeSet<_> = self.cases.iter().map(|case| (case.day, case.part)).collect();
        parts.into_iter().collect()
    }
}

impl Case<'_> {
    /// Such as `input.txt: day 4 part 2`.
    pub(super) fn place(&self) -> String {
        format!("{}: day {} {}", self.source.name(), self.day, self.part)
    }
}

/// Such as `day 4 part 2 v1`, for a progress bar.
pub(super) fn running(entrant: &Entrant) -> String {
    format!("day {} {} {}", entrant.day, entrant.part, entrant.name)
}

struct Work<'a, 'c> {
    purpose: Purpose,
    results: Results<'a>,
    lab: Lab<'a>,
    /// The variants that have timed out on a shape beyond real inputs, each with that shape.
    hangs: Vec<(&'a Entrant, &'a str)>,
    /// The days that have inputs but no chosen variant, of which the user has been told.
    idle_days: BTreeSet<u8>,
    bar: ProgressBar,
    console: &'c mut Console,
}

impl<'a> Work<'a, '_> {
    fn examine(&mut self, source: &'a Source, loaded: &Loaded) -> Result<(), String> {
        let Results { plan, lineup, inputs, .. } = self.results;
        let doubt =
            loaded.parsed.as_ref().and_then(|(_, input)| input.doubt(&loaded.text, inputs == 1));
        if let Some(doubt) = doubt {
            self.console.warn(format_args!("{}: {doubt}", source.name()));
        }
        let parts: Vec<Part> = plan
            .parts()
            .filter(|&part| lineup.chosen_for(loaded.day, part).next().is_some())
            .collect();
        if parts.is_empty() && matches!(source.origin, Origin::Named(_) | Origin::Stdin) {
            return Err(lineup.lack_of(&lineup.names, Some(loaded.day), plan));
        }
        if parts.is_empty() && self.idle_days.insert(loaded.day) {
            self.console.note(lineup.lack_of(&lineup.names, Some(loaded.day), plan));
        }
        // No known answer is that of a question of the user's own.
        let mut known = match (self.purpose, plan.settings.custom) {
            (Purpose::Check, None) => answers::find(source, loaded.parsed.is_some(), self.console)?,
            _ => Known::default(),
        };
        for part in parts {
            let admitted = loaded
                .parsed
                .as_ref()
                .map(|(puzzle, input)| input.admit(plan.settings.question(*puzzle, part)));
            if let Some(Err(error)) = admitted {
                self.refuse(source, Some((loaded.day, part)), explained(&error));
                continue;
            }
            let trial = self.hold_trial(source, loaded, part, known[part as usize].take());
            let case = Case { source, day: loaded.day, part, bytes: loaded.text.len(), trial };
            self.remark_on(&case);
            self.results.cases.push(case);
        }
        Ok(())
    }

    fn hold_trial(
        &mut self,
        source: &'a Source,
        loaded: &Loaded,
        part: Part,
        known: Option<(String, String)>,
    ) -> Trial<'a> {
        let lineup = self.results.lineup;
        let mut replies: Vec<Reply> = lineup
            .chosen_for(loaded.day, part)
            .map(|member| self.ask(member, source, loaded))
            .collect();
        replies.shrink_to_fit();
        if let Some((answer, file)) = known {
            return Trial::new(replies, Some((answer, Authority::Known(file))));
        }
        let by_vote = Trial::new(replies, None);
        let is_clear = self.purpose == Purpose::Solve && by_vote.common_answer().is_some();
        if is_clear || by_vote.answers().next().is_none() {
            return by_vote;
        }
        self.show(|| format!("day {} {part} reference on {}", loaded.day, source.name()));
        let right =
            self.lab.consult(&lineup.references(loaded.day, part), &by_vote.replies, &loaded.text);
        Trial::new(by_vote.replies, right)
    }

    fn ask(&mut self, member: &'a Member, source: &'a Source, loaded: &Loaded) -> Reply<'a> {
        let (entrant, plan) = (&member.entrant, self.results.plan);
        self.show(|| format!("{} on {}", running(entrant), source.name()));

        // A tuned variant answers sooner than a worker starts.
        let row = member.typed().filter(|row| {
            row.is_tuned() && self.purpose == Purpose::Solve && entrant.limit.is_none()
        });
        if let Some((row, (puzzle, input))) = row.zip(loaded.parsed.as_ref()) {
            let question = plan.settings.question(*puzzle, entrant.part);
            let outcome = match panic::catch_unwind(|| row.run(input, question, plan.level)) {
                Ok(Ok(answer)) => Outcome::Answered(answer.to_string()),
                Ok(Err(error)) => Outcome::of_error(&error.to_string()),
                Err(_) => Outcome::Failed("panicked".to_owned()),
            };
            return Reply::direct(entrant, outcome);
        }

        // Waiting out the limit on every input of a shape that a variant is not made for takes
        // long.
        let shape = source.unrealistic_shape();
        if self.hangs.iter().any(|&(hung, on)| hung.is(entrant) && Some(on) == shape) {
            let reason = "it timed out on an earlier input of this shape, so it was not run";
            return Reply::direct(entrant, Outcome::Declined(reason.to_owned()));
        }
        let reply = self.lab.ask(entrant, &loaded.text);
        if let (Outcome::TimedOut(_), Some(shape)) = (&reply.outcome, shape) {
            self.hangs.push((entrant, shape));
        }
        reply
    }

    fn show(&self, message: impl FnOnce() -> String) {
        if !self.bar.is_hidden() {
            self.bar.set_message(message());
        }
    }

    fn refuse(&mut self, source: &'a Source, part: Option<(u8, Part)>, message: String) {
        let place = part.map(|(day, part)| format!("day {day} {part}: ")).unwrap_or_default();
        self.console.refuse(format_args!("{}: {place}{message}", source.name()));
        let position = self.results.cases.len();
        self.results.refusals.push(Refusal { source, part, message, position });
    }

    /// Sets the exit status, and tells of the variants that declined.
    fn remark_on(&mut self, case: &Case) {
        if case.trial.has_fault() {
            self.console.raise(Status::FaultyVariant);
        }
        let has_declined = |reply: &&Reply| matches!(reply.outcome, Outcome::Declined(_));
        let replies = &case.trial.replies;
        let has_hung = |reply: &Reply| self.hangs.iter().any(|(hung, _)| hung.is(reply.entrant));
        let is_unanswered = replies.iter().all(|reply| has_declined(&reply) && !has_hung(reply));
        for reply in replies.iter().filter(has_declined) {
            let message = format!(
                "{}: {} {}",
                case.place(),
                reply.entrant.name,
                shown(reply.outcome.to_string())
            );
            if is_unanswered {
                let remedy = if !self.results.lineup.names.is_empty() {
                    "; drop --variant to get an answer"
                } else {
                    ""
                };
                self.console.refuse(format_args!("{message}{remedy}"));
            } else if self.purpose != Purpose::Stress {
                self.console.note(message);
            }
        }
    }
}

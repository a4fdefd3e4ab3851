//! Running variants on inputs: the work that `solve`, `check` and `compare` share.

use super::Stop;
use super::args::Options;
use super::console::{Console, Status};
use super::plan::{Lineup, Plan};
use super::source::{Loaded, Source};
use crate::compare::{Outcome, Run, Trial};
use crate::registry::Variant;
use crate::{Day, Error, Level, Part};

/// How far a command goes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Solve,
    /// Looks up the known answers too.
    Check,
    /// Keeps the inputs too.
    Compare,
}

/// What came of one input.
pub(super) struct Finding<'a> {
    pub(super) source: Source,
    pub(super) result: Result<Examined<'a>, Error>,
}

pub(super) struct Examined<'a> {
    pub(super) day: Day,
    pub(super) trials: Vec<(Part, Result<Trial<'a>, Error>)>,
    pub(super) loaded: Option<Loaded>,
}

/// One part of one input that the variants ran on.
#[derive(Clone, Copy)]
pub(super) struct Case<'a> {
    pub(super) source: &'a Source,
    pub(super) day: Day,
    pub(super) part: Part,
    pub(super) trial: &'a Trial<'a>,
    pub(super) loaded: Option<&'a Loaded>,
}

pub(super) fn cases<'a>(findings: &'a [Finding]) -> impl Iterator<Item = Case<'a>> {
    findings.iter().flat_map(|Finding { source, result }| {
        result.iter().flat_map(move |Examined { day, trials, loaded }| {
            trials.iter().filter_map(move |(part, trial)| {
                let trial = trial.as_ref().ok()?;
                Some(Case { source, day: *day, part: *part, trial, loaded: loaded.as_ref() })
            })
        })
    })
}

pub(super) struct Survey<'a> {
    purpose: Purpose,
    pub(super) plan: Plan,
    pub(super) lineup: Lineup<'a>,
    pub(super) level: Level,
}

impl<'a> Survey<'a> {
    pub(super) fn new(
        purpose: Purpose,
        options: &Options,
        variants: &'a [Variant],
        level: Level,
    ) -> Result<Self, Stop> {
        let (plan, names) = (Plan::new(options.puzzle)?, &options.report.variants);
        let mut lineup = plan.choose(variants, names)?;
        if purpose == Purpose::Solve && names.is_empty() {
            lineup.0.retain(|variant| variant.is_tuned());
        }
        Ok(Self { purpose, plan, lineup, level })
    }

    /// Runs the lineup on every source. Reports refusals and warnings, and sets the exit status.
    pub(super) fn run(
        &self,
        sources: Vec<Source>,
        console: &mut Console,
    ) -> Result<Vec<Finding<'a>>, Stop> {
        let count = sources.len();
        let task = if self.purpose == Purpose::Solve { "Solving" } else { "Checking" };
        let mut bar = None;
        let mut findings = Vec::new();
        for source in sources {
            // The bar waits for the first input, so that it does not draw over what a user types.
            let loaded = source.load(&self.plan, self.level);
            let bar = bar.get_or_insert_with(|| console.progress(task, count as u64));
            if let Ok(Some(loaded)) = &loaded {
                bar.suspend(|| loaded.warn_of_doubt(&source, console));
            }
            if let Some(loaded) = loaded.transpose() {
                let result = loaded.and_then(|loaded| self.examine(&source, loaded));
                findings.push(Finding { source, result });
            }
            bar.inc(1);
        }
        drop(bar);

        for finding in &findings {
            report_refusals(finding, console);
        }
        if let Some(claim) = self.plan.claim.filter(|_| findings.len() < count) {
            let others = format!("{} of other days", counted(count - findings.len(), "input"));
            if findings.is_empty() {
                return Err(Stop::Refused(format!(
                    "found no input of {}, only {others}",
                    claim.day
                )));
            }
            console.note(format_args!("passed over {others}"));
        }
        Ok(findings)
    }

    fn examine(&self, source: &Source, loaded: Loaded) -> Result<Examined<'a>, Error> {
        let Self { plan, lineup, level, .. } = self;
        let known =
            if self.purpose == Purpose::Solve { Vec::new() } else { source.known_answers(plan)? };
        let day = loaded.day;
        let hold = |part: Part| {
            let (variants, known) = (lineup.of(day, part), known.get(part as usize).copied());
            let trial =
                || Trial::hold(&variants, &loaded.input, plan.question(day, part), known, *level);
            (!variants.is_empty()).then(|| (part, trial()))
        };
        let trials: Vec<_> = plan.parts().filter_map(hold).collect();
        if trials.is_empty() && matches!(source, Source::Named(_) | Source::Stdin) {
            return Err(Error::Refused(format!("{day} has no such variant; see aoc-lab list")));
        }
        Ok(Examined { day, trials, loaded: (self.purpose == Purpose::Compare).then_some(loaded) })
    }
}

fn report_refusals(Finding { source, result }: &Finding, console: &mut Console) {
    let Examined { day, trials, .. } = match result {
        Ok(examined) => examined,
        Err(error) => return console.refuse(format_args!("{}: {error}", source.name())),
    };
    for (part, trial) in trials {
        let place = format!("{}: {day} {part}", source.name());
        match trial {
            Ok(trial) => report_trial(&place, source, trial, console),
            Err(error) => console.refuse(format_args!("{place}: {error}")),
        }
    }
}

fn report_trial(place: &str, source: &Source, trial: &Trial, console: &mut Console) {
    if trial.is_faulty() {
        console.raise(Status::FaultyVariant);
    }
    // Awkward shapes are made to be declined, so saying so each time would drown the rest.
    let is_expected = matches!(source, Source::Generated(recipe) if recipe.shape != "typical");
    let has_declined = |run: &&Run| matches!(run.outcome, Outcome::Declined(_));
    for run in trial.runs.iter().filter(has_declined) {
        let message = format!("{place}: {} {}", run.variant.name(), run.outcome);
        if trial.runs.iter().all(|run| has_declined(&run)) {
            console.refuse(format_args!("{message}; drop --variant to get an answer"));
        } else if !is_expected {
            console.note(message);
        }
    }
}

/// Such as `1 input` or `2 inputs`.
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

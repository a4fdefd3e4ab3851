//! Timing each part on its inputs, with those of clearly different size apart.

use super::console::{Console, Status, counted};
use super::lineup::Member;
use super::trials::{Case, Results, running};
use crate::Part;
use crate::lab::{Entrant, Outcome, Ranking, Verdict};

/// An input this many times as long as the shortest of its group starts a new group.
const SIZE_STEP: f64 = 1.5;
/// The most inputs of a group that are timed. The branch predictor cannot learn so many.
const SAMPLE: usize = 16;

/// The variants of one part, timed on inputs of about one size.
pub(super) struct Contest<'r, 'a> {
    pub(super) day: u8,
    pub(super) part: Part,
    /// From the shortest input.
    pub(super) cases: Vec<&'r Case<'a>>,
    /// Each chosen variant, the method that it uses on these inputs, and why it has no rank, if so.
    pub(super) members: Vec<(&'a Member, String, Option<Unranked>)>,
    pub(super) ranking: Ranking<'a>,
    /// The ranked variants that printed anything on these inputs.
    printers: Vec<&'a Entrant>,
}

/// Why a variant has no rank. The greater outweighs the lesser.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Unranked {
    Declined,
    Disputed,
    TimedOut,
    Failed,
    Wrong,
}

/// Times every part that has cases. A variant that fails only now is reported here.
pub(super) fn hold<'r, 'a>(
    results: &'r Results<'a>,
    console: &mut Console,
) -> Vec<Contest<'r, 'a>> {
    let groups: Vec<Vec<&Case>> = results
        .parts()
        .into_iter()
        .flat_map(|(day, part)| by_size(results.cases_of(day, part)))
        .collect();
    let bar = console.progress("Timing", groups.len());
    let progress = |entrant: &Entrant| bar.set_message(running(entrant));
    let mut contests = Vec::new();
    for cases in bar.wrap_iter(groups.into_iter()) {
        let first = cases[0];
        match Contest::hold(cases, results, &progress) {
            Ok(contest) => contests.push(contest),
            Err(message) => {
                console.refuse(format_args!("{}: cannot be timed: {message}", first.place()))
            }
        }
    }
    for contest in &contests {
        for (entrant, outcome) in &contest.ranking.failures {
            console.raise(Status::FaultyVariant);
            let outcome = crate::text::escaped(&outcome.to_string());
            let place = format!("{}: day {} {}", contest.label(), contest.day, contest.part);
            console.error(format_args!(
                "{place}: when called again to be timed, {} {outcome}",
                entrant.name
            ));
        }
    }
    contests
}

fn by_size<'r, 'a>(cases: impl Iterator<Item = &'r Case<'a>>) -> Vec<Vec<&'r Case<'a>>> {
    let mut cases: Vec<&Case> = cases.collect();
    cases.sort_by_key(|case| case.bytes);
    let mut groups: Vec<Vec<&Case>> = Vec::new();
    for case in cases {
        match groups.last_mut() {
            Some(group) if case.bytes as f64 <= SIZE_STEP * group[0].bytes as f64 => {
                group.push(case)
            }
            _ => groups.push(vec![case]),
        }
    }
    groups
}

/// Up to [`SAMPLE`] of `cases`, evenly spread.
fn sample<'r, 'a>(cases: &[&'r Case<'a>]) -> impl Iterator<Item = &'r Case<'a>> {
    let count = cases.len().min(SAMPLE);
    (0..count).map(move |index| cases[index * cases.len() / count])
}

impl<'r, 'a> Contest<'r, 'a> {
    fn hold(
        cases: Vec<&'r Case<'a>>,
        results: &'r Results<'a>,
        progress: &dyn Fn(&Entrant),
    ) -> Result<Self, String> {
        let (Results { plan, lineup, .. }, &Case { day, part, .. }) = (results, cases[0]);
        let loaded = sample(&cases)
            .map(|case| case.source.load(plan, lineup))
            .collect::<Result<Vec<_>, _>>()?;

        let describe = |member: &'a Member| {
            let parsed = loaded.iter().filter_map(|loaded| loaded.parsed.as_ref());
            let method_for = |(puzzle, input): &(_, _)| {
                Some(member.row?.method_for(
                    input,
                    plan.settings.question(*puzzle, part),
                    plan.level,
                ))
            };
            let mut methods: Vec<&str> = parsed.filter_map(method_for).collect();
            methods.sort_unstable();
            methods.dedup();
            // A fault on any input of the part counts, but declining only on those of this size.
            let faults =
                results.cases_of(day, part).filter_map(|case| objection(case, &member.entrant));
            let here = cases.iter().filter_map(|case| objection(case, &member.entrant));
            (
                member,
                methods.join(" + "),
                faults.filter(|&why| why != Unranked::Declined).chain(here).max(),
            )
        };
        let mut members: Vec<_> = lineup.chosen_for(day, part).map(describe).collect();

        let fit: Vec<&Entrant> = members
            .iter()
            .filter(|(.., why)| why.is_none())
            .map(|(member, ..)| &member.entrant)
            .collect();
        let texts: Vec<&str> = loaded.iter().map(|loaded| &*loaded.text).collect();
        let ranking = Ranking::measure(&fit, &texts, &lineup.twins(day, part), progress);
        for (member, _, why) in &mut members {
            let failure = ranking.failures.iter().find(|(failed, _)| failed.is(&member.entrant));
            *why = why.or(failure.map(|(_, outcome)| Unranked::without_answer(outcome)));
        }
        let has_printed = |entrant: &&Entrant| {
            cases.iter().filter_map(|case| case.trial.reply_of(entrant)).any(|reply| reply.prints)
        };
        let printers = fit.into_iter().filter(has_printed).collect();
        Ok(Self { day, part, cases, members, ranking, printers })
    }

    /// How many inputs were timed.
    pub(super) fn timed(&self) -> usize {
        sample(&self.cases).count()
    }

    /// The mean length of the inputs that were timed.
    pub(super) fn bytes(&self) -> usize {
        sample(&self.cases).map(|case| case.bytes).sum::<usize>() / self.timed()
    }

    /// Which inputs were timed, such as `input.txt, 8,342 bytes`.
    pub(super) fn label(&self) -> String {
        let (all, size) = (counted(self.cases.len(), "input"), counted(self.bytes(), "byte"));
        match self.cases[..] {
            [only] => format!("{}, {size}", only.source.name()),
            _ if self.timed() < self.cases.len() => {
                format!("a sample of {} from {all} of about {size}", self.timed())
            }
            _ => format!("{all} of about {size}"),
        }
    }

    pub(super) fn method_of(&self, entrant: &Entrant) -> &str {
        self.members
            .iter()
            .find(|(member, ..)| member.entrant.is(entrant))
            .map_or("", |(_, method, _)| method)
    }

    /// Whether a ranked variant printed anything on these inputs.
    pub(super) fn prints(&self, entrant: &Entrant) -> bool {
        self.printers.iter().any(|printer| printer.is(entrant))
    }
}

fn objection(case: &Case, entrant: &Entrant) -> Option<Unranked> {
    let reply = case.trial.reply_of(entrant)?;
    match case.trial.verdict(reply) {
        Some(Verdict::Wrong) => Some(Unranked::Wrong),
        Some(Verdict::Disputed) => Some(Unranked::Disputed),
        Some(_) => None,
        None => Some(Unranked::without_answer(&reply.outcome)),
    }
}

impl Unranked {
    fn without_answer(outcome: &Outcome) -> Self {
        match outcome {
            Outcome::Declined(_) => Self::Declined,
            Outcome::TimedOut(_) => Self::TimedOut,
            _ => Self::Failed,
        }
    }

    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Declined => "declined",
            Self::Disputed => "disputed",
            Self::TimedOut => "timed out",
            Self::Failed => "failed",
            Self::Wrong => "wrong",
        }
    }
}

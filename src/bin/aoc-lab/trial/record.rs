//! Saving the answers that a report holds to be sound: all of them for `check --record`, or one for
//! a key of `watch`.

use std::path::PathBuf;

use crate::Part;
use crate::calendar::Calendar;
use crate::files::Source;
use crate::files::answers::{self, Recorded};
use crate::lab::{Check, Doubts, Report, Status};
use crate::progress::{Progress, Remark};
use crate::text::{counted, shown};

/// Sound answers of one input, with all that it takes to write them in another process.
#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct Keepable {
    pub(crate) input: PathBuf,
    pub(crate) answers: answers::Answers,
    is_guessed: bool,
    is_numeric: bool,
}

impl Keepable {
    /// Nothing if the input of `check` is no file.
    fn for_input(
        report: &Report,
        check: &Check,
        sources: &[Source],
        calendar: &Calendar,
    ) -> Option<Self> {
        let label = &report.inputs[check.input];
        let source = &sources[label.source];
        Some(Self {
            input: source.path()?.to_owned(),
            answers: Default::default(),
            is_guessed: source.is_guessed(),
            is_numeric: calendar.puzzle(check.day).is_some(),
        })
    }

    /// Writes the answers that the input's answers file lacks, and gives that file.
    pub(crate) fn keep(&self) -> Result<PathBuf, String> {
        match self.write()? {
            Recorded::Created(path) | Recorded::Completed(path) => Ok(path),
            Recorded::Already => Err("it is known already".to_owned()),
        }
    }

    fn write(&self) -> Result<Recorded, String> {
        let Self { input, is_guessed, is_numeric, .. } = self;
        // Our file will hide those of other tools, so it takes over their answers.
        let known = answers::find(input, *is_guessed, *is_numeric, &()).unwrap_or_default();
        let mut answers = self.answers.clone();
        for (answer, known) in answers.iter_mut().zip(known) {
            *answer = known.and_then(|(entry, _)| entry.answer).or(answer.take());
        }
        answers::record(input, *is_guessed, &answers, *is_numeric)
            .map_err(|cause| format!("{}: cannot record its answers: {cause}", shown(input)))
    }
}

/// The answer of `part` for the one real input of the report, or why it cannot be kept.
pub(crate) fn keepable(
    report: &Report,
    sources: &[Source],
    calendar: &Calendar,
    part: Part,
) -> Result<Keepable, String> {
    let is_wanted = |check: &&Check| check.part == part && !report.inputs[check.input].is_example;
    let check = match Vec::from_iter(report.checks.iter().filter(is_wanted))[..] {
        [] => return Err("it has no answer for a real input".to_owned()),
        [check] => check,
        _ => {
            return Err("there are several real inputs; `check --record` keeps them all".to_owned());
        }
    };
    if let Some((_, file)) = check.known() {
        return Err(format!("{} holds its answer already", shown(file)));
    }
    let answer = Doubts::of(report).sound_answer(check)?.ok_or("it has no answer")?;
    let keepable = Keepable::for_input(report, check, sources, calendar);
    let mut keepable = keepable.ok_or("its input is no file")?;
    keepable.answers[part as usize] = Some(answer.to_owned());
    Ok(keepable)
}

/// Writes an answers file beside each input that has none, and adds what is missing to the others.
pub(crate) fn record(
    report: &Report,
    sources: &[Source],
    calendar: &Calendar,
    progress: &dyn Progress,
) -> Status {
    let doubts = Doubts::of(report);
    let mut status = Status::Fine;
    let mut created = Vec::new();
    let mut completed = Vec::new();
    for checks in report.checks.chunk_by(|a, b| a.input == b.input) {
        let Some(mut keepable) = Keepable::for_input(report, &checks[0], sources, calendar) else {
            continue;
        };
        for check in checks {
            match doubts.sound_answer(check) {
                Ok(answer) => keepable.answers[check.part as usize] = answer.map(str::to_owned),
                Err(_) if check.known().is_some() => {}
                Err(doubt) => {
                    progress.note(&format!("{}: not recorded, since {doubt}", report.title(check)));
                }
            }
        }
        if keepable.answers.iter().all(Option::is_none) {
            continue;
        }
        match keepable.write() {
            Ok(Recorded::Created(path)) => created.push(path),
            Ok(Recorded::Completed(path)) => completed.push(path),
            Ok(Recorded::Already) => {}
            Err(message) => {
                progress.remark(Remark::Error, &message);
                status = Status::BadInput;
            }
        }
    }
    match &completed[..] {
        [] => {}
        [only] => progress.note(&format!("added what was missing to {}", shown(only))),
        all => progress.note(&format!("added what was missing to {}", counted(all.len(), "file"))),
    }
    match &created[..] {
        [] if completed.is_empty() => progress.note("recorded nothing new"),
        [] => {}
        [only] => progress.note(&format!("recorded the answers in {}", shown(only))),
        all => progress.note(&format!("recorded answers in {}", counted(all.len(), "new file"))),
    }
    status
}

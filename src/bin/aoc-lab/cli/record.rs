//! `check --record`: saving the answers that a report holds to be sound.

use std::collections::HashMap;

use crate::calendar::Calendar;
use crate::files::Source;
use crate::files::answers::{self, Answers, Recorded};
use crate::lab::{Misses, Report};
use crate::progress::{Progress, Remark};
use crate::text::{counted, shown};

/// Writes an answers file beside each input that has none, and adds what is missing to the others.
pub(super) fn record(
    report: &mut Report,
    sources: &[Source],
    calendar: &Calendar,
    progress: &dyn Progress,
) {
    let by_name: HashMap<String, &Source> = sources.iter().map(|one| (one.name(), one)).collect();
    let misses = Misses::of(report);
    let mut created = Vec::new();
    let mut completed = Vec::new();
    for checks in report.checks.chunk_by(|a, b| a.input == b.input) {
        let source = by_name[&report.inputs[checks[0].input].name];
        let Some(path) = source.path() else { continue };
        let is_guessed = source.is_guessed();
        let is_numeric = calendar.puzzle(checks[0].day).is_some();

        // Our file will hide those of other tools, so it takes over their answers of other parts.
        let known = answers::find(path, is_guessed, is_numeric, &()).unwrap_or_default();
        let mut right: Answers = known.map(|known| known.map(|(answer, _)| answer));
        let mut has_sound_answer = false;
        for check in checks {
            match misses.sound_answer(report, check) {
                Ok(Some(answer)) => {
                    right[check.part as usize].get_or_insert(answer.to_owned());
                    has_sound_answer = true;
                }
                Err(doubt) if check.known().is_none() => {
                    progress.note(&format!("{}: not recorded, since {doubt}", report.place(check)));
                }
                _ => {}
            }
        }
        if !has_sound_answer {
            continue;
        }
        match answers::record(path, is_guessed, &right, is_numeric) {
            Ok(Recorded::Created(path)) => created.push(path),
            Ok(Recorded::Completed(path)) => completed.push(path),
            Ok(Recorded::Already) => {}
            Err(cause) => {
                let message = format!("{}: cannot record its answers: {cause}", shown(path));
                progress.remark(Remark::Error, &message);
                report.errors.push(message);
            }
        }
    }
    match &completed[..] {
        [] => {}
        [only] => progress.note(&format!("added what was missing to {}", shown(only))),
        all => progress.note(&format!("added what was missing to {}", counted(all.len(), "file"))),
    }
    match &created[..] {
        [] if !completed.is_empty() => {}
        [only] => progress.note(&format!("recorded the answers in {}", shown(only))),
        all => progress.note(&format!("recorded answers in {}", counted(all.len(), "new file"))),
    }
}

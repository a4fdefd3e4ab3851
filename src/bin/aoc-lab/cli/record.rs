//! `check --record`: saving the answers that a report holds to be sound.

use std::collections::HashMap;

use crate::calendar::Calendar;
use crate::files::Source;
use crate::files::answers::{self, Answers};
use crate::lab::Report;
use crate::progress::{Progress, Remark};
use crate::text::{counted, shown};

/// Writes an answers file beside each input that has none.
pub(super) fn record(
    report: &mut Report,
    sources: &[Source],
    calendar: &Calendar,
    progress: &dyn Progress,
) {
    let by_name: HashMap<String, &Source> = sources.iter().map(|one| (one.name(), one)).collect();
    let mut written = Vec::new();
    for checks in report.checks.chunk_by(|a, b| a.input == b.input) {
        let source = by_name[&report.inputs[checks[0].input].name];
        let Some(path) = source.path() else { continue };
        let (is_guessed, is_numeric) =
            (source.is_guessed(), calendar.puzzle(checks[0].day).is_some());

        // Our file will hide those of other tools, so it takes over their answers of other parts.
        let known = answers::find(path, is_guessed, is_numeric, &()).unwrap_or_default();
        let mut right: Answers = known.map(|known| known.map(|(answer, _)| answer));
        for check in checks {
            if let Some(answer) = check.sound_answer() {
                right[check.part as usize] = Some(answer.to_owned());
            } else if check.has_fault() {
                progress.note(&format!(
                    "{}: not recorded, since a variant is at fault",
                    report.place(check)
                ));
            }
        }
        if checks.iter().all(|check| check.sound_answer().is_none()) {
            continue;
        }
        match answers::record(path, is_guessed, &right, is_numeric) {
            Ok(path) => written.extend(path),
            Err(cause) => {
                let message = format!("{}: cannot record its answers: {cause}", shown(path));
                progress.remark(Remark::Error, &message);
                report.errors.push(message);
            }
        }
    }
    match &written[..] {
        [only] => progress.note(&format!("recorded the answers in {}", shown(only))),
        _ => progress.note(&format!("recorded answers in {}", counted(written.len(), "new file"))),
    }
}

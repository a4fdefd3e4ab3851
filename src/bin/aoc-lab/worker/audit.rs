//! What the call of a build with overflow checks and debug assertions shows.

use std::path::Path;

use super::{Audit, Crash, Outcome, ProjectCopy};

/// The variant has answered in its release build, so any panic here comes from one of the checks.
pub(super) fn of(outcome: Outcome, copy: Option<&ProjectCopy>) -> Audit {
    if let Outcome::Failed(crash) = &outcome
        && let Crash::Panicked { place, message, backtrace } = &**crash
    {
        // An overflow in `sum` or `pow` has its place in the standard library.
        let frames = backtrace.lines().filter_map(|line| line.trim().strip_prefix("at "));
        let own = [place.as_str()].into_iter().chain(frames).find_map(|at| in_workspace(at, copy?));
        let place = own.unwrap_or_else(|| place.clone());
        return match message.starts_with("attempt to") && message.ends_with("with overflow") {
            true => Audit::Overflow(place),
            false => Audit::FailedAssertion { place, message: message.clone() },
        };
    }
    match outcome {
        Outcome::Answered(_) | Outcome::Printed(_) => Audit::Clean,
        Outcome::Declined(reason) => Audit::Impossible(reason),
        other => Audit::Impossible(format!("with those checks it {other}")),
    }
}

/// A place such as `src/day01.rs:3:5` as seen from the workspace, if its file is the user's own.
fn in_workspace(place: &str, copy: &ProjectCopy) -> Option<String> {
    let whole = copy.original.join(Path::new(place));
    let inner = whole.strip_prefix(&copy.original).ok()?.display().to_string();
    copy.workspace.join(inner.split(':').next()?).is_file().then_some(inner)
}

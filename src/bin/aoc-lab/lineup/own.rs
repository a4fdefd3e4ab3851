//! The variants of this binary, which is their worker too.

use std::path::PathBuf;
use std::{env, process};

use crate::Error;
use crate::project::Found;
use crate::registry::Variant;
use crate::registry::attributes::ATTRIBUTES;
use crate::scope::Scope;
use crate::worker::Launch;

/// Each `#[aoc]` function, with its row in the registry if it has one.
pub(super) fn find(scope: &Scope) -> Result<Vec<(Found, Option<&'static Variant>)>, Error> {
    let program = env::current_exe()
        .map_err(|cause| Error::Refused(format!("cannot find this program's own file: {cause}")))?;
    // On Linux this leads to the running program, even if a new build takes its file's place.
    let running = PathBuf::from(format!("/proc/{}/exe", process::id()));
    let program = if cfg!(target_os = "linux") && running.exists() { running } else { program };
    let all = ATTRIBUTES.iter().enumerate().map(|(number, attribute)| {
        let mut arguments = vec!["worker".to_owned(), format!("{number:04}")];
        arguments.extend(scope.arguments.clone());
        let launch = Launch { program: program.clone(), arguments, ..Launch::default() };
        let name = attribute.is_named.then(|| attribute.name.to_owned());
        (Found { name, launch, ..Found::new(attribute.day, attribute.part) }, attribute.row())
    });
    Ok(all.collect())
}

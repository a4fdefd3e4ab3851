//! What the keys `1` and `2` can keep. A run decides that, and tells `watch` through a file.

use std::path::Path;
use std::{fs, io};

use crate::Part;
use crate::files::save;
use crate::trial::record::Keepable;

#[derive(serde::Serialize, serde::Deserialize)]
pub(super) enum Offers {
    /// No answer is on the screen.
    Nothing,
    /// The answers are on the screen, but an audit or a unit test may still put them in doubt.
    Pending,
    /// For each part, its answer or the reason why that cannot be kept.
    Ready(Vec<Result<Keepable, String>>),
}

impl Offers {
    pub(super) fn publish(&self, path: &Path) -> io::Result<()> {
        save::replace(path, |file| Ok(serde_json::to_writer(file, self)?))
    }

    pub(super) fn read(path: &Path) -> Self {
        serde_json::from_slice(&fs::read(path).unwrap_or_default()).unwrap_or(Self::Nothing)
    }

    /// The answer of `part`, or the reason why it cannot be kept.
    pub(super) fn of(&self, part: Part) -> Result<&Keepable, String> {
        match self {
            Self::Nothing => Err("the screen had no answer that a key can keep".to_owned()),
            Self::Pending => Err("the run ended before the answer had been checked".to_owned()),
            Self::Ready(parts) => parts[part as usize].as_ref().map_err(String::clone),
        }
    }
}

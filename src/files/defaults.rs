//! The inputs that a project keeps, for a command that names none.

use std::path::{Path, PathBuf};

use super::Source;
use crate::calendar::Calendar;

/// Where a project keeps its inputs.
pub(crate) enum Home {
    /// In `input/YEAR/` of this folder.
    CargoAoc(PathBuf),
}

impl Home {
    /// Where the input of a day could be saved.
    pub(crate) fn usual_path(&self, day: u8, calendar: &Calendar) -> PathBuf {
        let Self::CargoAoc(folder) = self;
        let path = folder.join(format!("input/{}/day{day}.txt", calendar.year.unwrap_or_default()));
        path.strip_prefix(".").map(Path::to_owned).unwrap_or(path)
    }

    pub(crate) fn inputs(&self, day: u8, calendar: &Calendar) -> Vec<Source> {
        let path = Some(self.usual_path(day, calendar)).filter(|path| path.exists());
        path.map(|path| Source::Default(path, day)).into_iter().collect()
    }
}

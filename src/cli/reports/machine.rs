//! What the times were taken on.

use std::fmt;

use serde::Serialize;
use sysinfo::{CpuRefreshKind, RefreshKind, System};

use crate::Level;
use crate::cli::lineup::{Lineup, Origin};

#[derive(Serialize)]
pub(in crate::cli) struct Machine {
    cpu: String,
    simd: String,
    compiler: String,
    /// Whether some of the variants were built without optimisation.
    pub(in crate::cli) debug: bool,
}

impl Machine {
    pub(in crate::cli) fn of(lineup: &Lineup, level: Level) -> Self {
        let system =
            System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
        let brand =
            system.cpus().first().map(|cpu| cpu.brand().trim()).filter(|brand| !brand.is_empty());
        let foreign =
            lineup.foreign.as_ref().map(|(foreign, _)| foreign.compiler().unwrap_or_default());
        Self {
            cpu: brand.unwrap_or(std::env::consts::ARCH).to_owned(),
            simd: level.to_string(),
            compiler: foreign.unwrap_or_else(|| env!("AOC_LAB_COMPILER").to_owned()),
            debug: cfg!(debug_assertions)
                && lineup.chosen().any(|member| member.origin == Origin::Own),
        }
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}, {}", self.cpu, self.simd, self.compiler)
    }
}

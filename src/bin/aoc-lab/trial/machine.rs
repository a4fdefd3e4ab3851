//! What the times are taken on.

use std::process::Command;
use std::{env, fs};

use crate::lab::{Machine, Report, Side};
use crate::lineup::Variants;

pub(crate) fn describe(variants: &Variants, report: &Report) -> Machine {
    let is_ours = |side| variants.are_own() || side == Side::Guest;
    let mut chosen = report.variants.iter().filter(|variant| variant.is_chosen);
    Machine {
        cpu: processor().as_deref().unwrap_or(env::consts::ARCH).trim().to_owned(),
        simd: report.simd.clone(),
        compiler: variants.compiler(),
        debug: cfg!(debug_assertions) && chosen.any(|variant| is_ours(variant.side)),
    }
}

fn processor() -> Option<String> {
    if cfg!(windows) {
        env::var("PROCESSOR_IDENTIFIER").ok()
    } else if cfg!(target_os = "macos") {
        let output = Command::new("sysctl").args(["-n", "machdep.cpu.brand_string"]).output();
        String::from_utf8(output.ok()?.stdout).ok()
    } else {
        let facts = fs::read_to_string("/proc/cpuinfo").ok()?;
        let line = facts.lines().find(|line| line.starts_with("model name"))?;
        Some(line.split_once(':')?.1.to_owned())
    }
}

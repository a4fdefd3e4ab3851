//! Records the compiler's version, which `aoc-lab compare` prints with its times.

use std::env;
use std::process::Command;

fn main() {
    let rustc = env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
    let output = Command::new(rustc).arg("--version").output().map(|output| output.stdout);
    let version = String::from_utf8_lossy(output.as_deref().unwrap_or(b"unknown compiler"));
    let name_and_number: Vec<&str> = version.split_whitespace().take(2).collect();
    println!("cargo::rustc-env=AOC_LAB_COMPILER={}", name_and_number.join(" "));
    println!("cargo::rerun-if-changed=build.rs");
}

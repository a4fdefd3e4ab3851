//! Standing between Cargo and the compiler, to add a few flags for the packages of a copy.
//!
//! Every way to set flags through Cargo would replace some of those that the project has. So Cargo
//! starts this program as its `RUSTC_WRAPPER`, which then starts the user's own wrapper, if any.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::sync::LazyLock;

use super::glue;
use crate::project::cargo::Config;
use crate::project::digest;

/// With this variable set, this program is the wrapper. It holds the folder of the copy.
const COPY: &str = "AOC_LAB_WRAPS_RUSTC";
const USERS_WRAPPER: &str = "AOC_LAB_NEXT_WRAPPER";
/// With this variable set, the build is for a profiler.
pub(super) const FOR_A_PROFILER: &str = "AOC_LAB_FOR_A_PROFILER";

/// Starts every function on a cache line of 2⁶ bytes. Otherwise a change anywhere in the crate
/// moves the loops of other functions across those lines, which alone can cost them a quarter of
/// their speed.
const ALIGNMENT: &str = "-Cllvm-args=-align-all-functions=6";
/// The project's lints are not meant for the code that we add.
const NO_LINTS: &str = "--cap-lints=allow";
/// `perf record -g` finds a function's callers by its frame pointer.
const FRAME_POINTERS: &str = "-Cforce-frame-pointers=yes";

/// The path of this program. It is asked for once, since it changes if the file is replaced.
pub(crate) static THIS_PROGRAM: LazyLock<PathBuf> =
    LazyLock::new(|| env::current_exe().unwrap_or_default());

/// Has `cargo` start this program in place of the compiler, to build the copy under `top`.
pub(super) fn install(cargo: &mut Command, top: &Path, config: &Config) {
    cargo.env("RUSTC_WRAPPER", &*THIS_PROGRAM).env(COPY, top);
    cargo.envs(config.rustc_wrapper().map(|wrapper| (USERS_WRAPPER, wrapper)));
}

/// If Cargo has started this program in place of the compiler, runs that with our flags added.
pub(crate) fn wrap_compiler() -> Option<ExitCode> {
    let top = PathBuf::from(env::var_os(COPY)?);
    let mut line =
        Vec::from_iter(env::var_os(USERS_WRAPPER).into_iter().chain(env::args_os().skip(1)));
    let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    if let Ok(original) = package.strip_prefix(&top) {
        add_flags(&mut line, &top, original);
    }
    let (program, arguments) = line.split_first()?;
    let status = Command::new(program).args(arguments).status();
    if let Err(cause) = &status {
        eprintln!("error: cannot start {}: {cause}", program.display());
    }
    Some(if status.is_ok_and(|it| it.success()) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Adds our flags to the command `line` for a crate whose package has the path `original`.
fn add_flags(line: &mut Vec<OsString>, top: &Path, original: &Path) {
    let starts = |word: &OsString, start| word.to_string_lossy().starts_with(start);
    // Backtraces and profilers then name the user's files, and not their copies.
    let mut flags = vec![ALIGNMENT.to_owned(), format!("--remap-path-prefix={}=/", top.display())];
    if !line.iter().any(|word| starts(word, "--cap-lints")) {
        flags.push(NO_LINTS.to_owned());
    }
    flags.extend(env::var_os(FOR_A_PROFILER).map(|_| FRAME_POINTERS.to_owned()));
    if let (Ok(folder), Ok(package), Ok(name)) =
        (env::var(glue::FOLDER), env::var("CARGO_PKG_NAME"), env::var("CARGO_CRATE_NAME"))
    {
        let is_library = env::var_os("CARGO_BIN_NAME").is_none();
        flags.push(format!("--cfg={}", glue::crate_cfg(&package, &name, is_library)));
        // The same code must give the same program in every copy. So the copy's place is kept out
        // of the file names in it, and out of the hash that goes into its symbols.
        flags.push(format!("--remap-path-prefix={folder}=aoc-lab"));
        flags.extend(env::var("OUT_DIR").map(|folder| format!("--remap-path-prefix={folder}=out")));
        // An incremental build needs Cargo's hash, which keeps its caches apart.
        if !line.iter().any(|word| starts(word, "incremental="))
            && let Some(hash) = line.iter_mut().find(|word| starts(word, "metadata="))
        {
            *hash = format!("metadata={}", digest(original)).into();
        }
    }
    line.extend(flags.into_iter().map(OsString::from));
}

//! Standing between Cargo and the compiler, for the packages of a workspace.
//!
//! Unlike any way to set flags, a wrapper adds to those that the project has.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::sync::LazyLock;

use super::glue;

/// With this variable set, this program is the wrapper. It holds the folder of the copy.
const COPY: &str = "AOC_LAB_WRAPS_RUSTC";
/// With this one set too, the build is for a profiler.
pub(super) const FOR_A_PROFILER: &str = "AOC_LAB_FOR_A_PROFILER";

/// Starts every function on a cache line of 2⁶ bytes. Otherwise a change anywhere in the crate
/// moves the loops of other functions across those lines, which alone can cost them a quarter of
/// their speed.
const ALIGNMENT: &str = "-Cllvm-args=-align-all-functions=6";
/// The project's lints are not meant for what we add.
const NO_LINTS: &str = "--cap-lints=allow";
/// `perf record -g` finds the callers by these.
const FRAME_POINTERS: &str = "-Cforce-frame-pointers=yes";

/// It is asked for once, since the answer changes if a new build takes its place.
pub(crate) static THIS_PROGRAM: LazyLock<PathBuf> =
    LazyLock::new(|| env::current_exe().unwrap_or_default());

/// Has `cargo` start this program in place of the compiler, to build the copy under `top`.
pub(super) fn install(cargo: &mut Command, top: &Path) {
    cargo.env("RUSTC_WORKSPACE_WRAPPER", &*THIS_PROGRAM).env(COPY, top);
}

/// If Cargo has started this program in place of the compiler, runs that with our flags added.
pub(crate) fn wrap_compiler() -> Option<ExitCode> {
    let top = env::var_os(COPY)?;
    let arguments: Vec<OsString> = env::args_os().skip(1).collect();
    let (compiler, arguments) = arguments.split_first()?;
    let mut compiler = Command::new(compiler);
    compiler.args(arguments).arg(ALIGNMENT);
    if !arguments.iter().any(|it| it.to_string_lossy().starts_with("--cap-lints")) {
        compiler.arg(NO_LINTS);
    }
    // Backtraces and profilers then name the user's files, and not their copies.
    compiler.arg(format!("--remap-path-prefix={}=/", Path::new(&top).display()));
    compiler.args(env::var_os(FOR_A_PROFILER).map(|_| FRAME_POINTERS));
    if let (Some(_), Ok(package), Ok(name)) =
        (env::var_os(glue::FOLDER), env::var("CARGO_PKG_NAME"), env::var("CARGO_CRATE_NAME"))
    {
        let is_library = env::var_os("CARGO_BIN_NAME").is_none();
        compiler.arg(format!("--cfg={}", glue::crate_cfg(&package, &name, is_library)));
    }
    let is_done = compiler.status().is_ok_and(|status| status.success());
    Some(if is_done { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

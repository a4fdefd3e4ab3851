//! The `aoc-lab` command.

/// This binary is the worker of its own variants, whose allocations are counted.
#[global_allocator]
static ALLOCATOR: aoc_lab::cli::Counter = aoc_lab::cli::Counter;

fn main() -> std::process::ExitCode {
    aoc_lab::cli::main()
}

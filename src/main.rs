//! The `aoc-lab` command.

fn main() -> std::process::ExitCode {
    aoc_lab::cli::main()
}

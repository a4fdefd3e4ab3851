//! The thread on which a variant runs, and its stack.

use std::hint::black_box;
use std::{fs, io, process, thread};

/// People give deep recursion a thread with a large stack, in code that the lab does not call.
pub const STACK_MEGABYTES: usize = 256;
/// The name of that thread.
pub const SOLVER: &str = "solver";
/// The exit status of a Rust program that has panicked.
const PANICKED: i32 = 101;

/// Does `work` on a thread with a large stack, and waits for it.
pub fn run(work: &(dyn Fn() + Sync)) -> io::Result<()> {
    thread::scope(|scope| {
        let builder = thread::Builder::new().name(SOLVER.into()).stack_size(STACK_MEGABYTES << 20);
        if builder.spawn_scoped(scope, work)?.join().is_err() {
            process::exit(PANICKED);
        }
        Ok(())
    })
}

/// The bytes of this thread's stack that have been touched so far. Only Linux tells.
pub fn touched() -> Option<u64> {
    let local = 0_u8;
    let address = black_box(&local) as *const u8 as usize;
    let holds_stack = |line: &str| {
        let (start, end) = line.split(' ').next()?.split_once('-')?;
        let [start, end] = [start, end].map(|number| usize::from_str_radix(number, 16).ok());
        Some((start?..end?).contains(&address))
    };
    let maps = fs::read_to_string("/proc/self/smaps").ok()?;
    let mut facts = maps.lines().skip_while(|line| holds_stack(line) != Some(true));
    let size = facts.find_map(|line| line.strip_prefix("Rss:")?.strip_suffix("kB"))?;
    Some(1024 * size.trim().parse::<u64>().ok()?)
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[inline(never)]
    fn use_stack() {
        black_box(&mut [1_u8; 4 << 20]);
    }

    #[test]
    fn new_stack_pages_are_counted() {
        let test = || {
            let before = touched().unwrap();
            use_stack();
            assert!(touched().unwrap() - before > 2 << 20);
        };
        thread::Builder::new().stack_size(64 << 20).spawn(test).unwrap().join().unwrap();
    }
}

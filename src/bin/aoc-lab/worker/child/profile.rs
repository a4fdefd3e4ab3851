//! Calling a variant in a loop, for a profiler to watch.
//!
//! The profiler has the terminal, and hands it on to the worker. So the job comes in a file, and
//! replies are added to that file.

use std::env;
use std::fs::{self, File};
use std::hint::black_box;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::Served;
use super::protocol::{self, Reply};

/// The variable that names the file with the [`Job`].
pub const JOB_FILE: &str = "AOC_LAB_PROFILE";
/// While this variable is set, the worker starts a copy of itself whose prints go nowhere.
pub const SILENCE: &str = "AOC_LAB_SILENCE";
/// The clock is read about this often, so that it does not show in the profile.
const BATCH: Duration = Duration::from_millis(1);

pub struct Job {
    pub text: String,
    /// The answer of a first call, which every call must give.
    pub answer: String,
    pub time: Duration,
    pub folder: String,
}

impl Job {
    pub fn encode(&self) -> String {
        let time = self.time.as_secs_f64().to_string();
        protocol::encode(&[&self.text, &self.answer, &time, &self.folder])
    }

    /// The job of this worker, if it is started for a profiler.
    pub fn find() -> Option<Self> {
        let bytes = fs::read(env::var_os(JOB_FILE)?).ok()?;
        let texts = protocol::next_message(&mut &bytes[..])?;
        let [text, answer, time, folder]: [String; 4] = texts.try_into().ok()?;
        Some(Self { text, answer, time: Duration::from_secs_f64(time.parse().ok()?), folder })
    }

    pub fn serve(&self, call_in_a_loop: &dyn Fn() -> Option<u64>) {
        if env::var_os(SILENCE).is_some() {
            let _ = env::current_exe().and_then(|program| {
                let mut copy = Command::new(program);
                copy.args(env::args_os().skip(1)).env_remove(SILENCE);
                copy.stdout(Stdio::null()).stderr(Stdio::null()).status()
            });
        } else if env::set_current_dir(&self.folder).is_ok() {
            super::report_panics(send);
            send(&Reply::Started);
            send(&call_in_a_loop().map_or(Reply::Differed, Reply::Looped));
        }
    }

    /// The number of calls, unless one gave another answer.
    pub fn call_in_a_loop<S: Served>(&self, solver: &S) -> Option<u64> {
        let text = solver.prepare(self.text.clone());
        let mut answer = String::new();
        let start = Instant::now();
        let mut calls = 0;
        let mut batch = 1;
        while calls == 0 || start.elapsed() < self.time {
            let batch_start = Instant::now();
            for _ in 0..batch {
                answer.clear();
                solver.solve_again(&mut solver.parse(black_box(&text)).ok()?, &mut answer);
                if answer != self.answer {
                    return None;
                }
            }
            calls += batch;
            if batch_start.elapsed() < BATCH {
                batch *= 2;
            }
        }
        Some(calls)
    }
}

fn send(reply: &Reply) {
    // The lab says so if no reply arrives.
    let file = env::var_os(JOB_FILE).and_then(|path| File::options().append(true).open(path).ok());
    let _ = file.map(|mut file| file.write_all(reply.encode().as_bytes()));
}

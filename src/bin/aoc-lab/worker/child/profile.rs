//! Calling a variant in a loop, for a profiler to watch.
//!
//! The profiler has the terminal, and hands it on to the worker. So the job comes in a file, and
//! replies are added to that file.

use std::env;
use std::fs::{self, File};
use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::protocol::{self, Reply};
use super::{Served, Variant};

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
    /// The file for its standard input, if a process can call the variant only once. Otherwise
    /// this is empty.
    pub standard_input: String,
}

impl Job {
    pub fn encode(&self) -> String {
        let time = self.time.as_secs_f64().to_string();
        protocol::encode(&[&self.text, &self.answer, &time, &self.folder, &self.standard_input])
    }

    /// The job of this worker, if it is started for a profiler.
    pub fn find() -> Option<Self> {
        let bytes = fs::read(env::var_os(JOB_FILE)?).ok()?;
        let texts = protocol::next_message(&mut &bytes[..])?;
        let [text, answer, time, folder, standard_input]: [String; 5] = texts.try_into().ok()?;
        let time = Duration::from_secs_f64(time.parse().ok()?);
        Some(Self { text, answer, time, folder, standard_input })
    }

    pub fn serve(&self, variant: Variant) {
        if env::var_os(SILENCE).is_some() {
            let _ = silent_copy().and_then(|mut copy| copy.env_remove(SILENCE).status());
        } else if env::set_current_dir(&self.folder).is_ok() {
            super::report_panics(send);
            send(&Reply::Started);
            let served = variant(self.text.clone());
            let mut answer = String::new();
            let calls = match self.standard_input.as_str() {
                "" => self.repeat(&mut || self.call(&*served, &mut answer)),
                input => self.repeat(&mut || call_in_new_process(input).unwrap_or(false)),
            };
            send(&calls.map_or(Reply::Differed, Reply::Looped));
        }
    }

    /// Makes calls until the time is up. Gives their number, unless one of them went wrong.
    fn repeat(&self, call: &mut dyn FnMut() -> bool) -> Option<u64> {
        let start = Instant::now();
        let mut calls = 0;
        let mut batch = 1;
        while calls == 0 || start.elapsed() < self.time {
            let batch_start = Instant::now();
            if !(0..batch).all(|_| call()) {
                return None;
            }
            calls += batch;
            if batch_start.elapsed() < BATCH {
                batch *= 2;
            }
        }
        Some(calls)
    }

    fn call(&self, served: &dyn Served, answer: &mut String) -> bool {
        answer.clear();
        served.parse(true, &mut |solve| solve(answer)).is_ok() && *answer == self.answer
    }
}

/// The new worker finds its request in the variables that it inherits. Profilers follow it.
fn call_in_new_process(standard_input: &str) -> io::Result<bool> {
    let mut copy = silent_copy()?;
    Ok(copy.env_remove(JOB_FILE).stdin(File::open(standard_input)?).status()?.success())
}

fn silent_copy() -> io::Result<Command> {
    let mut copy = Command::new(env::current_exe()?);
    copy.args(env::args_os().skip(1)).stdout(Stdio::null()).stderr(Stdio::null());
    Ok(copy)
}

fn send(reply: &Reply) {
    // The lab says so if no reply arrives.
    let file = env::var_os(JOB_FILE).and_then(|path| File::options().append(true).open(path).ok());
    let _ = file.map(|mut file| file.write_all(reply.encode().as_bytes()));
}

//! Holding back the signals that end a command, such as Ctrl-C.
//!
//! Usually such a signal ends the lab at once, and [`Family`](super::Family) sees to its children.
//! Code that must tidy up first takes a [`Hold`].

use std::ffi::c_int;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{self, SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

#[cfg(unix)]
const ENDING: [c_int; 4] = [SIGINT, SIGTERM, consts::SIGHUP, consts::SIGQUIT];
#[cfg(not(unix))]
const ENDING: [c_int; 3] = [SIGINT, SIGTERM, consts::SIGBREAK];

struct Flags {
    /// Whether a signal ends the process at once.
    is_open: Arc<AtomicBool>,
    /// The number of the last signal that was held back, or zero.
    held: Arc<AtomicUsize>,
}

static FLAGS: LazyLock<Flags> = LazyLock::new(|| {
    let flags = Flags { is_open: Arc::new(AtomicBool::new(true)), held: Arc::default() };
    for signal in ENDING {
        // If the handlers cannot be set, a signal just acts at once.
        let _ = flag::register_conditional_default(signal, flags.is_open.clone())
            .and_then(|_| flag::register_usize(signal, flags.held.clone(), signal as usize));
    }
    flags
});

/// While this lives, a signal does not end the process, but is only noted.
pub(crate) struct Hold {
    was_open: bool,
}

pub(crate) fn hold() -> Hold {
    Hold { was_open: FLAGS.is_open.swap(false, SeqCst) }
}

/// Does `work`, and obeys a signal that came meanwhile only when it is done.
pub(crate) fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    let hold = hold();
    let result = work();
    // Under an outer hold, the signal is for the owner of that one to act on.
    if hold.was_open {
        FLAGS.is_open.store(true, SeqCst);
        hold.obey();
    }
    result
}

impl Hold {
    pub(crate) fn is_interrupted(&self) -> bool {
        FLAGS.held.load(SeqCst) != 0
    }

    pub(super) fn is_ctrl_c(&self) -> bool {
        FLAGS.held.load(SeqCst) == SIGINT as usize
    }

    /// If a signal has come, ends the process as that signal would have.
    pub(super) fn obey(&self) {
        if let signal @ 1.. = FLAGS.held.load(SeqCst) {
            let _ = low_level::emulate_default_handler(signal as c_int);
        }
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        if self.was_open {
            FLAGS.is_open.store(true, SeqCst);
            FLAGS.held.store(0, SeqCst);
        }
    }
}

//! Reading the keys of `watch`, without waiting for Enter.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::Part;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Key {
    Keep(Part),
    Quit,
}

/// The terminal gets its old mode again when this is dropped.
pub(super) struct Keyboard {
    keys: Receiver<Key>,
    terminal: system::Terminal,
}

impl Keyboard {
    pub(super) fn open() -> Self {
        let (sender, keys) = mpsc::channel();
        let terminal = system::Terminal::open();
        thread::spawn(move || {
            let typed = std::iter::from_fn(system::read);
            typed.flat_map(|text| keys_in(&text)).try_for_each(|key| sender.send(key))
        });
        Self { keys, terminal }
    }

    /// Waits for a key, but no longer than `pause`.
    pub(super) fn next(&self, pause: Duration) -> Option<Key> {
        self.terminal.pass_keys_at_once();
        let key = self.keys.recv_timeout(pause);
        if key == Err(RecvTimeoutError::Disconnected) {
            thread::sleep(pause);
        }
        key.ok()
    }
}

/// The keys in what has arrived at once. Pasted text has none, and neither has the code of a key
/// such as F10, although both can hold a 1 or a 2.
fn keys_in(text: &[u8]) -> Vec<Key> {
    let key = |byte: &u8| match byte {
        b'1' => Some(Key::Keep(Part::One)),
        b'2' => Some(Key::Keep(Part::Two)),
        b'q' | b'Q' => Some(Key::Quit),
        _ => None,
    };
    let keys: Option<Vec<Key>> = text.trim_ascii().iter().map(key).collect();
    keys.filter(|keys| keys.len() <= 2).unwrap_or_default()
}

#[cfg(unix)]
mod system {
    use std::io::{Read, stdin};
    use std::thread;
    use std::time::Duration;

    use rustix::process::getpgrp;
    use rustix::termios::{
        LocalModes, OptionalActions, SpecialCodeIndex, Termios, tcgetattr, tcgetpgrp, tcsetattr,
    };

    /// The mode that the terminal had before `watch` changed it.
    pub(super) struct Terminal(std::cell::OnceCell<Termios>);

    /// A job in the background is stopped if it reads from the terminal or changes its mode.
    fn is_in_background() -> bool {
        tcgetpgrp(stdin()).is_ok_and(|group| group != getpgrp())
    }

    impl Terminal {
        pub(super) fn open() -> Self {
            let terminal = Self(Default::default());
            terminal.pass_keys_at_once();
            terminal
        }

        /// This is done again and again, because a shell resets the mode after Ctrl-Z.
        pub(super) fn pass_keys_at_once(&self) {
            let Ok(mut mode) = tcgetattr(stdin()) else { return };
            if mode.local_modes.contains(LocalModes::ICANON) && !is_in_background() {
                self.0.get_or_init(|| mode.clone());
                mode.local_modes.remove(LocalModes::ICANON | LocalModes::ECHO);
                mode.special_codes[SpecialCodeIndex::VMIN] = 1;
                mode.special_codes[SpecialCodeIndex::VTIME] = 0;
                let _ = tcsetattr(stdin(), OptionalActions::Now, &mode);
            }
        }
    }

    impl Drop for Terminal {
        fn drop(&mut self) {
            if let Some(mode) = self.0.get().filter(|_| !is_in_background()) {
                let _ = tcsetattr(stdin(), OptionalActions::Now, mode);
            }
        }
    }

    /// Waits for the next bytes of standard input. There are none once it is closed.
    pub(super) fn read() -> Option<Vec<u8>> {
        while is_in_background() {
            thread::sleep(Duration::from_millis(200));
        }
        let mut bytes = [0; 1024];
        let count = stdin().read(&mut bytes).ok().filter(|&count| count > 0)?;
        Some(bytes[..count].to_vec())
    }
}

/// The console of Windows hands over single keys without a change of its mode.
#[cfg(not(unix))]
mod system {
    pub(super) struct Terminal;

    impl Terminal {
        pub(super) fn open() -> Self {
            Self
        }

        pub(super) fn pass_keys_at_once(&self) {}
    }

    pub(super) fn read() -> Option<Vec<u8>> {
        Some(console::Term::stderr().read_char().ok()?.to_string().into_bytes())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_in_pasted_text_and_in_the_codes_of_other_keys_keep_nothing() {
        assert_eq!(keys_in(b"2\n"), [Key::Keep(Part::Two)]);
        for text in ["\x1b[21~", "\x1b[1;5A", "part 1", "2112"] {
            assert_eq!(keys_in(text.as_bytes()), [], "{text:?}");
        }
    }
}

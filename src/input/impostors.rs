//! What people save in place of an input without noticing.

use super::Lines;

/// A notice has at most this many lines. A longer text may use the same words in passing.
const NOTICE_LINES: usize = 3;
/// How many characters of a line are looked at.
const CHARACTERS_SEEN: usize = 200;
/// An HTTP error without its status code has at most this many words.
const STATUS_WORDS: usize = 4;

const TAGS: [&str; 7] = ["<!doctype", "<html", "<head", "<body", "<?xml", "<pre", "<div"];
const LOG_IN: [&str; 9] = [
    "log in first",
    "please log in",
    "please login",
    "please sign in",
    "log in to",
    "sign in to",
    "login required",
    "be logged in",
    "differ by user",
];
const LOCKED: [&str; 5] =
    ["before it unlocks", "puzzle is locked", "still locked", "not unlocked", "not yet unlocked"];
const STATUSES: [&str; 9] = [
    "bad request",
    "unauthorized",
    "forbidden",
    "not found",
    "too many requests",
    "server error",
    "bad gateway",
    "service unavailable",
    "gateway timeout",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Impostor {
    /// What a download gave in place of the input, in words.
    Download(&'static str),
    LfsPointer,
}

impl Impostor {
    /// What `text` is, going by its first lines.
    pub fn of(text: &str) -> Option<Self> {
        let lines = Lines::new(text).map_while(Result::ok).take(NOTICE_LINES + 1);
        let lines: Vec<String> =
            lines.map(|line| line.rest().chars().take(CHARACTERS_SEEN).collect()).collect();
        let first = lines.first()?.to_lowercase();

        let notice =
            if lines.len() > NOTICE_LINES { String::new() } else { lines.join(" ").to_lowercase() };
        let words: Vec<&str> =
            notice.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let spaced = format!(" {} ", words.join(" "));
        let says = |phrases: &[&str]| phrases.iter().any(|p| spaced.contains(&format!(" {p} ")));
        let has_code = words.iter().any(|word| matches!(word.parse(), Ok(400..600)));

        Some(if first.starts_with("version https://git-lfs") {
            Self::LfsPointer
        } else if TAGS.iter().any(|tag| first.starts_with(tag)) {
            Self::Download("a web page")
        } else if says(&LOG_IN) {
            Self::Download("a log-in notice")
        } else if says(&LOCKED) {
            Self::Download("a notice that the puzzle is locked")
        } else if first.starts_with("http/")
            || says(&STATUSES) && (has_code || words.len() <= STATUS_WORDS)
        {
            Self::Download("an HTTP error")
        } else {
            return None;
        })
    }

    /// What it is, and what to do about it.
    pub fn remedy(self) -> String {
        match self {
            Self::Download(what) => {
                format!("this looks like {what}, so log in and save the input again")
            }
            Self::LfsPointer => "this is a Git LFS pointer, so run `git lfs pull`".to_owned(),
        }
    }
}

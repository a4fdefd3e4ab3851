//! Part 2, v3: all phases at once.
//!
//! In the standard room `sieve.rs` counts the robots on every line at every phase together, in
//! vectors, and draws only the frames that could hold the outline. No second is passed over
//! unproved, so the one found is the earliest.
//!
//! Other rooms, and crowds in which every line is busy, go to [`crt`]. Identical robots are one
//! robot as far as the picture goes, so a large input first loses its repeats.

mod sieve;
mod timetable;

use std::borrow::Cow;

use fearless_simd::dispatch;

use super::robots::Stored;
use super::squad::Squad;
use super::{Robot, Robots, admit_search, crt};
use crate::{Error, Level};

/// Up to this many robots, looking for repeats costs more than they do.
const FEW_ROBOTS: usize = 1024;
/// Past this many different robots, so many frames pass the sieve that it no longer pays.
const SIEVED_ROBOTS: usize = 6000;

/// The earliest second of the picture, if there is one.
///
/// # Errors
/// Refuses more than 2.5 × 10¹⁰ robots times the seconds of a cycle, unless they are too few or
/// their room too small for any picture.
pub fn picture_second(robots: &Robots, level: Level) -> Result<Option<u64>, Error> {
    admit_search(robots)?;
    Ok(match Method::of(&without_repeats(robots)) {
        Method::Nothing => None,
        Method::Sieve(squads) => {
            dispatch!(level.proof, simd => sieve::picture_second(simd, squads))
        }
        Method::Crt(robots) => crt::search(robots),
    })
}

/// The label of the method that [`picture_second`] uses for `robots`.
pub(crate) fn method(robots: &Robots) -> &'static str {
    match Method::of(&without_repeats(robots)) {
        Method::Nothing => "size check",
        Method::Sieve(_) => "SIMD sieve",
        Method::Crt(_) => "CRT",
    }
}

enum Method<'a> {
    /// The robots are too few, or their room too small, for any picture.
    Nothing,
    Sieve(&'a [Squad]),
    Crt(&'a Robots),
}

impl<'a> Method<'a> {
    fn of(robots: &'a Robots) -> Self {
        match &robots.stored {
            _ if !robots.could_form_picture() => Self::Nothing,
            Stored::Standard(squads) if robots.len <= SIEVED_ROBOTS => Self::Sieve(squads),
            _ => Self::Crt(robots),
        }
    }
}

fn without_repeats(robots: &Robots) -> Cow<'_, Robots> {
    if robots.len <= FEW_ROBOTS || !robots.could_form_picture() {
        return Cow::Borrowed(robots);
    }
    let mut different: Vec<Robot> = robots.iter().collect();
    different.sort_unstable();
    different.dedup();
    Cow::Owned(Robots::new(different, Some(robots.room())))
}

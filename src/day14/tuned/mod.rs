//! Part 2, v3: all phases at once.
//!
//! There are three methods, and none passes over a second without proof that it has no picture.
//!
//! 1. In the standard room, `sieve.rs` counts robots at all phases at once, in vectors, and checks
//!    only the frames that could hold the outline.
//! 2. For a crowd, or when too many frames pass the sieve, `layers.rs` draws every frame from
//!    layers of robots that move together.
//! 3. Any other room takes the method of v2, [`crt`], with long searches shared among the cores.
//!
//! Identical robots are one robot as far as the picture goes, so a large input first loses its
//! repeats.

mod columns;
mod earliest;
mod frame;
mod layers;
mod places;
mod sieve;
mod tally;
mod timetable;

use std::borrow::Cow;
use std::collections::HashSet;

use fearless_simd::dispatch;

use self::earliest::Earliest;
use super::robots::Stored;
use super::squad::{HEIGHT, Squad};
use super::{Robot, Robots, Room, check_search_limit, crt};
use crate::{Error, Level};

/// Up to this many robots, looking for repeats costs more than they do.
const FEW_ROBOTS: usize = 1024;
/// Past this many different robots, chance gives most columns the 33 robots of an outline's side,
/// and the layers are faster than the sieve.
const SIEVED_ROBOTS: usize = 3500;
const _: () = assert!(SIEVED_ROBOTS <= places::MOST_ROBOTS);
/// Past this many robots times seconds, a search in another room can take 50 ms or more, and so
/// uses all cores.
const LONG_JOB: u128 = 20_000_000;
/// The cores take turns at the phases of such a search. Each gets this many turns, or more if a
/// turn would have over `LONGEST_TURN` phases. At that length the jump to a turn's first phase,
/// which costs about ten steps, no longer matters.
const TURNS_PER_CORE: usize = 2;
const LONGEST_TURN: usize = 256;

/// The earliest second of the picture, if there is one.
///
/// # Errors
/// Refuses more than 2.5 × 10¹⁰ robots times the seconds of a cycle, unless they are too few or
/// their room too small for any picture.
pub fn picture_second(robots: &Robots, level: Level) -> Result<Option<u64>, Error> {
    check_search_limit(robots)?;
    let robots = without_repeats(robots);
    Ok(match Method::of(&robots, level) {
        Method::TooSmall => None,
        Method::Sieved(second) => second,
        Method::Layers(squads) => by_layers(squads, level),
        Method::Crt => by_crt(&robots),
    })
}

/// The label of the method that gives [`picture_second`] its answer for `robots`.
#[cfg(any(feature = "cli", test))]
pub(crate) fn method(robots: &Robots) -> &'static str {
    // The choice is the same at every level.
    let level = Level { proof: fearless_simd::Level::new() };
    match Method::of(&without_repeats(robots), level) {
        Method::TooSmall => "size check",
        Method::Sieved(_) => "SIMD sieve",
        Method::Layers(_) => "SIMD layers",
        Method::Crt => "CRT",
    }
}

enum Method<'a> {
    /// The robots are too few, or their room too small, for any picture.
    TooSmall,
    /// Only running the sieve shows whether it copes, so this holds its answer.
    Sieved(Option<u64>),
    Layers(&'a [Squad]),
    Crt,
}

impl<'a> Method<'a> {
    fn of(robots: &'a Robots, level: Level) -> Self {
        match &robots.stored {
            _ if !robots.could_form_picture() => Self::TooSmall,
            Stored::Other(..) => Self::Crt,
            Stored::Standard(squads) if robots.len > SIEVED_ROBOTS => Self::Layers(squads),
            Stored::Standard(squads) => {
                dispatch!(level.proof, simd => sieve::picture_second(simd, squads))
                    .map_or(Self::Layers(squads), Self::Sieved)
            }
        }
    }
}

/// The different robots, where finding them can pay. In the standard room it does not if they are
/// too many for the sieve, since a robot costs the layers little.
fn without_repeats(robots: &Robots) -> Cow<'_, Robots> {
    if robots.len <= FEW_ROBOTS || !robots.could_form_picture() {
        return Cow::Borrowed(robots);
    }
    let most = if robots.room() == Room::STANDARD { SIEVED_ROBOTS } else { robots.len };
    let mut seen = HashSet::new();
    let is_new = |Robot { x, y }: &Robot| seen.insert([x.start, x.speed, y.start, y.speed]);
    let different: Vec<Robot> = robots.iter().filter(is_new).take(most + 1).collect();
    if different.len() > most {
        return Cow::Borrowed(robots);
    }
    Cow::Owned(Robots::new(different, robots.room()))
}

/// Drawing all frames takes milliseconds at the least, so it always uses all cores.
fn by_layers(squads: &[Squad], level: Level) -> Option<u64> {
    Earliest::of(true, |share, shares, earliest| {
        let row_phases = (share..HEIGHT.into()).step_by(shares);
        dispatch!(level.proof, simd => layers::search(simd, squads, row_phases, earliest));
    })
}

/// Within a turn the robots move by single steps, which are cheap, and short turns keep all cores
/// near the same second.
fn by_crt(robots: &Robots) -> Option<u64> {
    let side = robots.room().longer_side() as usize;
    Earliest::of(robots.cycle_work() > LONG_JOB, |share, shares, earliest| {
        let turn = side.div_ceil(TURNS_PER_CORE * shares).min(LONGEST_TURN);
        let phases = (0..side as u32).filter(|&phase| phase as usize / turn % shares == share);
        if let Some(second) =
            crt::search(robots, phases.collect(), |second| earliest.is_after(second))
        {
            earliest.record(second);
        }
    })
}

#[cfg(test)]
mod tests {
    use std::sync::LazyLock;

    use super::*;
    use crate::day14::{Motion, border_scan, outline, parse};
    use crate::{Day, Recipe};

    fn generated(shape: &str, count: u32) -> Robots {
        let recipe =
            Recipe { shape: shape.to_owned(), count: Some(count), ..Recipe::new(Day::Robots, 3) };
        parse(&recipe.generate().unwrap(), None, Level::current().unwrap()).unwrap()
    }

    /// Inputs in the standard room, with the answers of the naive variant.
    pub(super) fn plain_cases() -> &'static [(Robots, Option<u64>)] {
        static CASES: LazyLock<Vec<(Robots, Option<u64>)>> = LazyLock::new(|| {
            let shapes = [
                ("typical", 124),
                ("two-pictures", 700),
                ("gap", 500),
                ("wrapped", 500),
                ("corner", 3000),
            ];
            let with_answer = |(shape, count)| {
                let robots = generated(shape, count);
                let second = border_scan::picture_second(&robots).unwrap();
                (robots, second)
            };
            shapes.map(with_answer).into()
        });
        &CASES
    }

    /// Robots that stand on `tiles` of the standard room.
    pub(super) fn standing(tiles: impl Iterator<Item = (u32, u32)>) -> Robots {
        let still = |start| Motion { start, speed: 0 };
        let robots = tiles.map(|(x, y)| Robot { x: still(x), y: still(y) });
        Robots::new(robots.collect(), Room::STANDARD)
    }

    pub(super) fn squads_of(robots: &Robots) -> &[Squad] {
        let Stored::Standard(squads) = &robots.stored else { panic!("not the standard room") };
        squads
    }

    #[test]
    fn the_label_follows_the_input() {
        let broken = || outline::tiles().filter(|&tile| tile != (5, 0));
        assert_eq!(method(&generated("typical", 123)), "size check");
        assert_eq!(method(&generated("typical", 500)), "SIMD sieve");
        assert_eq!(method(&generated("stacked", 9000)), "SIMD sieve");
        assert_eq!(method(&generated("typical", 9000)), "SIMD layers");
        assert_eq!(method(&standing(broken().chain(broken()))), "SIMD layers");
        assert_eq!(method(&generated("other-room", 500)), "CRT");
    }
}

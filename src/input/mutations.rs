//! The test that each day runs on its two parsers.

use std::fmt::Debug;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::{Day, Error, Level, Recipe};

/// The bytes of all three days, and their neighbours in ASCII.
const BYTES: &[u8] = b"0000111239/:--++,,  \n\n\n\r\t==ppvvPUDLRu.^#x";

/// Asserts that the fast parser takes canonical text, also with CRLF and more final line ends,
/// and that whatever else it takes, the careful one takes with the same result.
pub(crate) fn assert_agreement<T: PartialEq + Debug>(
    day: Day,
    fast: impl Fn(&[u8], Level) -> Option<T>,
    careful: impl Fn(&str) -> Result<T, Error>,
) {
    let edit = (any::<Index>(), 0..=2_usize, prop::collection::vec(select(BYTES), 0..=2));
    let cases = (any::<u64>(), 1..=70_u32, prop::collection::vec(edit, 1..=2));
    let config = Config {
        cases: 4000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let result = TestRunner::new(config).run(&cases, |(seed, count, edits)| {
        let canonical = Recipe { count: Some(count), ..Recipe::new(day, seed) }.generate()?;
        let crlf = canonical.replace('\n', "\r\n") + "\r\n\n";
        let canonical = canonical.trim_end();
        let mut mutated = canonical.as_bytes().to_vec();
        for (place, removed, inserted) in edits {
            let start = place.index(mutated.len() + 1);
            mutated.splice(start..mutated.len().min(start + removed), inserted);
        }
        let mutated = String::from_utf8(mutated)?;

        let expected = careful(canonical)?;
        for level in Level::available() {
            let never = |_: &str| Err(Error::Refused("not taken by the fast parser".to_owned()));
            prop_assert_eq!(&super::parse(canonical, level, &fast, never)?, &expected);
            prop_assert_eq!(&super::parse(&crlf, level, &fast, never)?, &expected);
            if let Some(parsed) = fast(mutated.as_bytes(), level) {
                prop_assert_eq!(Ok(parsed), careful(&mutated), "{} on {:?}", level, mutated);
            }
        }
        Ok(())
    });
    result.unwrap();
}

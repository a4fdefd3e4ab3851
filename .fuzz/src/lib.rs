//! What the three fuzz targets share.

use aoc_lab::registry::{Input, Question, VARIANTS};
use aoc_lab::{Day, Error, Level, Part, input};

/// Parses `bytes` at every level and by the careful parser, which must all agree.
pub fn parse(day: Day, bytes: &[u8]) -> Option<Input> {
    let text = input::read(bytes).ok()?;
    let _ = input::detect(&text);
    // No fast parser takes a blank first line, and the careful ones ignore it.
    let after_blank = format!("\n{}", text.trim_start_matches('\u{feff}'));
    let careful = Input::parse(day, &after_blank, None, Level::current().ok()?).ok();
    for level in Level::available() {
        assert_eq!(Input::parse(day, &text, None, level).ok(), careful, "at {level}");
    }
    careful
}

/// Runs the tuned variant at every level, and the variant called `reference` if one is given. All
/// must give the same result, unless the reference declines.
pub fn solve(day: Day, part: Part, input: &Input, question: Question, reference: Option<&str>) {
    let mut results = Vec::new();
    for variant in VARIANTS.iter().filter(|variant| variant.solves(day, part)) {
        if variant.is_tuned() {
            results.extend(Level::available().map(|level| variant.run(input, question, level)));
        } else if Some(variant.name()) == reference {
            let result = variant.run(input, question, Level::current().unwrap());
            results
                .extend(Some(result).filter(|result| !matches!(result, Err(Error::Declined(_)))));
        }
    }
    assert!(results.iter().all(|result| *result == results[0]), "{question:?}: {results:?}");
}

/// A number that varies with the bytes, so that any input file is a good seed as it is.
pub fn number(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |hash: u64, &byte| hash.wrapping_mul(31).wrapping_add(byte.into()))
}

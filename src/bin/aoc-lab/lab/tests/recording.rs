//! Which answers are safe to record.

use std::time::Duration;

use super::{Fake, FakeMachine, answered, answering, example, fake, input};
use crate::lab::{Misses, Outcome, warn_of_overflow};

/// What would be recorded for the real input, after an example whose answer is 7.
fn recorded(fakes: &[Fake]) -> Result<Option<String>, String> {
    let mut machine = FakeMachine::quiet(fakes);
    let mut report = machine.run(vec![example("example", "7"), input("real", None)], None);
    warn_of_overflow(&mut report, &mut machine, &());
    Ok(Misses::of(&report).sound_answer(&report, &report.checks[1])?.map(str::to_owned))
}

#[test]
fn a_timeout_casts_no_doubt_but_another_answer_or_an_overflow_does() {
    let hangs = answering("hangs", |_, _| Outcome::TimedOut(Duration::from_secs(1)));
    assert_eq!(recorded(&[fake("v", 1e3), hangs]), Ok(Some("7".to_owned())));
    let slip = answering("slip", |text, _| answered(if text == "real" { 8 } else { 7 }));
    assert!(recorded(&[fake("a", 1e3), fake("b", 1e3), slip]).is_err());
    let narrow = Fake { overflow: Some("src/lib.rs:3:5"), ..fake("narrow", 1e3) };
    assert_eq!(recorded(&[narrow]), Err("narrow overflows".to_owned()));
}

#[test]
fn nothing_is_taken_from_a_variant_that_missed_a_known_answer() {
    let slip = answering("slip", |text, _| answered(if text == "real" { 7 } else { 8 }));
    assert_eq!(recorded(&[slip.clone(), fake("v", 1e3)]), Ok(Some("7".to_owned())));
    assert_eq!(recorded(&[slip]), Err("slip missed the known answer of example.txt".to_owned()));
}

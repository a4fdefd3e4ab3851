//! Which answers are safe to record.

use std::time::Duration;

use super::{Fake, FakeMachine, answered, answering, example, fake, input};
use crate::lab::{Doubts, Outcome};
use crate::unit_test::UnitTest;
use crate::worker::Audit;

/// What would be recorded for the real input, after an example whose answer is 7.
fn recorded(fakes: &[Fake]) -> Result<Option<String>, String> {
    recorded_by(FakeMachine::quiet(fakes))
}

fn recorded_by(mut machine: FakeMachine) -> Result<Option<String>, String> {
    let report = machine.run(vec![example("example", "7"), input("real", None)], None);
    Ok(Doubts::of(&report).sound_answer(&report.checks[1])?.map(str::to_owned))
}

#[test]
fn a_timeout_casts_no_doubt_but_another_answer_or_an_overflow_does() {
    let hangs = answering("hangs", |_, _| Outcome::TimedOut(Duration::from_secs(1)));
    assert_eq!(recorded(&[fake("v", 1e3), hangs]), Ok(Some("7".to_owned())));
    let slip = answering("slip", |text, _| answered(if text == "real" { 8 } else { 7 }));
    assert!(recorded(&[fake("a", 1e3), fake("b", 1e3), slip]).is_err());
    let narrow = fake("narrow", 1e3).overflowing();
    let doubt = Err("narrow overflows at src/lib.rs:3:5".to_owned());
    assert_eq!(recorded(&[narrow.clone(), narrow.clone()]), doubt);
    assert_eq!(recorded(&[narrow, fake("narrow@HEAD", 1e3)]), doubt);
}

#[test]
fn nothing_is_taken_from_a_variant_that_missed_a_known_answer() {
    let slip = answering("slip", |text, _| answered(if text == "real" { 7 } else { 8 }));
    assert_eq!(recorded(&[slip.clone(), fake("v", 1e3)]), Ok(Some("7".to_owned())));
    assert_eq!(recorded(&[slip]), Err("slip missed the known answer of example.txt".to_owned()));
}

#[test]
fn a_failed_unit_test_casts_doubt_on_its_own_day() {
    let with_test = |day: u8, failure: Option<&str>| {
        let mut machine = FakeMachine::quiet(&[fake("a", 1e3), fake("b", 1e3)]);
        let failure = failure.map(str::to_owned);
        machine.tests = Some(vec![UnitTest { day: day.into(), name: "t".to_owned(), failure }]);
        recorded_by(machine)
    };
    assert_eq!(with_test(1, Some("")), Err("the unit test t failed".to_owned()));
    assert!(with_test(1, None).is_ok() && with_test(2, Some("")).is_ok());
}

#[test]
fn nothing_is_recorded_that_has_changed_or_was_not_audited_or_picked_out() {
    let old = answering("v@HEAD", |text, _| answered(if text == "real" { 8 } else { 7 }));
    assert_eq!(recorded(&[fake("v", 1e3), old]), Err("the answer changed since HEAD".to_owned()));
    let unaudited = Fake { audit: Audit::Impossible("so".to_owned()), ..fake("v", 1e3) };
    assert!(recorded(&[unaudited]).unwrap_err().contains("could not be checked"));
    assert!(recorded(&[answering("v", |_, _| Outcome::Printed("7 8".to_owned()))]).is_err());
    assert_eq!(recorded(&[fake("v@HEAD", 1e3)]), Ok(None));

    let report = FakeMachine::quiet(&[fake("v", 1e3)]).run(vec![example("a", None)], None);
    assert_eq!(Doubts::of(&report).sound_answer(&report.checks[0]), Ok(None));
}

#[test]
fn an_answer_that_is_known_is_above_doubt() {
    let slip = answering("slip", |text, _| answered(if text == "real" { 7 } else { 8 }));
    let inputs = vec![example("example", "7"), input("real", Some("7"))];
    let report = FakeMachine::quiet(&[slip]).run(inputs, None);
    let check = &report.checks[1];
    assert_eq!(Doubts::of(&report).about(check, &check.attempts[0]), None);
}

//! What refusals say.

use std::io;

use aoc_lab::day09::{self, Knots};
use aoc_lab::day14::{self, Room};
use aoc_lab::registry::{Question, VARIANTS};
use aoc_lab::{Day, Error, Level, Part, day18, input};

use crate::parse;

#[test]
fn a_fault_is_named_with_its_place() {
    let faults = [
        (Day::Rope, "", (1, 1), "an empty input"),
        (Day::Rope, "R 4\r\nL", (2, 2), "cut short"),
        (Day::Rope, "R 4\r\r  X 4", (3, 3), r#"U, D, L or R, found "X 4""#),
        (Day::Rope, "R -3", (1, 3), r#"from 0 to 4,000,000,000, found "-3" in "R -3""#),
        (Day::Rope, "R 4000000001", (1, 3), "from 0 to 4,000,000,000"),
        (Day::Rope, "R\u{a0}4\u{1b}[0m", (1, 4), r#"the end of the line, found "\u{1b}[0m""#),
        (Day::Rope, "```\nR 4\n```\nU 2", (4, 1), "closing code fence"),
        (Day::Rope, "<!DOCTYPE html>\n<html>", (1, 1), "looks like a web page"),
        (Day::Rope, "Please log in.", (1, 1), "looks like a log-in notice"),
        (Day::Rope, "p=1,2 v=3,4", (1, 1), "looks like day 14's input"),
        (Day::Robots, "p=1,2 v=3,", (1, 11), "cut short"),
        (Day::Robots, "p=1,103 v=3,4", (1, 5), "outside the room"),
        (Day::Robots, "p=-1,2 v=3,4", (1, 3), "an x from 0 to 100"),
        (Day::Robots, "p=1,2 v=9223372036854775808,4", (1, 9), "a velocity from"),
        (Day::Robots, "# 11x\np=1,2 v=3,4", (1, 6), "the room's height"),
        (Day::Robots, "# 11x7 or so\np=1,2 v=3,4", (1, 8), r##"write "# 11x7""##),
        (Day::Robots, "# 0x7\np=0,0 v=3,4", (1, 3), "the room's width from 1"),
        (Day::Robots, "# 11x7\n", (1, 1), "no data"),
        (Day::Robots, "p=1,2 v=3,4\n# 11x7", (2, 1), "before the robots"),
        (Day::Robots, ".^^.", (1, 1), "looks like day 18's input"),
        (Day::Traps, "..^x^", (1, 4), r#"found "x^""#),
        (Day::Traps, "..^\n\n^^.", (3, 1), "nothing after the one row"),
        (Day::Traps, "500 Internal Server Error", (1, 1), "looks like an HTTP error"),
        (Day::Traps, "R 4", (1, 1), "looks like day 9's input"),
    ];
    for (day, text, place, phrase) in faults {
        let error = parse(day, text).unwrap_err();
        assert!(
            matches!(error, Error::Input { line, column, .. } if (line, column) == place),
            "{text:?}: {error}"
        );
        assert!(error.to_string().contains(phrase), "{text:?}: {error}");
        assert_eq!(format!("{error:#?}"), error.to_string());
    }
}

#[test]
fn a_long_line_is_cut() {
    assert!(parse(Day::Traps, &"x".repeat(10_000)).unwrap_err().to_string().len() < 200);
}

#[test]
fn bytes_that_are_no_text_are_placed() {
    let faults: [(&[u8], &str); 3] = [
        (b"R 4\r\nU\xA04", "line 2, column 2: expected text, found the byte 0xa0"),
        (b"R\0 \0", "line 1, column 2: expected text, found a NUL byte"),
        (b"\xFF\xFER\0 ", "line 1, column 2: expected text, found half a UTF-16 character"),
    ];
    for (bytes, start) in faults {
        assert!(input::read(bytes).unwrap_err().to_string().starts_with(start), "{start}");
    }
}

#[test]
fn limits_are_refused() -> Result<(), Error> {
    let level = Level::current()?;
    let row = day18::parse(&".".repeat(100), level)?;
    let moves = day09::parse(&"R 1000000\n".repeat(26), level)?;
    let robots = day14::parse(&"p=0,0 v=1,1\n".repeat(124), Room::new(20_000, 19_999).ok(), level)?;
    let refusals = [
        input::read(io::repeat(b'.')).err(),
        day18::tuned::safe_tiles(&row, 1_000_000_000_001, level).err(),
        day18::tuned::safe_tiles(&row, u64::MAX, level).err(),
        day09::tuned::visited(&moves, Knots::new(1_000_000)?, level).err(),
        day14::tuned::picture_second(&robots, level).err(),
        Knots::new(0).err(),
        Knots::new(1_000_001).err(),
        Room::new(0, 7).err(),
        Room::new(7, 1_000_001).err(),
    ];
    for refusal in refusals {
        assert!(matches!(refusal, Some(Error::Refused(_))), "{refusal:?}");
    }
    let too_many = day09::parse(&"R 1\n".repeat(2_000_001), level);
    assert!(matches!(too_many, Err(Error::Input { line: 2_000_001, .. })));
    Ok(())
}

#[test]
fn slow_variants_decline_huge_jobs() {
    let robots = format!("# 3000x2999\n{}", "p=0,0 v=1,1\n".repeat(500));
    let jobs = [
        (Day::Traps, Part::One, ".^^.", Question::SafeTiles(10_000_000_000)),
        (Day::Rope, Part::Two, "R 1000000000\nU 1000000000", Question::of(Day::Rope, Part::Two)),
        (Day::Robots, Part::One, &robots, Question::SafetyFactor(u64::MAX)),
        (Day::Robots, Part::Two, &robots, Question::PictureSecond),
    ];
    for (day, part, text, question) in jobs {
        let input = parse(day, text).unwrap();
        let is_slow = |v: &&aoc_lab::registry::Variant| {
            v.solves(day, part) && !v.is_tuned() && v.name() <= "v2"
        };
        for variant in VARIANTS.iter().filter(is_slow) {
            let result = variant.run(&input, question, Level::current().unwrap());
            assert!(
                matches!(result, Err(Error::Declined(_))),
                "{day} {}: {result:?}",
                variant.name()
            );
        }
    }
}

#[test]
fn no_message_advises_an_option_of_the_command() {
    let level = Level::current().unwrap();
    let robots = |text| day14::parse(text, None, level);
    let messages = [
        robots("R 4").unwrap_err().to_string(),
        robots("p=200,0 v=1,1").unwrap_err().to_string(),
        robots("# was 15x13\np=1,1 v=1,1").unwrap_err().to_string(),
        day14::parse("# 12x7\np=1,1 v=1,1", Room::new(11, 7).ok(), level).unwrap_err().to_string(),
        day18::parse("..^\n40", level).unwrap_err().to_string(),
    ];
    assert!(messages.iter().all(|message| !message.contains("--")), "{messages:?}");
}

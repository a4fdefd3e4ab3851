//! Which room the robots of day 14 are in.

use aoc_lab::day14::Room;
use aoc_lab::registry::Input;
use aoc_lab::registry::attributes::{ATTRIBUTES, ArcStr};
use aoc_lab::{Day, Error, Level, Part};

const EXAMPLE: &str = include_str!("../cases/day14_example_no_header.txt");
/// This robot fits a room of 15 by 13, but not that of the example.
const ROBOT: &str = "p=14,12 v=1,1\n";

/// The room, followed by a question mark if it was inferred. It is the same at every level.
fn room(text: &str, size: Option<Room>) -> Result<String, Error> {
    let parse = |level| Input::parse(Day::Robots, text, size, level);
    let parsed = parse(Level::current()?);
    assert!(Level::available().all(|level| parse(level) == parsed), "{text:?}");
    let input = parsed?;
    let Input::Robots(robots) = &input else { panic!("not day 14") };
    Ok(input.inferred_room().map_or(robots.room().to_string(), |room| format!("{room}?")))
}

#[test]
fn four_robots_inside_the_examples_room_are_in_it() -> Result<(), Error> {
    let three = "p=10,6 v=1,1\n".repeat(3);
    for (text, expected) in [
        (EXAMPLE.to_owned(), "11x7?"),
        (EXAMPLE.replace('\n', "\r\n"), "11x7?"),
        (format!("```\n{EXAMPLE}```"), "11x7?"),
        (format!("# 2024 day 14, in 11x7\n{EXAMPLE}"), "11x7?"),
        (format!("# 11x7\n{EXAMPLE}"), "11x7"),
        (format!("# 101x103\n{EXAMPLE}"), "101x103"),
        (format!("{three}p=10,6 v=1,1"), "11x7?"),
        (format!("{three}p=11,6 v=1,1"), "101x103"),
        (format!("{three}p=10,7 v=1,1"), "101x103"),
        (three, "101x103"),
    ] {
        assert_eq!(room(&text, None)?, expected, "{text:?}");
    }
    assert_eq!(room(EXAMPLE, Some(Room::STANDARD))?, "101x103");
    Ok(())
}

#[test]
fn the_functions_of_cargo_aoc_answer_the_bare_example() {
    let functions = ATTRIBUTES.iter().filter(|one| (one.day, one.part) == (14, Part::One));
    for function in functions.filter(|one| one.row().is_some()) {
        let answer = (function.factory)(ArcStr::from(EXAMPLE)).and_then(|runner| runner.try_run());
        assert_eq!(answer.unwrap().to_string(), "12", "{}", function.name);
    }
}

#[test]
fn a_comment_that_plainly_gives_a_size_is_the_size() -> Result<(), Error> {
    for header in [
        "# 15 x 13",
        "# 15,13",
        "## (15, 13)",
        "# 15x13 room",
        "# Room: 15 by 13",
        "# grid size = 15 13",
        "# width=15 height=13",
        "# h: 13, w: 15",
        "# 13 rows, 15 columns",
        "# The room is 15 tiles wide and 13 tiles tall.",
        "# notes\n# room 15×13\n# 15x13",
        "15,13\n# room 15*13",
    ] {
        assert_eq!(room(&format!("{header}\n{ROBOT}"), None)?, "15x13", "{header:?}");
    }
    Ok(())
}

#[test]
fn a_doubtful_comment_is_refused_until_a_size_is_stated() -> Result<(), Error> {
    for text in [
        format!("# was 15x13\n{ROBOT}"),
        format!("# 15 13\n{ROBOT}"),
        format!("# try 15, 13 next\n{ROBOT}"),
        format!("# 2024 day 14 (15 by 13)\n{ROBOT}"),
        format!("# day 14, size 15,13\n{ROBOT}"),
        format!("# width: 15\n# height: 13\n{ROBOT}"),
        format!("{ROBOT}# room 15,13"),
    ] {
        let refusal = room(&text, None).expect_err(&text).to_string();
        assert!(refusal.contains(r##"write "# 15x13" as the first line"##), "{refusal}");
        assert_eq!(room(&format!("# 15x13\n{text}"), None)?, "15x13");
        assert_eq!(room(&format!("# 101x103\n{text}"), None)?, "101x103");
        assert_eq!(room(&text, Some(Room::STANDARD))?, "101x103");
    }
    let refusal = room(&format!("\n# not 101x103\n{EXAMPLE}"), None).unwrap_err().to_string();
    assert!(refusal.starts_with("line 2, ") && refusal.ends_with(r##""# 11x7""##), "{refusal}");
    Ok(())
}

#[test]
fn other_comments_say_nothing_about_the_room() -> Result<(), Error> {
    for comment in [
        "# 2024 day 14",
        "# 2024/14",
        "# 2024-12-14 20:30",
        "# p=50,60",
        "# p=50,60 v=70,80",
        "# 230436441, 7892",
        "# seeds 20, 30, 40",
        "# was 14x13",
        "# was 15x12",
        "# was 101x103",
    ] {
        assert_eq!(room(&format!("{comment}\n{ROBOT}"), None)?, "101x103", "{comment:?}");
    }
    Ok(())
}

#[test]
fn sizes_that_differ_are_refused() {
    for (header, size, remedy) in [
        ("# 16x13", Room::new(15, 13).ok(), "correct the header"),
        ("# room: 16 by 13", Room::new(15, 13).ok(), "correct the header"),
        ("# room: 16 by 13\n# 15x13", None, "keep only the line that is right"),
    ] {
        let refusal = room(&format!("{header}\n{ROBOT}"), size).unwrap_err().to_string();
        assert!(refusal.contains(remedy), "{refusal}");
    }
}

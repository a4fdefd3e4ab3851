//! The ways in which people save an input, and bytes that are none.

use aoc_lab::registry::Question;
use aoc_lab::{Day, Part, Recipe, input};
use proptest::prelude::*;
use proptest::sample::select;

use crate::{agreed_answer, parse, seeded};

const FORMS: &[fn(&str) -> String] = &[
    |text| text.replace('\n', "\r\n"),
    |text| text.replace('\n', "\r\n").trim_end_matches('\n').to_owned(),
    |text| text.replace('\n', "\r"),
    |text| text.trim_end().to_owned(),
    |text| format!("\n\n{}\n\n", text.replace('\n', "\n \n")),
    |text| format!("  {}", text.replace('\n', " \t\n\u{a0}")),
    |text| text.replace(' ', "\t"),
    |text| text.replace(' ', " \u{a0}\u{202f} "),
    |text| text.replace(',', ", "),
    |text| text.to_uppercase(),
    |text| text.to_lowercase(),
    |text| text.replace("p=", "p=+").replace("R ", "R +"),
    |text| text.replace('-', "\u{2212}"),
    |text| format!("\u{feff}{text}"),
    |text| format!("```text\n{text}```\n"),
    |text| format!("# 2024 xmas\n\n~~~\n{text}~~~\n# the end"),
    |text| format!("#####\n#.^^.\n#input.txt\n#---#\n{text}"),
    |text| text.replace('\n', "\n# 11 and so on\n"),
];

#[test]
fn every_form_reads_like_the_clean_text() {
    for &day in Day::ALL {
        for (seed, shape) in (0..).zip(Recipe::shapes(day)) {
            let mut recipe = Recipe::new(day, seed);
            (recipe.shape, recipe.count) = (shape.to_owned(), Some(30));
            let clean = recipe.generate().unwrap();
            let expected = parse(day, &clean).unwrap();
            for text in FORMS.iter().map(|form| form(&clean)) {
                assert_eq!(input::detect(&text), Ok(day), "{text:?}");
                assert_eq!(parse(day, &text).as_ref(), Ok(&expected), "{text:?}");
                for order in [u16::to_le_bytes, u16::to_be_bytes] {
                    let units = [0xFEFF].into_iter().chain(text.encode_utf16());
                    let bytes: Vec<u8> = units.flat_map(order).collect();
                    assert_eq!(input::read(&bytes[..]).as_ref(), Ok(&text));
                }
            }
        }
    }
}

fn fragments() -> impl Strategy<Value = Vec<u8>> {
    const FRAGMENTS: &[&str] = &[
        "R ",
        "U 5\n",
        "p=",
        "1,2",
        " v=",
        "-",
        "0",
        "99999999999",
        "\n",
        "\r",
        "# ",
        "3x",
        "^.",
        "```",
        "é",
        " ",
        "p=1,2 v=3,4\n",
        "\u{feff}",
    ];
    prop::collection::vec(select(FRAGMENTS), 0..8).prop_map(|parts| parts.concat().into_bytes())
}

fn assert_answered_or_refused(bytes: &[u8]) {
    let lossy = String::from_utf8_lossy(bytes);
    let mut errors = vec![input::read(bytes).err(), input::detect(&lossy).err()];
    for &day in Day::ALL {
        let answer = |input| agreed_answer(day, Part::One, &input, Question::of(day, Part::One));
        errors.push(parse(day, &lossy).map(answer).err());
    }
    for message in errors.iter().flatten().map(ToString::to_string) {
        assert!(message.starts_with("line ") && !message.contains(char::is_control), "{message:?}");
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn any_bytes_give_an_answer_or_a_clean_error(bytes: Vec<u8>, likelier in fragments()) {
        assert_answered_or_refused(&bytes);
        assert_answered_or_refused(&likelier);
    }
}

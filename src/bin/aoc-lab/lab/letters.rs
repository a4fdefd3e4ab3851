//! Reading the capitals that some puzzles draw as their answer.
//!
//! People draw a dot in many ways: as `#`, `██`, `# `, an emoji or a coloured blank. So each row is
//! cut into *cells* in a few ways, and each kind of cell is tried as the ink. The letters count only
//! if every other cell is plain ground, and every shape is exactly a capital.

use std::collections::BTreeSet;

use unicode_width::UnicodeWidthChar;

/// The rows of a capital in the two fonts that Advent of Code uses.
const SMALL_HEIGHT: usize = 6;
const LARGE_HEIGHT: usize = 10;
/// Every capital of the large font has this many columns.
const LARGE_WIDTH: usize = 6;
/// A picture has ink, ground, and perhaps a margin of blanks.
const MOST_KINDS_OF_CELL: usize = 3;
/// This invisible character makes the one before it an emoji, which takes two columns.
const AS_EMOJI: char = '\u{fe0f}';

type Rows<T> = Vec<Vec<T>>;

/// The letters in `answer`, if it is a picture of nothing else.
pub(crate) fn letters(answer: &str) -> Option<String> {
    answer.lines().nth(SMALL_HEIGHT - 1)?;
    let rows: Rows<char> = answer.lines().map(without_colours).collect();
    let characters =
        |row: &Vec<char>| row.iter().filter(|&&it| it != AS_EMOJI).map(|&it| [it, it]).collect();
    let pairs = |indent| rows.iter().map(|row| pairs_of_columns(row, indent)).collect();
    read_cells(rows.iter().map(characters).collect())
        .or_else(|| read_cells(pairs(0)))
        .or_else(|| read_cells(pairs(1)))
}

/// The characters of a row without its colour codes. A blank that they colour becomes a block.
fn without_colours(row: &str) -> Vec<char> {
    let mut pieces = row.split("\x1b[");
    let mut characters = Vec::from_iter(pieces.next().unwrap_or_default().chars());
    for piece in pieces {
        let (code, text) = piece.split_once('m').unwrap_or(("", piece));
        let first = code.trim_start_matches("0;").split(';').next().and_then(|it| it.parse().ok());
        let fills_blanks = matches!(first, Some(7 | 40..=48 | 100..=107));
        characters.extend(text.chars().map(|it| if it == ' ' && fills_blanks { '█' } else { it }));
    }
    characters
}

/// The cells of a row whose dots are two columns wide, after it is moved right by `indent`.
fn pairs_of_columns(row: &[char], indent: usize) -> Vec<[char; 2]> {
    let mut columns = vec![' '; indent];
    for (at, &character) in row.iter().enumerate() {
        let is_emoji = row.get(at + 1) == Some(&AS_EMOJI);
        let width = if is_emoji { 2 } else { character.width().unwrap_or(1) };
        columns.extend(std::iter::repeat_n(character, width));
    }
    columns.chunks(2).map(|pair| [pair[0], *pair.get(1).unwrap_or(&' ')]).collect()
}

fn read_cells(rows: Rows<[char; 2]>) -> Option<String> {
    const BLANK: [char; 2] = [' ', ' '];
    let kinds: BTreeSet<[char; 2]> = rows.iter().flatten().copied().collect();
    if kinds.len() > MOST_KINDS_OF_CELL {
        return None;
    }
    kinds.iter().find_map(|ink: &[char; 2]| {
        let has_ink = |row: &Vec<[char; 2]>| row.contains(ink);
        let rows = &rows[rows.iter().position(has_ink)?..=rows.iter().rposition(has_ink)?];
        let left = rows.iter().filter_map(|row| row.iter().position(|it| it == ink)).min()?;
        let right = rows.iter().filter_map(|row| row.iter().rposition(|it| it == ink)).max()?;

        let inside = rows.iter().flat_map(|row| row.iter().take(right + 1).skip(left));
        let grounds: BTreeSet<_> = inside.filter(|&cell| cell != ink).collect();
        let is_plain = |kind: &[char; 2]| kind == ink || *kind == BLANK || grounds.contains(kind);
        if grounds.len() > 1 || !kinds.iter().all(is_plain) {
            return None;
        }
        let dots = |row: &Vec<_>| (left..=right).map(|x| row.get(x) == Some(ink)).collect();
        read_dots(rows.iter().map(dots).collect())
    })
}

/// advent-ocr takes only a rectangle of `#` and `.` that is wider than it is high. It packs each
/// shape into 64 bits, so a large shape of any other width could pass for a capital.
fn read_dots(rows: Rows<bool>) -> Option<String> {
    let has_ink = Vec::from_iter((0..rows[0].len()).map(|x| rows.iter().any(|row| row[x])));
    let mut shapes = has_ink.split(|has_ink| !has_ink).filter(|shape| !shape.is_empty());
    let is_large = rows.len() == LARGE_HEIGHT && shapes.all(|shape| shape.len() == LARGE_WIDTH);
    if rows.len() != SMALL_HEIGHT && !is_large {
        return None;
    }
    let margin = ".".repeat(rows.len());
    let line = |row: &Vec<bool>| {
        String::from_iter(row.iter().map(|&is_ink| if is_ink { '#' } else { '.' })) + &margin
    };
    let picture = rows.iter().map(line).collect::<Vec<_>>().join("\n");
    advent_ocr::ocr(picture.as_str()).filter(|letters| !letters.contains('?'))
}

#[cfg(test)]
mod tests {
    use super::*;

    const CH: &str = ".##..#..#\n#..#.#..#\n#....####\n#....#..#\n#..#.#..#\n.##..#..#";

    fn large_h(before: &str, after: &str) -> String {
        let row = |y| format!("{before}{}{after}\n", if y == 4 { "######" } else { "#....#" });
        (0..LARGE_HEIGHT).map(row).collect()
    }

    #[test]
    fn letters_are_read_however_people_draw_them() {
        for (ink, ground) in [
            ("#", "."),
            ("1", "0"),
            ("█", " "),
            ("██", "  "),
            ("[]", "  "),
            ("# ", ". "),
            ("⬜", "⬛"),
            ("⬜\u{fe0f}", "⬛\u{fe0f}"),
            ("❤\u{fe0f}", "  "),
            ("🎄", "  "),
            ("🎄", "."),
            ("\x1b[7m \x1b[0m", " "),
            ("\x1b[1;32m#\x1b[0m", "\x1b[2m.\x1b[0m"),
        ] {
            let picture = CH.replace('.', ground).replace('#', ink);
            let ragged: Vec<&str> = picture.lines().map(str::trim_end).collect();
            let indented = picture.lines().map(|row| format!(" {row}\n")).collect();
            for drawn in [format!("\n{}\r\n\n", ragged.join("\r\n")), indented, picture] {
                assert_eq!(letters(&drawn).as_deref(), Some("CH"), "{drawn}");
            }
        }
        assert_eq!(letters(&CH.replace('.', "█").replace('#', " ")).as_deref(), Some("CH"));
        assert_eq!(letters("#\n#\n#\n#\n#\n####").as_deref(), Some("L"));
        assert_eq!(letters(&large_h("...", "..")).as_deref(), Some("H"));
    }

    #[test]
    fn a_smudge_matches_no_letters() {
        let on_blanks = CH.replace('.', " ");
        for picture in [
            CH.replacen("#....", "##...", 1),
            CH.replacen("#....", "#.x..", 1),
            on_blanks.replacen("#    ", "# x  ", 1),
            format!("{on_blanks}   x"),
            format!("{CH}\n#"),
            // Only the last 64 dots of this shape are those of an H.
            large_h(".", "").lines().enumerate().fold(String::new(), |picture, (y, row)| {
                picture + if y < 6 { "##" } else { "#." } + &row[1..] + "\n"
            }),
            "1\n2\n3\n4\n5\n6".to_owned(),
            "#\n".repeat(6),
            ".\n".repeat(10),
        ] {
            assert_eq!(letters(&picture), None, "{picture}");
        }
    }
}

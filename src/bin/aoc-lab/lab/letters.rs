//! Reading the capitals that some puzzles draw as their answer.

use std::collections::BTreeSet;

/// The rows of a capital in the two fonts that Advent of Code uses.
const HEIGHTS: [usize; 2] = [6, 10];
/// A picture has one kind of ink, on blanks and at most one other kind of ground.
const MOST_CHARACTERS: usize = 3;

/// The letters in `answer`, if it is a picture of nothing else. Any character can be the ink.
pub(crate) fn letters(answer: &str) -> Option<String> {
    answer.lines().nth(HEIGHTS[0] - 1)?;
    let characters: BTreeSet<char> = answer.lines().flat_map(str::chars).collect();
    if characters.len() > MOST_CHARACTERS {
        return None;
    }
    characters.into_iter().filter(|&ink| ink != ' ').find_map(|ink| {
        let rows = answer.lines().map(|row| row.chars().map(|one| one == ink).collect());
        let mut rows: Vec<Vec<bool>> =
            rows.skip_while(|row: &Vec<_>| !row.contains(&true)).collect();
        while rows.pop_if(|row| !row.contains(&true)).is_some() {}
        read(&rows).or_else(|| read(&halved(&rows)?))
    })
}

/// People draw each dot twice as wide, so that the letters look square.
fn halved(rows: &[Vec<bool>]) -> Option<Vec<Vec<bool>>> {
    let dot = |pair: &[bool]| (pair[0] == (pair.get(1) == Some(&true))).then_some(pair[0]);
    rows.iter().map(|row| row.chunks(2).map(dot).collect()).collect()
}

/// advent-ocr takes only a rectangle of `#` and `.` that is wider than it is high. On other
/// pictures it prints to standard output, or reads past the end.
fn read(rows: &[Vec<bool>]) -> Option<String> {
    if !HEIGHTS.contains(&rows.len()) {
        return None;
    }
    let width = rows.iter().map(Vec::len).max()?.max(rows.len() + 1);
    let line = |row: &Vec<bool>| {
        String::from_iter((0..width).map(|x| if row.get(x) == Some(&true) { '#' } else { '.' }))
    };
    let picture = rows.iter().map(line).collect::<Vec<_>>().join("\n");
    advent_ocr::ocr(picture.as_str()).filter(|letters| !letters.contains('?'))
}

#[cfg(test)]
mod tests {
    use super::*;

    const CH: &str = ".##..#..#\n#..#.#..#\n#....####\n#....#..#\n#..#.#..#\n.##..#..#";

    #[test]
    fn letters_are_read_however_people_draw_them() {
        for (ink, ground) in [("#", "."), ("█", " "), ("██", "  "), ("⬜", "⬛"), ("X", "░")]
        {
            let picture = CH.replace('.', ground).replace('#', ink);
            let ragged: Vec<&str> = picture.lines().map(str::trim_end).collect();
            for drawn in [picture.clone(), format!("\n{}\r\n\n", ragged.join("\r\n"))] {
                assert_eq!(letters(&drawn).as_deref(), Some("CH"), "{drawn}");
            }
        }
        assert_eq!(letters("#\n#\n#\n#\n#\n####").as_deref(), Some("L"));
    }

    #[test]
    fn nothing_is_guessed() {
        let smudged = CH.replacen("#....", "##...", 1);
        for picture in [&smudged, "7", "1\n2\n3\n4\n5\n6", &"#\n".repeat(6), &".\n".repeat(10)] {
            assert_eq!(letters(picture), None, "{picture}");
        }
    }
}

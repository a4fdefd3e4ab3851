//! The look of a line that states the size of a room, as one before day 14's robots can.

use super::Line;

/// The signs between the sides of a size.
pub(crate) const TIMES: [char; 3] = ['x', 'X', '×'];

/// Whether a line states a size: `11x7`, `11,7`, `11 7` or `size=11,7`. After a `#` only the form
/// with an `x` does, but then even the start of one, so that `# 11x` is an error and no comment.
pub(crate) fn is_size(line: &Line) -> bool {
    let mut line = line.clone();
    let is_comment = eat_label(&mut line);
    if !line.eat_integer() {
        false
    } else if is_comment {
        line.rest().starts_with(TIMES) || eat_sign(&mut line, &TIMES) && line.eat_integer()
    } else {
        eat_separator(&mut line) && line.eat_integer() && line.rest().is_empty()
    }
}

/// Steps over what stands before the width, and tells whether that was a `#`.
pub(crate) fn eat_label(line: &mut Line) -> bool {
    let is_comment = eat_sign(line, &['#']);
    // Every line of a careful parse comes here, and a failed `expect` takes time to word its error.
    if !is_comment && line.rest().starts_with(['s', 'S']) && line.expect("size").is_ok() {
        eat_sign(line, &['=', ':']);
    }
    is_comment
}

pub(crate) fn eat_separator(line: &mut Line) -> bool {
    let has_blanks = line.eat_blanks();
    eat_sign(line, &TIMES) || eat_sign(line, &[',']) || has_blanks
}

/// Steps over blanks, and over one of `signs` and more blanks if it comes next.
fn eat_sign(line: &mut Line, signs: &[char]) -> bool {
    line.eat_blanks();
    let is_found = line.eat_if(|next| signs.contains(&next));
    line.eat_blanks();
    is_found
}

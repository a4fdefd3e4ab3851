//! When two answers are the same. They are compared as text, with three allowances: blanks that
//! cannot be seen, the sign of a zero, and a picture in place of the letters that it shows.

use super::letters;

pub(super) fn is_same(this: &str, that: &str) -> bool {
    this == that || visible_rows(this).eq(visible_rows(that)) || {
        let this = spelled(this);
        !this.contains('\n') && this == spelled(that)
    }
}

/// A picture in an answers file may also have lost the indent of its first row.
pub(super) fn matches_known(answer: &str, known: &str) -> bool {
    is_same(answer, known) || is_same(answer.trim(), known.trim())
}

/// The indent of a picture's first row can be seen, but that of a one-line answer cannot.
fn visible_rows(answer: &str) -> impl Iterator<Item = &str> {
    let is_picture = answer.trim().contains('\n');
    let answer = if is_picture { answer.trim_end() } else { answer.trim() };
    answer.lines().map(str::trim_end).skip_while(|row| row.is_empty())
}

/// The answer as one would type it in. An empty sum of floats prints as `-0`.
fn spelled(answer: &str) -> String {
    let is_zero = |digits: &&str| {
        digits.starts_with('0') && digits.chars().all(|digit| matches!(digit, '0' | '.'))
    };
    let trimmed = answer.trim();
    let unsigned = trimmed.strip_prefix('-').filter(is_zero).unwrap_or(trimmed);
    letters(answer).unwrap_or_else(|| unsigned.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_zero_may_differ_in_its_sign() {
        assert!(is_same("-0", "0") && is_same("0.0", "-0.0"));
        for (this, that) in [("-1", "1"), ("-0.5", "0.5"), ("-", ""), ("-.", "."), ("-01", "01")] {
            assert!(!is_same(this, that), "{this}");
        }
    }
}

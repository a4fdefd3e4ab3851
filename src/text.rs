//! Numbers and untrusted text, made fit for a message.

/// The most characters of an input that a message repeats.
pub(crate) const EXCERPT: usize = 40;

/// A number with commas between its thousands.
pub(crate) fn grouped(number: u128) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// Such as `a, b or c`, where `last` is the word before the last item.
pub(crate) fn listed(items: impl IntoIterator<Item: ToString>, last: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((end, start @ [_, ..])) => format!("{} {last} {end}", start.join(", ")),
        _ => items.concat(),
    }
}

/// Such as `1 input` or `2 inputs`.
#[cfg(feature = "cli")]
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count as u128), if count == 1 { "" } else { "s" })
}

/// Such as `day 4` or `days 1, 5 and 9`.
#[cfg(feature = "cli")]
pub(crate) fn days_in_words<'a>(days: impl IntoIterator<Item = &'a u8>) -> String {
    let days = Vec::from_iter(days);
    format!("day{} {}", if days.len() > 1 { "s" } else { "" }, listed(days, "and"))
}

/// A name made fit to print: escaped, and cut to its end if it is long.
#[cfg(feature = "cli")]
pub(crate) fn shown(name: impl AsRef<std::ffi::OsStr>) -> String {
    const LONGEST: usize = 160;
    let name = name.as_ref().to_string_lossy();
    match name.char_indices().nth_back(LONGEST) {
        Some((cut, _)) => format!("...{}", escaped(&name[cut..])),
        None => escaped(&name),
    }
}

/// `text` with its control and invisible characters written as escapes.
pub(crate) fn escaped(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        match character {
            '"' | '\'' | '\\' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown
}

/// The start of `text`, escaped and in quotes.
pub(crate) fn quoted(text: &str) -> String {
    quoted_at_length(text, EXCERPT)
}

/// The same, with up to `length` characters.
pub(crate) fn quoted_at_length(text: &str, length: usize) -> String {
    match text.char_indices().nth(length) {
        Some((cut, _)) => format!("\"{}...\"", escaped(&text[..cut])),
        None => format!("\"{}\"", escaped(text)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped() {
        assert_eq!([0, 999, 1000, 20_000_001].map(grouped), ["0", "999", "1,000", "20,000,001"]);
    }

    #[test]
    fn quotes_are_inert_and_short() {
        assert_eq!(quoted("\u{1b}[31mé\u{202e}\n"), r#""\u{1b}[31mé\u{202e}\n""#);
        assert_eq!(quoted(&"é".repeat(41)), format!("\"{}...\"", "é".repeat(40)));
    }
}

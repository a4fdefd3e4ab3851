//! Numbers and untrusted text, made fit for a message.

/// The most characters of an input that a message repeats.
pub const EXCERPT: usize = 40;

/// A number with commas between its thousands.
pub fn grouped(number: u128) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// Such as `a, b or c`, where `last` is the word before the last item.
pub fn listed(items: impl IntoIterator<Item: ToString>, last: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((end, start @ [_, ..])) => format!("{} {last} {end}", start.join(", ")),
        _ => items.concat(),
    }
}

/// `text` with its control and invisible characters written as escapes.
pub fn escaped(text: &str) -> String {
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
pub fn quoted(text: &str) -> String {
    quoted_at_length(text, EXCERPT)
}

/// The same, with up to `length` characters.
pub fn quoted_at_length(text: &str, length: usize) -> String {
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

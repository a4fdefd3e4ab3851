//! Bytes to text.

use std::io::Read;

use super::BYTES;
use crate::Error;

/// How a file starts that git-crypt has encrypted.
pub(crate) const GIT_CRYPT: &[u8] = b"\0GITCRYPT";

/// Reads an input saved as UTF-8, or as UTF-16 with a byte-order mark.
///
/// # Errors
/// [`Error::Refused`] if reading fails or passes 64 MiB, and [`Error::Input`] if the bytes are not
/// text.
pub fn read(source: impl Read) -> Result<String, Error> {
    let mut bytes = Vec::new();
    (source.take(BYTES.most() + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::Refused(format!("cannot read it: {cause}")))?;
    if bytes.len() as u64 > BYTES.most() {
        return Err(Error::Refused(format!("the limit is {BYTES}, and this input is longer")));
    }
    if bytes.starts_with(GIT_CRYPT) {
        let message = "expected text, found a file that git-crypt has encrypted".to_owned();
        return Err(
            Error::at(1, 1, message).with_remedy("run `git-crypt unlock` in its repository")
        );
    }
    let text = match bytes.as_slice() {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        _ => utf8(bytes)?,
    };
    match text.split_once('\0') {
        Some((before, _)) => Err(not_text(before, "a NUL byte")),
        None => Ok(text),
    }
}

fn utf8(bytes: Vec<u8>) -> Result<String, Error> {
    String::from_utf8(bytes).map_err(|error| {
        let (before, rest) = error.as_bytes().split_at(error.utf8_error().valid_up_to());
        not_text(&String::from_utf8_lossy(before), &format!("the byte {:#04x}", rest[0]))
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Error> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(character.map_err(|_| not_text(&text, "a lone UTF-16 surrogate"))?);
    }
    if odd_byte.is_empty() { Ok(text) } else { Err(not_text(&text, "half a UTF-16 character")) }
}

/// The error for something `found` right after the good text `before`.
fn not_text(before: &str, found: &str) -> Error {
    let bytes = before.as_bytes();
    let ends = bytes.iter().filter(|byte| matches!(byte, b'\n' | b'\r')).count();
    let crlf = bytes.windows(2).filter(|pair| pair == b"\r\n").count();
    let last_line = before.rsplit(['\n', '\r']).next().unwrap_or_default();
    Error::at(
        ends - crlf + 1,
        last_line.chars().count() + 1,
        format!("expected text, found {found}"),
    )
    .with_remedy("this looks like a binary file or another encoding, so save the input as UTF-8")
}

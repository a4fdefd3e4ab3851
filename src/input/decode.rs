//! Bytes to text.

use std::io::Read;

use encoding_rs::{DecoderResult, UTF_8};

use super::BYTES;
use crate::Error;

/// How a file starts that git-crypt has encrypted.
pub const GIT_CRYPT: &[u8] = b"\0GITCRYPT";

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
    let text = decode(&bytes)?;
    match text.split_once('\0') {
        Some((before, _)) => Err(not_text(before, "a NUL byte")),
        None => Ok(text),
    }
}

fn decode(bytes: &[u8]) -> Result<String, Error> {
    let mut decoder = UTF_8.new_decoder();
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(room.unwrap_or_default());
    match decoder.decode_to_string_without_replacement(bytes, &mut text, true) {
        (DecoderResult::Malformed(length, after), read) if decoder.encoding() == UTF_8 => {
            let byte = bytes[read - usize::from(length + after)];
            Err(not_text(&text, &format!("the byte {byte:#04x}")))
        }
        (DecoderResult::Malformed(..), _) => Err(not_text(&text, "half a UTF-16 character")),
        _ => Ok(text),
    }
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

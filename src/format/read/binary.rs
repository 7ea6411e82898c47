//! Telling a text from the files that people take for patterns, and clearing it of control characters.

use std::borrow::Cow;

use crate::format::ReadError;
use crate::format::limits::Budget;
use crate::text::decode;

/// Files that people take for patterns, by their first bytes, each with what to say about it.
const FOREIGN: [(&[u8], &str); 7] = [
    (b"PK\x03\x04", "this is a ZIP archive or an office document; unpack the pattern, or save it as text or CSV"),
    (b"\xd0\xcf\x11\xe0", "this is an office document; save the pattern as text or CSV"),
    (b"{\\rtf", "this is rich text (RTF); save the pattern as plain text"),
    (b"%PDF-", "this is a PDF document; copy the pattern's text out of it"),
    (b"BZh9", "this is compressed with bzip2; unpack it first"),
    (b"\xfd7zXZ", "this is compressed with xz; unpack it first"),
    (b"\x28\xb5\x2f\xfd", "this is compressed with zstd; unpack it first"),
];

/// The bytes as text with no control characters but white space. Binary data is refused, by its name if it has one.
pub(super) fn text_of<'a>(bytes: &'a [u8], budget: &Budget) -> Result<Cow<'a, str>, ReadError> {
    if let Some((_, advice)) = FOREIGN.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(ReadError::new(advice));
    }
    if str::from_utf8(bytes).is_err() {
        budget.clone().allow(3 * bytes.len())?;
    }
    let text = decode(bytes);
    let is_control = |byte: u8| matches!(byte, ..b'\t' | 0x0e..b' ' | 0x7f);
    // A fold is used because, unlike `any`, it is vectorised.
    if !text.bytes().fold(false, |found, byte| found | is_control(byte)) {
        return Ok(text);
    }
    // Old transfer programs padded a text with NULs, so NULs at the end are no sign of binary data.
    if text.trim_end_matches(['\0', '\x1a']).as_bytes().windows(2).take(64).any(|pair| pair == [0, 0]) {
        return Err(ReadError::new("this is binary data, not a pattern"));
    }
    budget.clone().allow(2 * text.len())?;
    let mut text = text.into_owned();
    text.retain(|c| !u8::try_from(c).is_ok_and(is_control));
    Ok(text.into())
}

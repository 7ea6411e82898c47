//! From bytes to text, whichever editor saved them.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::format::ReadError;
use crate::format::limits::Budget;

/// Files that people take for patterns, by their first bytes, each with what to say about it.
const FOREIGN: [(&[u8], &str); 8] = [
    (b"PK\x03\x04", "this is a ZIP archive or an office document; unpack the pattern, or save it as text or CSV"),
    (b"\xd0\xcf\x11\xe0", "this is an office document; save the pattern as text or CSV"),
    (b"{\\rtf", "this is rich text (RTF); save the pattern as plain text"),
    (b"%PDF-", "this is a PDF document; copy the pattern's text out of it"),
    (b"BZh9", "this is compressed with bzip2; unpack it first"),
    (b"\xfd7zXZ", "this is compressed with xz; unpack it first"),
    (b"\x28\xb5\x2f\xfd", "this is compressed with zstd; unpack it first"),
    (b"@RULE", "this is a Golly rule table, not a pattern"),
];

/// The bytes as text. UTF-8, which nearly every file is, is not copied.
pub(super) fn decode<'a>(bytes: &'a [u8], budget: &Budget) -> Result<Cow<'a, str>, ReadError> {
    if let Some((_, advice)) = FOREIGN.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(ReadError::new(advice));
    }
    let (wide, bytes) = match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, mark)), _) => (Some(encoding).filter(|_| mark == 2), &bytes[mark..]),
        (_, [1..=255, 0, 1..=255, 0, ..]) => (Some(UTF_16LE), bytes),
        (_, [0, 1..=255, 0, 1..=255, ..]) => (Some(UTF_16BE), bytes),
        _ => (None, bytes),
    };
    // DOS ended a text with Ctrl+Z, and old transfer programs padded it.
    let is_padding = |byte: &u8| wide.is_none() && matches!(byte, 0 | 0x1a);
    let bytes = &bytes[..bytes.len() - bytes.iter().rev().take_while(|byte| is_padding(byte)).count()];
    let text = match str::from_utf8(bytes) {
        Ok(text) if wide.is_none() => Cow::Borrowed(text),
        _ => {
            budget.clone().allow(3 * bytes.len())?;
            wide.unwrap_or(WINDOWS_1252).decode_without_bom_handling(bytes).0
        }
    };
    if text.bytes().take(64).any(|byte| byte == 0) {
        return Err(ReadError::new("this is binary data, not a pattern"));
    }
    Ok(text)
}

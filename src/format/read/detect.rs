//! Telling the formats apart.

use super::text::{after, first_line, lines, split_before, trim};
use super::{Draft, macrocell, rle};
use crate::format::ReadError;

pub(super) fn read(draft: &mut Draft) -> Result<(), ReadError> {
    let text = draft.text;
    for line in lines(text).map(trim) {
        if after(line, "[M2]").is_some() {
            return macrocell::read(draft, first_line(split_before(text, line).1).1);
        }
        if let Some(header) = rle::find_header(line).filter(|_| !line.starts_with(['#', '!'])) {
            return rle::read(draft, text, header);
        }
    }
    let start = lines(text).map(trim).find(|line| rle::is_body(line));
    rle::read(draft, text, start.ok_or_else(|| ReadError::new("found no pattern in this text"))?)
}

//! Cutting a stream of many patterns into one text for each.

use super::{database, rle};
use crate::format::lines::{is_remark, lines, split_before, trim};

/// Each RLE with the comments above it, or each line of a database or of a list of apgcodes. Any other text is one pattern.
pub(super) fn split(text: &str) -> Vec<&str> {
    let filled = || lines(text).filter(|line| !trim(line).is_empty());
    if let Some((first, _)) = database::find(text)
        && filled().all(|line| rle::find_header(line).is_none())
    {
        let records = lines(split_before(text, first).1).map(trim);
        return records.filter(|line| !line.is_empty() && !is_remark(line)).collect();
    }
    let mut parts = Vec::new();
    let mut rest = text;
    let mut comments = None;
    let mut has_header = false;
    for line in filled() {
        if is_remark(trim(line)) && trim(line) != "!" {
            comments.get_or_insert(line);
            continue;
        }
        let start = comments.take().unwrap_or(line);
        if rle::find_header(line).is_some() && std::mem::replace(&mut has_header, true) {
            let (part, later) = split_before(rest, start);
            parts.push(part);
            rest = later;
        }
    }
    // Positions that are written as `x=1, y=2` look like headers, but no cells follow them.
    if parts.iter().all(|part| part.contains('!')) { parts.into_iter().chain([rest]).collect() } else { vec![text] }
}

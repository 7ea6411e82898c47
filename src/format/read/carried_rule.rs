//! A rule file that travels with its pattern: after an RLE's `!`, or in the `#@` lines of a macrocell file.

use std::borrow::Cow;

use super::rle;
use crate::format::lines::{is_remark, lines, lines_with, split_before, trim};

/// The text that holds the pattern, and the rule file if there is one.
pub(super) fn split(text: &str) -> (&str, Option<Cow<'_, str>>) {
    let mut with_sign = lines_with(text, *b"@@@");
    if let Some(line) = with_sign.clone().find(|line| trim(line).starts_with("@RULE")) {
        let (before, rest) = split_before(text, line);
        return match lines(rest).find(|line| starts_pattern(line)) {
            // A forum post may give the rule first.
            Some(header) if !has_pattern(before) => {
                let (rule, pattern) = split_before(rest, header);
                (pattern, Some(until_markup(rule).into()))
            }
            _ => (before, Some(until_markup(rest).into())),
        };
    }
    let is_tagged = with_sign.any(|line| line.starts_with("#@ @RULE"));
    let untagged =
        || lines(text).filter_map(|line| line.strip_prefix("#@")).map(|line| line.strip_prefix(' ').unwrap_or(line));
    (text, is_tagged.then(|| untagged().collect::<Vec<_>>().join("\n").into()))
}

pub(super) fn has_pattern(text: &str) -> bool {
    lines(text).any(starts_pattern)
}

fn starts_pattern(line: &str) -> bool {
    line.starts_with("#CXRLE") || !is_remark(trim(line)) && rle::find_header(line).is_some()
}

/// The rule file without the end of the code block that it stands in, and what follows that.
fn until_markup(rule: &str) -> &str {
    let end = ["[/code]", "```"].into_iter().filter_map(|mark| rule.find(mark)).min();
    &rule[..end.unwrap_or(rule.len())]
}

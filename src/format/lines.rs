//! Lines as people save and paste them. Every piece is a slice of the one text, so its place gives its line number.

/// The lines, whichever of the line ends they have, without the `>` marks of a quoted mail.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = text;
    std::iter::from_fn(move || {
        let (line, after) = (!rest.is_empty()).then(|| first_line(rest))?;
        rest = after;
        Some(unquoted(line))
    })
}

/// The lines that have one of three bytes, found at a speed that lets a long file be searched for its header.
pub(super) fn lines_with(text: &str, [a, b, c]: [u8; 3]) -> impl Iterator<Item = &str> + Clone {
    let mut rest = text;
    std::iter::from_fn(move || {
        let found = memchr::memchr3(a, b, c, rest.as_bytes())?;
        let start = memchr::memrchr2(b'\n', b'\r', &rest.as_bytes()[..found]).map_or(0, |end| end + 1);
        let (line, after) = first_line(&rest[start..]);
        rest = after;
        Some(unquoted(line))
    })
}

/// The first 16 KB of the text, which is as much as the words before a pattern are expected to take.
pub(super) fn head(text: &str) -> &str {
    &text[..text.floor_char_boundary(1 << 14)]
}

/// The first line, and what follows its end.
pub(super) fn first_line(text: &str) -> (&str, &str) {
    let (line, rest) = text.split_at(memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len()));
    // A file that was converted for DOS twice has two returns before each line feed.
    let end = ["\n", "\r\n", "\r\r\n", "\r"].into_iter().find_map(|end| rest.strip_prefix(end));
    (line, end.unwrap_or(rest))
}

fn unquoted(mut line: &str) -> &str {
    while let Some(rest) = line.trim_start_matches(is_space).strip_prefix('>') {
        line = rest;
    }
    line
}

/// White space, with the invisible characters that web pages and joined files leave behind.
pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0f}' | '\u{feff}')
}

pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

/// Whether a trimmed line is a comment or a setting.
pub(super) fn is_remark(line: &str) -> bool {
    line.starts_with(['#', '!'])
}

/// What follows the prefix, in whatever case that is written.
pub(super) fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Where an ASCII word first occurs in the text, in whatever case.
pub(super) fn find(text: &str, word: &str) -> Option<usize> {
    let first = *word.as_bytes().first()?;
    let mut starts = memchr::memchr2_iter(first.to_ascii_lowercase(), first.to_ascii_uppercase(), text.as_bytes());
    starts.find(|&start| after(&text[start..], word).is_some())
}

/// The text before a slice of it, and the text from there on.
pub(super) fn split_before<'a>(text: &'a str, part: &str) -> (&'a str, &'a str) {
    text.split_at(part.as_ptr().addr() - text.as_ptr().addr())
}

/// The number of the line on which a slice of the text starts, from 1.
pub(super) fn line_number(text: &str, part: &str) -> usize {
    let (before, _) = split_before(text, part);
    lines(before).count() + usize::from(before.is_empty() || before.ends_with(['\n', '\r']))
}

/// The start of a piece of the user's text, in quotes, for a message.
pub(super) fn quoted(text: &str) -> String {
    const ROOM: usize = 30;
    let text = trim(text);
    let start = &text[..text.floor_char_boundary(ROOM)];
    format!("\"{start}{}\"", if start == text { "" } else { "..." })
}

//! What forums, mail, Markdown and web pages put around and into a pattern.

use std::borrow::Cow;

use super::binary;
use crate::format::ReadError;
use crate::format::limits::Budget;
use crate::format::lines::{after, find, head, is_remark, lines, lines_with, split_before, trim};

/// What a pattern's text came in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wrapper {
    None,
    /// A whole page, with menus and footers.
    WebPage,
    /// Some HTML tags.
    Markup,
}

/// The text as its reader saw it, if it is HTML or a mail in quoted-printable.
///
/// A script is refused here, because the pieces of RLE in it are not the pattern that it builds.
pub(super) fn undo<'a>(mut text: Cow<'a, str>, budget: &Budget) -> Result<(Cow<'a, str>, Wrapper), ReadError> {
    if mentions(&text, &["golly()", "import golly", "from glife", "from golly"]) {
        return Err(ReadError::new("this is a Golly script, not a pattern; run it in Golly and save the result"));
    }
    if mentions(&text, &["x =3D", "x=3D", "Encoding: quoted-printable"]) {
        budget.clone().allow(4 * text.len())?;
        text = binary::text_of(&without_quoted_printable(&text)?, budget)?.into_owned().into();
    }
    let wrapper = if mentions(&text, &["<!doctype html", "<html", "<body"]) {
        Wrapper::WebPage
    } else if mentions(&text, &["<br", "<pre", "<code", "<p>", "<div"]) {
        Wrapper::Markup
    } else {
        Wrapper::None
    };
    if wrapper != Wrapper::None || mentions(&text, &["&gt;", "&nbsp;", "&quot;", "&amp;", "&#"]) {
        budget.clone().allow(3 * text.len())?;
        text = htmlize::unescape(if wrapper == Wrapper::None { text } else { without_tags(&text).into() });
    }
    Ok((text, wrapper))
}

/// Whether the start of the text has one of these words, other than in a pattern file's own comments.
fn mentions(text: &str, words: &[&str]) -> bool {
    let head = head(text);
    // The search ends at an RLE's closing `!`, because what follows it is the pattern's own comments.
    let closing = head.match_indices('!').find(|&(at, _)| head[at + 1..].starts_with(['\n', '\r']));
    let head = closing.map_or(head, |(at, _)| &head[..at]);
    let is_one_line = lines(head).nth(1).is_none();
    let mut lines = lines(head).filter(|line| is_one_line || !is_remark(trim(line)));
    lines.any(|line| words.iter().any(|word| find(line, word).is_some()))
}

fn without_quoted_printable(text: &str) -> Result<Vec<u8>, ReadError> {
    // The decoder drops bytes that are not ASCII and does not take a lone return for a line's end. An edited mail has
    // both, so they are rewritten first.
    let mut ascii = String::new();
    for line in lines(text) {
        for byte in line.bytes() {
            if byte.is_ascii() { ascii.push(byte.into()) } else { ascii += &format!("={byte:02X}") }
        }
        ascii.push('\n');
    }
    quoted_printable::decode(ascii, quoted_printable::ParseMode::Robust).map_err(ReadError::new)
}

/// The text without its tags, but with `[code]` around what was preformatted.
fn without_tags(mut html: &str) -> String {
    let mut plain = String::new();
    while let Some(start) = html.find('<') {
        let (meaning, rest) = tag(&html[start..]).unwrap_or(("<", &html[start + 1..]));
        plain.extend([&html[..start], meaning]);
        html = rest;
    }
    plain + html
}

/// What the tag at the start of the text becomes, and the text after it.
fn tag(html: &str) -> Option<(&'static str, &str)> {
    let inside =
        html.strip_prefix('<').filter(|rest| rest.starts_with(|c: char| c.is_alphabetic() || "/!?".contains(c)))?;
    let (inside, rest) = inside.split_once('>').unwrap_or((inside, ""));
    let name = inside.split_whitespace().next().unwrap_or_default().trim_end_matches('/').to_ascii_lowercase();
    Some(match &*name {
        "pre" | "code" | "textarea" => ("[code]", rest),
        "/pre" | "/code" | "/textarea" => ("[/code]", rest),
        "br" | "/p" | "/div" | "/li" | "/tr" if !rest.starts_with(['\r', '\n']) => ("\n", rest),
        "/td" | "/th" => ("\t", rest),
        "script" | "style" | "title" => ("", &rest[find(rest, &format!("</{name}")).unwrap_or(rest.len())..]),
        _ => ("", rest),
    })
}

/// The insides of the `[code]` tags and Markdown fences that open in the first `reach` bytes of the text.
pub(super) fn code_blocks(text: &str, reach: usize) -> impl Iterator<Item = &str> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let mut candidates = lines_with(text.get(from..reach)?, *b"[`~").filter(|line| !is_remark(trim(line)));
        let (inside, closer) = candidates.find_map(opener)?;
        let (before, rest) = split_before(text, inside);
        let block = &rest[..find(rest, closer).unwrap_or(rest.len())];
        from = text.ceil_char_boundary(before.len() + block.len() + closer.len());
        Some(block)
    })
    .take(MOST_BLOCKS)
}

/// The most code blocks that are tried. No real page has more before its pattern, and a text of nothing but tags would
/// take long.
const MOST_BLOCKS: usize = 100;

/// What follows the mark in this line that opens a block, and the mark that closes the block.
pub(super) fn opener(line: &str) -> Option<(&str, &'static str)> {
    if let Some(start) = find(line, "[code") {
        let mut inside = line[start..].split_once(']')?.1;
        while let Some(rest) = after(inside, "[code]") {
            inside = rest;
        }
        return Some((inside, "[/code]"));
    }
    ["```", "~~~"].into_iter().find_map(|fence| {
        let (before, inside) = line.split_once(fence)?;
        // Tildes in the middle of a line are WireWorld's tails.
        if fence == "~~~" && !trim(before).is_empty() {
            return None;
        }
        let inside = inside.trim_start_matches(['`', '~']);
        let names_language = trim(inside).chars().all(|c| c.is_ascii_alphabetic());
        Some((if names_language { &inside[inside.len()..] } else { inside }, fence))
    })
}

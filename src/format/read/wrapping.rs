//! What forums, mail, Markdown and web pages put around and into a pattern.

use std::borrow::Cow;

use super::text::{after, find, first_line, head, is_remark, lines, lines_with, split_before, trim};
use crate::format::ReadError;
use crate::format::limits::Budget;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Medium {
    Text,
    WebPage,
}

/// The text as its reader saw it, if it is HTML or a mail in quoted-printable.
///
/// A script is refused here, because the pieces of RLE in it are not the pattern that it builds.
pub(super) fn undo<'a>(text: Cow<'a, str>, budget: &Budget) -> Result<(Cow<'a, str>, Medium), ReadError> {
    let head = head(&text);
    // What a pattern file's own comments say must not count, and those after its cells follow a "!".
    let head = &head[..head.find("!\n").or(head.find("!\r")).unwrap_or(head.len())];
    let is_one_line = lines(head).nth(1).is_none();
    let has = |words: &[&str]| {
        let mut lines = lines(head).filter(|line| is_one_line || !is_remark(trim(line)));
        lines.any(|line| words.iter().any(|word| find(line, word).is_some()))
    };
    if has(&["golly()", "import golly", "from glife", "from golly"]) {
        return Err(ReadError::new("this is a Golly script, not a pattern; run it in Golly and save the result"));
    }
    let medium = if has(&["<!doctype html", "<html", "<body"]) { Medium::WebPage } else { Medium::Text };
    let plain = if medium == Medium::WebPage || has(&["<br", "<pre", "<code", "<p>", "<div"]) {
        without_html
    } else if has(&["x =3D", "x=3D", "Encoding: quoted-printable"]) {
        without_quoted_printable
    } else {
        return Ok((text, medium));
    };
    budget.clone().allow(2 * text.len())?;
    Ok((plain(&text).into(), medium))
}

fn without_quoted_printable(text: &str) -> String {
    let mut pieces = text.split('=');
    let mut plain = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let code = piece.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok());
        match (code, first_line(piece)) {
            (Some(code), _) => {
                plain.extend([char::from(code)].into_iter().filter(char::is_ascii).chain(piece[2..].chars()))
            }
            (_, ("", next_line)) => plain.push_str(next_line),
            _ => plain.extend(["=", piece]),
        }
    }
    plain
}

/// The text without its tags, but with `[code]` around what was preformatted.
fn without_html(mut html: &str) -> String {
    let mut plain = String::new();
    while let Some(start) = html.find(['<', '&']) {
        plain.push_str(&html[..start]);
        html = &html[start..];
        if let Some((meaning, rest)) = tag(html) {
            plain.push_str(meaning);
            html = rest;
        } else {
            let (meaning, rest) = entity(html).unwrap_or((html.as_bytes()[0].into(), &html[1..]));
            plain.push(meaning);
            html = rest;
        }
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

/// What the entity at the start of the text means, and the text after it.
fn entity(html: &str) -> Option<(char, &str)> {
    const LONGEST: usize = "&#x10ffff;".len();
    let end = html.bytes().take(LONGEST).position(|byte| byte == b';')?;
    let meaning = match html[..end].strip_prefix('&')? {
        "nbsp" => ' ',
        "amp" => '&',
        "lt" => '<',
        "gt" => '>',
        "quot" => '"',
        name => {
            let (digits, radix) = after(name, "#x").map_or((name.strip_prefix('#')?, 10), |digits| (digits, 16));
            char::from_u32(u32::from_str_radix(digits, radix).ok()?)?
        }
    };
    Some((meaning, &html[end + 1..]))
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

/// More than any page has before its pattern. It keeps a text of nothing but tags from taking long.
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
        let inside = line.split_once(fence)?.1.trim_start_matches(['`', '~']);
        let names_language = trim(inside).chars().all(|c| c.is_ascii_alphabetic());
        Some((if names_language { &inside[inside.len()..] } else { inside }, fence))
    })
}

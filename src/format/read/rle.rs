//! RLE: comments, a header, the cells, and more comments.

use super::runs::{Capitals, Decoder};
use super::{Draft, halves};
use crate::format::ReadError;
use crate::format::lines::{self, after, first_line, is_remark, is_space, lines, quoted, split_before, trim};
use crate::world::{Board, Cell, NoFolders, Rect, Rule, parse_rule_and_board};

/// Where the header starts in this line, if it has one. Words may come before it.
pub(super) fn find_header(line: &str) -> Option<&str> {
    memchr::memchr_iter(b'=', line.as_bytes()).find_map(|equals| {
        let before = line[..equals].trim_end_matches(is_space).strip_suffix(['x', 'X'])?;
        let header = &line[before.len()..];
        (!before.ends_with(|c: char| c.is_ascii_alphanumeric()) && size(header).is_some()).then_some(header)
    })
}

/// Where the cells start in a text that is RLE without a header.
pub(super) fn find_cells(text: &str) -> Option<&str> {
    memchr::memchr3(b'$', b'!', b'b', text.as_bytes())?;
    let mut start = None;
    for line in lines(text).map(trim).filter(|line| !line.is_empty() && !is_remark(line)) {
        let is_marked = line.contains('$') || line.contains(['!', 'b']) && line.contains(char::is_numeric);
        if is_marked && (is_code(line) || is_state_code(line)) {
            return start.or(Some(line));
        }
        let among_words = code_among_words(line);
        if among_words.is_some_and(|code| code.ends_with('!')) {
            return among_words;
        }
        // A line of cells with a typing mistake counts too, so that it is refused and not skipped.
        let may_be_cells = is_code(line) || is_state_code(line) || line.contains('$') && !line.contains(is_space);
        start =
            among_words.filter(|_| start.is_none() || !may_be_cells).or(start.or(Some(line)).filter(|_| may_be_cells));
    }
    start.filter(|line| trim(text) == *line && line.contains(['!', '$']))
}

/// The cells in a sentence: up to their `!`, or to the end of the line if they may go on below.
fn code_among_words(line: &str) -> Option<&str> {
    let words = line.contains('$').then(|| line.split(|c| is_space(c) || "`\"'".contains(c)))?;
    let is_last = |code: &str| code.as_bytes().as_ptr_range().end == line.as_bytes().as_ptr_range().end;
    words.filter_map(code_in_word).find(|code| code.ends_with('!') || is_last(code))
}

/// The cells around the first `$` of a word, to which a sentence without spaces may be joined on both sides.
fn code_in_word(word: &str) -> Option<&str> {
    // A `$` at the start of the word is skipped, because it is more likely a price than the end of a row.
    let dollar = word.match_indices('$').map(|(at, _)| at).find(|&at| at > 0)?;
    let word = &word[..word[dollar..].find('!').map_or(word.len(), |end| dollar + end + 1)];
    let letters = ["bo", "BO", ".A"].into_iter().find(|letters| word[dollar..].contains(&letters[1..])).unwrap_or("bo");
    let is_cell = |c: char| c.is_ascii_digit() || letters.contains(c);
    let words = word[..dollar].trim_end_matches(is_cell);
    // What stands before the cells is cut off only if it is words or punctuation, so that a typing mistake in the first
    // row is refused.
    let mut others = words.chars().filter(|&c| !is_cell(c));
    let is_prose = others.next().is_some_and(|first| others.any(|c| c != first));
    let code = if is_prose || !words.contains(|c: char| c.is_ascii_alphanumeric()) && !is_code(word) {
        &word[words.len()..]
    } else {
        word
    };
    is_code(code).then_some(code)
}

/// Whether the line has a cell, and up to any `!` nothing that RLE has not.
fn is_code(line: &str) -> bool {
    let mut code = line.bytes().take_while(|&byte| byte != b'!');
    code.clone().all(|byte| b"0123456789boBOA.$ ".contains(&byte)) && code.any(|byte| b"boOA".contains(&byte))
}

/// Whether the line is cells with states. Words in capitals can look so, but are short and do not end the pattern.
fn is_state_code(line: &str) -> bool {
    const LONGER_THAN_A_WORD: usize = 20;
    let code = line.strip_suffix('!').unwrap_or(line);
    let is_cell = |(at, byte): (usize, u8)| match byte {
        b'p'..=b'y' => code.as_bytes().get(at + 1).is_some_and(u8::is_ascii_uppercase),
        _ => matches!(byte, b'0'..=b'9' | b'A'..=b'X' | b'.' | b'$'),
    };
    let has_marks = code.contains(|c: char| c.is_ascii_digit() || c == '$');
    let is_no_word = code.len() >= LONGER_THAN_A_WORD || line.ends_with('!');
    code.bytes().enumerate().all(is_cell) && code.contains(char::is_uppercase) && has_marks && is_no_word
}

/// Whether a field of a line is a pattern's cells from first to last.
pub(super) fn is_whole_code(field: &str) -> bool {
    (field.ends_with('!') || field.contains('$'))
        && !field.contains(is_space)
        && (is_code(field) || is_state_code(field))
}

/// Reads the pattern in `text` whose header, or without one whose cells, begin at the slice `start`.
pub(super) fn read(draft: &mut Draft, text: &str, start: &str) -> Result<(), ReadError> {
    let (above, rest) = split_before(text, start);
    let header = size(rest);
    let has_rule = header.is_some_and(|(_, _, rest)| value(rest, "rule").is_some());
    for line in lines(above) {
        match lines::find(line, "rule").and_then(|place| value(&line[place..], "rule")) {
            // A line with `rule =` and no sizes still names the rule.
            Some(rule) if header.is_none() && !is_remark(trim(line)) => {
                take_rule(draft, rule)?;
            }
            // A `#R` line need not name a rule if the header has one, so `#R pentomino` is no fault.
            _ if has_rule && after(trim(line), "#R").is_some() => {
                draft.remark(line).unwrap_or_else(|_| draft.comment(&trim(line)[1..]));
            }
            _ => draft.remark(line)?,
        }
    }
    let (width, height, rest) = header.unwrap_or((0, 0, rest));
    let body = settings(draft, rest)?;

    let corner = draft.corner.unwrap_or_else(|| default_corner(draft.file.world.board, width, height));
    match read_cells(draft, body, corner)? {
        Some(below) => take_comments(draft, below),
        None if height > 0 => draft.note("the cells end without a \"!\"; they may be cut short, or run into words"),
        None => {}
    }
    let sides = 1..=Rect::UNIVERSE.width;
    let frame =
        (sides.contains(&width) && sides.contains(&height)).then(|| Rect::new(corner.x, corner.y, width, height));
    let bounds = draft.file.world.pattern.bounds();
    draft.file.frame =
        frame.filter(|&frame| Rect::UNIVERSE.encloses(frame) && bounds.is_none_or(|b| frame.encloses(b)));
    Ok(())
}

/// Returns what follows the closing `!`, if there is one.
fn read_cells<'a>(draft: &mut Draft, body: &'a str, corner: Cell) -> Result<Option<&'a str>, ReadError> {
    // Two states are written as B and O, or as dots and A, so a text with both A and B has more.
    if draft.lacks_a_rule() && memchr::memchr(b'A', body.as_bytes()).is_some() {
        let code = body.split(['!', '#']).next().unwrap_or(body);
        if let Some(place) = code.find('B').filter(|_| code.contains('A')) {
            return Err(draft.fault(&code[place..], "'B' is state 2, and the text names no rule that has it"));
        }
    }
    let capitals = if draft.has_states() { Capitals::States } else { Capitals::TwoStates };
    if capitals == Capitals::TwoStates
        && let Some((cells, below)) = halves::decode(body, corner, &draft.budget)
    {
        draft.file.world.pattern = cells;
        return Ok(Some(below));
    }
    let mut decoder = Decoder::new(corner, capitals);
    let below = decoder.feed(body, draft)?;
    decoder.finish(draft).map(|()| below)
}

/// The value and what follows it in a text that starts with `key =`, perhaps after a comma.
fn value<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let text = text.trim_start_matches(|c| is_space(c) || matches!(c, ',' | ';' | '>'));
    after(text, key)?.trim_start_matches(is_space).strip_prefix(['=', ':'])
}

fn number<'a>(text: &'a str, key: &str) -> Option<(i64, &'a str)> {
    let text = value(text, key)?.trim_start_matches(is_space);
    let rest = text.strip_prefix('-').unwrap_or(text).trim_start_matches(|c: char| c.is_ascii_digit());
    // Sizes are so often wrong that an impossible one is no reason to refuse the cells.
    Some((split_before(text, rest).0.parse().unwrap_or(0), rest))
}

/// The width and the height that a header starts with, and the text after them.
fn size(header: &str) -> Option<(i64, i64, &str)> {
    let (width, rest) = number(header, "x")?;
    let (height, rest) = number(rest, "y")?;
    Some((width, height, rest))
}

/// Takes the rest of the header, and returns the text from the cells on.
fn settings<'a>(draft: &mut Draft, mut rest: &'a str) -> Result<&'a str, ReadError> {
    loop {
        if let Some(text) = value(rest, "rule").or_else(|| value(rest, "rules")) {
            rest = take_rule(draft, text)?;
        } else if let Some(depth) = value(rest, "z") {
            return Err(draft.fault(depth, "this is a 3-D pattern, and egalife does not run 3-D rules"));
        } else if let Some(text) = after_other_setting(rest) {
            draft.omit("its other settings");
            rest = text;
        } else {
            return Ok(rest.trim_start_matches([',', ';', ' ']));
        }
    }
}

/// What follows a setting of some other program's, such as `h = -1` or `fps = 3`, which Golly ignores too.
fn after_other_setting(text: &str) -> Option<&str> {
    let is_blank = |c| is_space(c) && !matches!(c, '\r' | '\n');
    let key = text.trim_start_matches(|c| is_space(c) || c == ',');
    let rest = key.strip_prefix(char::is_alphabetic)?.trim_start_matches(char::is_alphabetic);
    let value = rest.trim_start_matches(is_blank).strip_prefix('=')?.trim_start_matches(is_blank);
    Some(value.trim_start_matches(|c| !is_space(c) && c != ','))
}

/// Takes the rule that the text starts with, and returns what follows it.
///
/// A rule may have spaces and commas in it, and a paste may have joined the cells to its line, so the rule is
/// the most words that make one, if what follows them can be cells or a setting.
fn take_rule<'a>(draft: &mut Draft, text: &'a str) -> Result<&'a str, ReadError> {
    const MOST_WORDS: usize = 8;
    let (own_line, below) = first_line(text);
    let is_wrapped = trim(own_line).is_empty();
    let line = trim(if is_wrapped { lines(below).next().unwrap_or(below) } else { own_line });
    let ends: Vec<usize> = line.match_indices(is_space).map(|(at, _)| at).take(MOST_WORDS).collect();
    let may_follow = |&end: &usize| is_code(trim(&line[end..])) || line[end..].contains(['$', '!', '=']);
    let mut readings = [line.len()].into_iter().chain(ends.into_iter().rev().filter(may_follow)).map(|end| {
        let rule = line[..end].trim_end_matches([',', ';', '`']);
        (rule.trim_matches(['"', '\'']), rule.len())
    });
    let (rule, length) = match readings.find(|(rule, _)| draft.parse_rule(rule).is_ok()) {
        None if is_wrapped => return Ok(text),
        Some(reading) => reading,
        None => {
            let rule =
                joined_rule(line).inspect(|rule| draft.note(format!("took the rule to end after {}", quoted(rule))));
            (rule.unwrap_or(line), rule.unwrap_or(line).len())
        }
    };
    draft.set_rule(rule)?;
    Ok(&split_before(text, line).1[length..])
}

/// The rule of a line that lost the space before its cells. In `B3/S232o$2o!` the first count could be part of the
/// rule, so a well-known rule is preferred to a longer one.
fn joined_rule(line: &str) -> Option<&str> {
    const LONGEST: usize = 120;
    let cells_end = line.find(['$', '!'])?;
    let row = line[..cells_end].trim_end_matches(|c: char| c.is_ascii_digit() || "bo.A".contains(c)).len();
    let rules =
        (row..cells_end.min(LONGEST)).filter(|&end| !line[end..cells_end].bytes().all(|byte| byte.is_ascii_digit()));
    let rules = rules.filter_map(|end| {
        Some((&line[..end], parse_rule_and_board(line[..end].trim_end_matches([',', ';']), &NoFolders).ok()?))
    });
    let rank = |(text, (rule, board)): &(&str, (Rule, Option<Board>))| {
        (board.is_some() || rule.name().is_some() && rule.to_string().eq_ignore_ascii_case(text), text.len())
    };
    rules.max_by_key(rank).map(|(text, _)| text.trim_end_matches([',', ';']))
}

/// Where a pattern goes that does not state its place.
fn default_corner(board: Board, width: i64, height: i64) -> Cell {
    let sizes = 1..=Rect::UNIVERSE.width;
    let centred = (sizes.contains(&width) && sizes.contains(&height)).then(|| Rect::centred(width, height));
    let fitting = centred.filter(|&area| board != Board::INFINITE && board.area().encloses(area));
    fitting.unwrap_or(Rect::centred(board.width().unwrap_or(0), board.height().unwrap_or(0))).corner()
}

fn take_comments(draft: &mut Draft, below: &str) {
    for line in lines(below).map(trim) {
        if !line.contains(char::is_alphanumeric) {
            draft.omit_text(line);
            continue;
        }
        if !line.starts_with('#') && (find_header(line).is_some() || line.contains('$') && is_code(line)) {
            return draft.note_more_patterns();
        }
        draft.comment(line.strip_prefix("#C").map_or(line, trim));
    }
}

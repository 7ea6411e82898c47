//! Collections that keep one pattern to a line: ships with their rules, or a census of apgcodes.

use super::{Draft, apgcode, rle, table};
use crate::format::ReadError;
use crate::format::lines::{is_remark, is_space, lines, split_before, trim};
use crate::text::printable;
use crate::world::Rule;

/// The characters between the fields, also after a spreadsheet has saved them.
const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// No collection has this many fields in a line. The limit keeps the long rows of a matrix from being searched.
const MOST_FIELDS: usize = 20;

/// A line of a collection. Every field is a slice of it.
#[derive(Clone, Copy)]
pub(super) enum Record<'a> {
    Apgcode { code: &'a str, rule: Option<&'a str> },
    Rle { name: &'a str, finder: &'a str, rule: &'a str, cells: &'a str },
}

impl<'a> Record<'a> {
    fn parse(line: &'a str) -> Option<Record<'a>> {
        let line = trim(line).trim_matches(DELIMITERS);
        if is_remark(line) {
            return None;
        }
        Record::with_rle(line).or_else(|| Some(Record::Apgcode { code: census_code(line)?, rule: any_rule(line) }))
    }

    fn with_rle(line: &'a str) -> Option<Record<'a>> {
        let (fields, cells) = line.rsplit_once(|c| DELIMITERS.contains(&c) || c == ':')?;
        let cells = Some(unquoted(cells)).filter(|cells| rle::is_whole_code(cells))?;
        let unnamed = |rule| ["", "", rule];
        let found = glider_db(fields).or_else(|| smallest_ships(fields).or_else(|| any_rule(fields)).map(unnamed));
        found.map(|[name, finder, rule]| Record::Rle { name, finder, rule, cells })
    }
}

/// The apgcode that is one of the line's fields, or that stands before a count.
fn census_code(line: &str) -> Option<&str> {
    let before_count = line.split_once(is_space).filter(|(_, count)| is_number(count)).map(|(code, _)| code);
    let fields = line.split(DELIMITERS).take(MOST_FIELDS).chain(before_count);
    fields.map(unquoted).find(|field| apgcode::is_apgcode(field))
}

/// The name, the finder and the minimum rule of `name:finder:minimum:maximum:period:dx:dy:width:height`.
fn glider_db(fields: &str) -> Option<[&str; 3]> {
    let mut from_end = fields.rsplitn(9, ':').map(unquoted);
    let has_figures = from_end.by_ref().take(4).all(is_number);
    let rule = from_end.nth(2)?;
    let finder = from_end.next()?;
    has_figures.then_some([from_end.next()?, finder, rule])
}

/// The rule of `population, rule, dx, dy, period`, which may have commas of its own.
fn smallest_ships(fields: &str) -> Option<&str> {
    let (population, rest) = fields.split_once(DELIMITERS)?;
    let mut from_end = rest.rsplitn(4, DELIMITERS);
    let has_figures = is_number(population) && from_end.by_ref().take(3).all(is_number);
    from_end.next().map(unquoted).filter(|rule| has_figures && !is_number(rule))
}

/// The speed that a line of a ship database states, like `(2,1)c/6`.
pub(super) fn stated_speed(line: &str) -> Option<String> {
    let (fields, _) = trim(line).trim_matches(DELIMITERS).rsplit_once(|c| DELIMITERS.contains(&c) || c == ':')?;
    let from_end = Vec::from_iter(fields.rsplitn(6, |c| DELIMITERS.contains(&c) || c == ':').map(unquoted));
    match from_end[..] {
        [_, _, dy, dx, period, _] if glider_db(fields).is_some() => Some(format!("({dx},{dy})c/{period}")),
        [period, dy, dx, ..] if smallest_ships(fields).is_some() => Some(format!("({dx},{dy})c/{period}")),
        _ => None,
    }
}

/// The first field that is a rule like B36/S23, in a collection with any other columns. One with its slash counts
/// even if it cannot be run, so that the line is refused and not run as Life.
fn any_rule(fields: &str) -> Option<&str> {
    let is_rule = |field: &&str| match field.to_ascii_lowercase().as_bytes() {
        [b'b', b'0'..=b'9', ..] if field.contains('/') => !field.contains(is_space),
        [b'b', b'0'..=b'9', rest @ ..] => rest.contains(&b's') && field.parse::<Rule>().is_ok(),
        [b'm', b'a', b'p', ..] => field.parse::<Rule>().is_ok(),
        _ => false,
    };
    fields.split(|c| DELIMITERS.contains(&c) || c == ':').take(MOST_FIELDS).map(unquoted).find(is_rule)
}

fn unquoted(field: &str) -> &str {
    field.trim_matches(|c| is_space(c) || c == '"')
}

fn is_number(field: &str) -> bool {
    unquoted(field).parse::<i128>().is_ok()
}

/// The first line of the text that is a record, if one stands near the top.
pub(super) fn find(text: &str) -> Option<(&str, Record<'_>)> {
    const NEAR_TOP: usize = 100;
    let content = lines(text).filter(|line| !trim(line).is_empty() && !is_remark(trim(line)));
    // The search ends at the header of a list of positions, whose rows may have apgcodes that name their objects.
    let mut above_positions = content.take(NEAR_TOP).take_while(|line| !is_header_of_positions(line));
    above_positions.find_map(|line| Some((line, Record::parse(line)?)))
}

fn is_header_of_positions(line: &str) -> bool {
    !line.contains(|c: char| c.is_ascii_digit()) && table::is_header(line)
}

/// Reads the record that this line of the text holds.
pub(super) fn read(draft: &mut Draft, text: &str, line: &str, record: Record) -> Result<(), ReadError> {
    let (above, rest) = split_before(text, line);
    for line in lines(above) {
        // A header row has no figures, so a line with some is a record that could not be read.
        if !is_remark(trim(line)) && line.contains(DELIMITERS) && line.contains(|c: char| c.is_ascii_digit()) {
            draft.skip(line)?;
        } else {
            draft.remark(line)?;
        }
    }
    match record {
        Record::Apgcode { code, rule } => {
            let (code, rule_of_page) = apgcode::find(code).ok_or_else(ReadError::no_pattern)?;
            apgcode::read(draft, code, rule_of_page.or(rule))?;
        }
        Record::Rle { name, finder, rule, cells } => {
            draft.set_rule(rule)?;
            rle::read(draft, cells, cells)?;
            draft.file.info.name = printable(name);
            draft.file.info.author = printable(finder);
        }
    }
    draft.omit("its other columns");
    let below = &rest[line.len()..];
    if find(below).is_some() {
        draft.note_more_patterns();
    } else {
        draft.omit_text(below);
    }
    Ok(())
}

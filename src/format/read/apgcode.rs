//! Apgcodes, such as `xq4_153`, alone or as the address of an object's page on Catagolue.

use super::Draft;
use crate::format::ReadError;
use crate::format::lines::{quoted, trim};
use crate::world::{Cell, PatternBuilder, set_bits};

/// The rows that one character of a code covers.
const STRIP: i64 = 5;

/// The code that the whole text is, and the rule if the text names one.
pub(super) fn find(text: &str) -> Option<(&str, Option<&str>)> {
    let text = trim(text).trim_matches(['`', '"', '\'']);
    (!text.contains(char::is_whitespace)).then_some(())?;
    let (code, rule) = match text.split_once("/object/") {
        Some((_, page)) => {
            page.split_once('/').map_or((page, None), |(code, rule)| (code, Some(rule.trim_end_matches('/'))))
        }
        None => (text, None),
    };
    let (figure, cells) = code.strip_prefix('x')?.strip_prefix(['s', 'p', 'q'])?.split_once('_')?;
    let is_code =
        figure.parse::<u64>().is_ok() && cells.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_lowercase());
    is_code.then_some((code, rule))
}

pub(crate) fn is_apgcode(text: &str) -> bool {
    find(text).is_some()
}

pub(super) fn read(draft: &mut Draft, code: &str, rule: Option<&str>) -> Result<(), ReadError> {
    let (kind, columns) = code.split_once('_').unwrap_or_default();
    let mut cells = PatternBuilder::default();
    let mut pen = Cell::default();
    let mut digits = columns.chars().filter_map(|digit| digit.to_digit(36));
    while let Some(digit) = digits.next() {
        match char::from_digit(digit, 36) {
            Some('w') => pen.x += 2,
            Some('x') => pen.x += 3,
            Some('y') => {
                pen.x += 4 + i64::from(digits.next().ok_or_else(|| ReadError::new("the apgcode is cut short"))?)
            }
            Some('z') => pen = Cell::new(0, pen.y + STRIP),
            _ => {
                for row in set_bits(digit) {
                    cells.add_bits(pen + Cell::new(0, row), 1);
                }
                pen.x += 1;
            }
        }
        draft.budget.allow(cells.memory())?;
    }
    draft.set_cells(cells)?;
    let population = draft.file.world.pattern.population();
    if kind.strip_prefix("xs").is_some_and(|stated| stated.parse() != Ok(population)) {
        return Err(ReadError::new(format!(
            "the apgcode {} has {population} cells; it may be cut short",
            quoted(code)
        )));
    }
    draft.file.info.name = code.chars().take(200).collect();
    rule.map_or(Ok(()), |rule| draft.set_rule(rule))
}

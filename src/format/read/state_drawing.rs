//! Drawings in which each symbol is a state: WireWorld as text, and rows of letters or digits in any rule with states.

use super::sizes::{SizeLines, is_size_line};
use super::{Draft, drawing, table};
use crate::format::ReadError;
use crate::format::lines::{is_remark, is_space, lines, quoted, split_before, trim};
use crate::world::{Cell, PatternBuilder, Rule, State};

const WIREWORLD: &str = "WireWorld";

/// The symbols of one way to draw states.
#[derive(Clone, Copy)]
pub(super) struct Alphabet {
    /// The symbol of each state from 1 up. All are ASCII.
    states: &'static str,
    /// The symbols of state 0.
    blanks: &'static str,
    /// The rule that the symbols stand for, if they have one of their own.
    rule: Option<&'static str>,
    evidence: Evidence,
}

/// What a text must show, so that a drawing with two states is not taken for this one.
#[derive(Clone, Copy)]
enum Evidence {
    EveryState,
    /// A symbol of some state, other than these.
    AnyStateBut(&'static str),
}

impl Alphabet {
    /// The alphabet that the text is drawn in, if any. Only WireWorld's are known without a rule.
    pub(super) fn of(text: &str, asked: Option<Rule>) -> Option<Alphabet> {
        let is_wireworld = asked.is_some_and(|rule| rule.to_string().eq_ignore_ascii_case(WIREWORLD));
        let evidence = if is_wireworld { Evidence::AnyStateBut("") } else { Evidence::EveryState };
        let wireworld = |states, blanks| Alphabet { states, blanks, rule: Some(WIREWORLD), evidence };
        let last = usize::from(asked.unwrap_or_default().last_state());
        let numbered = |symbols: &'static str, blanks, alive| {
            let states = &symbols[..last.min(symbols.len())];
            (last > 1).then_some(Alphabet { states, blanks, rule: None, evidence: Evidence::AnyStateBut(alive) })
        };
        let alphabets = [
            Some(wireworld("@~#", " .")),
            Some(wireworld("Ht.", " _")),
            numbered("ABCDEFGHIJKLMNOPQRSTUVWX", ".", "OX"),
            numbered("123456789", "0.-_", "1"),
        ];
        alphabets.into_iter().flatten().find(|alphabet| alphabet.fits(text))
    }

    fn state(&self, symbol: char) -> Option<State> {
        let is_blank = self.blanks.contains(if is_space(symbol) { ' ' } else { symbol });
        if is_blank { Some(0) } else { self.states.find(symbol).map(|place| place as State + 1) }
    }

    fn is_row(&self, line: &str) -> bool {
        !trim(line).is_empty() && trim(line).chars().all(|symbol| self.state(symbol).is_some())
    }

    /// Whether the rows give the evidence, and no line is a row of another format.
    fn fits(&self, text: &str) -> bool {
        let mut counts = vec![0usize; self.states.len() + 1];
        let mut has_rows = false;
        for line in lines(text).map(trim) {
            if self.is_row(line) {
                has_rows = true;
                for state in line.chars().filter_map(|symbol| self.state(symbol)) {
                    counts[usize::from(state)] += 1;
                }
            } else if !is_remark(line) && (has_rows || !is_size_line(line)) && is_other_row(line) {
                return false;
            }
        }
        let mut used = self.states.chars().zip(&counts[1..]).filter(|&(_, &count)| count > 0);
        let has_evidence = match self.evidence {
            Evidence::EveryState => used.count() == self.states.len(),
            Evidence::AnyStateBut(alive) => used.any(|(symbol, _)| !alive.contains(symbol)),
        };
        // One dot is how plaintext writes an empty pattern.
        has_evidence && counts.iter().sum::<usize>() > 1
    }
}

fn is_other_row(line: &str) -> bool {
    drawing::is_live_row(line) || table::is_row(line)
}

pub(super) fn read(draft: &mut Draft, text: &str, alphabet: Alphabet) -> Result<(), ReadError> {
    let width = |line: &str| alphabet.is_row(line).then(|| line.chars().count());
    let header = SizeLines::above_grid(lines(text).filter(|line| is_size_line(line) || alphabet.is_row(line)), width);
    header.note(draft);
    let mut rows = lines(text).filter(|line| alphabet.is_row(line) && !header.has(line));
    let first = rows.next().ok_or_else(ReadError::no_pattern)?;
    let last = rows.last().unwrap_or(first);
    let (down_to_last, below) = text.split_at(split_before(text, last).0.len() + last.len());
    let (above, body) = split_before(down_to_last, first);
    for line in lines(above).chain(lines(below)).filter(|line| !header.has(line) && !trim(line).is_empty()) {
        pass_over(trim(line), alphabet, draft)?;
    }
    if let Some(rule) = alphabet.rule {
        draft.use_rule(rule.parse().map_err(ReadError::new)?);
        draft.note(format!("read as {rule}, with {} for head, tail and wire", quoted(alphabet.states)));
    }
    read_rows(draft, body, alphabet)
}

/// Takes a line outside the drawing, unless it has so many of the symbols that it is a faulty row.
fn pass_over(line: &str, alphabet: Alphabet, draft: &mut Draft) -> Result<(), ReadError> {
    let symbols = line.chars().filter(|&c| !is_space(c));
    let known = symbols.clone().filter(|&c| alphabet.state(c).is_some()).count();
    if known > 2 && known + 1 == symbols.count() && !is_size_line(line) {
        Err(not_a_row(line, alphabet, draft))
    } else if is_remark(line) {
        draft.remark(line)
    } else {
        draft.skip(line)
    }
}

fn read_rows(draft: &mut Draft, body: &str, alphabet: Alphabet) -> Result<(), ReadError> {
    let filled = lines(body).filter(|line| !trim(line).is_empty());
    let indent = filled.map(|line| line.chars().take_while(|&c| is_space(c)).count()).min().unwrap_or(0);
    let mut cells = PatternBuilder::default();
    for (line, y) in lines(body).zip(0..) {
        if !trim(line).is_empty() && !alphabet.is_row(line) {
            return Err(not_a_row(line, alphabet, draft));
        }
        for (symbol, x) in line.chars().skip(indent).zip(0..) {
            if let Some(state @ 1..) = alphabet.state(symbol) {
                cells.add_states(Cell::new(x, y), 1, state)?;
                draft.budget.allow(cells.memory())?;
            }
        }
    }
    draft.set_cells(cells)
}

fn not_a_row(line: &str, alphabet: Alphabet, draft: &Draft) -> ReadError {
    let stray = trim(line).chars().find(|&symbol| alphabet.state(symbol).is_none()).unwrap_or(' ');
    draft.fault(line, format!("{} is no row of the picture, because {stray:?} is no state", quoted(line)))
}

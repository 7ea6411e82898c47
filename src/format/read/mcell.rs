//! MCell: settings and run-length code, each line behind a tag.

use super::runs::{Capitals, Decoder};
use super::{Draft, mcell_table};
use crate::format::ReadError;
use crate::format::lines::{is_space, lines, quoted, trim};
use crate::world::{Board, Cell, Topology};

/// How MCell spells the table of LifeHistory.
const HISTORY: &str = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";

/// Reads the text below the `#MCell` line.
pub(super) fn read(draft: &mut Draft, text: &str) -> Result<(), ReadError> {
    let setting = |name: &'static str| settings(text, name).next();
    let rule = setting("#GOLLY").or_else(|| setting("#RULE"));
    let history = rule.and_then(|rule| rule.strip_prefix(HISTORY));
    let game = setting("#GAME").filter(|game| !game.eq_ignore_ascii_case("life") && setting("#GOLLY").is_none());
    match (game, rule) {
        _ if history.is_some() => draft.set_rule("LifeHistory")?,
        (Some(game), Some(first_line)) if game.eq_ignore_ascii_case("rules table") => {
            let colours = setting("#CCOLORS").and_then(|count| count.parse().ok()).unwrap_or(0);
            let rule = mcell_table::rule(&String::from_iter(settings(text, "#RULE")), colours);
            draft.use_rule(rule.map_err(|reason| draft.fault(first_line, reason))?);
        }
        (Some(game), _) if rule.is_none_or(|rule| draft.parse_rule(rule).is_err()) && draft.asked_rule().is_none() => {
            let reason = format!("the game {} is not Life, and egalife cannot run it in this rule", quoted(game));
            return Err(draft.fault(game, reason));
        }
        (_, Some(rule)) => draft.set_rule(rule)?,
        (_, None) => {}
    }
    read_cells(draft, text, history.is_some_and(|rest| rest.starts_with(',')))?;
    let Some(size) = setting("#BOARD") else { return Ok(()) };
    let topology = if setting("#WRAP").is_some_and(|wrap| wrap != "0") { Topology::TORUS } else { Topology::Plane };
    let board = size.parse().ok().and_then(|plane: Board| Board::new(plane.width(), plane.height(), topology).ok());
    let board = board.filter(|board| board.is_finite()).and_then(|board| draft.file.world.rule.fit_board(board).ok());
    centre_on(board.ok_or_else(|| draft.fault(size, format!("{} is not a board's size", quoted(size))))?, draft)
}

/// The values of the lines that have this tag.
fn settings<'a>(text: &'a str, name: &'static str) -> impl Iterator<Item = &'a str> {
    tagged(text).filter(move |(tag, _)| tag.eq_ignore_ascii_case(name)).map(|(_, value)| trim(value))
}

/// Each line as its tag and the rest.
fn tagged(text: &str) -> impl Iterator<Item = (&str, &str)> {
    lines(text).map(trim).map(|line| line.split_once(is_space).unwrap_or((line, &line[line.len()..])))
}

/// MCell's longer table of LifeHistory numbers the marks in another way than Golly does.
fn read_cells(draft: &mut Draft, text: &str, is_long_history: bool) -> Result<(), ReadError> {
    let mut decoder = Decoder::new(Cell::default(), Capitals::MCell);
    if is_long_history {
        decoder.renumber(&[(3, 5), (5, 3), (8, 4)]);
    }
    for (tag, value) in tagged(text) {
        match &*tag.to_ascii_uppercase() {
            "#L" => {
                let rest = decoder.feed(value, draft)?;
                draft.omit_text(rest.unwrap_or_default());
            }
            "#D" => draft.labelled_comment(value),
            "#DIV" if !value.contains("act=0") => {
                draft.note("ignored the file's diversities (#DIV)");
                draft.omit("its diversities");
            }
            "#GAME" | "#RULE" | "#GOLLY" | "#BOARD" | "#WRAP" => {}
            _ if tag.starts_with('#') => draft.omit("its other settings"),
            _ => draft.omit_text(tag),
        }
    }
    decoder.finish(draft)
}

fn centre_on(board: Board, draft: &mut Draft) -> Result<(), ReadError> {
    let world = &mut draft.file.world;
    let area = board.area();
    world.board = board;
    if let Some(bounds) = world.pattern.bounds() {
        let margin = Cell::new((area.width + 1 - bounds.width) / 2, (area.height + 1 - bounds.height) / 2);
        world.pattern = world.pattern.moved(area.corner() + margin)?;
    }
    Ok(())
}

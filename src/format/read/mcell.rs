//! MCell: settings and run-length code, each line behind a tag.

use super::Draft;
use super::runs::{Capitals, Decoder};
use super::text::{is_space, lines, quoted, trim};
use crate::format::ReadError;
use crate::world::{Board, Cell, Topology};

/// Reads the text below the `#MCell` line.
pub(super) fn read(draft: &mut Draft, text: &str) -> Result<(), ReadError> {
    let mut decoder = Decoder::new(Cell::default(), Capitals::Colours);
    let (mut size, mut topology) = (None, Topology::Plane);
    let (mut game, mut has_rule) = (None, false);
    for line in lines(text).map(trim) {
        let (tag, value) = line.split_once(is_space).unwrap_or((line, &line[line.len()..]));
        match &*tag.to_ascii_uppercase() {
            "#L" => {
                if value.contains(|c| ('B'..='X').contains(&c)) {
                    draft.omit("its colours");
                }
                let rest = decoder.feed(value, draft)?;
                draft.omit_text(rest.unwrap_or_default());
            }
            "#GAME" => game = Some(trim(value)).filter(|game| !game.eq_ignore_ascii_case("life")),
            "#RULE" | "#GOLLY" => {
                draft.set_rule(value)?;
                has_rule = true;
            }
            "#BOARD" => size = Some(value),
            "#WRAP" => topology = if trim(value) == "0" { Topology::Plane } else { Topology::TORUS },
            "#D" => draft.labelled_comment(value),
            "#DIV" if !value.contains("act=0") => {
                draft.note("ignored the file's diversities (#DIV)");
                draft.omit("its diversities");
            }
            _ if line.starts_with('#') => draft.omit("its other settings"),
            _ => draft.omit_text(line),
        }
    }
    if let Some(game) = game.filter(|_| !has_rule) {
        return Err(draft.fault(game, format!("the game {} is not Life, and the file names no rule", quoted(game))));
    }
    decoder.finish(draft)?;
    let Some(size) = size else { return Ok(()) };
    let board = size.parse().ok().and_then(|plane: Board| Board::new(plane.width(), plane.height(), topology).ok());
    let board = board.filter(|board| board.is_finite());
    centre_on(board.ok_or_else(|| draft.fault(size, format!("{} is not a board's size", quoted(size))))?, draft)
}

fn centre_on(board: Board, draft: &mut Draft) -> Result<(), ReadError> {
    let (world, area) = (&mut draft.file.world, board.area());
    world.board = board;
    if let Some(bounds) = world.pattern.bounds() {
        let margin = Cell::new((area.width + 1 - bounds.width) / 2, (area.height + 1 - bounds.height) / 2);
        world.pattern = world.pattern.moved(area.corner() + margin)?;
    }
    Ok(())
}

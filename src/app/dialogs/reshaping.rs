//! Changing the rule or the board, with a question if cells would fall off.

use super::question::QuestionDialog;
use crate::app::action::Action;
use crate::app::work::Work;
use crate::text::counted;
use crate::world::{Board, Rule, World};

pub(crate) fn choose_rule(rule: Rule, board: Option<Board>) -> Action {
    Action::work(move |work| set_rule_and_board(work, rule, board.unwrap_or(work.world().board)))
}

pub(crate) fn choose_board(board: Board) -> Action {
    Action::work(move |work| set_rule_and_board(work, work.world().rule, board))
}

/// A smaller board drops cells only after a question.
fn set_rule_and_board(work: &mut Work, rule: Rule, board: Board) -> Action {
    let world = match rule.fit_board(board) {
        Ok(board) => World { board, ..work.world().with_rule(rule) },
        Err(reason) => return Action::complain(reason),
    };
    let area = world.board.area();
    let lost = world.pattern.outside(area).population();
    if lost == 0 {
        return reshape(world);
    }
    let centred = world.pattern.bounds().and_then(|bounds| world.pattern.moved(-bounds.centre()).ok());
    let mut question =
        QuestionDialog::new("Smaller Board", format!("{} would fall off the new board.", counted(lost, "cell")));
    if let Some(centred) = centred.filter(|centred| centred.outside(area).is_empty()) {
        question = question.answer("&Move to the Middle", reshape(world.with_pattern(centred)));
    }
    Action::dialog(question.answer("Cut &Off", reshape(world.with_pattern(world.pattern.inside(area)))))
}

fn reshape(world: World) -> Action {
    Action::work(|work| {
        let change = if world.rule == work.world().rule { "Board Size" } else { "Life Rules" };
        (world != *work.world()).then(|| work.replace_world(change, world))
    })
}

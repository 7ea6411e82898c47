//! The rule and the board in a pupil's words.

use crate::paint::{GLYPH, elided};
use crate::text::printable;
use crate::world::{Board, Rect, Rule, Topology};

/// A paragraph for each part of the rule.
pub(super) fn rule_in_words(rule: &Rule) -> Vec<String> {
    let Some(([birth, survival], neighbours)) = rule.spelled_counts() else {
        let title = elided(&printable(&rule.title()), 40 * GLYPH.width);
        return vec![format!("The rule is {title}. It needs more than a count of the neighbours: ask your teacher.")];
    };
    let who = match neighbours.mask.count_ones() {
        4 => "A cell's neighbours are the 4 cells that share a side with it.",
        6 => "A cell's neighbours are the cells around it, except the top right and the bottom left one.",
        _ => "A cell's neighbours are the 8 cells around it.",
    };
    let staying = match &*survival {
        "" => "A live (black) cell always dies.".into(),
        digits if digits.len() as u32 > neighbours.mask.count_ones() => {
            "A live (black) cell always stays alive.".into()
        }
        digits => format!("A live (black) cell stays alive if it has {}. If not, it dies.", live_neighbours(digits)),
    };
    let born = match &*birth {
        "" => "An empty cell always stays empty.".into(),
        digits => format!("An empty cell comes alive if it has exactly {}.", live_neighbours(digits)),
    };
    let fading = match rule.last_state() {
        1 => None,
        2 => Some("A cell that dies shows 2 for one step, and is then empty. A 2 is not alive.".into()),
        last => Some(format!(
            "A cell that dies counts from 2 to {last}, one number a step, and is then empty. A number is not alive."
        )),
    };
    [who.into(), staying, born].into_iter().chain(fading).collect()
}

/// Like `2 or 3 live neighbours`.
fn live_neighbours(digits: &str) -> String {
    let (most, last) = digits.split_at(digits.len() - 1);
    let most = Vec::from_iter(most.chars().map(String::from)).join(", ");
    match digits {
        "1" => "1 live neighbour".into(),
        _ if most.is_empty() => format!("{last} live neighbours"),
        _ => format!("{most} or {last} live neighbours"),
    }
}

/// What happens at the edge of the board, if the grid reaches it.
pub(super) fn edge_in_words(board: Board, grid: Rect) -> Option<String> {
    let words = match board.topology() {
        _ if board.area().encloses(grid.grown(1)) => return None,
        Topology::Plane => "Nothing lives beyond the edge of the board.".into(),
        _ => format!("The edges of the board are joined ({board}), so a cell there has neighbours at another edge."),
    };
    Some(words)
}

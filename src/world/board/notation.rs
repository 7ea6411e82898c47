//! Boards as text: ours (`torus:30+7x20`) and the suffix that Golly puts on a rule (`T30+7,20`).

use std::fmt;
use std::str::FromStr;

use super::{Axis, BadBoard, Board, Topology};
use crate::text::printable;
use crate::world::Cell;

const ADVICE: &str = "write infinite, 400x300 or torus:400x300; the other shapes are klein, cross and sphere";

/// One axis as it is written: `30`, `30+7`, `40*`, `40*+1` or `inf`.
#[derive(Clone, Copy)]
struct Side {
    length: Option<i64>,
    twisted: bool,
    shift: i64,
}

impl Side {
    fn parse(text: &str, infinite: &str) -> Result<Side, String> {
        let (length, shift) = text.split_at(text.rfind(['+', '-']).filter(|&place| place > 0).unwrap_or(text.len()));
        let (length, twisted) = length.strip_suffix('*').map_or((length, false), |length| (length, true));
        let number = |text: &str| text.parse::<i128>().map(|n| n.clamp(i64::MIN.into(), i64::MAX.into()) as i64);
        let length = (length != infinite).then(|| number(length)).transpose().map_err(|_| ADVICE)?;
        let shift = if shift.is_empty() { 0 } else { number(shift).map_err(|_| ADVICE)? };
        Ok(Side { length, twisted, shift })
    }

    /// The shift without its whole turns around the board.
    fn net_shift(self) -> i64 {
        self.length.filter(|&length| length > 0).map_or(self.shift, |length| self.shift % length)
    }

    fn spell(self, infinite: &str) -> String {
        let length = self.length.map_or(infinite.into(), |length| length.to_string());
        let shift = if self.shift == 0 { String::new() } else { format!("{:+}", self.shift) };
        format!("{length}{}{shift}", if self.twisted { "*" } else { "" })
    }
}

impl Board {
    /// Reads either notation. The error is the reason alone.
    pub(in crate::world) fn parse(text: &str) -> Result<Board, String> {
        let text = text.split_whitespace().collect::<String>().to_lowercase();
        let text = text.trim_start_matches(':');
        let (shape, size, infinite) = match (text.split_once(':'), text.as_bytes()) {
            _ if matches!(text, "infinite" | "inf") => return Ok(Board::INFINITE),
            (Some((shape, size)), _) => (shape, size, "inf"),
            (_, [b'a'..=b'z', b'0'..=b'9', ..]) => (&text[..1], &text[1..], "0"),
            _ => ("plane", text, "inf"),
        };
        let (x, y) = match size.split_once(['x', '×', ',']) {
            Some((x, y)) => (Side::parse(x, infinite)?, Side::parse(y, infinite)?),
            None => Side::parse(size, infinite).map(|x| (x, Side { twisted: false, shift: 0, ..x }))?,
        };
        Board::new(x.length, y.length, topology(shape, x, y)?).map_err(|BadBoard(reason)| reason)
    }

    /// What Golly appends to the rule for this board, such as `:T30,20`; nothing for the infinite plane.
    pub(crate) fn rule_suffix(self) -> String {
        let [x, y] = self.sides().map(|side| side.spell("0"));
        match self.topology {
            _ if self == Board::INFINITE => String::new(),
            Topology::Sphere => format!(":S{x}"),
            _ => format!(":{}{x},{y}", self.shape()[..1].to_uppercase()),
        }
    }

    fn shape(self) -> &'static str {
        match self.topology {
            Topology::Plane => "plane",
            Topology::Torus { .. } => "torus",
            Topology::Klein { .. } => "klein",
            Topology::CrossSurface => "cross",
            Topology::Sphere => "sphere",
        }
    }

    fn sides(self) -> [Side; 2] {
        [(Axis::X, self.width), (Axis::Y, self.height)].map(|(axis, length)| {
            let (twisted, shift) = match self.topology {
                Topology::Torus { shift } => (false, if axis == Axis::X { shift.x } else { shift.y }),
                Topology::Klein { twisted, shifted } if twisted == axis => (true, shifted.into()),
                _ => (false, 0),
            };
            Side { length, twisted, shift }
        })
    }
}

fn topology(shape: &str, x: Side, y: Side) -> Result<Topology, &'static str> {
    let topology = match shape {
        "p" | "plane" => Topology::Plane,
        "t" | "torus" => Topology::Torus { shift: Cell::new(x.net_shift(), y.net_shift()) },
        "k" | "klein" => return klein(x, y),
        "c" | "cross" | "cross-surface" => Topology::CrossSurface,
        "s" | "sphere" => Topology::Sphere,
        _ => return Err(ADVICE),
    };
    if x.twisted || y.twisted {
        return Err("only a Klein bottle has a twist (*)");
    }
    if (x.shift, y.shift) != (0, 0) && !matches!(topology, Topology::Torus { .. }) {
        return Err("only a torus or a Klein bottle can be shifted");
    }
    Ok(topology)
}

fn klein(x: Side, y: Side) -> Result<Topology, &'static str> {
    let (twisted, side, other) = if x.twisted { (Axis::X, x, y) } else { (Axis::Y, y, x) };
    if other.twisted || other.shift != 0 {
        return Err("a Klein bottle is twisted (*) on one axis, and can be shifted on that axis only");
    }
    Ok(Topology::Klein { twisted, shifted: side.shift != 0 && side.length.is_some_and(|length| length % 2 == 0) })
}

impl FromStr for Board {
    type Err = BadBoard;

    fn from_str(text: &str) -> Result<Board, BadBoard> {
        Board::parse(text).map_err(|reason| BadBoard(format!("bad board \"{}\": {reason}", printable(text.trim()))))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y] = self.sides().map(|side| side.spell("inf"));
        f.pad(&match self.topology {
            _ if *self == Board::INFINITE => "infinite".into(),
            Topology::Plane => format!("{x}x{y}"),
            _ => format!("{}:{x}x{y}", self.shape()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_notations_name_the_same_boards() {
        let pairs = [
            ("400x300", ":P400,300"),
            ("infx5", ":P0,5"),
            ("torus:30x20", ":T30,20"),
            ("torus:30+7x20", ":T30+7,20"),
            ("torus:30x20-3", ":T30,20-3"),
            ("torus:12xinf", ":T12,0"),
            ("klein:40*x20", ":K40*,20"),
            ("klein:40x20*+1", ":K40,20*+1"),
            ("cross:40x20", ":C40,20"),
            ("sphere:30x30", ":S30"),
        ];
        for (ours, suffix) in pairs {
            let board: Board = ours.parse().unwrap();
            assert_eq!((board.to_string(), board.rule_suffix()), (ours.into(), suffix.into()));
            assert_eq!(suffix.parse(), Ok(board));
        }
    }

    #[test]
    fn short_and_loose_forms_are_completed() {
        let forms = [
            (" Infinite ", "infinite"),
            ("T0,0", "infinite"),
            ("70", "70x70"),
            ("80 X 25", "80x25"),
            ("t10", "torus:10x10"),
            ("T10+13,5", "torus:10+3x5"),
            ("K10,8", "klein:10x8*"),
            ("K10*+3,8", "klein:10*+1x8"),
            ("K9*+1,8", "klein:9*x8"),
        ];
        for (text, shown) in forms {
            assert_eq!(text.parse::<Board>().unwrap().to_string(), shown);
        }
    }

    #[test]
    fn a_bad_board_is_quoted_with_its_fault() {
        let faults = [
            ("0x10", "from 1 to"),
            ("-5x10", "from 1 to"),
            ("99999999999999999999x1", "from 1 to"),
            ("10x", "write infinite"),
            ("donut:10x10", "write infinite"),
            ("sphere:10x12", "equal"),
            ("T10+1,10+1", "one axis"),
            ("K0,10", "infinite on one axis"),
            ("K10*,10*", "one axis"),
            ("T10*,10", "twist"),
            ("P10+1,10", "shifted"),
        ];
        for (text, fault) in faults {
            let message = text.parse::<Board>().unwrap_err().to_string();
            assert!(message.contains(text) && message.contains(fault), "{message}");
        }
    }
}

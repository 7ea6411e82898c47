//! The neighbourhoods of Larger than Life, each as a weight for every cell in range.

use std::fmt;

const SHAPES: &str = "MNC2BD+X*#HA3GL";

/// The Gaussian weights of a wider range would take minutes for each generation.
const WIDEST_GAUSSIAN: i32 = 50;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Neighbourhood {
    /// One of [`SHAPES`].
    Shape(char),
    /// Hexadecimal digits, with a bit for each cell but the centre, in reading order.
    Custom(Vec<u8>),
    /// One or two digits for each cell, whose top bit is a minus sign, and then none or one for each state.
    Weighted { digits: Vec<u8>, state_factors: Vec<u8> },
}

/// The shape of the cells, which a letter after a custom or weighted neighbourhood gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub(super) enum Tiling {
    #[strum(to_string = "")]
    Squares,
    #[strum(to_string = "H")]
    Hexagons,
    #[strum(to_string = "L")]
    Triangles,
}

impl Tiling {
    /// Takes the letter out of what follows the `N`. It stands last, or before the weights of the states.
    pub(super) fn split(text: &str) -> (String, Tiling) {
        for (letter, tiling) in [('H', Tiling::Hexagons), ('L', Tiling::Triangles)] {
            if text.starts_with(['@', 'W'])
                && let Some((before, after)) = text.split_once(letter)
                && (after.is_empty() || after.starts_with(','))
            {
                return (format!("{before}{after}"), tiling);
            }
        }
        (text.into(), Tiling::Squares)
    }
}

/// Cells side by side in one row that have the same weight, by their offsets from the cell whose sum they make.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WeightRun {
    pub(crate) down: i32,
    pub(crate) left: i32,
    /// The last column of the run, not the one after it.
    pub(crate) right: i32,
    pub(crate) weight: i32,
}

impl Neighbourhood {
    /// Reads what follows the `N`, in capitals.
    pub(super) fn parse(text: &str, range: i32, states: usize) -> Result<Neighbourhood, String> {
        let cells = (2 * range as usize + 1).pow(2);
        let hexadecimal = |text: &str, lengths: &[usize]| {
            let digits: Option<Vec<u8>> = text.chars().map(|digit| Some(digit.to_digit(16)? as u8)).collect();
            let wrong = || format!("it needs {} hexadecimal digits in place of \"{text:.20}\"", lengths[0]);
            digits.filter(|digits| lengths.contains(&digits.len())).ok_or_else(wrong)
        };
        let listed = text.get(1..).unwrap_or("");
        match text.chars().next() {
            Some('@') => hexadecimal(listed, &[(cells - 1) / 4]).map(Neighbourhood::Custom),
            Some('W') => {
                let (weights, factors) = listed.split_once(',').unwrap_or((listed, ""));
                let digits = hexadecimal(weights, &[cells, 2 * cells])?;
                Ok(Neighbourhood::Weighted { digits, state_factors: hexadecimal(factors, &[states, 0])? })
            }
            Some('G') if range > WIDEST_GAUSSIAN => Err(format!("NG takes a range of at most {WIDEST_GAUSSIAN}")),
            Some(shape) if text.len() == 1 && SHAPES.contains(shape) => Ok(Neighbourhood::Shape(shape)),
            _ => Err(format!("the neighbourhood after N is one of {SHAPES}, or @ or W with digits")),
        }
    }

    /// Whether the centre has a weight of its own, which the rule's counts take in.
    pub(super) fn is_weighted(&self) -> bool {
        matches!(self, Neighbourhood::Shape('G') | Neighbourhood::Weighted { .. })
    }

    pub(super) fn state_factors(&self) -> Option<&[u8]> {
        let Neighbourhood::Weighted { state_factors, .. } = self else { return None };
        Some(&state_factors[..]).filter(|factors| !factors.is_empty())
    }

    pub(super) fn runs(&self, range: i32, reach: i32) -> Vec<WeightRun> {
        let mut runs: Vec<WeightRun> = Vec::new();
        for (x, y) in (-range..=range).flat_map(|y| (-reach..=reach).map(move |x| (x, y))) {
            match (self.weight(range, x, y), runs.last_mut()) {
                (0, _) => {}
                (weight, Some(run)) if (run.down, run.right + 1, run.weight) == (y, x, weight) => run.right = x,
                (weight, _) => runs.push(WeightRun { down: y, left: x, right: x, weight }),
            }
        }
        runs
    }

    fn weight(&self, r: i32, x: i32, y: i32) -> i32 {
        let place = ((y + r) * (2 * r + 1) + x + r) as usize;
        match self {
            Neighbourhood::Shape('G') => (r + 1 - x.abs()) * (r + 1 - y.abs()),
            Neighbourhood::Weighted { digits, .. } => {
                let each = digits.len() / (2 * r as usize + 1).pow(2);
                let value =
                    digits[place * each..][..each].iter().fold(0, |value, &digit| value << 4 | i32::from(digit));
                let sign = 1 << (4 * each - 1);
                if value < sign { value } else { sign - value }
            }
            _ if (x, y) == (0, 0) => 1,
            Neighbourhood::Shape(shape) => is_in_shape(*shape, r, x, y).into(),
            Neighbourhood::Custom(digits) => {
                let bit = place - usize::from((y, x) > (0, 0));
                (digits[bit / 4] >> (3 - bit % 4) & 1).into()
            }
        }
    }
}

fn is_in_shape(shape: char, r: i32, x: i32, y: i32) -> bool {
    let on_axis = x == 0 || y == 0;
    let on_diagonal = x.abs() == y.abs();
    match shape {
        'N' => x.abs() + y.abs() <= r,
        'C' => x * x + y * y <= r * r + r,
        '2' => x * x + y * y <= r * r,
        'B' => (x + y) % 2 != 0,
        'D' => (x + y) % 2 == 0,
        '+' => on_axis,
        'X' => on_diagonal,
        '*' => on_axis || on_diagonal,
        '#' => x.abs() == 1 || y.abs() == 1,
        'H' => (x - y).abs() <= r,
        'A' => on_axis || x == y,
        '3' => on_axis && x + y < 0 || x == y && x > 0,
        'L' => x.abs() <= if y >= 0 { 2 * r - y } else { 2 * r + 1 + y },
        _ => true,
    }
}

impl fmt::Display for Neighbourhood {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spell = |digits: &[u8]| digits.iter().map(|digit| format!("{digit:x}")).collect::<String>();
        match self {
            Neighbourhood::Shape(shape) => write!(f, "{shape}"),
            Neighbourhood::Custom(digits) => write!(f, "@{}", spell(digits)),
            Neighbourhood::Weighted { digits, state_factors } if state_factors.is_empty() => {
                write!(f, "W{}", spell(digits))
            }
            Neighbourhood::Weighted { digits, state_factors } => {
                write!(f, "W{},{}", spell(digits), spell(state_factors))
            }
        }
    }
}

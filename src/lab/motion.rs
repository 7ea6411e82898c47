//! How periodic things move, and whether they can ever meet.

use crate::world::{Cell, Rect};

/// A return to the same shape, unturned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cycle {
    pub(crate) period: u64,
    /// The shift over one period.
    pub(crate) displacement: Cell,
}

impl Cycle {
    pub(super) fn moves(self) -> bool {
        self.displacement != Cell::default()
    }

    /// The shift over that many periods.
    pub(super) fn after(self, periods: i64) -> Cell {
        Cell::new(self.displacement.x * periods, self.displacement.y * periods)
    }

    /// How far the average velocity leads in that many generations, rounded down.
    pub(super) fn drift(self, generations: i64) -> Cell {
        let along = |step: i64| (i128::from(step) * i128::from(generations)).div_euclid(self.period.into()) as i64;
        Cell::new(along(self.displacement.x), along(self.displacement.y))
    }

    /// The direction of this motion as seen from `other`; zero if the two have the same velocity.
    pub(super) fn heading_from(self, other: Cycle) -> Heading {
        let along = |own: i64, others: i64| {
            i128::from(own) * i128::from(other.period) - i128::from(others) * i128::from(self.period)
        };
        [along(self.displacement.x, other.displacement.x), along(self.displacement.y, other.displacement.y)]
    }

    pub(super) fn has_velocity_of(self, other: Cycle) -> bool {
        self.heading_from(other) == [0, 0]
    }

    /// The cycle of both together, if they have the same velocity and it is not absurdly long.
    pub(super) fn shared_with(self, other: Cycle) -> Option<Cycle> {
        let period = lcm(self.period, other.period).filter(|&period| period < 1 << 60)?;
        self.has_velocity_of(other).then(|| Cycle { period, displacement: self.after((period / self.period) as i64) })
    }

    /// `c/4 diagonal`, `2c/7 orthogonal` or `(2,1)c/6 oblique`.
    pub(super) fn speed(self) -> String {
        let x = self.displacement.x.unsigned_abs();
        let y = self.displacement.y.unsigned_abs();
        let common = gcd(gcd(x, y), self.period).max(1);
        let [long, short, period] = [x.max(y), x.min(y), self.period].map(|number| number / common);
        let cells = if long == 1 { String::new() } else { long.to_string() };
        let time = if period == 1 { String::new() } else { format!("/{period}") };
        match short {
            0 => format!("{cells}c{time} orthogonal"),
            _ if short == long => format!("{cells}c{time} diagonal"),
            _ => format!("({long},{short})c{time} oblique"),
        }
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// `None` if it overflows.
pub(super) fn lcm(a: u64, b: u64) -> Option<u64> {
    a.checked_mul(b / gcd(a, b))
}

/// A direction, of any length.
pub(super) type Heading = [i128; 2];

/// A rectangle at constant velocity, which holds a periodic object at every generation from now on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Track {
    pub(super) area: Rect,
    pub(super) cycle: Cycle,
}

impl Track {
    /// Cells further apart than this have no neighbour in common. In a rule that reaches further than one cell, each
    /// track is that much larger than its object.
    pub(super) const REACH: i64 = 2;
    /// About how many nanoseconds it takes to tell whether two tracks meet.
    pub(super) const WORK_TO_COMPARE: u64 = 40;

    /// How many king's moves apart the two are now; 0 or less if they overlap.
    pub(super) fn gap(self, other: Track) -> i64 {
        let beyond = |a: Rect, b: Rect| (a.x - b.right()).max(a.y - b.bottom()) + 1;
        beyond(self.area, other.area).max(beyond(other.area, self.area))
    }

    pub(super) fn moved(self, step: Cell) -> Track {
        Track { area: self.area.moved(step), ..self }
    }

    /// The same track, seen that many generations later or, at a negative age, earlier.
    pub(super) fn at(self, age: i64) -> Track {
        Track { area: self.area.grown(1).moved(self.cycle.drift(age)), ..self }
    }

    /// Whether the two stay out of each other's reach for ever.
    pub(super) fn misses(self, other: Track) -> bool {
        self.misses_from(self.cycle, other)
    }

    /// Whether this track, and every later copy of it that an emitter with that motion sends out, misses `other`.
    ///
    /// Seen from `other`, the copies cover the cone between two headings. A cone misses a rectangle just when
    /// a line parallel to a side of one of them runs between them.
    pub(super) fn misses_from(self, emitter: Cycle, other: Track) -> bool {
        let headings = [self.cycle.heading_from(other.cycle), emitter.heading_from(other.cycle)];
        let own = self.area;
        let near = other.area.grown(Track::REACH);
        let gaps_x = [own.x - (near.right() - 1), own.right() - 1 - near.x].map(i128::from);
        let gaps_y = [own.y - (near.bottom() - 1), own.bottom() - 1 - near.y].map(i128::from);
        let parts = |[x, y]: Heading| {
            let least = (x * gaps_x[0]).min(x * gaps_x[1]) + (y * gaps_y[0]).min(y * gaps_y[1]);
            least > 0 && headings.iter().all(|heading| x * heading[0] + y * heading[1] >= 0)
        };
        [[1, 0], [0, 1]].into_iter().chain(headings).any(|[x, y]| parts([-y, x]) || parts([y, -x]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cycle(x: i64, y: i64, period: u64) -> Cycle {
        Cycle { period, displacement: Cell::new(x, y) }
    }

    #[test]
    fn speeds_are_in_lowest_terms() {
        let speeds = [(-8, 8, 96), (0, -2, 4), (2, 0, 7), (1, 0, 1), (-1, -2, 6)];
        let texts = ["c/12 diagonal", "c/2 orthogonal", "2c/7 orthogonal", "c orthogonal", "(2,1)c/6 oblique"];
        assert_eq!(speeds.map(|(x, y, period)| cycle(x, y, period).speed()), texts);
    }

    #[test]
    fn tracks_miss_just_when_they_never_come_within_reach() {
        let rock = Track { area: Rect::new(0, 0, 2, 2), cycle: cycle(0, 0, 1) };
        let headings = |start| Rect::centred(3, 3).cells().map(move |heading| (start, heading));
        for (start, heading) in Rect::centred(21, 21).cells().flat_map(headings) {
            let ship = Track { area: Rect::square(start, 3), cycle: cycle(heading.x, heading.y, 1) };
            let near = |time| ship.area.moved(ship.cycle.drift(time)).intersection(rock.area.grown(2)).is_some();
            assert_eq!(ship.misses(rock), !(0..30).any(near), "{ship:?}");
        }
    }
}

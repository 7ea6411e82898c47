use std::fmt;

/// A moment in a world's life: the number of steps since its start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Generation(pub u64);

impl Generation {
    /// Where every new world starts.
    pub const ZERO: Generation = Generation(0);
    /// The last generation that a world can reach.
    pub const MAX: Generation = Generation(1_000_000_000_000_000_000);

    /// The generation that many steps later, unless it lies past [`Generation::MAX`].
    pub(crate) fn after(self, steps: u64) -> Option<Generation> {
        self.0.checked_add(steps).map(Generation).filter(|&later| later <= Generation::MAX)
    }

    /// The steps from `earlier` to here; none if it is not earlier.
    pub(crate) fn since(self, earlier: Generation) -> u64 {
        self.0.saturating_sub(earlier.0)
    }

    pub(crate) fn is_odd(self) -> bool {
        self.0 % 2 == 1
    }
}

impl fmt::Display for Generation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

//! How long each frame of a film stays.

use std::time::Duration;

use super::{PictureKind, Request};

/// Time is counted in ticks, of which a second has `rate`. A frame that is not held stays for one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Timing {
    pub(super) rate: u32,
    pub(super) holds: Holds,
}

/// Which frames stay longer than the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Holds {
    None,
    /// The first frame for a second, and the frame with this number for two.
    FirstAnd(u32),
    /// The first frame for a second, and the last for two.
    FirstAndLast,
}

impl Timing {
    pub(super) fn new(request: &Request) -> Timing {
        let usual_rate = if request.kind == PictureKind::Mp4 { 15 } else { 10 };
        Timing { rate: request.motion.rate.unwrap_or(usual_rate), holds: Holds::None }
    }

    /// For how many ticks this one of all the `frames` stays.
    pub(super) fn ticks(self, index: u32, frames: u32) -> u32 {
        match self.holds {
            Holds::None => 1,
            Holds::FirstAnd(held) if index == held => 2 * self.rate,
            Holds::FirstAndLast if index == frames - 1 => 2 * self.rate,
            _ if index == 0 => self.rate,
            _ => 1,
        }
    }

    pub(super) fn duration_of(self, ticks: u32) -> Duration {
        Duration::from_secs(ticks.into()) / self.rate
    }
}

use std::fmt;
use std::time::Duration;

use crate::text::shortened;

/// A step on the scale of speeds: first more frames a second, then twice the generations a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Speed(usize);

const FRAME_RATES: [u32; 7] = [1, 2, 4, 8, 15, 30, 60];
const DOUBLINGS: usize = 40;

impl Speed {
    /// The slowest speed that makes this many generations a second.
    pub(crate) fn of_at_least(rate: u64) -> Speed {
        let mut speeds = std::iter::successors(Some(Speed(0)), |speed| speed.faster());
        speeds.find(|speed| speed.generations_a_second() >= rate).unwrap_or_default()
    }

    pub(crate) fn generations_a_second(self) -> u64 {
        self.generations_a_frame() * u64::from(self.frame_rate())
    }

    pub(crate) fn faster(self) -> Option<Speed> {
        (self.0 + 1 < FRAME_RATES.len() + DOUBLINGS).then_some(Speed(self.0 + 1))
    }

    pub(crate) fn slower(self) -> Option<Speed> {
        self.0.checked_sub(1).map(Speed)
    }

    pub(crate) fn generations_a_frame(self) -> u64 {
        1 << (self.0 + 1).saturating_sub(FRAME_RATES.len())
    }

    pub(crate) fn frame_time(self) -> Duration {
        Duration::from_secs(1) / self.frame_rate()
    }

    fn frame_rate(self) -> u32 {
        FRAME_RATES[self.0.min(FRAME_RATES.len() - 1)]
    }
}

impl Default for Speed {
    fn default() -> Speed {
        Speed(4)
    }
}

/// In generations a second, if the machine keeps up.
impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/s", shortened(self.generations_a_second(), 5))
    }
}

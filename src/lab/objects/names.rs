//! What the library calls things.

use std::sync::{LazyLock, OnceLock};

use super::apgcode::Canonical;
use super::{Orbit, has_apgcodes};
use crate::format::library::{self, Entry};
use crate::lab::dish::{Medium, listed};
use crate::progress::Progress;
use crate::world::{Rule, World};

static KNOWN: LazyLock<Vec<Known>> = LazyLock::new(|| library::entries().iter().map(Known::new).collect());

struct Known {
    name: &'static str,
    world: World,
    /// Of a still life, oscillator or spaceship.
    period: Option<u64>,
    /// Worked out when it is first compared, since that takes a run.
    apgcode: OnceLock<Option<String>>,
}

impl Known {
    fn new(entry: &Entry) -> Known {
        let period = match entry.claim().split(',').next() {
            Some("Still life") => Some(1),
            Some("Oscillator" | "Spaceship") => entry.claim().rsplit(' ').next().and_then(|period| period.parse().ok()),
            _ => None,
        };
        Known { name: entry.name(), world: entry.file().world, period, apgcode: OnceLock::new() }
    }

    fn apgcode(&self) -> Option<&str> {
        let run = || {
            let medium = Medium::new(self.world.rule, self.world.generation, &Progress::default());
            Orbit::of(&listed(&self.world.pattern)?, self.period?, &medium)?.species(&medium)?.apgcode.clone()
        };
        self.apgcode.get_or_init(run).as_deref()
    }
}

fn known_in(rule: &Rule) -> impl Iterator<Item = &'static Known> {
    KNOWN.iter().filter(move |known| known.world.rule == *rule)
}

pub(in crate::lab) fn name_of_object(rule: &Rule, period: u64, apgcode: &str) -> Option<&'static str> {
    Some(known_in(rule).find(|known| known.period == Some(period) && known.apgcode() == Some(apgcode))?.name)
}

/// The name of the library's pattern with just these cells, however turned.
pub(in crate::lab) fn name_of_shape(world: &World) -> Option<&'static str> {
    let code = |world: &World| Some(Canonical::of(&listed(&world.pattern)?)?.code);
    let mut alike =
        known_in(&world.rule).filter(|known| known.world.pattern.population() == world.pattern.population());
    Some(alike.find(|known| has_apgcodes(&world.rule) && code(&known.world) == code(world))?.name)
}

//! What the library calls things. An object has a pattern's name if one of its phases is that pattern, however turned.

use std::sync::{LazyLock, OnceLock};

use super::apgcode::{Canonical, has_apgcodes};
use crate::format::library::{self, Entry};
use crate::lab::cells::cell_list;
use crate::world::{Rule, World};

static KNOWN: LazyLock<Vec<Known>> =
    LazyLock::new(|| library::entries().iter().filter(|entry| entry.is_two_state).map(Known::new).collect());

struct Known {
    name: &'static str,
    world: World,
    /// The pattern's canonical code, worked out when it is first compared.
    code: OnceLock<Option<String>>,
}

impl Known {
    fn new(entry: &Entry) -> Known {
        Known { name: entry.name(), world: entry.file().world, code: OnceLock::new() }
    }

    fn code(&self) -> Option<&String> {
        self.code.get_or_init(|| Some(canonical(&self.world)?.code)).as_ref()
    }
}

fn canonical(world: &World) -> Option<Canonical> {
    Canonical::of(&cell_list(&world.pattern)?)
}

fn candidates(rule: &Rule, population: u128) -> impl Iterator<Item = &'static Known> {
    KNOWN.iter().filter(move |known| known.world.pattern.population() == population && known.world.rule == *rule)
}

pub(super) fn name_of(shape: &Canonical, rule: &Rule) -> Option<&'static str> {
    Some(candidates(rule, shape.cells.len() as u128).find(|known| known.code() == Some(&shape.code))?.name)
}

/// The name of the library's pattern with just these cells. Only a world of the right population is encoded.
pub(in crate::lab) fn name_of_world(world: &World) -> Option<&'static str> {
    candidates(&world.rule, world.pattern.population()).next().filter(|_| has_apgcodes(&world.rule))?;
    name_of(&canonical(world)?, &world.rule)
}

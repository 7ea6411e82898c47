mod boards;
mod census;
mod fates;
mod figures;
mod goals;
mod library;
mod search;
mod states;
mod work;

use super::{DEFAULT_LIMIT, Identity, identify};
use crate::format::library::find;
use crate::world::{Cell, Pattern, World};

fn named(slug: &str) -> World {
    find(slug).unwrap().file().world
}

/// The library's pattern with its top left at this place.
fn at(slug: &str, x: i64, y: i64) -> Pattern {
    named(slug).pattern.at_origin().moved(Cell::new(x, y)).unwrap()
}

fn life(parts: &[Pattern]) -> World {
    World::new(parts.iter().fold(Pattern::default(), |whole, part| whole.union(part)))
}

fn identified_within(world: &World, limit: u64) -> Identity {
    identify(world, limit).unwrap()
}

fn identified(world: &World) -> Identity {
    identified_within(world, DEFAULT_LIMIT)
}

fn counts(identity: &Identity) -> Vec<(u64, &str)> {
    identity.census().iter().map(|row| (row.count, row.name.unwrap_or(&row.description))).collect()
}

//! What the library calls things.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::apgcode::Canonical;
use super::{Orbit, has_apgcodes};
use crate::format::library;
use crate::lab::dish::{Medium, listed};
use crate::progress::Progress;
use crate::world::{Rule, World};

/// By rule and code. Every entry has the code of its cells as they stand, and a periodic one its apgcode too.
static NAMES: LazyLock<FxHashMap<(Rule, String), &'static str>> = LazyLock::new(|| {
    let mut names = FxHashMap::default();
    for entry in library::entries() {
        let world = &entry.file().world;
        let apgcode = claimed_period(entry.claim()).and_then(|period| apgcode(world, period));
        names.extend([apgcode, shape_code(world)].into_iter().flatten().map(|code| ((world.rule, code), entry.name())));
    }
    names
});

pub(super) fn name_of_code(rule: &Rule, code: &str) -> Option<&'static str> {
    NAMES.get(&(*rule, code.to_owned())).copied()
}

/// The name of the object with this apgcode, or else of a library pattern with just these cells, however turned.
pub(in crate::lab) fn name_of(world: &World, apgcode: Option<&str>) -> Option<&'static str> {
    name_of_code(&world.rule, &apgcode.map(str::to_owned).or_else(|| shape_code(world))?)
}

fn claimed_period(claim: &str) -> Option<u64> {
    match claim.split(',').next()? {
        "Still life" => Some(1),
        "Oscillator" | "Spaceship" => claim.rsplit(' ').next()?.parse().ok(),
        _ => None,
    }
}

fn apgcode(world: &World, period: u64) -> Option<String> {
    let medium = Medium::new(world.rule, world.generation, &Progress::default());
    Orbit::of(&listed(&world.pattern)?, period, &medium)?.species(&medium)?.apgcode.clone()
}

fn shape_code(world: &World) -> Option<String> {
    const MOST_CELLS: u128 = 10_000;
    let comparable = world.pattern.population() <= MOST_CELLS && has_apgcodes(&world.rule);
    Some(Canonical::of(&comparable.then(|| listed(&world.pattern))??)?.code)
}

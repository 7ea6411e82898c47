//! Every pattern of the library does what its first comment claims.

use super::{identified, identified_within};
use crate::engine::advance;
use crate::format::library::{Entry, entries, find};
use crate::lab::Kind;
use crate::world::oracle::picture;
use crate::world::{Orientation, Pattern, World};

fn fault(entry: &Entry) -> Option<String> {
    let world = entry.file().world;
    let claim = entry.claim();
    let Some(growth) = claim.strip_prefix("Grows to ") else {
        let identity = identified(&world);
        let sentence = identity.to_string();
        let agrees = sentence.split(", from generation").next() == Some(claim)
            && (!entry.is_two_state || identity.name() == Some(entry.name()));
        return (!agrees).then(|| format!("{}: {sentence} ({:?})", entry.slug, identity.name()));
    };
    let generations = growth.rsplit(' ').next()?.parse().unwrap();
    let population = advance(&world, generations).unwrap().pattern.population();
    let kind = identified_within(&world, generations).kind();
    let agrees = growth == format!("{population} cells by generation {generations}")
        && matches!(kind, Kind::Unknown { .. } | Kind::Puffer { .. });
    (!agrees).then(|| format!("{}: {population} cells; {kind}", entry.slug))
}

#[test]
fn every_pattern_is_what_it_claims_to_be() {
    assert!(entries().len() >= 100);
    assert_eq!(entries().iter().filter_map(fault).collect::<Vec<_>>(), [""; 0]);
}

fn start_and_later(slug: &str, generations: u64) -> (Pattern, Pattern) {
    let world = find(slug).unwrap().file().world;
    (world.pattern.clone(), advance(&world, generations).unwrap().pattern)
}

/// Whether the cells hold this shape, however turned, with a clear cell all round it.
fn holds(cells: &Pattern, shape: &Pattern) -> bool {
    Orientation::all().map(|turn| shape.oriented(turn)).any(|shape| {
        let places = cells.cells().filter_map(|cell| shape.moved(cell - shape.cells().next()?).ok());
        places.into_iter().any(|placed| cells.inside(placed.bounds().unwrap().grown(1)) == placed)
    })
}

#[test]
fn circuits_deliver_their_signal_and_syntheses_their_object() {
    for (slug, generations) in [("r64", 64), ("fx77", 77), ("f117", 117), ("l112", 112)] {
        let (start, later) = start_and_later(slug, generations);
        assert!(holds(&later.difference(&start), &picture("O.. O.O OOO ..O")), "{slug}");
    }
    for slug in ["snark", "buckaroo", "boojum-reflector"] {
        let (start, later) = start_and_later(slug, 600);
        let incoming = start.difference(&later);
        let outgoing = later.difference(&start);
        assert_eq!([incoming.population(), outgoing.population()], [5, 5], "{slug}");
        assert_ne!(advance(&World::new(incoming), 600).unwrap().pattern, outgoing, "{slug} lets the glider pass");
    }
    for object in ["block", "blinker", "beehive", "boat", "loaf", "pond", "eater"] {
        let (start, later) = start_and_later(&format!("two-glider-{object}"), 100);
        let name = identified(&World::new(later)).name().unwrap().to_lowercase();
        assert!(start.population() == 10 && name.starts_with(object), "{object}: {name}");
    }
}

/// The clocks of the gates send three and two electrons in 36 generations, and one of each comes at the same time.
#[test]
fn wireworld_gates_compute_what_they_are_named_for() {
    for (slug, wanted) in [("or-gate", &[4][..]), ("xor-gate", &[3]), ("and-not-gate", &[2]), ("diodes", &[3, 0])] {
        let world = find(&format!("wireworld-{slug}")).unwrap().file().world;
        let bounds = world.pattern.bounds().unwrap();
        let mut ends = Vec::from_iter(world.pattern.cells().filter(|cell| cell.x == bounds.right() - 1));
        ends.sort();
        let heads = |&end: &_| (0..36).filter(|&age| advance(&world, age).unwrap().pattern.state(end) == 1).count();
        assert_eq!(Vec::from_iter(ends.iter().map(heads)), wanted, "{slug}");
    }
}

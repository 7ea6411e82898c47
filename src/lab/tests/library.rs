//! Every pattern of the library does what its first comment claims.

use super::{identified, identified_within};
use crate::engine::advance;
use crate::format::library::{Entry, entries};
use crate::lab::Kind;

fn fault(entry: &Entry) -> Option<String> {
    let (world, claim) = (entry.file().world, entry.claim());
    let Some(growth) = claim.strip_prefix("Grows to ") else {
        let identity = identified(&world);
        let sentence = identity.to_string();
        let agrees = sentence.split(", from generation").next() == Some(claim) && identity.name() == Some(entry.name());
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

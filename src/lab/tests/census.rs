use super::{at, counts, identified, life, named};
use crate::world::oracle::picture;
use crate::world::{Orientation, Pattern, World, oracle};

#[test]
fn the_r_pentomino_leaves_its_published_census() {
    let identity = identified(&named("r-pentomino"));
    assert_eq!(identity.to_string(), "Settles at generation 1103 with 116 cells");
    let census = [(8, "Block"), (6, "Glider"), (4, "Blinker"), (4, "Beehive"), (1, "Boat"), (1, "Ship"), (1, "Loaf")];
    assert_eq!(counts(&identity), census);

    let settled = &identity.settled_world().unwrap().pattern;
    let instances = identity.census().iter().flat_map(|row| row.instances.iter().map(move |&area| (row, area)));
    let mut covered = Pattern::default();
    for (row, area) in instances {
        assert_eq!(identified(&World::new(settled.inside(area))).apgcode(), row.apgcode.as_deref());
        assert_eq!(identified(&World::new(row.picture.clone())).apgcode(), row.apgcode.as_deref());
        covered = covered.union(&settled.inside(area));
    }
    assert_eq!(&covered, settled);
}

#[test]
fn the_acorn_leaves_41_blinkers_and_13_gliders() {
    let identity = identified(&named("acorn"));
    assert_eq!(identity.to_string(), "Settles at generation 5206 with 633 cells");
    assert!([(41, "Blinker"), (13, "Glider")].iter().all(|row| counts(&identity).contains(row)));
}

#[test]
fn objects_that_touch_but_do_not_interact_count_apart() {
    let bi_block = identified(&World::new(picture("OO.OO OO.OO")));
    assert_eq!((bi_block.apgcode(), counts(&bi_block)), (Some("xs8_rr"), vec![(2, "Block")]));
    let traffic_light = identified(&World::new(picture("OOO .O.")));
    assert_eq!(counts(&traffic_light), [(4, "Blinker")]);
    let fleet = identified(&life(&[at("glider", 0, 0), at("glider", 5, 0)]));
    assert_eq!(counts(&fleet), [(2, "Glider")]);
}

#[test]
fn parts_that_need_each_other_count_as_one_in_every_phase() {
    let slugs = ["pulsar", "pentadecathlon", "heavyweight-spaceship", "beacon", "aircraft-carrier", "block-on-table"];
    for start in slugs.into_iter().chain(["queen-bee-shuttle", "relay", "schick-engine"]).map(named) {
        let first = identified(&start);
        for age in 0..first.period().unwrap() {
            let phase = identified(&oracle::advance(&start, age));
            assert_eq!(counts(&phase), [(1, first.name().unwrap())]);
        }
    }
}

#[test]
fn apgcodes_are_the_published_ones_however_the_object_is_turned() {
    let published = [
        ("block", "xs4_33"),
        ("loaf", "xs7_2596"),
        ("blinker", "xp2_7"),
        ("glider", "xq4_153"),
        ("lightweight-spaceship", "xq4_6frc"),
        ("pentadecathlon", "xp15_4r4z4r4"),
        ("pulsar", "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"),
    ];
    for (slug, code) in published {
        for turned in Orientation::all().map(|orientation| named(slug).pattern.oriented(orientation)) {
            assert_eq!(identified(&World::new(turned)).apgcode(), Some(code));
        }
    }
}

#[test]
fn objects_far_apart_have_a_census_but_no_code() {
    let identity =
        identified(&life(&[at("pulsar", -(1 << 50), 0), at("pentadecathlon", 1 << 50, 7), at("toad", 0, 0)]));
    assert_eq!((identity.to_string().as_str(), identity.apgcode()), ("Oscillator, period 30", None));
    assert_eq!(identity.census().len(), 3);
}

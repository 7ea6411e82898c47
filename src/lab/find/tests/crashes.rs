//! Crashes, held to Identify, to the oracle and to the published counts.

use super::{ask, question};
use crate::lab::find::{Crashes, Question, Verdict, Wanted, find};
use crate::lab::{CensusRow, identify};
use crate::progress::Progress;
use crate::world::Pattern;
use crate::world::oracle::{self, picture, rule};

const GLIDER: &str = ".O. ..O OOO";
const EATER: &str = "OO.. O.O. ..O. ..OO";

fn crashes_with(rule_text: &str, target: &str, ship: Option<Pattern>) -> Question {
    question(rule(rule_text), picture(target), Wanted::Crashes { ship })
}

fn crashes(question: &Question) -> Crashes {
    let Verdict::Crashes(crashes) = ask(question).verdict else { panic!("no crashes") };
    crashes
}

fn codes(census: &[CensusRow]) -> Vec<(Option<String>, u64)> {
    census.iter().map(|row| (row.apgcode.clone(), row.count)).collect()
}

#[test]
fn a_glider_hits_a_block_in_six_ways_and_their_mirror_images_from_each_side() {
    let groups = crashes(&crashes_with("Life", "OO OO", None)).groups;
    assert_eq!(groups.iter().map(|group| group.crashes.len()).sum::<usize>(), 6 * 2 * 4);
    assert_eq!(
        Vec::from_iter(groups.iter().take(3).map(|group| &*group.name)),
        ["Nothing left", "1 block", "4 beehives"]
    );
}

#[test]
fn every_setup_leaves_what_its_group_says() {
    let lightweight = picture(".O..O O.... O...O OOOO.");
    for (target, ship) in [(EATER, None), ("OOO", None), (GLIDER, None), ("OO OO", Some(lightweight))] {
        for group in crashes(&crashes_with("Life", target, ship)).groups {
            for crash in &group.crashes {
                assert_eq!(crash.setup.pattern.difference(&crash.ship), picture(target));
                assert_eq!(codes(identify(&crash.setup, 100_000).unwrap().census()), codes(&group.census));
            }
            if group.result.generation.0 < 200 {
                assert_eq!(oracle::advance(&group.crashes[0].setup, group.result.generation.0), group.result);
            }
        }
    }
}

#[test]
fn the_eater_s_meal_is_near_the_top_and_threads_change_nothing() {
    let question = crashes_with("Life", EATER, None);
    let all = crashes(&question);
    assert_eq!(all.groups[1].name, "1 eater");
    assert!(all.groups[1].crashes[0].pattern_survives);
    assert_eq!(all.groups[1].result.pattern, picture(EATER));
    assert!(!all.groups[0].crashes[0].pattern_survives);
    assert_eq!(crashes(&Question { threads: None, ..question }), all);
}

#[test]
fn crashes_that_explode_are_kept_apart() {
    let groups = crashes(&crashes_with("B2/S", "O. .O", Some(picture(".OO. O..O")))).groups;
    let (last, others) = groups.split_last().unwrap();
    assert!(!last.has_settled && last.census.is_empty());
    assert!(others.iter().all(|group| group.has_settled));
}

#[test]
fn a_cancel_keeps_the_crashes_so_far() {
    let question = crashes_with("Life", EATER, None);
    let verdicts =
        (0..20).map(|doublings| find(&question, &Progress::cancelled_after(1 << doublings)).unwrap().verdict);
    let partial = verdicts.filter_map(|verdict| match verdict {
        Verdict::Crashes(crashes) if !crashes.is_complete => Some(crashes.groups),
        _ => None,
    });
    let groups = Vec::from_iter(partial.flatten());
    assert!(!groups.is_empty() && groups.iter().all(|group| group.has_settled));
}

#[test]
fn a_restless_target_and_a_ship_that_does_not_fly_are_refused() {
    let cases = [
        (crashes_with("Life", ".OO OO. .O.", None), "until it has settled"),
        (crashes_with("B3/S3", "OO OO", None), "glider does not fly"),
        (crashes_with("Life", "OO OO", Some(picture("OOO"))), "no spaceship"),
        (crashes_with("Life", "OO OO", Some(Pattern::default())), "no spaceship"),
    ];
    for (question, reason) in cases {
        let refusal = find(&question, &Progress::default()).unwrap_err().to_string();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

use std::collections::{BTreeMap, HashSet};
use std::num::NonZeroUsize;

use super::identified;
use crate::lab::search::BadPlan;
use crate::lab::{SearchPlan, SearchReport, search};
use crate::progress::Progress;
use crate::world::Orientation;
use crate::world::Symmetry;

fn run(plan: SearchPlan, threads: usize) -> SearchReport {
    search(SearchReport::new(plan), NonZeroUsize::new(threads), &Progress::default(), |_| {}).unwrap()
}

fn soups(soups: u64) -> SearchPlan {
    SearchPlan { soups, ..SearchPlan::default() }
}

#[test]
fn life_soups_give_what_catagolue_counts() {
    let report = run(soups(1000), 2);
    // Objects a soup have a standard deviation of about 25, which makes this three standard errors.
    assert!((report.objects() as f64 / 1000.0 - 21.85).abs() < 2.4, "{}", report.objects());
    let commonest: Vec<_> = report.census.iter().take(4).filter_map(|find| find.row.name).collect();
    assert_eq!(commonest, ["Block", "Blinker", "Beehive", "Glider"]);
}

#[test]
fn a_search_agrees_with_identifying_each_soup() {
    for plan in [soups(30), SearchPlan { rule: "DayAndNight".parse().unwrap(), symmetry: Symmetry::D4, ..soups(30) }] {
        let (mut census, mut lives) = (BTreeMap::new(), Vec::new());
        for index in 0..plan.soups {
            let identity = identified(&plan.soup(index));
            lives.push((identity.settled_world().unwrap().generation.0, index));
            for row in identity.census() {
                census.entry(row.apgcode.clone()).or_insert((0, index)).0 += row.count;
            }
        }
        lives.sort_by_key(|&(lifespan, _)| std::cmp::Reverse(lifespan));
        let report = run(plan, 1);
        let found = report.census.iter().map(|find| (find.row.apgcode.clone(), (find.row.count, find.first_soup)));
        assert_eq!(found.collect::<BTreeMap<_, _>>(), census);
        assert_eq!(report.longest_lived.iter().map(|life| (life.lifespan, life.soup)).collect::<Vec<_>>(), lives[..10]);
    }
}

#[test]
fn a_stopped_search_is_a_shorter_search_on_any_number_of_threads() {
    let progress = Progress::default();
    let stop = |report: &SearchReport| {
        if report.soups > 20 {
            progress.cancel();
        }
    };
    let stopped = search(SearchReport::new(soups(u64::MAX)), None, &progress, stop).unwrap();
    assert_eq!(progress.done(), stopped.soups);
    assert_eq!(SearchReport { plan: stopped.plan, ..run(soups(stopped.soups), 1) }, stopped);
}

#[test]
fn stopping_and_continuing_is_one_search() {
    let plan = SearchPlan { limit: 600, ..soups(80) };
    let (stopped, whole) = (SearchReport { plan, ..run(SearchPlan { soups: 30, ..plan }, 2) }, run(plan, 1));
    assert!(0 < stopped.unsettled && stopped.unsettled < whole.unsettled);
    assert_eq!(search(stopped, None, &Progress::default(), |_| {}), Ok(whole));
}

#[test]
fn seeds_share_no_soups() {
    let plans = (0..10).map(|seed| SearchPlan { seed, ..SearchPlan::default() });
    let soups: HashSet<_> = plans.flat_map(|plan| (0..20).map(move |index| plan.soup(index).pattern)).collect();
    assert_eq!(soups.len(), 200);
}

#[test]
fn a_symmetric_soup_has_just_its_symmetries() {
    for side in [15, 16] {
        let symmetries = SearchPlan::SYMMETRIES.map(|(_, symmetry)| symmetry).map(|symmetry| {
            let soup = SearchPlan { side, symmetry, ..SearchPlan::default() }.soup(3).pattern.at_origin();
            assert!((70..180).contains(&soup.population()));
            Orientation::all().filter(|&turn| soup.oriented(turn).at_origin() == soup).count()
        });
        assert_eq!(symmetries, [1, 2, 4, 2, 4, 8]);
    }
}

#[test]
fn soups_that_explode_are_counted_and_listed() {
    let report = run(SearchPlan { rule: "Seeds".parse().unwrap(), limit: 100, ..soups(22) }, 2);
    assert_eq!((report.soups, report.unsettled, report.objects()), (22, 22, 0));
    assert_eq!(report.unsettled_soups, (0..20).collect::<Vec<_>>());
}

#[test]
fn unsuitable_plans_are_refused() {
    let with_rule = |rule: &str| SearchPlan { rule: rule.parse().unwrap(), ..soups(1) };
    let plans = [
        (with_rule("B03/S23"), BadPlan::B0),
        (with_rule("B2/S34H"), BadPlan::NotIsotropic),
        (SearchPlan { side: 0, ..soups(1) }, BadPlan::Side),
        (SearchPlan { density: f64::NAN, ..soups(1) }, BadPlan::Density),
    ];
    for (plan, fault) in plans {
        assert_eq!(search(SearchReport::new(plan), None, &Progress::default(), |_| {}), Err(fault));
    }
}

use std::collections::{BTreeMap, HashSet};
use std::num::NonZeroUsize;

use super::identified;
use crate::lab::search::BadPlan;
use crate::lab::{SearchPlan, SearchReport, Soups, Totals, search};
use crate::progress::Progress;
use crate::world::Orientation;
use crate::world::Symmetry;

fn run(plan: SearchPlan, threads: usize) -> SearchReport {
    search(SearchReport::new(plan), NonZeroUsize::new(threads), &Progress::default(), |_| {}).unwrap()
}

fn soups(soups: u64) -> SearchPlan {
    SearchPlan { soups, ..SearchPlan::default() }
}

fn seeded(seed: u64, side: i64, density: f64, symmetry: Symmetry) -> SearchPlan {
    SearchPlan { source: Soups::Seeded { seed, side, density, symmetry }, ..soups(30) }
}

fn catagolue(symmetry: &str, count: u64) -> SearchPlan {
    SearchPlan {
        source: Soups::Catagolue { root: "k_example".into(), symmetry: symmetry.parse().unwrap() },
        ..soups(count)
    }
}

#[test]
fn life_soups_give_what_catagolue_counts() {
    let report = run(soups(1000), 2);
    // Objects a soup have a standard deviation of about 25, which makes this three standard errors.
    assert!((report.totals.objects() as f64 / 1000.0 - 21.85).abs() < 2.4, "{}", report.totals.objects());
    let commonest: Vec<_> = report.totals.census.ranked().into_iter().take(4).map(|find| find.row.title()).collect();
    assert_eq!(commonest, ["Block", "Blinker", "Beehive", "Glider"]);
}

#[test]
fn a_search_agrees_with_identifying_each_soup() {
    for plan in [soups(30), SearchPlan { rule: "DayAndNight".parse().unwrap(), ..seeded(0, 16, 0.5, Symmetry::D4) }] {
        let mut census = BTreeMap::new();
        let mut lives = Vec::new();
        for index in 0..plan.soups {
            let identity = identified(&plan.soup(index));
            lives.push((identity.settled_world().unwrap().generation.0, index));
            for row in identity.census() {
                census.entry(row.apgcode.clone()).or_insert((0, index)).0 += row.count;
            }
        }
        lives.sort_by_key(|&(lifespan, _)| std::cmp::Reverse(lifespan));
        let report = run(plan, 1);
        let found = report
            .totals
            .census
            .ranked()
            .into_iter()
            .map(|find| (find.row.apgcode.clone(), (find.row.count, find.first_soup)));
        assert_eq!(found.collect::<BTreeMap<_, _>>(), census);
        assert_eq!(
            report.totals.longest_lived.iter().map(|life| (life.lifespan, life.soup)).collect::<Vec<_>>(),
            lives[..10]
        );
    }
}

#[test]
fn a_stopped_search_is_a_shorter_search_on_any_number_of_threads() {
    let progress = Progress::default();
    let stop = |report: &SearchReport| {
        if report.totals.soups > 20 {
            progress.cancel();
        }
    };
    let stopped = search(SearchReport::new(soups(u64::MAX)), None, &progress, stop).unwrap();
    assert_eq!(progress.done(), stopped.totals.soups);
    assert_eq!(SearchReport { plan: stopped.plan.clone(), ..run(soups(stopped.totals.soups), 1) }, stopped);
}

#[test]
fn stopping_and_continuing_is_one_search() {
    let plan = SearchPlan { limit: 600, ..soups(80) };
    let stopped = SearchReport { plan: plan.clone(), ..run(SearchPlan { soups: 30, ..plan.clone() }, 2) };
    let whole = run(plan, 1);
    assert!(0 < stopped.totals.unsettled && stopped.totals.unsettled < whole.totals.unsettled);
    assert_eq!(search(stopped, None, &Progress::default(), |_| {}), Ok(whole));
}

#[test]
fn seeds_share_no_soups() {
    let plans = (0..10).map(|seed| seeded(seed, 16, 0.5, Symmetry::C1));
    let soups: HashSet<_> = plans.flat_map(|plan| (0..20).map(move |index| plan.soup(index).pattern)).collect();
    assert_eq!(soups.len(), 200);
}

#[test]
fn a_symmetric_soup_has_just_its_symmetries() {
    for side in [15, 16] {
        let symmetries = SearchPlan::SYMMETRIES.map(|(_, symmetry)| symmetry).map(|symmetry| {
            let soup = seeded(0, side, 0.5, symmetry).soup(3).pattern.at_origin();
            assert!((70..180).contains(&soup.population()));
            Orientation::all().filter(|&turn| soup.oriented(turn).at_origin() == soup).count()
        });
        assert_eq!(symmetries, [1, 2, 4, 2, 4, 8]);
    }
}

#[test]
fn soups_that_explode_are_counted_and_listed() {
    let report = run(SearchPlan { rule: "Seeds".parse().unwrap(), limit: 100, ..soups(22) }, 2);
    assert_eq!((report.totals.soups, report.totals.unsettled, report.totals.objects()), (22, 22, 0));
    assert_eq!(report.totals.unsettled_soups, (0..20).collect::<Vec<_>>());
}

#[test]
fn unsuitable_plans_are_refused() {
    let with_rule = |rule: &str| SearchPlan { rule: rule.parse().unwrap(), ..soups(1) };
    let plans = [
        (with_rule("B03/S23"), BadPlan::B0),
        (with_rule("R1,C2,S3-5,B4,NL"), BadPlan::NoCensus),
        (seeded(0, 0, 0.5, Symmetry::C1), BadPlan::Side),
        (seeded(0, 16, f64::NAN, Symmetry::C1), BadPlan::Density),
    ];
    for (plan, fault) in plans {
        assert_eq!(search(SearchReport::new(plan), None, &Progress::default(), |_| {}), Err(fault));
    }
}

/// The figures are those of lifelib's soups: the cells, and the sum of the squared distances between them. Neither
/// changes with a turn or a flip.
#[test]
fn catagolues_soups_are_made_in_each_symmetry() {
    let soups = [
        ("C1", 125, 1273656),
        ("C2_1", 250, 19733000),
        ("C2_2", 250, 20718250),
        ("C2_4", 250, 21708500),
        ("C4_1", 484, 74245600),
        ("C4_4", 500, 86834000),
        ("D2_+1", 245, 12057772),
        ("D2_+2", 250, 13360802),
        ("D2_x", 119, 1215360),
        ("D4_+1", 478, 72541280),
        ("D4_+2", 490, 79578450),
        ("D4_+4", 500, 86834000),
        ("D4_x1", 484, 74245600),
        ("D4_x4", 500, 86834000),
        ("D8_1", 456, 65434176),
        ("D8_4", 476, 78366736),
        ("8x32", 125, 2696528),
        ("4x64", 125, 10597220),
        ("2x128", 125, 42390636),
        ("1x256", 125, 162061292),
    ];
    for (symmetry, population, distances) in soups {
        let cells = Vec::from_iter(catagolue(symmetry, 1).soup(0).pattern.cells());
        let steps = cells.iter().flat_map(|&a| cells.iter().map(move |&b| a - b));
        assert_eq!(
            (cells.len(), steps.map(|step| step.x.pow(2) + step.y.pow(2)).sum::<i64>()),
            (population, distances),
            "{symmetry}"
        );
    }
}

#[test]
fn c2_2_is_transposed_for_a_root_with_an_l() {
    let source = Soups::Catagolue { root: "l_example".into(), symmetry: "C2_2".parse().unwrap() };
    let soup = SearchPlan { source, ..soups(1) }.soup(0);
    assert_eq!(identified(&soup).settled_world().unwrap().generation.0, 517);
}

#[test]
fn a_haul_has_the_counts_that_apgsearch_and_lifelib_give() {
    let report = run(catagolue("C1", 10_000), 2);
    let commonest = Vec::from_iter(report.totals.census.ranked().into_iter().take(4).map(|find| find.row.count));
    assert_eq!((commonest, report.totals.census.kinds()), (vec![67_585, 63_776, 36_137, 19_330], 44));
}

#[test]
fn switch_engines_are_counted_apart_with_their_ash() {
    for soup in [27_648, 116_248, 127_803] {
        let so_far = SearchReport { plan: soups(soup + 1), totals: Totals { soups: soup, ..Totals::default() } };
        let report = search(so_far, None, &Progress::default(), |_| {}).unwrap();
        let [engine] = report.totals.switch_engines.ranked()[..] else {
            panic!("soup {soup} has {:?}", report.totals.switch_engines)
        };
        let period = identified(&report.plan.soup(soup)).period().unwrap();
        assert_eq!(engine.row.description, format!("puffer, period {period}"));
        assert_eq!(
            (report.totals.unsettled, report.totals.objects(), report.totals.switch_engine_ash.kinds() == 0),
            (1, 0, false)
        );
    }
}

#[test]
fn an_explosive_rule_ends_the_search_early() {
    let report = run(SearchPlan { rule: "B2-a3/S23".parse().unwrap(), ..soups(1000) }, 2);
    assert!(report.is_explosive() && report.totals.soups < 20);
}

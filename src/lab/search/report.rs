//! What a search has found so far.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::SearchPlan;
use super::soup::{LongLived, SoupResult};
use crate::lab::objects::{CensusRow, ObjectType};

/// The result of the first `soups` soups of a plan.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SearchReport {
    pub(crate) plan: SearchPlan,
    pub(crate) soups: u64,
    /// The kinds of object found, commonest first.
    pub(crate) census: Vec<Find>,
    /// The soups that took longest to settle, longest first.
    pub(crate) longest_lived: Vec<LongLived>,
    /// How many soups did not settle.
    pub(crate) unsettled: u64,
    /// The numbers of the first few soups that did not settle.
    pub(crate) unsettled_soups: Vec<u64>,
    /// How many of the unsettled soups exploded.
    pub(crate) exploded: u64,
    /// The switch engines that unsettled soups made, and what else those soups left.
    pub(crate) switch_engines: Vec<Find>,
    pub(crate) switch_engine_ash: Vec<Find>,
}

/// A kind of object that the soups made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Find {
    pub(crate) row: CensusRow,
    pub(crate) first_soup: u64,
    object_type: Arc<ObjectType>,
}

/// The length of the lists of rarest objects and longest-lived soups.
pub(crate) const PLACES: usize = 10;

impl SearchReport {
    /// The report before the first soup.
    pub(crate) fn new(plan: SearchPlan) -> SearchReport {
        let (census, longest_lived, unsettled_soups, switch_engines, switch_engine_ash) = Default::default();
        SearchReport {
            plan,
            soups: 0,
            census,
            longest_lived,
            unsettled: 0,
            unsettled_soups,
            exploded: 0,
            switch_engines,
            switch_engine_ash,
        }
    }

    /// Whether three in four of the first soups have exploded, which ends the search.
    pub(crate) fn is_explosive(&self) -> bool {
        const FIRST_SOUPS: u64 = 16;
        self.soups == FIRST_SOUPS && 4 * self.exploded >= 3 * FIRST_SOUPS
    }

    /// How many objects were found, of all kinds.
    pub(crate) fn objects(&self) -> u64 {
        self.census.iter().map(|find| find.row.count).sum()
    }

    /// Rarest first, and among equally rare objects the largest.
    pub(crate) fn rarest(&self) -> impl Iterator<Item = &Find> {
        self.census.iter().rev().take(PLACES)
    }
}

/// Each kind of object with its count and its first soup.
struct Counts(FxHashMap<Arc<ObjectType>, (u64, u64)>);

impl Counts {
    fn take(finds: &mut Vec<Find>) -> Counts {
        Counts(finds.drain(..).map(|find| (find.object_type, (find.row.count, find.first_soup))).collect())
    }

    fn add(&mut self, objects: Vec<Arc<ObjectType>>, soup: u64) {
        objects.into_iter().for_each(|object_type| self.0.entry(object_type).or_insert((0, soup)).0 += 1);
    }

    /// Commonest first.
    fn finds(&self) -> Vec<Find> {
        let find = |(object_type, &(count, first_soup)): (&Arc<ObjectType>, &(u64, u64))| Find {
            row: CensusRow::new(object_type, count, Vec::new()),
            first_soup,
            object_type: object_type.clone(),
        };
        let mut finds: Vec<Find> = self.0.iter().map(find).collect();
        finds.sort_by_cached_key(|find| (find.row.rank(), find.first_soup));
        finds
    }
}

/// Takes soups as they finish, and counts them in their own order, so that threads never change the result.
pub(super) struct Tally {
    /// The report so far, except for its lists of finds, which are kept as counts.
    report: SearchReport,
    census: Counts,
    switch_engines: Counts,
    switch_engine_ash: Counts,
    /// The soups that finished before an earlier one.
    waiting: BTreeMap<u64, SoupResult>,
}

impl Tally {
    pub(super) fn new(mut report: SearchReport) -> Tally {
        let [census, switch_engines, switch_engine_ash] =
            [&mut report.census, &mut report.switch_engines, &mut report.switch_engine_ash].map(Counts::take);
        Tally { report, census, switch_engines, switch_engine_ash, waiting: BTreeMap::new() }
    }

    pub(super) fn soups(&self) -> u64 {
        self.report.soups
    }

    pub(super) fn is_explosive(&self) -> bool {
        self.report.is_explosive()
    }

    /// The lifespan that a soup must beat to be listed.
    pub(super) fn record(&self) -> Option<u64> {
        self.report.longest_lived.get(PLACES - 1).map(|last| last.lifespan)
    }

    pub(super) fn enter(&mut self, soup: u64, result: SoupResult) {
        self.waiting.insert(soup, result);
        while !self.is_explosive()
            && let Some(result) = self.waiting.remove(&self.report.soups)
        {
            self.count(result);
            self.report.soups += 1;
        }
    }

    fn count(&mut self, result: SoupResult) {
        let SearchReport { soups: soup, longest_lived, unsettled, unsettled_soups, exploded, .. } = &mut self.report;
        match result {
            SoupResult::Settled(objects, life) => {
                self.census.add(objects, *soup);
                if let Some(life) = life {
                    longest_lived.push(life);
                    longest_lived.sort_by_key(|life| Reverse(life.lifespan));
                    longest_lived.truncate(PLACES);
                }
                return;
            }
            SoupResult::MakesSwitchEngines(found) => {
                self.switch_engines.add(found.engines, *soup);
                self.switch_engine_ash.add(found.ash, *soup);
            }
            SoupResult::Explodes => *exploded += 1,
            SoupResult::Unsettled => {}
        }
        *unsettled += 1;
        unsettled_soups.extend((unsettled_soups.len() < 2 * PLACES).then_some(*soup));
    }

    pub(super) fn report(&self) -> SearchReport {
        let [census, switch_engines, switch_engine_ash] =
            [&self.census, &self.switch_engines, &self.switch_engine_ash].map(Counts::finds);
        SearchReport { census, switch_engines, switch_engine_ash, ..self.report.clone() }
    }
}

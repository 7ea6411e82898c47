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
}

/// A kind of object that the soups made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Find {
    pub(crate) row: CensusRow,
    pub(crate) first_soup: u64,
    object_type: Arc<ObjectType>,
}

/// The length of the lists of rarest objects and longest-lived soups.
const PLACES: usize = 10;

impl SearchReport {
    /// The report before the first soup.
    pub(crate) fn new(plan: SearchPlan) -> SearchReport {
        let (census, longest_lived, unsettled_soups) = Default::default();
        SearchReport { plan, soups: 0, census, longest_lived, unsettled: 0, unsettled_soups }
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

/// Takes soups as they finish, and counts them in their own order, so that threads never change the result.
pub(super) struct Tally {
    /// The report so far, except for its census, which is kept in `kinds`.
    report: SearchReport,
    /// Each kind's count and first soup.
    kinds: FxHashMap<Arc<ObjectType>, (u64, u64)>,
    /// The soups that finished before an earlier one.
    waiting: BTreeMap<u64, Option<SoupResult>>,
}

impl Tally {
    pub(super) fn new(mut report: SearchReport) -> Tally {
        let kinds = report.census.drain(..).map(|find| (find.object_type, (find.row.count, find.first_soup))).collect();
        Tally { report, kinds, waiting: BTreeMap::new() }
    }

    pub(super) fn soups(&self) -> u64 {
        self.report.soups
    }

    /// The lifespan that a soup must beat to be listed.
    pub(super) fn record(&self) -> Option<u64> {
        self.report.longest_lived.get(PLACES - 1).map(|last| last.lifespan)
    }

    /// A result of `None` stands for a soup that did not settle.
    pub(super) fn enter(&mut self, soup: u64, result: Option<SoupResult>) {
        self.waiting.insert(soup, result);
        while let Some(result) = self.waiting.remove(&self.report.soups) {
            self.count(result);
            self.report.soups += 1;
        }
    }

    fn count(&mut self, result: Option<SoupResult>) {
        let SearchReport { soups: soup, longest_lived, unsettled, unsettled_soups, .. } = &mut self.report;
        let Some(SoupResult { objects, life }) = result else {
            *unsettled += 1;
            return unsettled_soups.extend((unsettled_soups.len() < 2 * PLACES).then_some(*soup));
        };
        for object_type in objects {
            self.kinds.entry(object_type).or_insert((0, *soup)).0 += 1;
        }
        longest_lived.extend(life);
        longest_lived.sort_by_key(|life| Reverse(life.lifespan));
        longest_lived.truncate(PLACES);
    }

    pub(super) fn report(&self) -> SearchReport {
        let find = |(object_type, &(count, first_soup)): (&Arc<ObjectType>, &(u64, u64))| Find {
            row: CensusRow::new(object_type, count, Vec::new()),
            first_soup,
            object_type: object_type.clone(),
        };
        let mut census: Vec<Find> = self.kinds.iter().map(find).collect();
        census.sort_by_cached_key(|find| (find.row.rank(), find.first_soup));
        SearchReport { census, ..self.report.clone() }
    }
}

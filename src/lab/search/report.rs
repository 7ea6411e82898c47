//! What a search has found so far.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::SearchPlan;
use super::soup::Harvest;
use crate::lab::objects::{CensusRow, Species};

/// The result of the first `soups` soups of a plan.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SearchReport {
    pub(crate) plan: SearchPlan,
    pub(crate) soups: u64,
    /// Commonest first.
    pub(crate) census: Vec<Find>,
    /// Longest first.
    pub(crate) longest_lived: Vec<LongLived>,
    /// How many soups did not settle.
    pub(crate) unsettled: u64,
    /// The first few of them.
    pub(crate) unsettled_soups: Vec<u64>,
}

/// A kind of object that the soups made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Find {
    pub(crate) row: CensusRow,
    pub(crate) first_soup: u64,
    species: Arc<Species>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LongLived {
    pub(crate) soup: u64,
    /// The generation at which it settles.
    pub(crate) lifespan: u64,
    /// The live cells then.
    pub(crate) population: u64,
}

/// The length of each list in the hall of fame.
const PLACES: usize = 10;

impl SearchReport {
    /// Before the first soup.
    pub(crate) fn new(plan: SearchPlan) -> SearchReport {
        let (census, longest_lived, unsettled_soups) = Default::default();
        SearchReport { plan, soups: 0, census, longest_lived, unsettled: 0, unsettled_soups }
    }

    /// Of all kinds.
    pub(crate) fn objects(&self) -> u64 {
        self.census.iter().map(|find| find.row.count).sum()
    }

    /// Rarest first, and among equally rare objects the largest.
    pub(crate) fn rarest(&self) -> impl Iterator<Item = &Find> {
        self.census.iter().rev().take(PLACES)
    }
}

/// Takes soups as they finish, and counts them in their own order, so that threads never change the result.
pub(super) struct Ledger {
    /// Its census is left empty.
    report: SearchReport,
    /// Each kind's count and first soup.
    kinds: FxHashMap<Arc<Species>, (u64, u64)>,
    /// The soups that finished before an earlier one.
    waiting: BTreeMap<u64, Option<Harvest>>,
}

impl Ledger {
    pub(super) fn new(mut report: SearchReport) -> Ledger {
        let kinds = report.census.drain(..).map(|find| (find.species, (find.row.count, find.first_soup))).collect();
        Ledger { report, kinds, waiting: BTreeMap::new() }
    }

    pub(super) fn soups(&self) -> u64 {
        self.report.soups
    }

    /// The lifespan that a soup must beat to be listed.
    pub(super) fn record(&self) -> Option<u64> {
        self.report.longest_lived.get(PLACES - 1).map(|last| last.lifespan)
    }

    /// A harvest of `None` stands for a soup that did not settle.
    pub(super) fn enter(&mut self, soup: u64, harvest: Option<Harvest>) {
        self.waiting.insert(soup, harvest);
        while let Some(harvest) = self.waiting.remove(&self.report.soups) {
            self.count(harvest);
            self.report.soups += 1;
        }
    }

    fn count(&mut self, harvest: Option<Harvest>) {
        let SearchReport { soups: soup, longest_lived, unsettled, unsettled_soups, .. } = &mut self.report;
        let Some(Harvest { objects, life }) = harvest else {
            *unsettled += 1;
            return unsettled_soups.extend((unsettled_soups.len() < 2 * PLACES).then_some(*soup));
        };
        for species in objects {
            self.kinds.entry(species).or_insert((0, *soup)).0 += 1;
        }
        longest_lived.extend(life);
        longest_lived.sort_by_key(|life| Reverse(life.lifespan));
        longest_lived.truncate(PLACES);
    }

    pub(super) fn report(&self) -> SearchReport {
        let find = |(species, &(count, first_soup)): (&Arc<Species>, &(u64, u64))| Find {
            row: species.row(&self.report.plan.rule, count),
            first_soup,
            species: species.clone(),
        };
        let mut census: Vec<Find> = self.kinds.iter().map(find).collect();
        census.sort_by_cached_key(|find| (find.row.rank(), find.first_soup));
        SearchReport { census, ..self.report.clone() }
    }
}

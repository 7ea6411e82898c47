//! What a search has found so far.

use std::collections::BTreeMap;

use super::SearchPlan;
use super::soup::SoupResult;
use super::totals::{LIST_LENGTH, Totals};

/// The result of the first soups of a plan.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SearchReport {
    pub(crate) plan: SearchPlan,
    pub(crate) totals: Totals,
}

impl SearchReport {
    /// The report before the first soup.
    pub(crate) fn new(plan: SearchPlan) -> SearchReport {
        SearchReport { plan, totals: Totals::default() }
    }

    /// Whether three in four of the first soups have exploded, which ends the search.
    pub(crate) fn is_explosive(&self) -> bool {
        const FIRST_SOUPS: u64 = 16;
        self.totals.soups == FIRST_SOUPS && 4 * self.totals.exploded >= 3 * FIRST_SOUPS
    }
}

/// Takes soups as they finish, and counts them in their own order, so that threads never change the result.
pub(super) struct Tally {
    pub(super) report: SearchReport,
    /// The soups that finished before an earlier one.
    waiting: BTreeMap<u64, SoupResult>,
}

impl Tally {
    pub(super) fn new(report: SearchReport) -> Tally {
        Tally { report, waiting: BTreeMap::new() }
    }

    /// The lifespan that a soup must beat to be listed.
    pub(super) fn record(&self) -> Option<u64> {
        self.report.totals.longest_lived.get(LIST_LENGTH - 1).map(|last| last.lifespan)
    }

    pub(super) fn enter(&mut self, soup: u64, result: SoupResult) {
        self.waiting.insert(soup, result);
        while !self.report.is_explosive()
            && let Some(result) = self.waiting.remove(&self.report.totals.soups)
        {
            add_next_soup(&mut self.report.totals, result);
        }
    }
}

fn add_next_soup(totals: &mut Totals, result: SoupResult) {
    let soup = totals.soups;
    totals.soups += 1;
    match result {
        SoupResult::Settled(objects, life) => {
            totals.census.add_objects(&objects, soup);
            if let Some(life) = life {
                totals.add_life(life);
            }
            return;
        }
        SoupResult::MakesSwitchEngines(found) => {
            totals.switch_engines.add_objects(&found.engines, soup);
            totals.switch_engine_ash.add_objects(&found.ash, soup);
        }
        SoupResult::Explodes => totals.exploded += 1,
        SoupResult::Unsettled => {}
    }
    totals.unsettled += 1;
    if totals.unsettled_soups.len() < 2 * LIST_LENGTH {
        totals.unsettled_soups.push(soup);
    }
}

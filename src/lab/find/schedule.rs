//! Giving the spaces of a plan to the solvers in turns.
//!
//! Nobody knows beforehand which space holds an easy answer, and proving a small box empty can cost more than the find
//! in the next. So each round gives every series a turn on its first few open spaces, and doubles the work of the round
//! before. A turn starts afresh, with a new seed. That keeps only one solver in memory for each thread, and frees
//! batsat from an unlucky start.

use std::collections::VecDeque;
use std::sync::Mutex;

use rustc_hash::{FxHashMap, FxHashSet};

use super::answer::Obstacle;
use super::encode::Encoding;
use super::plan::{Method, Plan};
use super::request::Request;
use super::solvers::{LifesrcSearch, NoSolution, SolverBudget};
use super::space::Space;
use super::workers::{locked, on_threads};
use super::{check, piecewise, soups};
use crate::progress::Progress;
use crate::world::Cell;

/// The work for each proof that may turn "none in this box" into "none at all".
const LAST_PROOF_WORK: u64 = 20_000;

pub(super) enum Conclusion {
    Found(Vec<Cell>),
    /// The plan's cover is empty.
    Exhausted,
    Impossible(Obstacle),
    Stopped,
    OutOfMemory,
}

pub(super) fn search(request: &Request, plan: &Plan, progress: &Progress) -> Conclusion {
    let schedule = Mutex::new(Schedule::new(request, plan, progress));
    on_threads(request.threads, || {
        let next_turn = || locked(&schedule).next_turn();
        while let Some(turn) = next_turn() {
            progress.set_activity(turn.space.activity());
            let result = turn.take(request);
            locked(&schedule).record(&turn, result);
        }
    });
    match locked(&schedule).conclusion.take() {
        Some(Conclusion::Exhausted) => last_proofs(request, plan, progress),
        Some(conclusion) => conclusion,
        None if progress.is_cancelled() => Conclusion::Stopped,
        None => Conclusion::OutOfMemory,
    }
}

/// A box can be shown empty before the proofs have had their turn, and they have more to tell.
fn last_proofs(request: &Request, plan: &Plan, progress: &Progress) -> Conclusion {
    let budget = SolverBudget { work: LAST_PROOF_WORK, memory: request.memory, seed: 0, progress: progress.clone() };
    for &space in plan.series.iter().flat_map(|series| &series.spaces) {
        let turn = Turn { space, method: Method::Sat, budget: budget.clone() };
        if let Some(obstacle) = space.obstacle(request)
            && turn.take(request) == Err(NoSolution::Exhausted)
        {
            return Conclusion::Impossible(obstacle);
        }
    }
    Conclusion::Exhausted
}

struct Turn {
    space: Space,
    method: Method,
    budget: SolverBudget,
}

impl Turn {
    /// Gives an answer that the engine has run, or for a proof's space any solution.
    fn take(&self, request: &Request) -> Result<Vec<Cell>, NoSolution> {
        let budget = self.budget.clone();
        match (self.method, self.space) {
            (Method::Lifesrc(guess), Space::Confined(arena)) => {
                let mut search = LifesrcSearch::new(&request.lifesrc_rule, arena, guess, budget)?;
                self.first_accepted(request, || search.propose())
            }
            (Method::Soups, Space::Ashes(area)) => soups::search(request, area.width, budget),
            (Method::Piecewise, space) => {
                let cells = piecewise::solve(request, space, budget)?;
                check::accepted(request, cells, &self.budget.progress).ok_or(NoSolution::Unfinished)
            }
            (_, space) if space.obstacle(request).is_some() => Encoding::new(request, space, None, budget)?.propose(),
            (_, space) => {
                let mut encoding = Encoding::new(request, space, None, budget)?;
                self.first_accepted(request, || encoding.propose())
            }
        }
    }

    fn first_accepted(
        &self,
        request: &Request,
        mut propose: impl FnMut() -> Result<Vec<Cell>, NoSolution>,
    ) -> Result<Vec<Cell>, NoSolution> {
        loop {
            if let Some(cells) = check::accepted(request, propose()?, &self.budget.progress) {
                return Ok(cells);
            }
        }
    }
}

struct Schedule<'a> {
    request: &'a Request,
    plan: &'a Plan,
    /// Cancelled when the search has its conclusion.
    progress: Progress,
    /// The handle of each space that has had a turn. It is cancelled when the space needs no more.
    handles: FxHashMap<Space, Progress>,
    /// The spaces that are empty, and the proofs that have failed.
    closed: FxHashSet<Space>,
    too_large: FxHashSet<(Space, Method)>,
    round: u32,
    /// The series that have more to do in this round, in the order of their turns, each with its next space.
    waiting: VecDeque<(usize, usize)>,
    turns: u64,
    conclusion: Option<Conclusion>,
}

impl<'a> Schedule<'a> {
    /// The work of a round beyond this one would overflow, long after anyone has stopped waiting.
    const LAST_DOUBLING: u32 = 32;

    fn new(request: &'a Request, plan: &'a Plan, progress: &Progress) -> Schedule<'a> {
        Schedule {
            request,
            plan,
            progress: progress.for_a_part(),
            handles: FxHashMap::default(),
            closed: FxHashSet::default(),
            too_large: FxHashSet::default(),
            round: 0,
            waiting: (0..plan.series.len()).map(|series| (series, 0)).collect(),
            turns: 0,
            conclusion: plan.cover.is_empty().then_some(Conclusion::Exhausted),
        }
    }

    fn is_open(&self, space: Space, method: Method) -> bool {
        !self.closed.contains(&space) && !self.too_large.contains(&(space, method))
    }

    fn next_turn(&mut self) -> Option<Turn> {
        while self.conclusion.is_none() && !self.progress.is_cancelled() {
            match self.waiting.pop_front() {
                Some((series, from)) => {
                    if let Some(turn) = self.turn_in(series, from) {
                        return Some(turn);
                    }
                }
                None => self.begin_round()?,
            }
        }
        None
    }

    /// `None` if no space is open.
    fn begin_round(&mut self) -> Option<()> {
        for (index, series) in self.plan.series.iter().enumerate() {
            if series.spaces.iter().any(|&space| self.is_open(space, series.method)) {
                self.waiting.push_back((index, 0));
            }
        }
        self.round = Schedule::LAST_DOUBLING.min(self.round + 1);
        (!self.waiting.is_empty()).then_some(())
    }

    /// The turn of the series' next open space, unless its share of the work is not worth setting a solver up.
    fn turn_in(&mut self, index: usize, from: usize) -> Option<Turn> {
        let series = &self.plan.series[index];
        let is_open = |space: &Space| self.is_open(*space, series.method);
        let position = from + series.spaces[from..].iter().position(is_open)?;
        let space = series.spaces[position];
        let open_before = series.spaces[..position].iter().filter(|space| is_open(space)).count() as u64;
        let work = (series.work.max(1) << self.round) / (open_before + 1).pow(2);
        let least_work = match series.method {
            Method::Sat | Method::Piecewise => space.volume(),
            Method::Soups => 1,
            Method::Lifesrc(_) => 16 + space.volume() / 16,
        };
        if work < least_work {
            return None;
        }
        self.waiting.push_back((index, position + 1));
        self.turns += 1;
        // Each further answer starts from other seeds, so that it is no near copy of an earlier one.
        let seed = self.turns + ((self.request.earlier.len() as u64) << 20);
        let progress = self.handles.entry(space).or_insert_with(|| self.progress.for_a_part()).clone();
        Some(Turn {
            space,
            method: series.method,
            budget: SolverBudget { work, memory: self.request.memory, seed, progress },
        })
    }

    fn record(&mut self, turn: &Turn, result: Result<Vec<Cell>, NoSolution>) {
        match (result, turn.space.obstacle(self.request)) {
            (Ok(cells), None) => self.conclude(Conclusion::Found(cells)),
            (Err(NoSolution::Exhausted), Some(obstacle)) => self.conclude(Conclusion::Impossible(obstacle)),
            (Ok(_), Some(_)) | (Err(NoSolution::Exhausted), None) => {
                self.closed.insert(turn.space);
                turn.budget.progress.cancel();
                if self.plan.cover.iter().all(|space| self.closed.contains(space)) {
                    self.conclude(Conclusion::Exhausted);
                }
            }
            (Err(NoSolution::OutOfMemory), _) => {
                self.too_large.insert((turn.space, turn.method));
            }
            (Err(NoSolution::Unfinished), _) => {}
        }
    }

    fn conclude(&mut self, conclusion: Conclusion) {
        self.conclusion.get_or_insert(conclusion);
        self.progress.cancel();
    }
}

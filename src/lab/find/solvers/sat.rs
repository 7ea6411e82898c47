//! Formulas over unknown bits, solved by batsat.

use std::ops::Not;

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};

use super::{NoSolution, SolverBudget, WORK_PER_SOLUTION};

/// A truth that is known already, or that the solver is to choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::lab::find) enum Bit {
    Known(bool),
    Unknown(Literal),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::lab::find) struct Literal(Lit);

impl Bit {
    /// The bit that is true when this one has that value.
    pub(in crate::lab::find) fn is(self, value: bool) -> Bit {
        if value { self } else { !self }
    }
}

impl Not for Bit {
    type Output = Bit;

    fn not(self) -> Bit {
        match self {
            Bit::Known(value) => Bit::Known(!value),
            Bit::Unknown(Literal(literal)) => Bit::Unknown(Literal(!literal)),
        }
    }
}

pub(in crate::lab::find) struct Formula {
    solver: Solver<Meter>,
    clause: Vec<Lit>,
}

impl Formula {
    pub(in crate::lab::find) fn new(budget: SolverBudget) -> Formula {
        // batsat's generator takes a whole number from 1 to 2^31 - 2.
        let random_seed = (1 + budget.seed.wrapping_mul(2_654_435_761) % 2_147_483_646) as f64;
        // Going three steps back takes a quarter of the time with these rarer restarts.
        let options = SolverOpts { random_seed, rnd_init_act: true, restart_first: 300, ..SolverOpts::default() };
        Formula { solver: Solver::new(options, Meter { budget, work: 0, bytes: 0 }), clause: Vec::new() }
    }

    /// A new bit. The solver tries false first.
    pub(in crate::lab::find) fn unknown(&mut self) -> Bit {
        self.solver.cb_mut().bytes += Meter::BYTES_PER_UNKNOWN;
        Bit::Unknown(Literal(Lit::new(self.solver.new_var_default(), true)))
    }

    /// Requires that at least one of the bits is true.
    pub(in crate::lab::find) fn require_any(&mut self, bits: impl IntoIterator<Item = Bit>) {
        self.clause.clear();
        for bit in bits {
            match bit {
                Bit::Known(true) => return,
                Bit::Known(false) => {}
                Bit::Unknown(Literal(literal)) => self.clause.push(literal),
            }
        }
        self.solver.cb_mut().bytes += Meter::bytes_of(&self.clause);
        self.solver.add_clause_reuse(&mut self.clause);
    }

    /// Fails once the formula has outgrown its memory or the search is cancelled. Whoever adds to it asks now and then.
    pub(in crate::lab::find) fn check_allowance(&self) -> Result<(), NoSolution> {
        self.solver.cb().check()
    }

    /// Finds values for all bits. More may be required after that, and the formula solved again.
    pub(in crate::lab::find) fn solve(&mut self) -> Result<(), NoSolution> {
        self.check_allowance()?;
        let result = self.solver.solve_limited(&[]);
        if result == lbool::TRUE {
            self.solver.cb_mut().work += WORK_PER_SOLUTION;
            Ok(())
        } else if result == lbool::FALSE {
            Err(NoSolution::Exhausted)
        } else {
            self.check_allowance().and(Err(NoSolution::Unfinished))
        }
    }

    pub(in crate::lab::find) fn work_done(&self) -> u64 {
        self.solver.cb().work
    }

    /// The bit's value in the latest solution.
    pub(in crate::lab::find) fn value(&self, bit: Bit) -> bool {
        match bit {
            Bit::Known(value) => value,
            Bit::Unknown(Literal(literal)) => self.solver.value_lit(literal) == lbool::TRUE,
        }
    }
}

/// Counts batsat's work and estimates its memory, and stops it at the budget.
struct Meter {
    budget: SolverBudget,
    work: u64,
    bytes: usize,
}

impl Meter {
    const BYTES_PER_UNKNOWN: usize = 256;

    /// A clause has a header, two watchers and its literals. They lie in vectors that grow by doubling, and are copied
    /// when garbage is collected.
    fn bytes_of(clause: &[Lit]) -> usize {
        64 + 10 * clause.len()
    }

    fn check(&self) -> Result<(), NoSolution> {
        if self.bytes > self.budget.memory {
            Err(NoSolution::OutOfMemory)
        } else if self.work > self.budget.work || self.budget.progress.is_cancelled() {
            Err(NoSolution::Unfinished)
        } else {
            Ok(())
        }
    }
}

impl Callbacks for Meter {
    /// batsat calls this for each clause that it learns from a conflict, and for no other.
    fn on_new_clause(&mut self, clause: &[Lit], _kind: ClauseKind) {
        self.work += 1;
        self.bytes += Meter::bytes_of(clause);
    }

    fn on_delete_clause(&mut self, clause: &[Lit]) {
        self.bytes = self.bytes.saturating_sub(Meter::bytes_of(clause));
    }

    fn stop(&self) -> bool {
        self.check().is_err()
    }
}

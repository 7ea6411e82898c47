//! A rule compiled for a kernel, once for even generations and once for odd ones.

use crate::world::{Generation, Rule};

const PARITIES: [Generation; 2] = [Generation(0), Generation(1)];

/// The two compiled forms differ only for a rule whose background strobes.
pub(super) struct ByParity<T> {
    rule: Rule,
    compile: fn(&Rule, Generation) -> T,
    compiled: [T; 2],
}

impl<T> ByParity<T> {
    /// Starts out with Life.
    pub(super) fn new(compile: fn(&Rule, Generation) -> T) -> ByParity<T> {
        let rule = Rule::life();
        ByParity { rule, compile, compiled: PARITIES.map(|generation| compile(&rule, generation)) }
    }

    /// Costs nothing if the rule is the same as before.
    pub(super) fn set_rule(&mut self, rule: &Rule) {
        if self.rule != *rule {
            self.rule = *rule;
            self.compiled = PARITIES.map(|generation| (self.compile)(rule, generation));
        }
    }

    /// The compiled rule that takes this generation to the next.
    pub(super) fn at(&self, generation: Generation) -> &T {
        &self.compiled[usize::from(generation.is_odd())]
    }
}

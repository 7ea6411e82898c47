//! Find, held to brute force and to published patterns.

mod crashes;
mod naive;
mod questions;
mod tiny_boxes;

use std::num::NonZeroUsize;

use super::{Answer, Found, Question, Verdict, Wanted, find};
use crate::progress::Progress;
use crate::world::{Pattern, Rule, World};

/// A question for one thread, so that a test takes the same path every time.
fn question(rule: Rule, pattern: Pattern, wanted: Wanted) -> Question {
    let world = World { rule, ..World::new(pattern) };
    Question { threads: Some(NonZeroUsize::MIN), ..Question::new(world, wanted) }
}

/// The answer, or a stop after far more work than any test needs.
fn ask(question: &Question) -> Answer {
    find(question, &Progress::cancelled_after(20_000_000)).unwrap()
}

fn found(question: &Question) -> Found {
    let answer = ask(question);
    let Verdict::Found(found) = answer.verdict else { panic!("{answer}") };
    *found
}

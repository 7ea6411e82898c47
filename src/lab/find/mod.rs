//! Asking for a pattern: a parent, a still life, an oscillator, a spaceship, or the crashes of a ship.
//!
//! A [`Question`] is checked against the limits and becomes a `Request`. Its `Plan` lists the spaces of patterns that
//! are worth searching, and the schedule gives them to the solvers in turns that grow longer. Whatever a solver
//! proposes is run by the engine before it becomes an [`Answer`].

mod answer;
mod check;
mod crashes;
mod encode;
mod fewer;
mod piecewise;
mod plan;
mod question;
mod request;
mod schedule;
mod ship_plan;
mod solvers;
mod soups;
mod space;
mod speed_limit;
mod sum;
#[cfg(test)]
mod tests;
mod transition;
mod workers;

pub use answer::{Answer, Found, Verdict};
pub use crashes::{Crash, CrashGroup, Crashes};
pub use question::{BadQuestion, BoxSize, Choice, Question, Wanted};

use self::answer::Fewness;
use self::plan::Plan;
use self::request::Request;
use self::schedule::Conclusion;
use crate::progress::Progress;

/// Searches until the question is answered or `progress` is cancelled. Some searches never end by themselves.
///
/// The search is on the infinite plane, whatever the world's board. On one thread the same question always has the same
/// answer.
///
/// ```
/// use egalife::{Progress, Question, Verdict, Wanted, World};
///
/// let world = World::new("3o$obo$3o!".parse()?);
/// let question = Question::new(world.clone(), Wanted::Parent { generations: 2 });
/// let answer = egalife::find(&question, &Progress::default())?;
/// let Verdict::Found(parent) = &answer.verdict else { panic!("{answer}") };
/// assert_eq!(egalife::advance(&parent.world, 2)?.pattern, world.pattern);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn find(question: &Question, progress: &Progress) -> Result<Answer, BadQuestion> {
    let request = Request::new(question)?;
    if let Wanted::Crashes { ship } = &request.wanted {
        return crashes::all(&request, ship.as_ref(), progress)
            .map(|crashes| Answer::of_crashes(crashes, ship.is_none()));
    }
    if let Choice::FewerThan(earlier) = &question.choice {
        return fewer::than(&request, earlier, progress);
    }
    let plan = match Plan::new(&request) {
        Ok(plan) => plan,
        Err(obstacle) => return Ok(Answer::impossible(obstacle)),
    };
    Ok(match schedule::search(&request, &plan, progress) {
        Conclusion::Found(cells) if question.choice == Choice::Fewest => fewer::fewest(&request, cells, progress),
        Conclusion::Found(cells) => Answer::found(&request, &cells, Fewness::NotAsked),
        Conclusion::Exhausted => Answer::none(&request, plan.extent),
        Conclusion::Impossible(obstacle) => Answer::impossible(obstacle),
        Conclusion::Stopped => Answer::stopped(),
        Conclusion::OutOfMemory => return Err(BadQuestion::out_of_memory()),
    })
}

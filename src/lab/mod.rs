//! What a pattern becomes. Every answer is proven by running the pattern, or it is "unknown".

mod behaviour;
mod bisect;
mod cells;
mod constant;
mod ending;
mod figures;
mod find;
mod goal;
mod gun;
mod identity;
mod kind;
mod motion;
mod objects;
mod report;
mod search;
mod shape;
#[cfg(test)]
mod tests;
mod track_tree;
mod wind_back;

pub use behaviour::Growth;
pub(crate) use behaviour::{cycle, population_period};
pub(crate) use constant::ConstantWatch;
pub(crate) use ending::{Ending, run_to_end};
pub use figures::Figures;
pub use find::{
    Answer, BadQuestion, BoxSize, Choice, Crash, CrashGroup, Crashes, Found, Question, Verdict, Wanted, find,
};
pub(crate) use goal::{Judgement, changes, judge};
pub(crate) use gun::gun_body;
pub(crate) use identity::{DEFAULT_LIMIT, identify_with};
pub use identity::{Identity, identify};
pub use kind::Kind;
pub(crate) use motion::Cycle;
pub use objects::CensusRow;
pub(crate) use objects::ObjectRow;
pub(crate) use report::census_line;
pub(crate) use search::{FoundObject, LongLived, SearchPlan, SearchReport, SoupSource, Soups, Totals, search};
pub(crate) use wind_back::{UnknownPast, advanced, wind_back};

//! The soups of Life that never settle because they make switch engines.

use std::sync::Arc;

use super::SearchPlan;
use crate::engine::{SmallEngine, StateCell};
use crate::lab::behaviour::Emitter;
use crate::lab::motion::Cycle;
use crate::lab::objects::{Ash, ObjectType, OrbitCache};
use crate::world::{Cell, Rule};

/// Each kind by its period, the library's name for it, and Catagolue's code. Both move a cell in twelve generations.
const KINDS: [(u64, &str, &str); 2] = [
    (288, "Block-laying switch engine", "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"),
    (384, "Glider-producing switch engine", "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326"),
];

/// The ages at which a proof is tried. By the first, nearly every soup has nothing else left that moves.
const AGES: [u64; 5] = [4096, 8192, 16_384, 32_768, 65_536];

/// The switch engines of a soup, and the objects that it leaves besides their trails.
pub(super) struct SwitchEngines {
    pub(super) engines: Vec<Arc<ObjectType>>,
    pub(super) ash: Vec<Arc<ObjectType>>,
}

impl SwitchEngines {
    /// `None` unless the soup is proven, within the plan's limit, to be switch engines and ash.
    pub(super) fn of(plan: &SearchPlan, soup: u64, engine: &SmallEngine) -> Option<SwitchEngines> {
        let mut run = (plan.rule == Rule::life()).then(|| engine.start(&plan.live_cells(soup)))?;
        let orbits = &mut OrbitCache::new(engine.clone());
        AGES.into_iter().take_while(|&age| age <= plan.limit).find_map(|age| {
            run.advance(age - run.age())?;
            SwitchEngines::among(run.cells(), age, orbits)
        })
    }

    fn among(mut rest: Vec<StateCell>, age: u64, orbits: &mut OrbitCache<StateCell>) -> Option<SwitchEngines> {
        let mut emitters = Vec::new();
        let mut engines = Vec::new();
        for (x, y) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
            let found = KINDS.into_iter().filter_map(|kind @ (period, ..)| {
                let reach = period as i64 / 12;
                let mut run = orbits.engine.start(&rest);
                let cycle = Cycle { period, displacement: Cell::new(x * reach, y * reach) };
                run.advance(period)?;
                Some((kind, Emitter::find(&rest, &run.cells(), cycle, &orbits.engine)?))
            });
            // The engine itself recurs at both periods. Only at the right one does its trail recur with it.
            if let Some(((period, name, code), mut emitter)) = found.min_by_key(|(_, emitter)| emitter.rest.len()) {
                rest = std::mem::take(&mut emitter.rest);
                emitters.push(emitter);
                let kind = ObjectType::pictured::<Cell>(format!("puffer, period {period}"), &[], Rule::life());
                engines.push(Arc::new(ObjectType { apgcode: Some(code.into()), name: Some(name), ..kind }));
            }
        }
        let ash = Ash::of_cells(&rest, Ash::SHORT_WINDOW, orbits).filter(|_| !engines.is_empty())?;
        for mut emitter in emitters {
            emitter.rest = rest.clone();
            emitter.lasts(age, orbits).then_some(())?;
        }
        Some(SwitchEngines { engines, ash: ash.object_types(orbits)? })
    }
}

//! A world's population, generation by generation.

use std::path::Path;

use super::ExportError;
use crate::engine::{EngineSettings, Simulation};
use crate::format::{self, Existing};
use crate::progress::Progress;
use crate::world::{Generation, World};

#[derive(Clone, Debug)]
pub(crate) struct Series {
    pub(crate) start: World,
    pub(crate) end: Generation,
    pub(crate) engine: EngineSettings,
}

impl Series {
    /// A spreadsheet holds little more.
    const MAX_ROWS: u64 = 1_000_000;

    /// Counts the cells at the start, the end and at most `samples` generations evenly between them.
    pub(crate) fn for_each(
        &self,
        samples: u64,
        progress: &Progress,
        mut visit: impl FnMut(Generation, u128) -> Result<(), ExportError>,
    ) -> Result<(), ExportError> {
        let (mut world, mut simulation) = (self.start.clone(), Simulation::new(self.engine));
        simulation.load(&world)?;
        loop {
            visit(world.generation, world.pattern.population())?;
            if world.generation >= self.end {
                return Ok(());
            }
            simulation.advance_to(Generation(world.generation.0 + self.stride(samples)).min(self.end), progress)?;
            if progress.is_cancelled() {
                return Err(ExportError::Cancelled);
            }
            world = simulation.snapshot();
        }
    }

    /// Writes it as CSV, and returns a note if it is too long for a row a generation.
    pub(crate) fn save(&self, path: &Path, progress: &Progress) -> Result<Vec<String>, ExportError> {
        format::write_atomically(path, Existing::Replace, |file| {
            writeln!(file, "generation,population")?;
            self.for_each(Series::MAX_ROWS, progress, |generation, population| {
                Ok(writeln!(file, "{generation},{population}")?)
            })
        })
        .map_err(|error| error.at(path))?;
        let stride = self.stride(Series::MAX_ROWS);
        Ok(Vec::from_iter(
            (stride > 1).then(|| format!("to stay within a million rows, it has one generation in {stride}")),
        ))
    }

    /// It is odd, so that a blinking population shows both its values.
    fn stride(&self, samples: u64) -> u64 {
        self.end.since(self.start.generation).div_ceil(samples) | 1
    }
}

//! A world's population, generation by generation.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use super::ExportError;
use crate::engine::{EngineError, EngineSettings, Simulation};
use crate::format::{self, Existing};
use crate::lab;
use crate::progress::Progress;
use crate::world::{Generation, World};

/// A run whose population is to be counted.
#[derive(Clone, Debug)]
pub(crate) struct Series {
    pub(crate) start: World,
    pub(crate) end: Generation,
    pub(crate) engine: EngineSettings,
}

impl Series {
    /// Counts the cells at the start, the end and at most `samples` generations evenly between them.
    pub(crate) fn counts(&self, samples: u64, progress: &Progress) -> Result<Vec<(Generation, u128)>, ExportError> {
        Ok(self.table(samples, progress)?.rows)
    }

    /// Counts the run and writes it as [`PopulationTable::save`] does.
    pub(super) fn save(&self, path: &Path, progress: &Progress) -> Result<Vec<String>, ExportError> {
        self.table(PopulationTable::MAX_ROWS, progress)?.save(path)
    }

    fn table(&self, samples: u64, progress: &Progress) -> Result<PopulationTable, ExportError> {
        let mut table = PopulationTable::new(self, samples);
        let mut simulation = Simulation::new(self.engine);
        simulation.load(&self.start)?;
        table.complete(&mut simulation, progress)?;
        if progress.is_cancelled() { Err(ExportError::Cancelled) } else { Ok(table) }
    }
}

/// The rows of a series that have been counted so far.
pub(crate) struct PopulationTable {
    series: Series,
    /// The generations from row to row. It is odd, so that a blinking population shows both its values.
    step: u64,
    rows: Vec<(Generation, u128)>,
}

impl PopulationTable {
    /// The most rows of a table, which is about as many as a spreadsheet holds.
    pub(crate) const MAX_ROWS: u64 = 1_000_000;
    /// The age at which a period is first looked for. Counting a shorter run takes less time than proving a period.
    const FIRST_PERIOD_SEARCH: u64 = 1024;
    /// Each search for a period comes at this many times the age of the last, so that failed searches take only a part
    /// of the run's time.
    const SEARCH_SPACING: u64 = 4;

    /// Starts with the row of the first generation.
    pub(crate) fn new(series: &Series, samples: u64) -> PopulationTable {
        let step = series.end.since(series.start.generation).div_ceil(samples) | 1;
        let rows = vec![(series.start.generation, series.start.pattern.population())];
        PopulationTable { series: series.clone(), step, rows }
    }

    /// The generations that still need a row.
    fn missing(&self) -> impl Iterator<Item = Generation> + use<> {
        let step = self.step;
        let end = self.series.end;
        let next = move |row: &Generation| (*row < end).then(|| Generation(row.0 + step).min(end));
        std::iter::successors(self.rows.last().and_then(|(last, _)| next(last)), next)
    }

    /// Adds the world's row, if that is the next one missing.
    pub(crate) fn record(&mut self, world: &World) {
        if self.missing().next() == Some(world.generation) {
            self.rows.push((world.generation, world.pattern.population()));
        }
    }

    /// Takes the simulation to the end of the series. A cancel or an error leaves the rows up to where it stopped.
    pub(crate) fn complete(&mut self, simulation: &mut Simulation, progress: &Progress) -> Result<(), EngineError> {
        let start = self.series.start.generation;
        let engine = self.series.engine;
        let mut next_search = PopulationTable::FIRST_PERIOD_SEARCH;
        for generation in self.missing() {
            let Some(world) = world_at(generation, simulation, progress)? else { break };
            self.record(&world);
            let age = generation.since(start);
            if age >= next_search && age < self.series.end.since(generation) {
                next_search = age * PopulationTable::SEARCH_SPACING;
                if !self.is_growing()
                    && let Some(period) = lab::population_period(&world, age, engine, &progress.for_a_part())
                {
                    return self.complete_periodic(period, simulation, progress);
                }
            }
        }
        Ok(())
    }

    /// Whether the population has doubled over the later three quarters of the rows, as a gun's does.
    fn is_growing(&self) -> bool {
        self.rows[self.rows.len() - 1].1 / 2 > self.rows[self.rows.len() / 4].1
    }

    /// Counts only the phases of one period that the missing rows fall on, and then goes straight to the end.
    fn complete_periodic(
        &mut self,
        period: u64,
        simulation: &mut Simulation,
        progress: &Progress,
    ) -> Result<(), EngineError> {
        let now = simulation.generation();
        let end = self.series.end;
        let phase = |generation: Generation| Generation(now.0 + generation.since(now) % period);
        let mut populations: BTreeMap<Generation, u128> = BTreeMap::new();
        populations.extend(self.missing().map(|generation| (phase(generation), 0)));
        let counted = populations.iter_mut().try_for_each(|(&phase, population)| {
            *population = world_at(phase, simulation, progress)?.map_or(0, |world| world.pattern.population());
            Ok(())
        });
        let outcome = counted.and_then(|()| simulation.advance_to(end, progress));
        let reached = self.missing().take_while(|&generation| generation <= simulation.generation());
        self.rows.extend(reached.map(|generation| (generation, populations[&phase(generation)])));
        outcome
    }

    /// Writes the rows as CSV, and returns a note if there is not one for each generation.
    pub(crate) fn save(&self, path: &Path) -> Result<Vec<String>, ExportError> {
        let written = format::write_atomically(path, Existing::Replace, |file| self.write(file));
        written.map(|()| self.notes()).map_err(|cause| ExportError::from(cause).at(path))
    }

    pub(crate) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "generation,population")?;
        self.rows.iter().try_for_each(|(generation, population)| writeln!(out, "{generation},{population}"))
    }

    pub(crate) fn notes(&self) -> Vec<String> {
        Vec::from_iter(
            (self.step > 1).then(|| format!("to stay within a million rows, it has one generation in {}", self.step)),
        )
    }
}

/// `None` if a cancel comes first.
fn world_at(
    generation: Generation,
    simulation: &mut Simulation,
    progress: &Progress,
) -> Result<Option<World>, EngineError> {
    simulation.advance_to(generation, progress)?;
    Ok((simulation.generation() == generation).then(|| simulation.snapshot()))
}

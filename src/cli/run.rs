//! `egalife run`: advance a pattern, then print or save it.

use std::error::Error;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::options::{EngineOptions, Source};
use super::{Outcome, terminal};
use crate::engine::{EngineError, EngineKind, Simulation};
use crate::export::Series;
use crate::format;
use crate::progress::Progress;
use crate::text::{counted, grouped, parse_count};
use crate::world::{Generation, Rect, World};

/// Advance a pattern, then print or save it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  egalife run blinker -g 2 --show
  egalife run old.lif -o new.rle
  egalife run --random 0.3 --seed 1 --board torus:100x100 -g 500 --csv population.csv")]
pub(super) struct Arguments {
    #[command(flatten)]
    source: Source,
    /// Advance exactly this many generations: 1103, 1e6, 2^20
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = parse_count)]
    generations: u64,
    /// Print the board as text at each generation
    #[arg(long, conflicts_with = "json")]
    show: bool,
    /// Save the result as .rle, .cells, .lif or .mc; add .gz to compress
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Save the population of each generation as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineOptions,
}

pub(super) fn run(arguments: Arguments) -> Outcome {
    arguments.output.as_deref().map(format::check_output).transpose()?;
    let file = arguments.source.require()?;
    let end = file.world.generation.after(arguments.generations).ok_or(EngineError::PastLastGeneration)?;
    if let Some(path) = &arguments.csv {
        save_series(path, Series { start: file.world.clone(), end, engine: arguments.engine.settings() })?;
    }
    let mut simulation = Simulation::new(arguments.engine.settings());
    let world = evolve(&mut simulation, file.world, end, arguments.show)?;
    if let Some(path) = &arguments.output {
        let notes = terminal::attend("Saving", 0..0, |progress| format::save_with(path, &world, &file.info, progress))?;
        notes.iter().for_each(|note| terminal::note(note));
    }
    if arguments.json {
        terminal::print(serde_json::to_string(&Report::new(&world, simulation.engine()))?)?;
    } else if !arguments.show {
        terminal::print(summary(&world))?;
    }
    // The process is about to end, which frees millions of nodes faster than dropping them would.
    std::mem::forget((simulation, world));
    Ok(())
}

fn save_series(path: &Path, series: Series) -> Outcome {
    let span = series.start.generation.0..series.end.0;
    let notes = terminal::attend("Counting", span, |progress| series.save(path, progress))?;
    notes.iter().for_each(|note| terminal::note(note));
    Ok(())
}

fn evolve(simulation: &mut Simulation, world: World, target: Generation, show: bool) -> Result<World, Box<dyn Error>> {
    let start = world.generation;
    if show {
        terminal::print(frame(&world)?)?;
    }
    if target == start {
        return Ok(world);
    }
    simulation.load(&world)?;
    if show {
        for generation in start.0 + 1..=target.0 {
            advance(simulation, Generation(generation), &Progress::default())?;
            terminal::print(format_args!("\n{}", frame(&simulation.snapshot())?))?;
        }
    } else {
        terminal::attend("Generation", start.0..target.0, |progress| advance(simulation, target, progress))?;
    }
    if let Some(generation) = simulation.edge_hit() {
        let generation = grouped(generation.0);
        terminal::note(&format!("the pattern hit the board's dead edge in generation {generation}"));
    }
    Ok(simulation.snapshot())
}

fn advance(simulation: &mut Simulation, target: Generation, progress: &Progress) -> Outcome {
    let advanced = simulation.advance_to(target, progress);
    let reached = || grouped(simulation.generation().0);
    match advanced {
        Err(error) => Err(format!("stopped at generation {}: {error}", reached()).into()),
        Ok(()) if progress.is_cancelled() => Err(format!("interrupted at generation {}", reached()).into()),
        Ok(()) => Ok(()),
    }
}

fn summary(world: &World) -> String {
    let cells = counted(world.pattern.population(), "cell");
    let place = world.pattern.bounds().map(|Rect { x, y, width, height }| format!(" in {width} x {height} at {x},{y}"));
    let World { generation, rule, board, .. } = world;
    format!("Generation {generation}: {cells}{}; rule {rule}, board {board}", place.unwrap_or_default())
}

/// The world as rows of `.` and `O` under its summary: the whole of a finite board, or else just the pattern.
fn frame(world: &World) -> Result<String, Box<dyn Error>> {
    const MOST_CELLS: u128 = 4096 * 4096;
    let mut text = summary(world);
    let whole_board = Some(world.board.area()).filter(|area| area.area() <= MOST_CELLS);
    let Some(area) = whole_board.or(world.pattern.bounds()) else { return Ok(text) };
    if area.area() > MOST_CELLS {
        return Err(format!("a pattern of {} x {} is too large for --show", area.width, area.height).into());
    }
    for cell in area.cells() {
        if cell.x == area.x {
            text.push('\n');
        }
        text.push(if world.pattern.contains(cell) { 'O' } else { '.' });
    }
    Ok(text)
}

#[derive(Serialize)]
struct Report {
    generation: u64,
    population: u128,
    bounds: Option<Bounds>,
    rule: String,
    board: String,
    engine: String,
}

#[derive(Serialize)]
struct Bounds {
    x: i64,
    y: i64,
    width: i64,
    height: i64,
}

impl Report {
    fn new(world: &World, engine: EngineKind) -> Report {
        Report {
            generation: world.generation.0,
            population: world.pattern.population(),
            bounds: world.pattern.bounds().map(|Rect { x, y, width, height }| Bounds { x, y, width, height }),
            rule: world.rule.to_string(),
            board: world.board.to_string(),
            engine: engine.to_string(),
        }
    }
}

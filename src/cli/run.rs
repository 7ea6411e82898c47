//! `egalife run`: advance a pattern, then print or save it.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::Outcome;
use super::guard::{self, Content};
use super::options::{EngineOptions, Source};
use super::terminal::{self, BadUsage, ClosedPipe};
use crate::engine::{EngineError, EngineKind, Simulation};
use crate::export::{PopulationTable, Series};
use crate::format::{self, PatternFile};
use crate::progress::Progress;
use crate::text::{counted, grouped, parse_count};
use crate::world::{Generation, Info, Rect, State, World};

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
    /// Save the result as .rle, .cells, .lif or .mc; add .gz to compress; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format for -o - [default: rle]
    #[arg(long, value_parser = ["rle", "cells", "lif", "mc"], requires = "output")]
    format: Option<String>,
    /// Save the population of each generation as CSV; - is standard output
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineOptions,
}

pub(super) fn run(arguments: Arguments) -> Outcome {
    arguments.check_outputs()?;
    let file = arguments.source.require()?;
    guard::check(&[(&arguments.source, &file)], &arguments.outputs())?;
    let PatternFile { world, info, .. } = file;
    let mut run = Run::new(&arguments, world, info)?;
    let world = terminal::cancellable(|progress| run.finish(progress))?;
    let result = if arguments.json {
        serde_json::to_string(&Report::new(&world, run.simulation.engine()))?
    } else {
        summary(&world)
    };
    if arguments.pipes() > 0 {
        terminal::aside(&result);
    } else if !arguments.show {
        terminal::print(result)?;
    }
    // The process is about to end, which frees millions of nodes faster than dropping them would.
    std::mem::forget((run, world));
    Ok(())
}

impl Arguments {
    fn outputs(&self) -> Vec<(&Path, Content)> {
        let cells = self.output.as_deref().map(|path| (path, Content::AdvancedPattern));
        let rows = self.csv.as_deref().map(|path| (path, Content::Other));
        cells.into_iter().chain(rows).collect()
    }

    /// How many of the files go to standard output.
    fn pipes(&self) -> usize {
        self.output.iter().chain(&self.csv).filter(|path| *path == "-").count()
    }

    /// Finds out before the run what could not be written after it.
    fn check_outputs(&self) -> Outcome {
        let [output, csv] = [&self.output, &self.csv].map(|path| path.as_deref().filter(|&path| path != "-"));
        if self.pipes() + usize::from(self.show) > 1 {
            return Err(BadUsage("only one of -o -, --csv - and --show can have standard output".into()).into());
        } else if self.format.is_some() && output.is_some() {
            return Err(BadUsage("--format is for -o -; a file's name decides its format".into()).into());
        }
        output.map(format::check_output).transpose()?;
        Ok(output.into_iter().chain(csv).try_for_each(format::check_writable)?)
    }
}

struct Run<'a> {
    arguments: &'a Arguments,
    info: Info,
    /// The world itself, if the run has no generation to compute. No engine is loaded then, so a rule that the engine
    /// lacks is no error.
    unchanged: Option<World>,
    span: Range<u64>,
    simulation: Simulation,
    /// Only for `--csv`.
    table: Option<PopulationTable>,
}

impl Run<'_> {
    fn new(arguments: &Arguments, start: World, info: Info) -> Result<Run<'_>, EngineError> {
        let end = start.generation.after(arguments.generations).ok_or(EngineError::PastLastGeneration)?;
        let span = start.generation.0..end.0;
        let engine = arguments.engine.settings();
        let mut simulation = Simulation::new(engine);
        if !span.is_empty() {
            simulation.load(&start)?;
        }
        let series = Series { start, end, engine };
        let table = arguments.csv.as_ref().map(|_| PopulationTable::new(&series, PopulationTable::MAX_ROWS));
        Ok(Run { arguments, info, unchanged: span.is_empty().then_some(series.start), span, simulation, table })
    }

    fn world(&mut self) -> World {
        self.unchanged.clone().unwrap_or_else(|| self.simulation.snapshot())
    }

    /// Goes to the end and saves the files. A run that stops early saves what it has under other names, and fails.
    fn finish(&mut self, progress: &Progress) -> Result<World, Box<dyn Error>> {
        let outcome = self.advance(progress);
        let world = self.world();
        if let Some(generation) = self.simulation.edge_hit() {
            let generation = grouped(generation.0);
            terminal::note(&format!("the pattern hit the board's dead edge in generation {generation}"));
        }
        match outcome {
            Ok(()) => self.save(&world, Path::to_path_buf, progress).map(|_| world),
            Err(closed) if closed.is::<ClosedPipe>() => Err(closed),
            Err(stop) => Err(format!("{stop}{}", self.save_partial(&world)).into()),
        }
    }

    fn advance(&mut self, progress: &Progress) -> Outcome {
        let has_files = self.arguments.output.is_some() || self.arguments.csv.is_some();
        match self.arguments.show.then(|| self.show(progress)) {
            Some(Err(closed)) if closed.is::<ClosedPipe>() && has_files => {}
            Some(shown) => return shown,
            None => {}
        }
        if self.span.is_empty() {
            return Ok(());
        }
        let advanced = terminal::with_bar("Generation", self.span.clone(), progress, || match &mut self.table {
            Some(table) => table.complete(&mut self.simulation, progress),
            None => self.simulation.advance_to(Generation(self.span.end), progress),
        });
        self.explain(advanced, progress)
    }

    fn show(&mut self, progress: &Progress) -> Outcome {
        terminal::print(frame(&self.world())?)?;
        for previous in self.span.clone() {
            let advanced = self.simulation.advance_to(Generation(previous + 1), progress);
            let world = self.world();
            if let Some(table) = &mut self.table {
                table.record(&world);
            }
            self.explain(advanced, progress)?;
            terminal::print(format_args!("\n{}", frame(&world)?))?;
        }
        Ok(())
    }

    /// Turns a cancel or an engine's error into a message that says where the run stopped.
    fn explain(&self, advanced: Result<(), EngineError>, progress: &Progress) -> Outcome {
        let reached = || grouped(self.simulation.generation().0);
        match advanced {
            Err(error) => Err(format!("stopped at generation {}: {error}", reached()).into()),
            Ok(()) if progress.is_cancelled() => Err(format!("interrupted at generation {}", reached()).into()),
            Ok(()) => Ok(()),
        }
    }

    /// Writes each file under the name that `rename` gives, even if the other fails. Returns the names.
    fn save(
        &self,
        world: &World,
        rename: impl Fn(&Path) -> PathBuf,
        progress: &Progress,
    ) -> Result<Vec<PathBuf>, Box<dyn Error>> {
        let [output, csv] = [&self.arguments.output, &self.arguments.csv].map(|path| path.as_deref().map(&rename));
        let rows = csv.as_ref().zip(self.table.as_ref()).map(|(path, table)| save_rows(path, table));
        let cells = output.as_deref().map(|path| self.save_cells(path, world, progress));
        let row_notes = rows.transpose()?.unwrap_or_default();
        let cell_notes = cells.transpose()?.unwrap_or_default();
        for note in row_notes.iter().chain(&cell_notes) {
            terminal::note(note);
        }
        Ok(output.into_iter().chain(csv).filter(|path| path != "-").collect())
    }

    fn save_cells(&self, path: &Path, world: &World, progress: &Progress) -> Notes {
        if path != "-" {
            return Ok(terminal::with_bar("Saving", 0..0, progress, || {
                format::save_with(path, world, &self.info, progress)
            })?);
        }
        let written = format::write_stream(
            &mut io::stdout().lock(),
            self.arguments.format.as_deref().unwrap_or("rle"),
            world,
            &self.info,
        );
        written.or_else(|error| if error.is_closed_pipe() { Ok(Vec::new()) } else { Err(error.into()) })
    }

    /// Returns the words that say what was kept. The Ctrl+C that stopped the run does not cancel this save.
    fn save_partial(&self, world: &World) -> String {
        match self.save(world, |path| partial_name(path, world.generation), &Progress::default()) {
            Ok(names) if names.is_empty() => String::new(),
            Ok(names) => format!(
                "; kept as {}",
                names.iter().map(|name| name.to_string_lossy()).collect::<Vec<_>>().join(" and ")
            ),
            Err(error) => format!("; {error}"),
        }
    }
}

type Notes = Result<Vec<String>, Box<dyn Error>>;

fn save_rows(path: &Path, table: &PopulationTable) -> Notes {
    if path != "-" {
        return Ok(table.save(path)?);
    }
    let mut out = BufWriter::new(io::stdout().lock());
    match table.write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write to standard output: {error}").into())
        }
        _ => Ok(table.notes()),
    }
}

/// `out.rle.gz` becomes `out.partial-1103.rle.gz`. A pipe or a device has nothing beside it, and keeps its name.
fn partial_name(path: &Path, generation: Generation) -> PathBuf {
    let is_device = path.parent().is_some_and(|folder| folder == "/dev" || folder == "/dev/fd");
    if is_device || path == "-" || path.metadata().is_ok_and(|old| !old.is_file()) {
        return path.into();
    }
    match path.extension() {
        Some(gz) if gz.eq_ignore_ascii_case("gz") => {
            partial_name(&path.with_extension(""), generation).with_added_extension(gz)
        }
        extension => {
            path.with_extension(format!("partial-{generation}")).with_added_extension(extension.unwrap_or_default())
        }
    }
}

fn summary(world: &World) -> String {
    let cells = counted(world.pattern.population(), "cell");
    let place = world.pattern.bounds().map(|Rect { x, y, width, height }| format!(" in {width} x {height} at {x},{y}"));
    let World { generation, rule, board, .. } = world;
    format!("Generation {generation}: {cells}{}; rule {rule}, board {board}", place.unwrap_or_default())
}

/// The world as rows of `.` and `O`, or of the states' letters, under its summary: the whole of a finite board, or else just the pattern.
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
        text.push(match world.pattern.state(cell) {
            0 => '.',
            _ if !world.rule.has_states() => 'O',
            state => char::from(b'A' + (state - 1) % 24),
        });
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
    #[serde(skip_serializing_if = "Option::is_none")]
    states: Option<BTreeMap<State, u128>>,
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
            states: world.rule.has_states().then(|| world.pattern.state_counts().into_iter().collect()),
        }
    }
}

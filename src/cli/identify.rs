//! `egalife identify`: tell what a pattern is or becomes.

use std::error::Error;
use std::path::PathBuf;

use serde::Serialize;
use serde_json::json;

use super::options::{EngineOptions, Source, show_notes};
use super::{Outcome, terminal};
use crate::format::PatternFile;
use crate::lab::{DEFAULT_LIMIT, Figures, Identity, Kind, ObjectRow, identify_with};
use crate::text::{counted, parse_count, printable};
use crate::world::{Board, Cell, World};

/// Tell what a pattern is or becomes, and count the objects that it leaves
#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    source: Source,
    /// More patterns. Standard input may hold many RLEs, apgcodes or lines of a database too
    #[arg(value_name = "MORE", value_hint = clap::ValueHint::FilePath)]
    more: Vec<PathBuf>,
    /// Give up after this many generations
    #[arg(long, value_name = "N", default_value_t = DEFAULT_LIMIT, value_parser = parse_count)]
    limit: u64,
    /// Print one JSON object for each pattern, a line each
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineOptions,
}

/// One bad pattern among many is reported in its place, and the rest go on.
pub(super) fn run(arguments: Arguments) -> Outcome {
    let mut batch = Batch { arguments: &arguments, done: 0, failed: 0, held: None, stop: None };
    for source in
        [arguments.source.clone()].into_iter().chain(arguments.more.iter().map(|path| arguments.source.with_file(path)))
    {
        let name = source.argument().map(|path| path.to_string_lossy());
        source.for_each(|file| {
            batch.stop = batch.take(name.as_deref(), file).err();
            batch.stop.is_none()
        })?;
        batch.stop.take().map_or(Ok(()), Err)?;
    }
    match (batch.held, batch.failed) {
        (Some((_, error)), _) => Err(error),
        (None, 0) => Ok(()),
        (None, failed) => Err(format!("{failed} of {} could not be identified", counted(batch.done, "pattern")).into()),
    }
}

struct Batch<'a> {
    arguments: &'a Arguments,
    done: u64,
    failed: u64,
    /// The first pattern's name and error, which is the command's own error unless another pattern follows.
    held: Option<(Option<String>, Box<dyn Error>)>,
    /// What ends the whole command.
    stop: Option<Box<dyn Error>>,
}

impl Batch<'_> {
    fn take(&mut self, name: Option<&str>, file: Result<PatternFile, Box<dyn Error>>) -> Outcome {
        self.held.take().map_or(Ok(()), |(name, error)| self.fail(name.as_deref(), &*error))?;
        self.done += 1;
        match file.and_then(|file| self.identify(file)) {
            Ok((identity, world, is_interrupted)) => {
                self.print(name, &identity, &world)?;
                if is_interrupted {
                    Err("interrupted".into())
                } else {
                    self.advise(&identity);
                    Ok(())
                }
            }
            Err(error) if self.done == 1 => {
                self.held = Some((name.map(String::from), error));
                Ok(())
            }
            Err(error) => self.fail(name, &*error),
        }
    }

    /// Also gives the world as it was taken, and whether Ctrl+C cut the work short.
    fn identify(&self, file: PatternFile) -> Result<(Identity, World, bool), Box<dyn Error>> {
        let Arguments { source, limit, engine, .. } = self.arguments;
        show_notes(&file);
        let mut world = file.world;
        if source.argument().is_none() && !source.names_a_board() {
            world.board = Board::INFINITE;
            terminal::note("the random cells run on the infinite plane; --board 400x400 gives them walls");
        }
        let span = world.generation.0..world.generation.0.saturating_add(*limit);
        let (identity, is_interrupted) = terminal::with_progress("Generation", span, |progress| {
            (identify_with(&world, *limit, engine.settings(), progress), progress.is_cancelled())
        });
        Ok((identity?, world, is_interrupted))
    }

    fn print(&self, name: Option<&str>, identity: &Identity, world: &World) -> Outcome {
        if self.arguments.json {
            return terminal::print(serde_json::to_string(&Report { file: name, ..Report::new(identity, world) })?);
        }
        let heading = name.filter(|_| !self.arguments.more.is_empty()).map(|name| format!("{}:\n", printable(name)));
        terminal::print(format_args!(
            "{}{}{}",
            if self.done > 1 { "\n" } else { "" },
            heading.unwrap_or_default(),
            identity.report()
        ))
    }

    fn advise(&self, identity: &Identity) {
        match identity.kind() {
            Kind::Unknown { generations } if generations < self.arguments.limit && identity.growth().is_none() => {
                terminal::note("it used up its work or memory; a larger --limit or --memory allows more");
            }
            Kind::Unknown { .. } => terminal::note("a larger --limit looks further"),
            _ => {}
        }
    }

    fn fail(&mut self, name: Option<&str>, error: &dyn Error) -> Outcome {
        self.failed += 1;
        terminal::note(&error.to_string());
        if self.arguments.json { terminal::print(json!({ "file": name, "error": error.to_string() })) } else { Ok(()) }
    }
}

#[derive(Default, Serialize)]
struct Report<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    period: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    displacement: Option<Step>,
    #[serde(skip_serializing_if = "Option::is_none")]
    apgcode: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lifespan: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    population: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    generations: Option<u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    census: Vec<ObjectRow>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    emits: Vec<ObjectRow>,
    #[serde(skip_serializing_if = "Option::is_none")]
    growth: Option<String>,
    #[serde(flatten)]
    figures: Option<FigureKeys>,
    summary: String,
    rule: String,
    board: String,
}

#[derive(Serialize)]
struct Step {
    x: i64,
    y: i64,
}

#[derive(Serialize)]
struct FigureKeys {
    heat: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    volatility: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    strict_volatility: Option<f64>,
    r#mod: u64,
    width: i64,
    height: i64,
    min_population: u128,
    max_population: u128,
    #[serde(skip_serializing_if = "Option::is_none")]
    min_rule: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_rule: Option<String>,
}

impl FigureKeys {
    fn new(figures: &Figures) -> FigureKeys {
        let Figures { first_likeness, width, height, min_population, max_population, .. } = *figures;
        let [min_rule, max_rule] = [0, 1].map(|end| figures.rule_range.map(|range| range[end].to_string()));
        let heat = figures.heat();
        let volatility = figures.volatility();
        let strict_volatility = figures.strict_volatility();
        FigureKeys {
            heat,
            volatility,
            strict_volatility,
            r#mod: first_likeness,
            width,
            height,
            min_population,
            max_population,
            min_rule,
            max_rule,
        }
    }
}

impl<'a> Report<'a> {
    fn new(identity: &'a Identity, world: &World) -> Report<'a> {
        let report = Report {
            period: identity.period(),
            displacement: identity.displacement().map(|Cell { x, y }| Step { x, y }),
            apgcode: identity.apgcode(),
            name: identity.name().map(str::to_lowercase),
            census: identity.census().iter().map(ObjectRow::new).collect(),
            emits: identity.emits().iter().map(ObjectRow::new).collect(),
            growth: identity.growth().map(|growth| growth.to_string()),
            figures: identity.figures().map(FigureKeys::new),
            summary: identity.to_string(),
            rule: world.rule.to_string(),
            board: world.board.to_string(),
            ..Report::default()
        };
        let start = world.generation;
        match identity.kind() {
            Kind::Empty => Report { kind: "empty", ..report },
            Kind::StillLife => Report { kind: "still-life", ..report },
            Kind::Oscillator { .. } => Report { kind: "oscillator", ..report },
            Kind::Spaceship { .. } => Report { kind: "spaceship", ..report },
            Kind::Gun { from, .. } => Report { kind: "gun", from: Some(from.unwrap_or(start).0), ..report },
            Kind::Puffer { from, .. } => Report { kind: "puffer", from: Some(from.unwrap_or(start).0), ..report },
            Kind::Dies { lifespan } => Report { kind: "dies", lifespan: Some(lifespan.0), ..report },
            Kind::Settles { lifespan, population } => {
                Report { kind: "settles", lifespan: Some(lifespan.0), population: Some(population), ..report }
            }
            Kind::Unknown { generations } => Report { kind: "unknown", generations: Some(generations), ..report },
        }
    }
}

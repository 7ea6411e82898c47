//! `egalife identify`: tell what a pattern is or becomes.

use serde::Serialize;

use super::options::{EngineOptions, MarksOption, Source};
use super::{Outcome, terminal};
use crate::lab::{CensusRow, DEFAULT_LIMIT, Identity, Kind, identify_with};
use crate::text::{grouped, parse_count};
use crate::world::{Board, Cell, World};

/// Tell what a pattern is or becomes, and count the objects that it leaves
#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    source: Source,
    /// Give up after this many generations
    #[arg(long, value_name = "N", default_value_t = DEFAULT_LIMIT, value_parser = parse_count)]
    limit: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    marks: MarksOption,
    #[command(flatten)]
    engine: EngineOptions,
}

pub(super) fn run(arguments: Arguments) -> Outcome {
    let mut world = arguments.marks.apply(arguments.source.require()?).world;
    if world.board == Board::STANDARD && !arguments.source.names_a_board() {
        world.board = Board::INFINITE;
        terminal::note("using the infinite plane instead of the default board; --board 400x400 keeps its walls");
    }
    let span = world.generation.0..world.generation.0.saturating_add(arguments.limit);
    let (identity, interrupted) = terminal::with_progress("Generation", span, |progress| {
        (identify_with(&world, arguments.limit, arguments.engine.settings(), progress), progress.is_cancelled())
    });
    let (identity, world) = (identity?, if arguments.marks.marks { world } else { world.without_marks() });
    if arguments.json {
        terminal::print(serde_json::to_string(&Report::new(&identity, &world))?)?;
    } else {
        terminal::print(summary(&identity))?;
    }
    match identity.kind() {
        _ if interrupted => return Err("interrupted".into()),
        Kind::Unknown { generations } if generations < arguments.limit => {
            terminal::note("it ran out of time or memory; a larger --limit or --memory allows more");
        }
        Kind::Unknown { .. } => terminal::note("a larger --limit looks further"),
        _ => {}
    }
    Ok(())
}

fn summary(identity: &Identity) -> String {
    let mut lines = vec![identity.to_string()];
    lines.extend(identity.name().map(|name| format!("Name: {name}")));
    lines.extend(identity.apgcode().map(|code| format!("apgcode: {code}")));
    let census = identity.census();
    let is_one_object = identity.period().is_some() && matches!(census, [row] if row.count == 1);
    if !census.is_empty() && !is_one_object {
        lines.push(String::new());
        lines.extend(census.iter().map(|row| census_line(row, census[0].count)));
    }
    lines.join("\n")
}

/// The counts line up if none is above `highest`.
pub(super) fn census_line(row: &CensusRow, highest: u64) -> String {
    let (count, width) = (grouped(row.count), grouped(highest).len() + 2);
    let (label, code) = (row.name.unwrap_or(&row.description), row.apgcode.as_deref().unwrap_or_default());
    format!("{count:>width$}  {label:<26}  {code}").trim_end().into()
}

#[derive(Default, Serialize)]
struct Report<'a> {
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
    census: Vec<Row<'a>>,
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
pub(super) struct Row<'a> {
    apgcode: Option<&'a str>,
    name: Option<String>,
    count: u64,
    description: &'a str,
}

impl Row<'_> {
    pub(super) fn new(row: &CensusRow) -> Row<'_> {
        let CensusRow { apgcode, name, count, description, .. } = row;
        Row { apgcode: apgcode.as_deref(), name: name.map(str::to_lowercase), count: *count, description }
    }
}

impl<'a> Report<'a> {
    fn new(identity: &'a Identity, world: &World) -> Report<'a> {
        let report = Report {
            period: identity.period(),
            displacement: identity.displacement().map(|Cell { x, y }| Step { x, y }),
            apgcode: identity.apgcode(),
            name: identity.name().map(str::to_lowercase),
            census: identity.census().iter().map(Row::new).collect(),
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

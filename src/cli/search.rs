//! `egalife search`: run random soups and count what they leave.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::identify::{Row, census_line};
use super::terminal::BadUsage;
use super::{Outcome, terminal};
use crate::format;
use crate::lab::{Find, LongLived, SearchPlan, SearchReport, search};
use crate::text::{counted, grouped, parse_count};
use crate::world::Symmetry;
use crate::world::{Info, Rule};

/// Run random soups on all cores, and count the objects that they leave
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// How many soups to run; Ctrl+C stops early and keeps what was found
    #[arg(long, value_name = "N", default_value_t = SearchPlan::default().soups, value_parser = parse_count)]
    soups: u64,
    /// The same seed gives the same result on every machine; different seeds are independent
    #[arg(long, default_value_t = SearchPlan::default().seed)]
    seed: u64,
    /// The side of the square that a soup fills
    #[arg(long, visible_alias = "side", value_name = "N", default_value_t = SearchPlan::default().side)]
    size: i64,
    /// The share of live cells in a soup, from 0 to 1
    #[arg(long, default_value_t = SearchPlan::default().density)]
    density: f64,
    /// C1 (none), C2 (half turn), C4 (quarter turn), D2 (one mirror), D4 (two) or D8 (four)
    #[arg(long, default_value_t, value_parser = parse_symmetry)]
    symmetry: Symmetry,
    /// Any isotropic rule without B0: B3/S23, HighLife, B2-a/S12, ...
    #[arg(long, default_value_t)]
    rule: Rule,
    /// Count a soup as unsettled after this many generations
    #[arg(long, value_name = "N", default_value_t = SearchPlan::default().limit, value_parser = parse_count)]
    limit: u64,
    /// The most threads to use [default: one on each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Instead of searching, print the soup with this number as RLE
    #[arg(long, value_name = "NUMBER", value_parser = parse_count, conflicts_with = "json")]
    soup: Option<u64>,
    /// Save that soup as .rle, .cells, .lif or .mc
    #[arg(short, long, value_name = "FILE", requires = "soup")]
    output: Option<PathBuf>,
}

pub(super) fn run(arguments: Arguments) -> Outcome {
    let Arguments { soups, seed, size, density, symmetry, rule, limit, threads, .. } = arguments;
    let plan = SearchPlan { rule, seed, soups, side: size, density, symmetry, limit };
    plan.check().map_err(|fault| BadUsage(fault.to_string()))?;
    if let Some(index) = arguments.soup {
        return give_soup(&plan, index, arguments.output.as_deref());
    }
    let report = terminal::with_progress("Soup", 0..soups, |progress| {
        search(SearchReport::new(plan), threads, progress, |_| {})
    })?;
    if report.soups < soups {
        terminal::note(&format!("stopped after {}", counted(report.soups, "soup")));
    }
    terminal::print(if arguments.json { serde_json::to_string(&Report::new(&report))? } else { summary(&report) })
}

fn parse_symmetry(text: &str) -> Result<Symmetry, &'static str> {
    let mut symmetries = SearchPlan::SYMMETRIES.into_iter().map(|(_, symmetry)| symmetry);
    let found = symmetries.find(|symmetry| symmetry.to_string().eq_ignore_ascii_case(text.trim()));
    found.ok_or("the symmetries are C1, C2, C4, D2, D4 and D8")
}

fn give_soup(plan: &SearchPlan, index: u64, output: Option<&Path>) -> Outcome {
    let (name, comments) = (format!("Soup {index}"), vec![soup_command(plan, &index.to_string())]);
    let (world, info) = (plan.soup(index), Info { name, comments, ..Info::default() });
    let Some(path) = output else { return terminal::print(format::to_rle(&world, &info, usize::MAX)?.trim_end()) };
    format::save(path, &world, &info)?.iter().for_each(|note| terminal::note(note));
    Ok(())
}

/// The command that gives one of the plan's soups.
fn soup_command(plan: &SearchPlan, number: &str) -> String {
    let options = |SearchPlan { rule, seed, side, density, symmetry, .. }: SearchPlan| {
        [("rule", rule.to_string()), ("seed", seed.to_string()), ("size", side.to_string())]
            .into_iter()
            .chain([("density", density.to_string()), ("symmetry", symmetry.to_string())])
    };
    let unusual = options(*plan).zip(options(SearchPlan::default())).filter(|(chosen, usual)| chosen != usual);
    let unusual: String = unusual.map(|((name, value), _)| format!(" --{name} {value}")).collect();
    format!("egalife search{unusual} --soup {number}")
}

fn summary(report: &SearchReport) -> String {
    const COMMONEST: usize = 20;
    let SearchPlan { rule, seed, side, density, symmetry, .. } = report.plan;
    let soups = counted(report.soups, "soup");
    let each = report.objects() as f64 / (report.soups - report.unsettled).max(1) as f64;
    let mut lines = vec![
        format!("{soups} of {side} x {side}; density {density}, symmetry {symmetry}, rule {rule}, seed {seed}"),
        format!(
            "{} of {}, {each:.2} a soup",
            counted(report.objects(), "object"),
            counted(report.census.len() as u64, "kind")
        ),
    ];
    let mut section = |title: &str, rows: Vec<String>| {
        lines.extend((!rows.is_empty()).then(|| format!("\n{title}\n{}", rows.join("\n"))));
    };
    let highest = report.census.first().map_or(0, |find| find.row.count);
    let find = |find: &Find| format!("{:<64}  soup {}", census_line(&find.row, highest), find.first_soup);
    let life = |&LongLived { soup, lifespan, population }: &LongLived| {
        format!(
            "{:<64}  soup {soup}",
            format!("  {}, leaving {}", counted(lifespan, "generation"), counted(population, "cell"))
        )
    };
    section("Commonest", report.census.iter().take(COMMONEST).map(find).collect());
    section("Rarest", report.rarest().take(report.census.len().saturating_sub(COMMONEST)).map(find).collect());
    section("Longest-lived", report.longest_lived.iter().map(life).collect());
    let unsettled = report.unsettled_soups.iter().map(|soup| format!("  soup {soup}"));
    section(&format!("Unsettled: {}", grouped(report.unsettled)), unsettled.collect());
    lines.push(format!("\nTo get a soup: {}", soup_command(&report.plan, "NUMBER")));
    lines.join("\n")
}

#[derive(Serialize)]
struct Report<'a> {
    soups: u64,
    objects: u64,
    census: Vec<FindRow<'a>>,
    rarest: Vec<FindRow<'a>>,
    longest_lived: Vec<Life>,
    unsettled: u64,
    unsettled_soups: &'a [u64],
    rule: String,
    seed: u64,
    size: i64,
    density: f64,
    symmetry: String,
    limit: u64,
}

#[derive(Serialize)]
struct FindRow<'a> {
    #[serde(flatten)]
    row: Row<'a>,
    soup: u64,
}

#[derive(Serialize)]
struct Life {
    soup: u64,
    lifespan: u64,
    population: u64,
}

impl<'a> Report<'a> {
    fn new(report: &'a SearchReport) -> Report<'a> {
        let SearchPlan { rule, seed, side, density, symmetry, limit, .. } = report.plan;
        let row = |find: &'a Find| FindRow { row: Row::new(&find.row), soup: find.first_soup };
        let life = |&LongLived { soup, lifespan, population }: &LongLived| Life { soup, lifespan, population };
        Report {
            soups: report.soups,
            objects: report.objects(),
            census: report.census.iter().map(row).collect(),
            rarest: report.rarest().map(row).collect(),
            longest_lived: report.longest_lived.iter().map(life).collect(),
            unsettled: report.unsettled,
            unsettled_soups: &report.unsettled_soups,
            rule: rule.to_string(),
            seed,
            size: side,
            density,
            symmetry: symmetry.to_string(),
            limit,
        }
    }
}

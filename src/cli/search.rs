//! `egalife search`: run random soups and count what they leave.

use std::error::Error;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use super::terminal::BadUsage;
use super::{Outcome, terminal};
use crate::export::Census;
use crate::format;
use crate::lab::{SearchPlan, SearchReport, Soups, search};
use crate::text::{counted, parse_count};
use crate::world::{Info, Rule, Symmetry};

/// Run random soups on all cores, and count the objects that they leave
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// How many soups to run; Ctrl+C stops early and keeps what was found
    #[arg(long, value_name = "N", default_value_t = SearchPlan::default().soups, value_parser = parse_count)]
    soups: u64,
    /// The same seed gives the same result on every machine; different seeds are independent
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Run Catagolue's soups of this root, such as k_example, in place of seeded ones
    #[arg(long, value_name = "ROOT", conflicts_with_all = ["seed", "size", "density"])]
    catagolue: Option<String>,
    /// The side of the square that a soup fills
    #[arg(long, visible_alias = "side", value_name = "N", default_value_t = SearchPlan::SIDE)]
    size: i64,
    /// The share of live cells in a soup, from 0 to 1
    #[arg(long, default_value_t = SearchPlan::DENSITY)]
    density: f64,
    /// C1 (none), C2 (half turn), C4 (quarter turn), D2 (one mirror), D4 (two) or D8 (four); with --catagolue its names, such as C2_4
    #[arg(long, default_value = "C1")]
    symmetry: String,
    /// Any rule without B0: B3/S23, HighLife, B2-a/S12, B2/S34H, StarWars, ...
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
    /// Instead of searching, add up the JSON of searches with different seeds or roots
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["soups", "seed", "catagolue", "size", "density", "symmetry", "rule", "limit", "soup"])]
    merge: Vec<PathBuf>,
}

pub(super) fn run(arguments: Arguments) -> Outcome {
    let census = match arguments.merge.split_first() {
        Some((first, others)) => merge(first, others)?,
        None => {
            let plan = arguments.plan().map_err(BadUsage)?;
            if let Some(index) = arguments.soup {
                return give_soup(&plan, index, arguments.output.as_deref());
            }
            run_soups(plan, arguments.threads)?
        }
    };
    terminal::print(if arguments.json { serde_json::to_string(&census)? } else { census.summary() })
}

impl Arguments {
    fn plan(&self) -> Result<SearchPlan, String> {
        let Arguments { soups, seed, size: side, density, rule, limit, .. } = *self;
        let source = match self.catagolue.clone() {
            Some(root) => Soups::Catagolue { root, symmetry: self.symmetry.parse()? },
            None => Soups::Seeded { seed, side, density, symmetry: parse_symmetry(&self.symmetry)? },
        };
        // A census counts objects, and marks are none.
        let plan = SearchPlan { rule: rule.without_marks(), source, soups, limit };
        plan.check().map(|()| plan).map_err(|fault| fault.to_string())
    }
}

fn run_soups(plan: SearchPlan, threads: Option<NonZeroUsize>) -> Result<Census, Box<dyn Error>> {
    let soups = plan.soups;
    let report = terminal::with_progress("Soup", 0..soups, |progress| {
        search(SearchReport::new(plan), threads, progress, |_| {})
    })?;
    if report.is_explosive() {
        terminal::note(&format!(
            "the rule is explosive: {} of the first {} grew without end",
            report.totals.exploded,
            counted(report.totals.soups, "soup")
        ));
    } else if report.totals.soups < soups {
        terminal::note(&format!("stopped after {}", counted(report.totals.soups, "soup")));
    }
    Ok(Census::new(&report))
}

fn merge(first: &Path, others: &[PathBuf]) -> Result<Census, String> {
    let blame = |path: &Path, reason: String| format!("{}: {reason}", path.display());
    let mut census = Census::open(first).map_err(|reason| blame(first, reason))?;
    for path in others {
        Census::open(path).and_then(|other| census.merge(other)).map_err(|reason| blame(path, reason))?;
    }
    Ok(census)
}

fn parse_symmetry(text: &str) -> Result<Symmetry, &'static str> {
    let mut symmetries = SearchPlan::SYMMETRIES.into_iter().map(|(_, symmetry)| symmetry);
    let found = symmetries.find(|symmetry| symmetry.to_string().eq_ignore_ascii_case(text.trim()));
    found.ok_or("the symmetries are C1, C2, C4, D2, D4 and D8; Catagolue's need --catagolue")
}

fn give_soup(plan: &SearchPlan, index: u64, output: Option<&Path>) -> Outcome {
    let command = Census::new(&SearchReport::new(plan.clone())).soup_command(&index.to_string());
    let (world, info) =
        (plan.soup(index), Info { name: format!("Soup {index}"), comments: vec![command], ..Info::default() });
    let Some(path) = output.filter(|&path| path != "-") else {
        return terminal::print(format::to_rle(&world, &info)?.trim_end());
    };
    for note in format::save(path, &world, &info)? {
        terminal::note(&note);
    }
    Ok(())
}

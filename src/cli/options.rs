//! The options that several commands share.

use std::error::Error;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use super::terminal::{self, BadUsage};
use crate::engine::{EngineKind, EngineSettings};
use crate::format::{self, PatternFile, Pixels, ReadOptions, RuleFiles, library};
use crate::progress::Progress;
use crate::world::{Board, Rect, Rule, Soup, parse_rule_and_board};

const NO_PATTERN: &str =
    "give a PATTERN (a file, - for standard input, an apgcode, or a name from `egalife list`) or --random";

// Where a world comes from. A doc comment here would become the help of every command that has these options.
#[derive(Clone, Default, clap::Args)]
pub(super) struct Source {
    /// A pattern file, - for standard input, an apgcode, or a name from `egalife list`
    #[arg(value_name = "PATTERN", value_hint = clap::ValueHint::FilePath)]
    pattern: Option<PathBuf>,
    /// Start from random cells at this density, from 0 to 1, on the whole board (400x400 unless --board is given)
    #[arg(long, value_name = "DENSITY", value_parser = parse_density, conflicts_with = "pattern")]
    random: Option<f64>,
    /// The same seed gives the same random cells on every machine
    #[arg(long, requires = "random", conflicts_with = "pattern")]
    seed: Option<u64>,
    /// Use this rule: B3/S23, HighLife, B2-a/S12, 345/2/4, WireWorld, R5,C2,S33-57,B34-45, ...
    #[arg(long)]
    rule: Option<String>,
    /// Look for rule files in this folder too
    #[arg(long, value_name = "DIR", value_parser = parse_folder, value_hint = clap::ValueHint::DirPath)]
    rules: Vec<PathBuf>,
    /// Use this board: infinite, 400x300, torus:400x300, klein:40x20, cross:40x20, sphere:30, torus:infx12, ...
    #[arg(long)]
    board: Option<Board>,
    /// A picture's cell is N pixels wide, with its grid line; auto measures N [default: auto]
    #[arg(long, value_name = "N|auto", requires = "pattern", conflicts_with = "random")]
    pixels: Option<Pixels>,
    /// Whether a History or Super rule keeps its marks, or only the live cells run in the rule beneath it
    #[arg(long, value_enum, default_value_t, default_missing_value = "keep", num_args = 0..=1, require_equals = true)]
    marks: MarksOption,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum MarksOption {
    #[default]
    Keep,
    Drop,
}

impl Source {
    /// A source for a command that has only these two of the options.
    pub(super) fn named(pattern: Option<&Path>, rule: Option<&str>) -> Source {
        Source { pattern: pattern.map(PathBuf::from), rule: rule.map(String::from), ..Source::default() }
    }

    /// Whether a pattern or random cells were asked for.
    pub(super) fn is_given(&self) -> bool {
        self.pattern.is_some() || self.random.is_some()
    }

    /// The same options for another pattern, or for random cells if the word is a density.
    pub(super) fn with(&self, word: &str) -> Source {
        let random = parse_density(word).ok();
        Source { pattern: random.is_none().then(|| word.into()), random, seed: self.seed.or(Some(0)), ..self.clone() }
    }

    /// Chooses the seed now, so that one seed gives all the random cells of a comparison again.
    pub(super) fn seeded(self) -> Source {
        let seed = self.seed.or_else(|| {
            let (seed, note) = self.random.map(|_| fresh_seed())?;
            terminal::note(&note);
            Some(seed)
        });
        Source { seed, ..self }
    }

    /// The same options for another file.
    pub(super) fn with_file(&self, path: &Path) -> Source {
        Source { pattern: Some(path.into()), ..self.clone() }
    }

    /// The pattern as it was typed.
    pub(super) fn argument(&self) -> Option<&Path> {
        self.pattern.as_deref()
    }

    /// Whether the rule is the user's choice, not a file's or the default.
    pub(super) fn names_a_rule(&self) -> bool {
        self.rule.is_some()
    }

    /// Whether the board is the user's choice, not a file's or the default.
    pub(super) fn names_a_board(&self) -> bool {
        self.board.is_some()
            || self
                .rule
                .as_ref()
                .and_then(|rule| rule.split_once(':'))
                .is_some_and(|(_, board)| !board.trim().is_empty())
    }

    /// The file that the pattern comes from, if it comes from one.
    pub(super) fn path(&self) -> Option<PathBuf> {
        std::path::absolute(self.pattern.as_ref().filter(|path| *path != "-" && path.is_file())?).ok()
    }

    /// The world that the options describe; with no pattern, an empty one. Showing its notes is left to the caller.
    pub(super) fn load(&self) -> Result<PatternFile, Box<dyn Error>> {
        let (rule, board) = self.rule_and_board()?;
        self.adapt(match &self.pattern {
            Some(pattern) => open(pattern, self.read_options(rule))?,
            None => self.fresh(board.unwrap_or(Board::STANDARD), rule.unwrap_or_default())?,
        })
    }

    /// Hands `take` the world, or each of those on standard input, until it returns false.
    pub(super) fn for_each(
        &self,
        mut take: impl FnMut(Result<PatternFile, Box<dyn Error>>) -> bool,
    ) -> Result<(), BadUsage> {
        let (rule, _) = self.rule_and_board()?;
        match self.argument() {
            Some(path) if path == "-" => format::read_each(io::stdin().lock(), self.read_options(rule), |file| {
                take(file.map_err(|error| format!("standard input: {error}").into()).and_then(|file| self.adapt(file)))
            }),
            _ if !self.is_given() => return Err(BadUsage(NO_PATTERN.into())),
            _ => {
                take(self.load());
            }
        }
        Ok(())
    }

    /// Whether the options ask for another rule, board or marks than the file has.
    pub(super) fn changes_the_pattern(&self) -> bool {
        self.rule.is_some() || self.board.is_some() || self.marks == MarksOption::Drop
    }

    fn read_options(&self, rule: Option<Rule>) -> ReadOptions {
        ReadOptions { pixels: self.pixels.unwrap_or_default(), rule }
    }

    fn rule_and_board(&self) -> Result<(Option<Rule>, Option<Board>), BadUsage> {
        format::use_rule_folders(&self.rules);
        let files = RuleFiles::for_pattern(self.argument());
        let rule = self.rule.as_deref().map(|rule| parse_rule_and_board(rule, &files)).transpose();
        let (rule, board) = rule.map_err(|error| BadUsage(error.to_string()))?.unzip();
        Ok((rule, self.board.or(board.flatten())))
    }

    /// Puts a pattern into the rule and on the board that the options name.
    fn adapt(&self, mut file: PatternFile) -> Result<PatternFile, Box<dyn Error>> {
        let (rule, board) = self.rule_and_board()?;
        if let Some(rule) = rule {
            file.world = file.world.with_rule(rule);
        }
        if self.marks == MarksOption::Drop {
            if file.world.has_walls() {
                file.notes.push(
                    "the walls (state 6) were dropped with the marks, so the cells may evolve differently".into(),
                );
            }
            file.world = file.world.without_marks();
        }
        if board.is_some() || rule.is_some() {
            file.move_to(file.world.rule.fit_board(board.unwrap_or(file.world.board)).map_err(BadUsage)?);
        }
        Ok(file)
    }

    /// [`Source::load`] for a command that needs a pattern. The notes go to standard error.
    pub(super) fn require(&self) -> Result<PatternFile, Box<dyn Error>> {
        if !self.is_given() {
            return Err(BadUsage(NO_PATTERN.into()).into());
        }
        let file = self.load()?;
        show_notes(&file);
        Ok(file)
    }

    fn fresh(&self, board: Board, rule: Rule) -> Result<PatternFile, Box<dyn Error>> {
        let mut file = PatternFile::default();
        file.world.board = board;
        file.world.rule = rule;
        let Some(density) = self.random else { return Ok(file) };
        let seed = self.seed.unwrap_or_else(|| {
            let (seed, note) = fresh_seed();
            file.notes.push(note);
            seed
        });
        let standard = Board::STANDARD.area();
        let area = Rect::centred(board.width().unwrap_or(standard.width), board.height().unwrap_or(standard.height));
        file.world.pattern = Soup { density, seed }.fill_for(area, rule)?;
        Ok(file)
    }
}

/// Tells what the reading of a file guessed or left out, and which option reads it in another way.
pub(super) fn show_notes(file: &PatternFile) {
    for note in &file.notes {
        terminal::note(note);
    }
    if file.cell_size.is_some_and(|size| size.is_measured) {
        terminal::note("--pixels 1 takes each pixel for a cell");
    }
    if let Some(other) = &file.rule_on_disk {
        terminal::note(&format!("--rule {} runs it with {}", other.rule, other.path.display()));
    }
}

/// A file of this name comes before the library's pattern; a folder does not.
fn open(pattern: &Path, options: ReadOptions) -> Result<PatternFile, Box<dyn Error>> {
    if pattern == "-" {
        return Ok(format::read_stream(io::stdin().lock(), options, "standard input")?);
    }
    let name = pattern.to_string_lossy();
    let is_missing = matches!(pattern.try_exists(), Ok(false));
    if (is_missing || pattern.is_dir())
        && let Some(entry) = library::find(&name)
    {
        return Ok(entry.file());
    }
    if !pattern.exists() && format::is_apgcode(&name) {
        return Ok(format::read(name.as_bytes())?);
    }
    if !is_missing || name.contains(std::path::is_separator) {
        return Ok(format::open_with(pattern, options, &Progress::default())?);
    }
    if let Some(path) = format::user_library::find(&name) {
        return Ok(format::open_with(&path, options, &Progress::default())?);
    }
    let advice = match library::suggestions(&name)[..] {
        [] => "`egalife list` shows the built-in ones".into(),
        ref near => format!("did you mean {}?", near.join(" or ")),
    };
    Err(format!("{name}: no such file or built-in pattern; {advice}").into())
}

fn parse_folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|folder| folder.is_dir()).ok_or("there is no such folder")
}

/// A seed that is short enough to type, and the note that tells it.
fn fresh_seed() -> (u64, String) {
    let seed = RandomState::new().hash_one(()) % 1_000_000;
    (seed, format!("--seed {seed} gives these random cells again"))
}

fn parse_density(text: &str) -> Result<f64, &'static str> {
    let density = text.strip_suffix('%').map_or(text.parse(), |percent| percent.parse().map(|n: f64| n / 100.0));
    density.ok().filter(|density| (0.0..=1.0).contains(density)).ok_or("type a number from 0 to 1, like 0.375")
}

#[derive(clap::Args)]
pub(super) struct EngineOptions {
    /// auto, bytes, tiles or hashlife; all give the same result
    #[arg(long, default_value_t)]
    engine: EngineKind,
    /// The most threads that the engine may use [default: one on each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// The most memory that the engine may take, like 500M [default: 2G]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory: Option<usize>,
}

impl EngineOptions {
    pub(super) fn settings(&self) -> EngineSettings {
        let memory = self.memory.unwrap_or(EngineSettings::default().memory);
        EngineSettings { engine: self.engine, threads: self.threads, memory }
    }
}

/// Reads `500M`, `1.5 GB` or `64KiB`. A bare number is refused, because people mean both bytes and megabytes by it.
pub(super) fn parse_memory(text: &str) -> Result<usize, &'static str> {
    // The 0 lets a size begin with its decimal point.
    let size = parse_size::Config::new().with_binary().parse_size(format!("0{}", text.trim())).ok();
    let size = size.filter(|&bytes| bytes > 0 && text.to_ascii_lowercase().contains(['k', 'm', 'g', 't']));
    size.and_then(|bytes| bytes.try_into().ok()).ok_or("type a size with its unit, like 500M or 2G")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_need_a_unit() {
        let sizes = ["500M", "1.5 GB", "64KiB", "2g", ".5G", "1e3Mi"].map(parse_memory);
        assert_eq!(sizes, [500 << 20, 3 << 29, 64 << 10, 2 << 30, 1 << 29, 1000 << 20].map(Ok));
        for text in ["500", "", "0M", "-1G", "nanM", "1e30T", "lots"] {
            assert!(parse_memory(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_density_lies_between_none_and_all() {
        assert_eq!(["0", "0.375", "1", "50%"].map(parse_density), [0.0, 0.375, 1.0, 0.5].map(Ok));
        for text in ["50", "-0.1", "nan", "101%", "half"] {
            assert!(parse_density(text).is_err(), "{text}");
        }
    }
}

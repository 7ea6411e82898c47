//! `egalife find`: ask for a parent, a still life, an oscillator, a spaceship or the crashes of a ship.

use std::error::Error;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use serde::Serialize;

use super::guard::{self, Content};
use super::options::{Source, parse_memory};
use super::terminal::BadUsage;
use super::{Outcome, terminal};
use crate::format;
use crate::lab::{Answer, BoxSize, Choice, CrashGroup, ObjectRow, Question, Verdict, Wanted, find};
use crate::paint::{GLYPH, text_pixels};
use crate::progress::Progress;
use crate::text::{grouped, parse_count};
use crate::world::{Board, Cell, Generation, Info, Pattern, World};

/// Run Life backwards, or search for a pattern that does what you ask
#[derive(clap::Args)]
#[command(after_help = "Examples:
  egalife find parent --text HELLO -g 2 -o secret.rle    noise that spells a word two steps later
  egalife find oscillator --period 3
  egalife find spaceship --rule B36/S125                 does this rule have a glider?
  egalife find collisions eater-1")]
pub(super) struct Arguments {
    #[command(subcommand)]
    search: Search,
    /// Use this rule, which has two states and no B0 [default: the pattern's, or Life]
    #[arg(long, global = true)]
    rule: Option<String>,
    /// Give up after this long; Ctrl+C stops sooner
    #[arg(long, global = true, value_name = "N", default_value = "20", value_parser = parse_seconds)]
    seconds: Duration,
    /// The most threads to use; with 1, a question always has the same answer [default: one on each core]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// The most memory that the solvers may take, like 500M [default: 2G]
    #[arg(long, global = true, value_name = "SIZE", value_parser = parse_memory)]
    memory: Option<usize>,
    /// Print one JSON object
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Search {
    /// A pattern that becomes exactly this one, or the proof that there is none
    Parent {
        /// A pattern file, - for standard input, an apgcode, or a name from `egalife list`
        #[arg(value_hint = clap::ValueHint::FilePath, required_unless_present = "text")]
        pattern: Option<PathBuf>,
        /// Start from these words in the program's font
        #[arg(long, value_name = "WORDS", conflicts_with = "pattern")]
        text: Option<String>,
        /// How many generations to go back
        #[arg(short, long, value_name = "N", default_value_t = 1, value_parser = parse_count)]
        generations: u64,
        /// Go on to the fewest cells; when the time is up, give the best so far
        #[arg(long)]
        fewest: bool,
        #[command(flatten)]
        result: ResultOptions,
    },
    /// A pattern that never changes
    StillLife {
        /// The live cells of this pattern are alive in the answer
        #[arg(long, value_name = "PATTERN", value_hint = clap::ValueHint::FilePath)]
        with: Option<PathBuf>,
        /// Go on to the fewest cells; when the time is up, give the best so far
        #[arg(long)]
        fewest: bool,
        #[command(flatten)]
        shape: ShapeOptions,
    },
    /// A pattern that repeats in its place
    Oscillator {
        /// The exact period
        #[arg(long, value_name = "N", value_parser = parse_count)]
        period: u64,
        /// The live cells of this pattern are alive in the answer
        #[arg(long, value_name = "PATTERN", value_hint = clap::ValueHint::FilePath)]
        with: Option<PathBuf>,
        #[command(flatten)]
        shape: ShapeOptions,
    },
    /// A pattern that repeats in another place; without --period and --move, of any speed
    Spaceship {
        /// The exact period
        #[arg(long, value_name = "N", value_parser = parse_count, requires = "displacement")]
        period: Option<u64>,
        /// How far it moves in a period; y grows downward
        #[arg(long = "move", value_name = "X,Y", value_parser = parse_move, allow_hyphen_values = true, requires = "period")]
        displacement: Option<Cell>,
        #[command(flatten)]
        shape: ShapeOptions,
    },
    /// Every way in which a ship can hit a pattern, grouped by what is left
    Collisions {
        /// A still life, oscillator or spaceship: a file, -, an apgcode, or a name from `egalife list`
        #[arg(value_hint = clap::ValueHint::FilePath)]
        pattern: PathBuf,
        /// The ship to send [default: a glider]
        #[arg(long, value_name = "SHIP", value_hint = clap::ValueHint::FilePath)]
        with: Option<PathBuf>,
    },
}

#[derive(clap::Args)]
struct ResultOptions {
    /// The answer must fit a box of this size, around the middle of the pattern [default: a box that grows]
    #[arg(long = "box", value_name = "WxH")]
    size: Option<BoxSize>,
    /// Save what is found as .rle, .cells, .lif or .mc; - prints only the RLE
    #[arg(short, long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    output: Option<PathBuf>,
}

#[derive(clap::Args)]
struct ShapeOptions {
    /// C1 (none), C2 (half turn), C4 (quarter turn), D2 (one mirror), D4 (two) or D8 (four)
    #[arg(long, value_name = "S", default_value = "C1")]
    symmetry: String,
    #[command(flatten)]
    result: ResultOptions,
}

pub(super) fn run(arguments: Arguments) -> Outcome {
    let output = arguments.search.result_options().and_then(|options| options.output.as_deref());
    if arguments.json && output.is_some_and(|path| path == "-") {
        return Err(BadUsage("--json and -o - cannot share standard output".into()).into());
    }
    let source = Source::named(arguments.search.pattern(), arguments.rule.as_deref());
    let file = if source.is_given() { source.require()? } else { source.load()? };
    let saved = output.filter(|&path| path != "-");
    if let Some(path) = saved {
        format::check_output(path)?;
    }
    guard::check(&[(&source, &file)], output.map(|path| (path, Content::Other)).as_slice())?;
    if (source.is_given() || source.names_a_board()) && file.world.board != Board::INFINITE {
        terminal::note(&format!("the search is on the infinite plane, not on the board {}", file.world.board));
    }
    let question = arguments.question(file.world)?;
    let answer = terminal::cancellable(|progress| within(arguments.seconds, progress, || find(&question, progress)))?;
    if let (Verdict::Found(found), Some(path)) = (&answer.verdict, saved) {
        for note in format::save(path, &found.world, &info_of(&question, &answer))? {
            terminal::note(&note);
        }
    }
    if arguments.json {
        return terminal::print(serde_json::to_string(&Report::new(&question, &answer)?)?);
    }
    print_answer(&question, &answer, output)
}

impl Search {
    fn shape_options(&self) -> Option<&ShapeOptions> {
        match self {
            Search::StillLife { shape, .. } | Search::Oscillator { shape, .. } | Search::Spaceship { shape, .. } => {
                Some(shape)
            }
            Search::Parent { .. } | Search::Collisions { .. } => None,
        }
    }

    fn result_options(&self) -> Option<&ResultOptions> {
        match self {
            Search::Parent { result, .. } => Some(result),
            _ => self.shape_options().map(|shape| &shape.result),
        }
    }

    /// The pattern that the question is about, as it was typed.
    fn pattern(&self) -> Option<&Path> {
        match self {
            Search::Parent { pattern, .. } => pattern.as_deref(),
            Search::StillLife { with, .. } | Search::Oscillator { with, .. } => with.as_deref(),
            Search::Collisions { pattern, .. } => Some(pattern),
            Search::Spaceship { .. } => None,
        }
    }

    fn wanted(&self) -> Result<Wanted, Box<dyn Error>> {
        Ok(match *self {
            Search::Parent { generations, .. } => Wanted::Parent { generations },
            Search::StillLife { .. } => Wanted::StillLife,
            Search::Oscillator { period, .. } => Wanted::Oscillator { period },
            Search::Spaceship { period: Some(period), displacement: Some(displacement), .. } => {
                Wanted::Spaceship { period, displacement }
            }
            Search::Spaceship { .. } => Wanted::AnySpaceship,
            Search::Collisions { ref with, .. } => {
                let file = with.as_deref().map(|path| Source::named(Some(path), None).require()).transpose()?;
                Wanted::Crashes { ship: file.map(|file| file.world.without_marks().pattern) }
            }
        })
    }
}

impl Arguments {
    fn question(&self, mut world: World) -> Result<Question, Box<dyn Error>> {
        if let Search::Parent { text: Some(text), .. } = &self.search {
            world.pattern = lettering(text);
        }
        let mut question = Question::new(world, self.search.wanted()?);
        question.size = self.search.result_options().and_then(|options| options.size);
        question.threads = self.threads;
        question.memory = self.memory.unwrap_or(question.memory);
        if let Search::Parent { fewest: true, .. } | Search::StillLife { fewest: true, .. } = self.search {
            question.choice = Choice::Fewest;
        }
        if let Some(shape) = self.search.shape_options() {
            question.set_symmetry(&shape.symmetry).map_err(|error| BadUsage(error.to_string()))?;
        }
        Ok(question)
    }
}

fn lettering(text: &str) -> Pattern {
    let mut cells = Vec::new();
    for (line, row) in text.lines().zip(0..) {
        let top = row * i64::from(GLYPH.height);
        cells.extend(text_pixels(line).map(|pixel| Cell::new(pixel.x.into(), top + i64::from(pixel.y))));
    }
    // No argument is long enough to reach the coordinate limit.
    Pattern::from_cells(cells).unwrap_or_default().at_origin()
}

/// Runs the job, and cancels it when the time is up. Meanwhile a terminal shows what it is trying.
fn within<T>(limit: Duration, progress: &Progress, job: impl FnOnce() -> T) -> T {
    const TICK: Duration = Duration::from_millis(100);
    const QUIET: Duration = Duration::from_millis(500);
    let began = Instant::now();
    std::thread::scope(|scope| {
        let (_running, ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            // indicatif draws nothing unless standard error is a terminal.
            let spinner = ProgressBar::new_spinner();
            while let Some(left) = limit.checked_sub(began.elapsed()) {
                if ended.recv_timeout(left.min(TICK)) != Err(RecvTimeoutError::Timeout) {
                    return spinner.finish_and_clear();
                }
                if began.elapsed() > QUIET {
                    spinner.set_message(progress.activity());
                    spinner.tick();
                }
            }
            progress.cancel();
            spinner.finish_and_clear();
        });
        job()
    })
}

/// A parent's run and its film pause on what it becomes.
fn info_of(question: &Question, answer: &Answer) -> Info {
    let mut comments = vec![answer.to_string()];
    if let Wanted::Parent { generations } = question.wanted {
        comments.push(Info::stop_comment(Generation(generations)));
    }
    Info { comments, ..Info::default() }
}

/// With no file to write, the words are a comment of the RLE, so that the output can be piped to another command.
fn print_answer(question: &Question, answer: &Answer, output: Option<&Path>) -> Outcome {
    let is_piped = output.is_some_and(|path| path == "-");
    match &answer.verdict {
        Verdict::Found(found) if output.is_none() || is_piped => {
            terminal::print(format::to_rle(&found.world, &info_of(question, answer))?.trim_end())
        }
        Verdict::Crashes(crashes) => {
            terminal::print(answer)?;
            for group in &crashes.groups {
                let remark = if group.crashes[0].pattern_survives { " (the pattern survives)" } else { "" };
                terminal::print(format_args!("{:>7}  {}{remark}", grouped(group.crashes.len() as u64), group.name))?;
            }
            Ok(())
        }
        verdict => {
            if is_piped {
                terminal::aside(&answer.to_string());
            } else {
                terminal::print(answer)?;
            }
            if *verdict == Verdict::Stopped {
                terminal::note("a larger --seconds searches for longer");
            }
            Ok(())
        }
    }
}

#[derive(Default, Serialize)]
struct Report {
    result: &'static str,
    summary: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    population: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    proven: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rle: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcomes: Option<Vec<CrashRow>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unsettled: Option<CrashRow>,
}

#[derive(Serialize)]
struct CrashRow {
    summary: String,
    census: Vec<ObjectRow>,
    count: usize,
    survives: bool,
    rle: String,
}

impl Report {
    fn new(question: &Question, answer: &Answer) -> Result<Report, Box<dyn Error>> {
        let report = Report { summary: answer.to_string(), ..Report::default() };
        Ok(match &answer.verdict {
            Verdict::Found(found) => Report {
                result: "found",
                population: Some(found.world.pattern.population()),
                proven: (question.choice == Choice::Fewest).then_some(found.fewest_in.is_some()),
                rle: Some(format::to_rle(&found.world, &Info::default())?),
                ..report
            },
            Verdict::Crashes(crashes) => {
                let (settled, unsettled): (Vec<_>, Vec<_>) = crashes.groups.iter().partition(|group| group.has_settled);
                Report {
                    result: if crashes.is_complete { "found" } else { "unknown" },
                    outcomes: Some(settled.into_iter().map(CrashRow::new).collect::<Result<_, _>>()?),
                    unsettled: unsettled.into_iter().next().map(CrashRow::new).transpose()?,
                    ..report
                }
            }
            Verdict::NoneInBox => Report { result: "none", ..report },
            Verdict::Impossible => Report { result: "impossible", ..report },
            Verdict::Stopped => {
                let outcomes = matches!(question.wanted, Wanted::Crashes { .. }).then(Vec::new);
                Report { result: "unknown", outcomes, ..report }
            }
        })
    }
}

impl CrashRow {
    fn new(group: &CrashGroup) -> Result<CrashRow, Box<dyn Error>> {
        let example = &group.crashes[0];
        Ok(CrashRow {
            summary: group.name.clone(),
            census: group.census.iter().map(ObjectRow::new).collect(),
            count: group.crashes.len(),
            survives: example.pattern_survives,
            rle: format::to_rle(&example.setup, &Info::default())?,
        })
    }
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().parse().ok().filter(|&seconds| seconds > 0.0);
    seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).ok_or("type a number above 0, like 60")
}

fn parse_move(text: &str) -> Result<Cell, &'static str> {
    let step = text.split_once(',').and_then(|(x, y)| Some(Cell::new(x.trim().parse().ok()?, y.trim().parse().ok()?)));
    step.ok_or("type the cells across and down, like 2,0 or -1,1")
}

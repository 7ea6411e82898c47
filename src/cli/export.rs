//! `egalife export`: pictures, films, worksheets and graphs.

use std::error::Error;
use std::path::{Path, PathBuf};

use super::guard::{self, Content};
use super::options::{EngineOptions, Source};
use super::terminal::{self, BadUsage};
use super::{Outcome, window};
use crate::app::{App, Launch, Settings, Surroundings};
use crate::engine::{EngineError, EngineSettings};
use crate::export::{
    self, Chart, ExportError, Extent, Ffmpeg, Motion, Paper, PictureKind, Plan, Request, Screenshot, Series, Style,
    Worksheet,
};
use crate::format::{Existing, PatternFile};
use crate::paint::{Look, Scene, Size, Theme};
use crate::text::{counted, parse_count, printable};
use crate::world::Rect;

/// Save a picture: a PNG, numbered frames, a GIF, an MP4, a filmstrip, a worksheet or a graph
#[derive(clap::Args)]
#[command(after_help = "Examples:
  egalife export pulsar -o pulsar.gif
  egalife export r-pentomino -g 1103 --caption -o ash.png
  egalife export acorn -o frames/gen-%04d.png --frames 500 --every 10
  egalife export acorn --rule B3/S12345 --theme rings --size slide -o maze.mp4
  egalife export glider --strip 5 --grid --size slide -o slide.png
  egalife export glider --worksheet -o sheet.pdf
  egalife export --random 0.1 --compare 0.3,0.6 -g 500 --graph -o densities.png")]
pub(super) struct Arguments {
    #[command(flatten)]
    source: Source,
    /// Advance this many generations first: 1103, 1e6, 2^20
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = parse_count)]
    generations: u64,
    /// A name ending in .png, .gif, .mp4 (which needs ffmpeg) or .pdf; with %04d in a .png name, numbered frames
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    picture: Picture,
    #[command(flatten)]
    animation: Animation,
    #[command(flatten)]
    figure: Figure,
    #[command(flatten)]
    engine: EngineOptions,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Picture")]
struct Picture {
    /// The side of a cell in pixels [default: what makes a good size]
    #[arg(long, value_name = "PX", value_parser = clap::value_parser!(u32).range(1..=Style::MAX_CELL.into()))]
    cell: Option<u32>,
    /// Empty cells around the pattern [default: a few]
    #[arg(long, value_name = "CELLS", value_parser = clap::value_parser!(u32).range(..=i64::from(Style::MAX_MARGIN)))]
    margin: Option<u32>,
    /// The exact size in pixels, like 1920x1080; or wallpaper, slide, phone, square or 720p
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<Size>,
    /// Cover all of --size with the pattern, and cut off what does not fit
    #[arg(long, requires = "size", conflicts_with_all = ["cell", "strip", "worksheet", "graph"])]
    fill: bool,
    /// Draw the grid, if cells are 4 pixels or more
    #[arg(long)]
    grid: bool,
    /// Show each cell's neighbour count and fate, if cells are 16 pixels or more
    #[arg(long)]
    why: bool,
    /// ega, embers, rings, white-on-black, black-on-white, amber or green
    #[arg(long, default_value_t)]
    theme: Theme,
    /// Write the name, generation and rule under the picture
    #[arg(long)]
    caption: bool,
    /// What a caption or a worksheet calls the pattern [default: its name]
    #[arg(long, value_name = "WORDS")]
    title: Option<String>,
    /// Leave out the pattern's labels
    #[arg(long)]
    no_labels: bool,
    /// Show only these cells: the left column, top row, width and height
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse_area, allow_hyphen_values = true)]
    area: Option<Rect>,
    /// Show the whole window, as a PNG at this scale
    #[arg(long, value_name = "SCALE", num_args = 0..=1, require_equals = true, default_missing_value = "2")]
    #[arg(value_parser = window::scales(), conflicts_with_all = ["cell", "margin", "caption", "area", "why", "size", "strip", "graph"])]
    window: Option<i32>,
    /// Keep the cells out of the PNG, which then does not reopen as this pattern
    #[arg(long)]
    no_pattern: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Frames and films")]
struct Animation {
    /// How many frames [default: whole periods for a film that repeats, and otherwise 150]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=Motion::MAX_FRAMES.into()))]
    frames: Option<u32>,
    /// Generations from one frame to the next [default: 1]
    #[arg(long, value_name = "K", value_parser = parse_step)]
    every: Option<u64>,
    /// Frames a second [default: 10 for a GIF, 15 for an MP4]
    #[arg(long, value_name = "N", visible_alias = "fps")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=Motion::MAX_RATE.into()))]
    rate: Option<u32>,
    /// Do not pause where a [[ STOP n ]] comment asks for it, as that of a secret message does
    #[arg(long)]
    no_pause: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Slides and worksheets")]
struct Figure {
    /// Show N labelled generations side by side, in one PNG; with --worksheet, N grids
    #[arg(long, value_name = "N", conflicts_with = "frames")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=Motion::MAX_IN_STRIP.into()))]
    strip: Option<u32>,
    /// Leave the generations after the first blank; a .pdf also has the rule, and the answers on page two
    #[arg(long, conflicts_with_all = ["frames", "window", "graph", "theme", "why"])]
    worksheet: bool,
    /// The paper of a .pdf: A4 or Letter [default: A4]
    #[arg(long, requires = "worksheet", value_parser = parse_paper)]
    paper: Option<Paper>,
    /// Plot the population up to generation -g, as a .png with axes or as .csv
    #[arg(long, requires = "generations", conflicts_with_all = ["strip", "frames", "every", "cell", "margin", "area", "why"])]
    graph: bool,
    /// Plot up to three more patterns, or densities of random cells
    #[arg(long, value_name = "PATTERN|DENSITY", value_delimiter = ',', requires = "graph")]
    compare: Vec<String>,
}

pub(super) fn run(arguments: Arguments) -> Outcome {
    let (notes, summary) = if arguments.figure.graph {
        save_graph(&arguments)?
    } else if has_extension(&arguments.output, "pdf") {
        save_worksheet(&arguments)?
    } else {
        save_picture(&arguments)?
    };
    for note in notes {
        terminal::note(&note);
    }
    terminal::print(printable(&format!("{}: {summary}", arguments.output.display())))
}

/// The notes on what was saved, and a summary of it.
type Saved = Result<(Vec<String>, String), Box<dyn Error>>;

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

fn refuse<T>(reason: impl Into<String>) -> Result<T, Box<dyn Error>> {
    Err(BadUsage(reason.into()).into())
}

fn save_graph(Arguments { source, generations, output, picture, figure, engine, .. }: &Arguments) -> Saved {
    let is_csv = has_extension(output, "csv");
    if !is_csv && !matches!(PictureKind::of(output), Ok(PictureKind::Png)) {
        return refuse("a graph's name must end in .png or .csv");
    }
    if figure.compare.len() >= Chart::MOST_RUNS {
        return refuse(format!("a graph holds at most {} curves", Chart::MOST_RUNS));
    }
    export::check_writable(output)?;
    let mut chart = Chart(Vec::new());
    let source = source.clone().seeded();
    for source in std::iter::once(source.clone()).chain(figure.compare.iter().map(|word| source.with(word))) {
        let file = source.require()?;
        guard::check(&[(&source, &file)], &[(output, Content::Other)])?;
        let PatternFile { world, info, .. } = file;
        let end = world.generation.after(*generations).ok_or(EngineError::PastLastGeneration)?;
        let label = export::curve_label(export::title(&info, source.path().as_deref()), &world);
        chart.0.push((label, Series { start: world, end, engine: engine.settings() }));
    }
    let notes = terminal::with_progress("Generation", 0..*generations, |progress| match is_csv {
        true => chart.save_csv(output, progress),
        false => chart.picture(picture.size, picture.theme, progress)?.save(output, Existing::Replace),
    })?;
    Ok((notes, counted(chart.0.len() as u64, "curve")))
}

fn save_worksheet(arguments: &Arguments) -> Saved {
    if !arguments.figure.worksheet {
        return refuse("only a worksheet can be a PDF; add --worksheet");
    }
    if arguments.picture.size.is_some() || arguments.picture.cell.is_some() {
        return refuse("a PDF takes its size from --paper, and has no use for --size or --cell");
    }
    let request = load_request(arguments, PictureKind::Worksheet, None)?;
    let paper = arguments.figure.paper.unwrap_or_default();
    let worksheet = terminal::with_progress("Framing", 0..0, |progress| Worksheet::new(&request, paper, progress))?;
    Ok((worksheet.save(&arguments.output)?, format!("2 pages, {paper:?}")))
}

fn save_picture(arguments: &Arguments) -> Saved {
    let output = &arguments.output;
    let kind = picture_kind(arguments)?;
    let ffmpeg = if kind == PictureKind::Mp4 { Some(Ffmpeg::find().ok_or_else(|| no_ffmpeg(output))?) } else { None };
    let request = load_request(arguments, kind, ffmpeg)?;
    if arguments.picture.window.is_some() {
        let screenshot = window_showing(request, &arguments.picture);
        return Ok((screenshot.save(output, Existing::Replace)?, in_pixels(screenshot.size)));
    }
    let plan = terminal::with_progress("Framing", 0..0, |progress| Plan::new(request, progress))?;
    let notes = terminal::with_progress("Frame", 0..plan.frames().into(), |progress| plan.write(output, progress))?;
    Ok((notes, format!("{}, {}", in_pixels(plan.size()), counted(plan.frames(), "frame"))))
}

fn no_ffmpeg(output: &Path) -> String {
    format!("{}: use -o {}", ExportError::NoFfmpeg, output.with_extension("gif").display())
}

/// Checks the output, reads the pattern and advances it.
fn load_request(arguments: &Arguments, kind: PictureKind, ffmpeg: Option<Ffmpeg>) -> Result<Request, Box<dyn Error>> {
    let Arguments { source, generations, output, picture, animation, figure, engine } = arguments;
    export::check_writable(output)?;
    let file = source.require()?;
    let is_save_file = kind == PictureKind::Png && picture.area.is_none() && !picture.no_pattern;
    let content = if is_save_file { Content::AdvancedPicture } else { Content::Other };
    for path in export::files_at_risk(output) {
        guard::check(&[(source, &file)], &[(&path, content)])?;
    }
    let PatternFile { world, info, .. } = file;
    let motion = Motion {
        frames: animation.frames.or(figure.strip),
        every: animation.every.unwrap_or(1),
        rate: animation.rate,
        pause: info.stop_generation().filter(|_| !animation.no_pause),
        watched_to: None,
    };
    Ok(Request {
        scene: advance(Scene::new(world).recalling(picture.theme.recall()), *generations, engine.settings())?,
        replay_from: None,
        title: picture.title.as_deref().map_or_else(|| export::title(&info, source.path().as_deref()), printable),
        info,
        extent: picture.area.map_or(Extent::Pattern, |area| Extent::View(area, None)),
        kind,
        style: picture.style(),
        motion,
        engine: engine.settings(),
        ffmpeg,
    })
}

/// What the name and the flags ask for, unless they disagree.
fn picture_kind(
    Arguments { output, picture, animation, figure, .. }: &Arguments,
) -> Result<PictureKind, Box<dyn Error>> {
    let kind = match (PictureKind::of(output)?, figure.strip, figure.worksheet) {
        (kind, None, false) => kind,
        (PictureKind::Png, _, true) => PictureKind::Worksheet,
        (PictureKind::Png, _, false) => PictureKind::Strip,
        (_, _, true) => return refuse("a worksheet is a PDF or a single PNG"),
        _ => return refuse("a strip is a single PNG"),
    };
    let has_several_frames = animation.frames > Some(1) || animation.every.is_some();
    match kind {
        PictureKind::Png if has_several_frames => {
            refuse("several frames need a name that ends in .gif or .mp4, or a numbered one like gen-%04d.png")
        }
        PictureKind::Gif if animation.rate > Some(Motion::MAX_GIF_RATE) => refuse(ExportError::FastGif.to_string()),
        _ if figure.paper.is_some() => refuse("--paper is for a name that ends in .pdf"),
        _ if kind != PictureKind::Png && picture.window.is_some() => refuse("--window makes a single PNG"),
        _ => Ok(kind),
    }
}

impl Picture {
    fn style(&self) -> Style {
        let Picture { cell, margin, size, fill, grid, why, theme, caption, no_labels, no_pattern, .. } = *self;
        let look = Look { theme, grid, why };
        Style { cell, margin, size, fill, look, caption, labels: !no_labels, carry_world: !no_pattern }
    }
}

fn window_showing(Request { scene, info, engine, .. }: Request, picture: &Picture) -> Screenshot {
    let Picture { theme, grid, window: scale, no_labels, no_pattern, .. } = *picture;
    let settings =
        Settings { theme, grid, scale, labels: !no_labels, pattern_in_pictures: !no_pattern, ..Settings::default() };
    let file = PatternFile { world: scene.world.clone(), info, ..PatternFile::default() };
    let launch = Launch { patterns: vec![file.into()], engine, ..Launch::default() };
    App::new(Surroundings { settings, ..Surroundings::default() }, launch).screenshot_of(scene)
}

fn in_pixels(size: Size) -> String {
    format!("{} x {} pixels", size.width, size.height)
}

fn advance(mut scene: Scene, generations: u64, engine: EngineSettings) -> Result<Scene, Box<dyn Error>> {
    let start = scene.world.generation;
    let target = start.after(generations).ok_or(EngineError::PastLastGeneration)?;
    terminal::with_progress("Generation", start.0..target.0, |progress| {
        export::advance_for_a_picture(&mut scene, target, engine, progress)
    })?;
    Ok(scene)
}

fn parse_paper(text: &str) -> Result<Paper, &'static str> {
    text.parse().map_err(|_| "type A4 or Letter")
}

fn parse_step(text: &str) -> Result<u64, String> {
    parse_count(text)
        .map_err(|mistake| mistake.to_string())
        .and_then(|step| if step > 0 { Ok(step) } else { Err("it must be at least 1".into()) })
}

fn parse_size(text: &str) -> Result<Size, &'static str> {
    let text = text.to_lowercase().replace("16:9", "slide");
    if let Some((_, size)) = Style::READY_SIZES.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(&text)) {
        return Ok(size);
    }
    let side = |side: &str| side.trim().parse().ok().filter(|&side| side > 0);
    let size = text.split_once(['x', '×']).and_then(|(width, height)| Some(Size::new(side(width)?, side(height)?)));
    size.ok_or("type a width and a height, like 1920x1080; or wallpaper, slide, phone, square or 720p")
}

fn parse_area(text: &str) -> Result<Rect, &'static str> {
    let numbers: Option<Vec<i64>> = text.split([',', 'x']).map(|number| number.trim().parse().ok()).collect();
    let reach = Rect::UNIVERSE.right();
    match numbers.as_deref() {
        Some(all @ &[x, y, width @ (1..), height @ (1..)])
            if all.iter().all(|number| (-reach..=reach).contains(number)) =>
        {
            Ok(Rect::new(x, y, width, height))
        }
        _ => Err("type four whole numbers, like -10,-10,80,50"),
    }
}

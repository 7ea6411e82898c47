//! Exports, decoded again by the `image` and `gif` crates.

mod films;
mod labels;
mod slides;
mod worksheets;

use std::collections::HashSet;
use std::fs::File;

use proptest::prelude::*;
use tempfile::TempDir;

use super::*;
use crate::engine::Simulation;
use crate::format::{self, library};
use crate::paint::{Canvas, Colour, Size, Theme};
use crate::progress::Progress;
use crate::world::oracle::{self, picture, seeded};
use crate::world::{Cell, Generation, Pattern, Soup, World};

fn request(world: World, kind: PictureKind) -> Request {
    Request {
        scene: Scene::new(world),
        replay_from: None,
        info: Info { name: "Sample".into(), ..Info::default() },
        title: "Sample".into(),
        extent: Extent::Pattern,
        kind,
        style: Style { labels: true, carry_world: true, ..Style::default() },
        motion: Motion::default(),
        engine: EngineSettings::default(),
        ffmpeg: None,
    }
}

fn named(name: &str, kind: PictureKind) -> Request {
    request(library::find(name).unwrap().file().world, kind)
}

fn plan(request: Request) -> Plan {
    Plan::new(request, &Progress::default()).unwrap()
}

impl Plan {
    fn first_frame(&self) -> Canvas {
        self.draw(&self.first_preview_frame())
    }
}

fn words(canvas: &Canvas) -> Vec<&str> {
    canvas.words.iter().map(|(_, text)| &**text).collect()
}

fn export(request: Request, name: &str) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join(name);
    assert_eq!(plan(request).write(&path, &Progress::default()).unwrap(), [""; 0]);
    (folder, path)
}

/// Each frame's colour numbers and delay.
fn gif_frames(request: Request) -> Vec<(Vec<u8>, u16)> {
    let (_folder, path) = export(request, "a.gif");
    let gif = gif::Decoder::new(File::open(path).unwrap()).unwrap();
    assert_eq!(gif.global_palette().unwrap(), Colour::ALL.map(Colour::rgb).as_flattened());
    assert_eq!(gif.repeat(), gif::Repeat::Infinite);
    gif.into_iter().map(Result::unwrap).map(|frame| (frame.buffer.into_owned(), frame.delay)).collect()
}

#[test]
fn a_png_has_exactly_the_cells_asked_for() {
    let glider = picture(".O. ..O OOO");
    let mut request = request(World::new(glider.moved(Cell::new(-40, 7)).unwrap()), PictureKind::Png);
    request.style = Style {
        cell: Some(3),
        margin: Some(2),
        look: Look { theme: Theme::BlackOnWhite, ..Look::default() },
        ..request.style
    };
    let (_folder, path) = export(request, "a.png");
    let image = image::open(path).unwrap().into_rgb8();
    assert_eq!(image.dimensions(), (21, 21));
    for (x, y, pixel) in image.enumerate_pixels() {
        let alive = glider.contains(Cell::new(i64::from(x / 3) - 2, i64::from(y / 3) - 2));
        assert_eq!(pixel.0, [if alive { 0 } else { 255 }; 3], "{x},{y}");
    }
}

#[test]
fn with_no_options_any_pattern_is_a_good_size_to_post() {
    let filled = |width: i64, height: i64| Pattern::filled(Rect::new(5, 5, width, height));
    for pattern in [
        Pattern::default(),
        filled(1, 1),
        filled(10, 3),
        filled(700, 900),
        filled(19_000_000, 1),
        filled(1 << 59, 1 << 59),
    ] {
        let plan = plan(request(World::new(pattern.clone()), PictureKind::Png));
        let Size { width, height } = plan.size();
        assert!((300..=2048).contains(&width.max(height)) && width.min(height) >= 64, "{width} x {height}");
        assert_eq!(plan.first_frame().pixels().contains(&Colour::LightGreen), !pattern.is_empty());
    }
}

#[test]
fn a_caption_adds_a_band_with_room_for_its_words() {
    let bare = named("glider", PictureKind::Png);
    let captioned = Request { style: Style { caption: true, cell: Some(2), ..bare.style }, ..bare };
    let picture = plan(captioned).first_frame();
    assert_eq!(picture.size(), Size::new(8 * "Sample    Generation 0, Life".len() as i32, 14 + 18));
    assert!([Colour::Yellow, Colour::White].iter().all(|ink| picture.pixels().contains(ink)));
}

#[test]
fn oscillators_and_spaceships_loop_without_a_seam() {
    for (name, period) in [("block", 1), ("blinker", 2), ("pentadecathlon", 15), ("glider", 4), ("copperhead", 10)] {
        let mut request = named(name, PictureKind::Gif);
        request.style = Style { cell: Some(7), look: Look { grid: true, ..Look::default() }, ..request.style };
        let once = gif_frames(request.clone());
        assert_eq!(once.iter().collect::<HashSet<_>>().len(), period, "{name}");
        assert_eq!(once.len(), period, "{name}");
        request.motion.frames = Some(3 * period as u32);
        assert!(gif_frames(request) == [&once[..]; 3].concat(), "{name}");
    }
}

#[test]
fn any_other_run_is_framed_whole() {
    let mut request = named("r-pentomino", PictureKind::Gif);
    request.style.cell = Some(1);
    request.style.margin = Some(0);
    request.motion.rate = Some(30);
    let mut world = request.scene.world.clone();
    let frames = gif_frames(request);
    assert_eq!((frames.len(), frames.iter().map(|(_, delay)| delay).sum::<u16>()), (150, 500));
    for (pixels, _) in frames {
        assert_eq!(pixels.iter().filter(|&&colour| colour != 0).count() as u128, world.pattern.population());
        world = oracle::advance(&world, 1);
    }
    assert_eq!(plan(named("diehard", PictureKind::Gif)).frames(), 135);
}

#[test]
fn numbered_frames_share_one_even_framing_and_each_reopens() {
    let mut request = named("acorn", PictureKind::Frames);
    request.motion.frames = Some(4);
    request.motion.every = 25;
    request.style.cell = Some(3);
    let start = request.scene.world.clone();
    let (folder, _) = export(request, "new/gen-%04d.png");
    let frame = |index: u64| folder.path().join(format!("new/gen-{index:04}.png"));
    let sizes: HashSet<_> = (0..4).map(|index| image::image_dimensions(frame(index)).unwrap()).collect();
    assert!(sizes.len() == 1 && sizes.iter().all(|(width, height)| width % 2 == 0 && height % 2 == 0));
    assert_eq!(format::open(frame(3)).unwrap().world, oracle::advance(&start, 75));
    assert!(!frame(4).exists());
}

#[test]
fn the_frames_of_a_longer_export_are_removed_and_nothing_else_is() {
    let folder = TempDir::new().unwrap();
    let write = |frames: u32, carry_world: bool| {
        let mut request = named("glider", PictureKind::Frames);
        request.motion.frames = Some(frames);
        request.style = Style { cell: Some(1), carry_world, ..request.style };
        plan(request).write(&folder.path().join("gen-%02d.png"), &Progress::default()).unwrap()
    };
    let names = || {
        let entries = folder.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        Vec::from_iter(entries.collect::<std::collections::BTreeSet<_>>()).join(" ")
    };
    for other in ["gen-7.png", "gen-10.png", "gen-50.gif"] {
        File::create(folder.path().join(other)).unwrap();
    }
    for carry_world in [true, false] {
        assert!(write(10, carry_world)[0].contains("gen-10.png follows the last frame"));
        assert_eq!(write(2, true), [""; 0]);
        assert_eq!(names(), "gen-00.png gen-01.png gen-10.png gen-50.gif gen-7.png");
    }
}

/// The rows of a series that has 100,000 samples of a trillion generations.
fn rows_to_a_trillion(start: &World) -> Vec<(u64, u128)> {
    let series = Series { start: start.clone(), end: Generation(10u64.pow(12)), engine: EngineSettings::default() };
    let counts = series.counts(100_000, &Progress::default()).unwrap();
    let rows = Vec::from_iter(counts.into_iter().map(|(generation, population)| (generation.0, population)));
    assert_eq!((rows.len(), rows[1].0, rows[100_000].0), (100_001, 10_000_001, series.end.0));
    rows
}

#[test]
fn a_long_series_has_the_populations_of_plain_runs() {
    let at = |name: &str, x, y| library::find(name).unwrap().file().world.pattern.moved(Cell::new(x, y)).unwrap();
    let on = |board: &str, pattern| World { board: board.parse().unwrap(), ..World::new(pattern) };
    let soup = Soup { density: 0.4, seed: 1 }.fill(Rect::centred(60, 60)).unwrap();
    let lapping = at("lightweight-spaceship", -25, 0).union(&at("pentadecathlon", 0, 0));
    for world in [
        on("400x400", soup.clone()),
        on("torus:60x60", soup.clone()),
        on("infinite", soup.union(&at("pentadecathlon", 5000, 0))),
        World { rule: "B017/S1".parse().unwrap(), ..on("torus:4x4", picture("OO .O")) },
        on("torus:60x41", lapping),
        // The ship crashes only after the first search for a period.
        on("12000000x12000000", at("lightweight-spaceship", 0, 0)),
    ] {
        let rows = rows_to_a_trillion(&world);
        let mut plain = Simulation::new(EngineSettings::default());
        plain.load(&world).unwrap();
        for &(generation, population) in rows[..9].iter().chain(&rows[99_997..]) {
            plain.advance_to(Generation(generation), &Progress::default()).unwrap();
            assert_eq!(plain.snapshot().pattern.population(), population, "{} at {generation}", world.board);
        }
    }
}

#[test]
fn a_part_of_a_world_carries_only_what_it_shows() {
    let area = Rect::new(0, 0, 12, 9);
    for extent in [Extent::Selection(area), Extent::View(area, Some(Zoom::MEDIUM))] {
        let request = Request { extent, ..named("gosper-glider-gun", PictureKind::Png) };
        let shown = request.scene.world.pattern.inside(area);
        let (_folder, path) = export(request, "a.png");
        let file = format::open(&path).unwrap();
        assert_eq!((file.world.pattern, file.info), (shown, Info::default()));
    }
}

#[test]
fn what_is_too_large_or_too_late_is_refused_in_the_plan() {
    let mut vast = request(World::new(Pattern::filled(Rect::centred(1 << 40, 9))), PictureKind::Png);
    vast.style.cell = Some(256);
    assert!(matches!(Plan::new(vast, &Progress::default()), Err(ExportError::TooLarge(..))));
    let mut late = named("acorn", PictureKind::Frames);
    late.motion.every = u64::MAX / 2;
    assert!(matches!(Plan::new(late, &Progress::default()), Err(ExportError::TooLate)));
}

#[test]
fn a_cancel_or_a_failure_leaves_no_file() {
    let folder = TempDir::new().unwrap();
    let plan = plan(named("pulsar", PictureKind::Gif));
    let cancelled = Progress::default();
    cancelled.cancel();
    assert!(matches!(plan.write(&folder.path().join("a.gif"), &cancelled), Err(ExportError::Cancelled)));
    let error = plan.write(&folder.path().join("gone/a.gif"), &Progress::default()).unwrap_err().to_string();
    assert!(error.contains("a.gif") && !error.contains("os error"), "{error}");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_named() {
    for kind in [PictureKind::Png, PictureKind::Gif] {
        let error = plan(named("pulsar", kind)).write(Path::new("/dev/full"), &Progress::default()).unwrap_err();
        assert_eq!(error.to_string(), "cannot write /dev/full: No space left on device");
    }
}

#[test]
fn a_name_tells_the_medium() {
    for (name, kind) in [
        ("a.PNG", PictureKind::Png),
        ("100%.png", PictureKind::Png),
        ("50%done.png", PictureKind::Png),
        ("a%d.png", PictureKind::Frames),
        ("5%-%03d.png", PictureKind::Frames),
        ("a.gif", PictureKind::Gif),
        ("a%d.mp4", PictureKind::Mp4),
    ] {
        assert_eq!(PictureKind::of(Path::new(name)).unwrap(), kind, "{name}");
    }
    assert!(PictureKind::of(Path::new("a.jpg")).is_err());
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_png_restores_its_world_exactly(
        seed: u64,
        generation in 0..Generation::MAX.0,
        rule in prop::sample::select(&["B3/S23", "B2-a/S12", "B03/S23", "B2/S34H"]),
        board in prop::sample::select(&["infinite", "61x50", "T70+3,50", "K64*,51", "S55"]),
        (x, y, width, height) in (-25..0i64, -25..0i64, 0..25i64, 1..25i64),
    ) {
        let pattern = Soup { density: 0.4, seed }.fill(Rect::new(x, y, width, height)).unwrap();
        let world = World { pattern, rule: rule.parse().unwrap(), board: board.parse().unwrap(), generation: Generation(generation) };
        let mut request = request(world.clone(), PictureKind::Png);
        request.style.cell = Some(2);
        let (_folder, path) = export(request, "a.png");
        let file = format::open(&path).unwrap();
        assert_eq!((file.world, file.info.name), (world, "Sample".into()));
    }
}

#[test]
fn a_picture_can_show_why() {
    let mut request = named("blinker", PictureKind::Gif);
    request.style.look.why = true;
    let lonely = |(pixels, _): &(Vec<u8>, u16)| pixels.contains(&(Colour::LightCyan as u8));
    assert_eq!(gif_frames(request).iter().filter(|frame| lonely(frame)).count(), 2);
}

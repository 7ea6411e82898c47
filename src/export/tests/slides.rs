//! Strips, worksheets, exact sizes, graphs and the loop of a gun.

use super::*;

fn strip(kind: PictureKind, count: u32) -> Request {
    let mut request = request(World::new(picture(".O. ..O OOO")), kind);
    request.motion.frames = Some(count);
    request.style.cell = Some(10);
    request.style.look.theme = Theme::WhiteOnBlack;
    request
}

/// How many squares of `side` x `side` pixels in one colour the picture has, where no two overlap.
fn squares(canvas: &Canvas, colour: Colour, side: usize) -> usize {
    let mut pixels = canvas.pixels().to_vec();
    let width = canvas.size().width as usize;
    let mut count = 0;
    for corner in 0..pixels.len() {
        let square = (0..side * side).map(|at| corner + at / side * width + at % side);
        if square.clone().all(|at| pixels.get(at) == Some(&colour)) {
            for at in square {
                pixels[at] = Colour::Brown;
            }
            count += 1;
        }
    }
    count
}

#[test]
fn a_strip_shows_every_generation_and_a_worksheet_only_the_first() {
    let film = plan(strip(PictureKind::Strip, 5));
    assert_eq!((film.frames(), squares(&film.first_frame(), Colour::White, 9)), (1, 25));
    let sheet = plan(strip(PictureKind::Worksheet, 5)).first_frame();
    assert_eq!(squares(&sheet, Colour::Black, 8), 5);
    assert!(matches!(Plan::new(strip(PictureKind::Strip, 65), &Progress::default()), Err(ExportError::LongStrip)));
}

#[test]
fn a_size_is_met_exactly_or_refused() {
    for kind in [PictureKind::Png, PictureKind::Gif, PictureKind::Strip, PictureKind::Worksheet] {
        for (size, caption) in [(Size::new(1920, 1080), true), (Size::new(701, 703), false)] {
            let mut request = named("pulsar", kind);
            request.style.size = Some(size);
            request.style.caption = caption;
            let (_folder, path) = export(request, &format!("a.{}", kind.extension()));
            assert_eq!(image::image_dimensions(path).unwrap(), (size.width as u32, size.height as u32));
        }
    }
    let mut request = strip(PictureKind::Strip, 9);
    request.style.size = Some(Size::new(100, 100));
    assert!(matches!(Plan::new(request, &Progress::default()), Err(ExportError::TooSmall)));
}

#[test]
fn the_gif_of_a_gun_is_one_period_and_has_no_seam() {
    for (name, period) in [("gosper-glider-gun", 30), ("simkin-glider-gun", 120)] {
        let mut request = named(name, PictureKind::Gif);
        request.style.cell = Some(2);
        let mut looped = plan(request);
        assert_eq!(looped.frames(), period);
        assert!(looped.size().width < 200, "{name} is not framed on the gun");
        let mut frames = Vec::new();
        let progress = Progress::default();
        looped.animation.frames += 1;
        looped
            .for_each_frame(&progress, |_, frame| {
                frames.push(frame.canvas.pixels().to_vec());
                Ok(())
            })
            .unwrap();
        assert!(frames[0] == frames[period as usize] && frames[0] != frames[1], "{name}");
    }
}

fn chart() -> Chart {
    let run = |label: &str, rows: &str| {
        (
            label.into(),
            Series { start: World::new(picture(rows)), end: Generation(2), engine: EngineSettings::default() },
        )
    };
    Chart(vec![run("=row", "OOOO"), run("a, b", "O.. .O. ..O")])
}

#[test]
fn a_graph_has_axes_a_legend_and_a_column_for_each_run() {
    let drawn = chart().picture(Some(Size::new(1920, 1080)), Theme::BlackOnWhite, &Progress::default()).unwrap();
    assert_eq!(drawn.size, Size::new(1920, 1080));
    for word in ["Generation", "Population", "─ =row", "─ a, b"] {
        assert!(words(&drawn.canvas).contains(&word), "{word}");
    }
    let folder = TempDir::new().unwrap();
    chart().save_csv(&folder.path().join("a.csv"), &Progress::default()).unwrap();
    let table = std::fs::read_to_string(folder.path().join("a.csv")).unwrap();
    assert_eq!(table, "generation,population: =row,\"population: a, b\"\n0,4,3\n1,6,1\n2,6,0\n");
}

/// The rectangle around the pixels of a file that are not black: left, top, right and bottom.
fn lit_bounds(request: Request) -> [u32; 4] {
    let (_folder, path) = export(request, "a.png");
    let image = image::open(path).unwrap().into_rgb8();
    let lit = image.enumerate_pixels().filter(|(.., pixel)| pixel.0 != [0; 3]);
    lit.fold([u32::MAX, u32::MAX, 0, 0], |[left, top, right, bottom], (x, y, _)| {
        [left.min(x), top.min(y), right.max(x + 1), bottom.max(y + 1)]
    })
}

#[test]
fn a_pattern_fits_a_ready_size_in_its_middle_or_fills_it() {
    for (name, size) in Style::READY_SIZES {
        let [width, height] = [size.width, size.height].map(|side| side as u32);
        let mut request = request(World::new(Pattern::filled(Rect::new(3, 3, 70, 70))), PictureKind::Png);
        request.style.size = Some(size);
        let [left, top, right, bottom] = lit_bounds(request.clone());
        assert!(4 * (right - left) > 3 * width.min(height), "{name}");
        assert!(left.abs_diff(width - right) <= 8 && top.abs_diff(height - bottom) <= 8, "{name}");
        assert!(left > 0 && top > 0, "{name}");
        request.style.fill = true;
        let [left, top, right, bottom] = lit_bounds(request);
        assert!(left <= 4 && top <= 4 && right + 4 >= width && bottom + 4 >= height, "{name}");
    }
}

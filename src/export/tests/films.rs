//! Films: their pauses, their rings, their preview, and MP4s as ffmpeg decodes them.

use super::*;
use crate::world::oracle::rule;

/// The R-pentomino with a pause at generation 3.
fn paused(kind: PictureKind) -> Request {
    let mut request = named("r-pentomino", kind);
    request.style.cell = Some(2);
    request.motion.pause = Some(Generation(3));
    request
}

fn delays(request: Request) -> Vec<u16> {
    gif_frames(request).into_iter().map(|(_, delay)| delay).collect()
}

#[test]
fn a_film_holds_its_start_and_its_pause_and_then_runs_on() {
    assert_eq!(delays(paused(PictureKind::Gif)), [&[100, 10, 10, 200][..], &[10; 15]].concat());
    let mut short = paused(PictureKind::Gif);
    short.motion.frames = Some(3);
    assert_eq!(delays(short), [10; 3]);
    let mut far = paused(PictureKind::Gif);
    far.motion.pause = Some(Generation(1 << 40));
    assert_eq!(plan(far).frames(), 150);
}

#[test]
fn a_film_of_what_was_watched_ends_there() {
    for (watched, frames) in [(5, 150), (99, 100), (100_000, 900)] {
        let mut request = named("acorn", PictureKind::Gif);
        request.motion.watched_to = Some(Generation(watched));
        let plan = plan(request);
        assert_eq!((plan.frames(), plan.ticks(0), plan.ticks(1), plan.ticks(frames - 1)), (frames, 10, 1, 20));
    }
}

#[test]
fn the_preview_goes_through_the_frames_of_the_file() {
    for mut request in [paused(PictureKind::Gif), named("glider", PictureKind::Gif)] {
        request.style.look.theme = Theme::Embers;
        let frames = gif_frames(request.clone());
        let plan = plan(request);
        let mut shown = plan.first_preview_frame();
        for (pixels, delay) in frames.iter().chain(&frames[..1]) {
            assert!(plan.draw(&shown).pixels().iter().map(|&colour| colour as u8).eq(pixels.iter().copied()));
            assert_eq!(plan.time_on_screen(&shown).as_millis(), 10 * u128::from(*delay));
            shown = plan.preview_frame_after(shown, &Progress::default()).unwrap();
        }
    }
}

fn in_rings(world: World, kind: PictureKind) -> Request {
    let mut request = request(world, kind);
    request.style = Style { cell: Some(1), margin: Some(0), ..request.style };
    request.style.look.theme = Theme::Rings;
    request
}

#[test]
fn a_replay_gives_each_cell_the_ring_of_its_birth() {
    let start = World { rule: rule("B1/S012345678"), ..World::new(picture("O")) };
    let later = oracle::advance(&start, 11);
    let request = Request { replay_from: Some(start), ..in_rings(later, PictureKind::Png) };
    let picture = plan(request).first_frame();
    // The corners of this pattern move out by one cell in each generation.
    let diagonal: Vec<Colour> = (0..=11).map(|step| picture.pixels()[(11 + step) * 24]).collect();
    assert_eq!(diagonal, [[Colour::White; 4], [Colour::Yellow; 4], [Colour::LightRed; 4]].concat());
}

#[test]
fn a_late_picture_has_rings_too() {
    let start = World { rule: rule("B1/S012345678"), generation: Generation(48_000), ..World::new(picture("O")) };
    let mut request = in_rings(start, PictureKind::Png);
    request.scene = request.scene.recalling(Theme::Rings.recall());
    advance_for_a_picture(&mut request.scene, Generation(48_047), request.engine, &Progress::default()).unwrap();
    let picture = plan(request).first_frame();
    assert_eq!(Colour::ALL.iter().filter(|colour| picture.pixels().contains(colour)).count(), 13);
}

#[test]
fn a_loop_in_rings_lasts_until_its_colours_repeat() {
    for (name, frames) in [("pulsar", 48), ("pentadecathlon", 240), ("glider", 48), ("gosper-glider-gun", 240)] {
        let mut looped = plan(in_rings(library::find(name).unwrap().file().world, PictureKind::Gif));
        assert_eq!(looped.frames(), frames, "{name}");
        looped.animation.frames += 1;
        let mut pictures = Vec::new();
        let keep = |_, frame: plan::DrawnFrame<'_>| {
            pictures.push(frame.canvas.pixels().to_vec());
            Ok(())
        };
        looped.for_each_frame(&Progress::default(), keep).unwrap();
        assert!(pictures[0] == pictures[frames as usize], "{name}");
    }
}

#[test]
fn an_mp4_is_refused_without_ffmpeg_or_with_an_odd_side() {
    let mut request = named("glider", PictureKind::Mp4);
    assert!(matches!(Plan::new(request.clone(), &Progress::default()), Err(ExportError::NoFfmpeg)));
    request.style.size = Some(Size::new(640, 481));
    assert!(matches!(Plan::new(request, &Progress::default()), Err(ExportError::OddSize)));
}

#[cfg(unix)]
#[test]
fn an_ffmpeg_that_fails_leaves_the_old_file() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("a.mp4");
    std::fs::write(&path, "old").unwrap();
    for program in ["false", "true", "/no/such/ffmpeg"] {
        let request = Request { ffmpeg: Some(Ffmpeg(program.into())), ..paused(PictureKind::Mp4) };
        let error = plan(request).write(&path, &Progress::default()).unwrap_err();
        assert!(matches!(error, ExportError::Ffmpeg(_)), "{program}: {error}");
    }
    assert_eq!(std::fs::read(path).unwrap(), b"old");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
#[ignore = "needs ffmpeg"]
fn an_mp4_has_the_pixels_and_the_pauses_of_its_plan() {
    let request = Request { ffmpeg: Ffmpeg::find(), ..paused(PictureKind::Mp4) };
    let planned = plan(request.clone());
    let (_folder, path) = export(request, "a.mp4");
    let mut decode = std::process::Command::new("ffmpeg");
    decode.arg("-i").arg(path).args("-sws_flags neighbor+full_chroma_int -f rawvideo -pix_fmt rgb24 -".split(' '));
    let decoded = decode.output().unwrap();
    let report = String::from_utf8_lossy(&decoded.stderr);
    assert!(report.contains("h264") && report.contains("yuv420p") && report.contains("15 fps"), "{report}");

    let mut expected = Vec::new();
    let repeats = [&[15, 1, 1, 30][..], &[1; 15]].concat();
    let keep = |index: u32, frame: plan::DrawnFrame<'_>| {
        expected.extend(planned.magnified(&frame.canvas, Colour::rgb).repeat(repeats[index as usize]));
        Ok(())
    };
    planned.for_each_frame(&Progress::default(), keep).unwrap();
    assert_eq!(decoded.stdout.len(), 3 * expected.len());
    // Two EGA colours differ by at least 85 in some part, so every pixel is nearest to its own colour.
    let worst = decoded.stdout.iter().zip(expected.as_flattened()).map(|(got, wanted)| got.abs_diff(*wanted)).max();
    assert!(worst < Some(43), "{worst:?}");
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_cancelled_mp4_leaves_no_file() {
    let folder = TempDir::new().unwrap();
    let plan = plan(Request { ffmpeg: Ffmpeg::find(), ..paused(PictureKind::Mp4) });
    let outcome = plan.write(&folder.path().join("a.mp4"), &Progress::cancelled_at(5));
    assert!(matches!(outcome, Err(ExportError::Cancelled)));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

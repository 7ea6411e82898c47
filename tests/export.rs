//! Pictures and population data, from the outside.

mod program;

use std::process::{Command, Output};

use tempfile::TempDir;

fn export(folder: &TempDir, arguments: &str) -> Output {
    let mut command = program::egalife();
    command.arg("export").args(arguments.split(' ')).current_dir(folder).output().unwrap()
}

#[test]
fn a_png_reopens_as_the_world_that_it_shows() {
    let folder = TempDir::new().unwrap();
    let output = export(&folder, "r-pentomino -g 1103 --cell 2 --margin 0 --theme amber -o ash.png");
    assert_eq!(String::from_utf8_lossy(&output.stdout), "ash.png: 1002 x 1050 pixels, 1 frame\n");
    let path = folder.path().join("ash.png");
    let picture = image::open(&path).unwrap().into_rgb8();
    let count = |colour: [u8; 3]| picture.pixels().filter(|pixel| pixel.0 == colour).count();
    // Amber is a chequer of yellow and light red.
    assert_eq!([[0xff, 0xff, 0x55], [0xff, 0x55, 0x55]].map(count), [116 * 2; 2]);
    let file = egalife::open(&path).unwrap();
    assert_eq!(
        (file.world.generation.0, file.world.pattern.population(), &*file.info.name),
        (1103, 116, "R-pentomino")
    );
}

#[test]
fn an_area_or_the_window_sets_the_size() {
    let folder = TempDir::new().unwrap();
    for (arguments, size) in
        [("--area -5,-5,30,20 --cell 4", (120, 80)), ("--window", (1280, 700)), ("--window=1", (640, 350))]
    {
        assert!(export(&folder, &format!("glider -o a.png {arguments}")).status.success());
        assert_eq!(image::image_dimensions(folder.path().join("a.png")).unwrap(), size);
    }
}

#[test]
fn a_refusal_is_one_line_and_leaves_nothing() {
    let folder = TempDir::new().unwrap();
    for (arguments, code, words) in [
        ("glider -o a.jpg", 1, ".png or .gif"),
        ("glider -o gone/a.png", 1, "gone/a.png"),
        ("glider -o a.png --cell 256 --margin 10000", 1, "over the limit"),
        ("glider -o a.png --frames 9", 2, "gen-%04d.png"),
        ("glider -o a.gif --window", 2, "single PNG"),
        ("glider -o a.gif --rate 60", 2, "at most 50"),
        ("glider -o a.pdf", 2, "--worksheet"),
        ("glider -o a.png --worksheet --paper letter", 2, ".pdf"),
        ("glider -o a.pdf --worksheet --strip 60", 1, "pencil"),
    ] {
        let output = export(&folder, arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!((output.status.code(), message.lines().count()), (Some(code), 1), "{message}");
        assert!(message.contains(words), "{message}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
#[ignore = "needs ImageMagick"]
fn imagemagick_reads_everything_that_is_written() {
    let folder = TempDir::new().unwrap();
    for (arguments, file, frames) in [
        ("pulsar --caption --grid -o a.png", "a.png", 1),
        ("glider --window -o b.png", "b.png", 1),
        ("--random 0.5 --seed 1 --board 1000x1000 -o c.png", "c.png", 1),
        ("pentadecathlon -o d.gif", "d.gif", 15),
        ("acorn --frames 3 -o frames/%02d.png", "frames/02.png", 1),
    ] {
        assert!(export(&folder, arguments).status.success(), "{arguments}");
        let mut identify = Command::new("identify");
        let read = identify
            .args(["-regard-warnings", "-format", "%k\n", file])
            .current_dir(&folder)
            .output()
            .expect("ImageMagick");
        assert!(read.status.success() && read.stderr.is_empty(), "{file}: {}", String::from_utf8_lossy(&read.stderr));
        let colours: Vec<u32> =
            String::from_utf8_lossy(&read.stdout).lines().map(|count| count.parse().unwrap()).collect();
        assert!(colours.len() == frames && colours.iter().all(|count| (2..=16).contains(count)), "{file}: {colours:?}");
    }
}

#[test]
fn run_saves_the_population_series() {
    let folder = TempDir::new().unwrap();
    let mut command = program::egalife();
    assert!(
        command
            .args(["run", "diehard", "-g", "130", "--csv", "a.csv"])
            .current_dir(&folder)
            .output()
            .unwrap()
            .status
            .success()
    );
    let csv = std::fs::read_to_string(folder.path().join("a.csv")).unwrap();
    assert!(csv.starts_with("generation,population\n0,7\n") && csv.ends_with("\n129,2\n130,0\n"), "{csv}");
    assert_eq!(csv.lines().count(), 132);
}

#[test]
fn one_seed_gives_a_comparison_of_densities_again() {
    let folder = TempDir::new().unwrap();
    let graph = "--random 0.1 --compare 0.3,0.6 --board 40x40 -g 5 --graph";
    let note = String::from_utf8(export(&folder, &format!("{graph} -o a.csv")).stderr).unwrap();
    export(&folder, &format!("{graph} --seed {} -o b.csv", note.split(' ').nth(2).unwrap()));
    let [first, again] = ["a.csv", "b.csv"].map(|name| std::fs::read_to_string(folder.path().join(name)).unwrap());
    assert_eq!((note.lines().count(), first), (1, again));
}

#[test]
fn a_secret_message_pauses_on_its_word() {
    let folder = TempDir::new().unwrap();
    let mut find = program::egalife();
    assert!(
        find.args("find parent --text HI -o a.rle".split(' ')).current_dir(&folder).output().unwrap().status.success()
    );
    let delays = |options: &str| -> Vec<u16> {
        assert!(export(&folder, &format!("a.rle -o a.gif {options}")).status.success());
        let gif = gif::Decoder::new(std::fs::File::open(folder.path().join("a.gif")).unwrap()).unwrap();
        gif.into_iter().take(3).map(|frame| frame.unwrap().delay).collect()
    };
    assert_eq!(delays("--cell 2"), [100, 200, 10]);
    assert_eq!(delays("--cell 2 --no-pause"), [10; 3]);
}

/// Other systems have folders that are searched whatever `PATH` says.
#[cfg(target_os = "linux")]
#[test]
fn without_ffmpeg_an_mp4_is_refused_with_advice() {
    let folder = TempDir::new().unwrap();
    let mut command = program::egalife();
    let output =
        command.args(["export", "glider", "-o", "a.mp4"]).env("PATH", "").current_dir(&folder).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(message.contains("install ffmpeg") && message.contains("-o a.gif"), "{message}");
    assert_eq!((output.status.code(), folder.path().read_dir().unwrap().count()), (Some(1), 0));
}

/// What another program prints about the files in the folder. It must have no complaint.
fn read_with(folder: &TempDir, line: &str) -> Vec<u8> {
    let mut words = line.split(' ');
    let output = Command::new(words.next().unwrap()).args(words).current_dir(folder).output().expect(line);
    assert!(output.status.success() && output.stderr.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

#[test]
#[ignore = "needs ffmpeg"]
fn an_mp4_has_even_sides_whatever_its_name() {
    let folder = TempDir::new().unwrap();
    for name in ["-y.mp4", "100%d.mp4"] {
        assert!(export(&folder, &format!("blinker --cell 3 --margin 1 --output={name}")).status.success());
        let probe =
            format!("ffprobe -v error -show_entries stream=codec_name,pix_fmt,width,nb_frames -of csv ./{name}");
        assert_eq!(String::from_utf8_lossy(&read_with(&folder, &probe)).trim(), "stream,h264,16,yuv420p,150");
    }
}

#[test]
#[ignore = "needs poppler-utils"]
fn a_pdf_keeps_its_words_as_text_and_has_the_answers_on_page_two() {
    let folder = TempDir::new().unwrap();
    let title = "Größe)(\\Жизнь漢字😀";
    assert!(export(&folder, &format!("glider --worksheet --paper letter --title {title} -o a.pdf")).status.success());
    let facts = String::from_utf8(read_with(&folder, "pdfinfo a.pdf")).unwrap();
    assert!(facts.contains(title) && facts.contains("612 x 792"), "{facts}");
    let text = String::from_utf8(read_with(&folder, "pdftotext a.pdf -")).unwrap();
    assert!(text.starts_with(title) && text.contains("Name:") && text.contains("exactly 3"), "{text}");

    // At this resolution only a live cell is black all through a block of 16x16 pixels.
    let blocks = |page: u32| {
        let picture = read_with(&folder, &format!("pdftoppm -png -r 72 -f {page} -l {page} a.pdf"));
        let picture = image::load_from_memory(&picture).unwrap().into_luma8();
        let is_black = |x: u32, y: u32| picture.get_pixel_checked(x, y).is_some_and(|pixel| pixel.0[0] < 128);
        let is_block = |x: u32, y: u32| (0..256).all(|at| is_black(x + at % 16, y + at / 16));
        let is_corner = |x: u32, y: u32| is_block(x, y) && !is_block(x - 1, y) && !is_block(x, y - 1);
        picture.enumerate_pixels().filter(|&(x, y, _)| is_corner(x, y)).count()
    };
    assert_eq!([1, 2].map(blocks), [5, 4 * 5]);
}

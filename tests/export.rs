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
    let (folder, graph) = (TempDir::new().unwrap(), "--random 0.1 --compare 0.3,0.6 --board 40x40 -g 5 --graph");
    let note = String::from_utf8(export(&folder, &format!("{graph} -o a.csv")).stderr).unwrap();
    export(&folder, &format!("{graph} --seed {} -o b.csv", note.split(' ').nth(2).unwrap()));
    let [first, again] = ["a.csv", "b.csv"].map(|name| std::fs::read_to_string(folder.path().join(name)).unwrap());
    assert_eq!((note.lines().count(), first), (1, again));
}

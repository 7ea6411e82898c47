//! The real window, on a display of its own, driven by xdotool.

#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use egalife::{Cell, Pattern, World};
use tempfile::TempDir;

/// A child that does not outlive its test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

struct Desktop {
    display: String,
    home: TempDir,
    _manager: Process,
    _server: Process,
}

struct Window<'a> {
    desktop: &'a Desktop,
    process: Process,
    id: String,
}

const START: (i64, i64) = (29, 11);
const STEP: (i64, i64) = (114, 11);
const GRID: (i64, i64) = (196, 11);
const CLEAR: (i64, i64) = (250, 11);
const QUIT: (i64, i64) = (304, 11);
const GRID_GREY: [u8; 3] = [0x55; 3];

fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(30), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(30));
    }
}

/// The middle of a cell on a new window's canvas.
fn cell(x: i64, y: i64) -> (i64, i64) {
    (340 + 8 * x, 176 + 8 * y)
}

fn row(xs: impl IntoIterator<Item = i64>, y: i64) -> Pattern {
    Pattern::from_cells(xs.into_iter().map(|x| Cell::new(x, y))).unwrap()
}

impl Desktop {
    fn new() -> Desktop {
        Desktop::with_manager_settings(None)
    }

    fn with_manager_settings(settings: Option<&str>) -> Desktop {
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-noreset", "-screen", "0", "1600x1000x24"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = Process(server.spawn().expect("Xvfb"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (display, home) = (format!(":{number}"), TempDir::new().unwrap());
        let mut manager = Command::new("openbox");
        manager.args(["--startup", "touch ready"]).env("DISPLAY", &display).env("HOME", home.path()).current_dir(&home);
        if let Some(settings) = settings {
            std::fs::write(home.path().join("rc.xml"), settings).unwrap();
            manager.args(["--config-file", "rc.xml"]);
        }
        let manager = Process(manager.stdout(Stdio::null()).stderr(Stdio::null()).spawn().expect("openbox"));
        wait_for("openbox", || home.path().join("ready").exists().then_some(()));
        Desktop { display, home, _manager: manager, _server: server }
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.display).env("HOME", self.home.path()).current_dir(&self.home);
        command.env_remove("XDG_CONFIG_HOME").env_remove("XDG_DATA_HOME");
        command
    }

    fn xdotool(&self, words: &str) -> Option<String> {
        let output = self.command("xdotool").args(words.split_whitespace()).output().expect("xdotool");
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
    }

    fn open(&self, prepare: impl FnOnce(&mut Command) -> &mut Command) -> Window<'_> {
        let process = Process(prepare(&mut self.command(env!("CARGO_BIN_EXE_egalife"))).spawn().unwrap());
        let id = wait_for("the window", || self.xdotool("search --onlyvisible --name ^egalife"));
        wait_for("the focus", || self.xdotool("getactivewindow").filter(|active| *active == id));
        let window = Window { desktop: self, process, id };
        // The first screenshot proves that the program is listening.
        window.screenshot();
        window
    }
}

impl Window<'_> {
    fn at(&self, (x, y): (i64, i64)) -> String {
        format!("mousemove --window {} {} {}", self.id, 2 * x, 2 * y)
    }

    fn act(&self, words: &str) {
        self.desktop.xdotool(words).expect(words);
    }

    fn click(&self, place: (i64, i64)) {
        self.act(&format!("{} click 1", self.at(place)));
    }

    fn screenshot(&self) -> PathBuf {
        let mut names = (1..).map(|number| self.desktop.home.path().join(format!("egalife-{number:04}.png")));
        let path = names.find(|path| !path.exists()).unwrap();
        self.act("key F12");
        wait_for("a screenshot", || path.exists().then(|| path.clone()))
    }

    /// Waits until a screenshot holds a world like this.
    fn world(&self, what: &str, wanted: impl Fn(&World) -> bool) -> World {
        wait_for(what, || Some(egalife::open(self.screenshot()).unwrap().world).filter(&wanted))
    }

    fn has_a_grid(&self) -> bool {
        let (x, y) = cell(-10, -10);
        image::open(self.screenshot()).unwrap().into_rgb8().get_pixel(2 * (x as u32 + 3), 2 * (y as u32 + 3)).0
            == GRID_GREY
    }

    /// What the X server shows of the window.
    fn on_screen(&self) -> image::RgbImage {
        let path = self.desktop.home.path().join("screen.png");
        assert!(
            self.desktop
                .command("import")
                .args(["-silent", "-window", &self.id])
                .arg(&path)
                .status()
                .expect("ImageMagick")
                .success()
        );
        image::open(path).unwrap().into_rgb8()
    }

    fn exit_code(mut self) -> Option<i32> {
        wait_for("the exit", || self.process.0.try_wait().unwrap()).code()
    }
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn five_buttons_and_both_mouse_buttons_work() {
    let desktop = Desktop::new();
    let window = desktop.open(|command| command.env("XMODIFIERS", "@im=ibus"));
    window.act(&format!("{} mousedown 1 {} mouseup 1", window.at(cell(-20, 0)), window.at(cell(20, 0))));
    window.act(&format!("{} mousedown 3 {} mouseup 3", window.at(cell(-17, 0)), window.at(cell(20, 0))));
    let drawn = window.world("a blinker", |world| world.pattern == row(-20..-17, 0));

    window.click(STEP);
    window.world("a step", |world| *world == egalife::advance(&drawn, 1).unwrap());
    window.click(START);
    window.world("a run", |world| world.generation.0 > 5);
    window.click(START);
    wait_for("a stop", || {
        let before = window.world("a world", |_| true);
        std::thread::sleep(Duration::from_millis(300));
        (window.world("a world", |_| true) == before).then_some(())
    });

    assert!(window.has_a_grid());
    window.click(GRID);
    wait_for("the grid to go", || (!window.has_a_grid()).then_some(()));
    window.click(CLEAR);
    window.world("an empty board", |world| world.pattern.is_empty() && world.generation.0 == 0);
    window.click(QUIT);
    assert_eq!(window.exit_code(), Some(0));
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn no_click_or_key_is_too_short() {
    // With its usual mouse bindings openbox sees each click first, and drops some when they come this fast.
    let no_bindings = r#"<openbox_config xmlns="http://openbox.org/3.4/rc"><mouse/></openbox_config>"#;
    let desktop = Desktop::with_manager_settings(Some(no_bindings));
    let window = desktop.open(|command| command.arg("blinker"));
    window.act(&format!("{} click --repeat 100 --delay 1 1", window.at(STEP)));
    window.world("100 clicks", |world| world.generation.0 == 100);
    window.act("key --repeat 100 --delay 1 space");
    window.world("100 keys", |world| world.generation.0 == 200);
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and ImageMagick"]
fn a_screenshot_is_the_screen_pixel_for_pixel_at_any_size() {
    let desktop = Desktop::new();
    let window = desktop.open(|command| command.arg("gosper-glider-gun"));
    window.act("key --repeat 9 space");
    window.act(&format!("windowsize --sync {0} 1 1 windowsize --sync {0} 1333 777", window.id));
    window.act(&format!("windowminimize --sync {0} windowactivate --sync {0}", window.id));
    wait_for("the same pixels", || {
        // Esc takes away the message about the last screenshot.
        window.act("key Escape sleep 0.2");
        let shown = window.on_screen();
        (shown.dimensions() == (1333, 777) && shown == image::open(window.screenshot()).unwrap().into_rgb8())
            .then_some(())
    });
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn the_polled_mouse_draws_and_work_survives_a_request_to_end() {
    let desktop = Desktop::new();
    let window = desktop.open(|command| command.env("EGALIFE_POLL_MOUSE", "1"));
    window.act(&format!(
        "{} sleep 0.5 mousedown 1 sleep 0.5 {} sleep 0.5 mouseup 1",
        window.at(cell(0, 3)),
        window.at(cell(9, 3))
    ));
    window.world("a line", |world| world.pattern == row(0..10, 3));
    assert!(Command::new("kill").arg(window.process.0.id().to_string()).status().unwrap().success());
    assert_eq!(window.exit_code(), Some(0));

    wait_for("the window to go", || desktop.xdotool("search --name ^egalife").is_none().then_some(()));
    let window = desktop.open(|command| command);
    window.act("key alt+f r Return");
    window.world("the recovered line", |world| world.pattern == row(0..10, 3));
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and xclip"]
fn patterns_travel_over_the_system_clipboard() {
    let desktop = Desktop::new();
    let window = desktop.open(|command| command.arg("glider"));
    window.act("key ctrl+a ctrl+c");
    let xclip = || {
        let mut xclip = desktop.command("xclip");
        xclip.args(["-selection", "clipboard"]).stderr(Stdio::null());
        xclip
    };
    let copied =
        wait_for("a copy", || Some(xclip().arg("-o").output().expect("xclip").stdout).filter(|text| !text.is_empty()));
    assert!(copied.starts_with(b"x = 3, y = 3, rule = B3/S23\n"));

    std::fs::write(desktop.home.path().join("row.rle"), "x = 7, y = 1, rule = B36/S23\n7o!").unwrap();
    let _owner = Process(xclip().args(["-quiet", "row.rle"]).stdout(Stdio::null()).spawn().unwrap());
    wait_for("xclip", || xclip().arg("-o").output().unwrap().stdout.ends_with(b"7o!").then_some(()));
    window.act("key ctrl+shift+o");
    window.world("the clipboard's pattern", |world| world.pattern == row(0..7, 0));
    assert_eq!(desktop.xdotool(&format!("getwindowname {}", window.id)).unwrap(), "egalife (HighLife)");
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and xclip"]
fn a_copy_of_megabytes_is_offered_in_the_old_encodings_that_golly_asks_for() {
    let desktop = Desktop::new();
    let stripes = format!("x = 2000, y = 2000, rule = B3/S23\n{}!", format!("{}$", "bo".repeat(1000)).repeat(2000));
    std::fs::write(desktop.home.path().join("stripes.rle"), &stripes).unwrap();
    let window = desktop.open(|command| command.arg("stripes.rle"));
    window.act("key ctrl+a ctrl+c");
    let paste = |target: &str| {
        desktop.command("xclip").args(["-selection", "clipboard", "-o", "-t", target]).output().expect("xclip").stdout
    };
    let copied = wait_for("a copy", || Some(paste("UTF8_STRING")).filter(|text| !text.is_empty()));
    assert!(copied.len() > 4_000_000 && copied.trim_ascii_end().ends_with(b"!"));
    let targets = String::from_utf8(paste("TARGETS")).unwrap();
    for target in ["STRING", "TEXT", "text/plain;charset=utf-8"] {
        assert!(targets.lines().any(|offered| offered == target), "{target} is not among {targets}");
        assert!(paste(target) == copied, "{target}");
    }
}

#[test]
fn without_a_display_it_points_to_the_commands_that_need_none() {
    let output = Command::new(env!("CARGO_BIN_EXE_egalife")).env_remove("DISPLAY").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("`egalife run` and `egalife export` need no display"));
}

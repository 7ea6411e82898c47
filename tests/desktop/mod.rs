//! A display of its own, with a window on it that xdotool drives.

#![allow(dead_code, reason = "each test program uses a part")]

pub mod checks;
mod dragging;

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use egalife::{Cell, Pattern, World};
use tempfile::TempDir;

/// A child that does not outlive its test.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub struct Desktop {
    pub display: String,
    pub home: TempDir,
    _manager: Process,
    _server: Process,
}

pub struct Window<'a> {
    desktop: &'a Desktop,
    pub process: Process,
    pub id: String,
}

pub const DISPLAY_SIZE: (u32, u32) = (1600, 1000);
pub const START: (i64, i64) = (29, 11);
pub const STEP: (i64, i64) = (114, 11);
pub const GRID: (i64, i64) = (196, 11);
pub const CLEAR: (i64, i64) = (250, 11);
pub const QUIT: (i64, i64) = (304, 11);
pub const GRID_GREY: [u8; 3] = [0x55; 3];

pub fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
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
pub fn cell(x: i64, y: i64) -> (i64, i64) {
    (340 + 8 * x, 176 + 8 * y)
}

pub fn row(xs: impl IntoIterator<Item = i64>, y: i64) -> Pattern {
    Pattern::from_cells(xs.into_iter().map(|x| Cell::new(x, y))).unwrap()
}

impl Desktop {
    pub fn new() -> Desktop {
        Desktop::with_manager_settings(None)
    }

    pub fn with_manager_settings(settings: Option<&str>) -> Desktop {
        Desktop::with(24, settings)
    }

    /// A display with this many bits to a colour.
    pub fn with_depth(depth: u8) -> Desktop {
        Desktop::with(depth, None)
    }

    fn with(depth: u8, settings: Option<&str>) -> Desktop {
        let (width, height) = DISPLAY_SIZE;
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-noreset", "-screen", "0", &format!("{width}x{height}x{depth}")])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = Process(server.spawn().expect("Xvfb"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let home = TempDir::new().unwrap();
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

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.display).env("HOME", self.home.path()).current_dir(&self.home);
        command.env_remove("XDG_CONFIG_HOME").env_remove("XDG_DATA_HOME");
        command
    }

    pub fn xdotool(&self, words: &str) -> Option<String> {
        let output = self.command("xdotool").args(words.split_whitespace()).output().expect("xdotool");
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
    }

    pub fn set_layout(&self, layout: &str) {
        // The first key from xdotool resets the layout, so it comes first.
        self.xdotool("key shift");
        assert!(self.command("setxkbmap").arg(layout).status().expect("setxkbmap").success());
    }

    pub fn open(&self, prepare: impl FnOnce(&mut Command) -> &mut Command) -> Window<'_> {
        self.start(prepare(&mut self.command(env!("CARGO_BIN_EXE_egalife"))))
    }

    pub fn start(&self, command: &mut Command) -> Window<'_> {
        let process = Process(command.spawn().unwrap());
        let id = wait_for("the window", || self.xdotool("search --onlyvisible --name ^egalife"));
        wait_for("the focus", || self.xdotool("getactivewindow").filter(|active| *active == id));
        let window = Window { desktop: self, process, id };
        window.catch_up();
        window
    }
}

impl Window<'_> {
    pub fn at(&self, (x, y): (i64, i64)) -> String {
        format!("mousemove --window {} {} {}", self.id, 2 * x, 2 * y)
    }

    pub fn act(&self, words: &str) {
        self.desktop.xdotool(words).expect(words);
    }

    pub fn click(&self, place: (i64, i64)) {
        self.act(&format!("{} click 1", self.at(place)));
    }

    pub fn screenshot(&self) -> PathBuf {
        let mut names = (1..).map(|number| self.desktop.home.path().join(format!("egalife-{number:04}.png")));
        let path = names.find(|path| !path.exists()).unwrap();
        self.act("key F12");
        wait_for("a screenshot", || path.exists().then(|| path.clone()))
    }

    /// Returns once the program has taken in all the keys before, which a screenshot proves.
    pub fn catch_up(&self) {
        self.screenshot();
    }

    pub fn drop_files(&self, paths: &[PathBuf]) {
        dragging::drop_files(&self.desktop.display, self.id.parse().unwrap(), paths).unwrap();
    }

    pub fn size(&self) -> (u32, u32) {
        let geometry = self.desktop.xdotool(&format!("getwindowgeometry --shell {}", self.id)).unwrap();
        let value = |name| geometry.lines().find_map(|line| line.strip_prefix(name)?.parse().ok()).unwrap();
        (value("WIDTH="), value("HEIGHT="))
    }

    /// Waits until a screenshot holds a world like this.
    pub fn world(&self, what: &str, wanted: impl Fn(&World) -> bool) -> World {
        wait_for(what, || Some(egalife::open(self.screenshot()).unwrap().world).filter(&wanted))
    }

    pub fn has_a_grid(&self) -> bool {
        let (x, y) = cell(-10, -10);
        image::open(self.screenshot()).unwrap().into_rgb8().get_pixel(2 * (x as u32 + 3), 2 * (y as u32 + 3)).0
            == GRID_GREY
    }

    /// What the X server shows of the window.
    pub fn on_screen(&self) -> image::RgbImage {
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

    /// Waits until the window has this size and the pixels of its own screenshot. The words in the status bar are left
    /// out, because a screenshot has the pattern's name in their place.
    pub fn wait_until_it_shows_its_screenshot(&self, (width, height): (u32, u32)) {
        let is_in_the_words = |x: u32, y: u32| x < width - 200 && y >= height - 32;
        wait_for("the same pixels", || {
            let shown = self.on_screen();
            let saved = image::open(self.screenshot()).unwrap().into_rgb8();
            let is_same = |(x, y, pixel)| is_in_the_words(x, y) || saved.get_pixel(x, y) == pixel;
            let has_the_size = [&shown, &saved].iter().all(|picture| picture.dimensions() == (width, height));
            (has_the_size && shown.enumerate_pixels().all(is_same)).then_some(())
        });
    }

    pub fn exit_code(mut self) -> Option<i32> {
        wait_for("the exit", || self.process.0.try_wait().unwrap()).code()
    }
}

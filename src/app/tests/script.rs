//! A user at the app: pressing keys, clicking on words and cells, and reading the screen.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::app::action::Action;
use crate::app::work::Work;
use crate::app::{App, Clip, Effect, Launch, OpenedPattern};
use crate::export::Ffmpeg;
use crate::format::{FileStamp, PatternFile, library};
use crate::host::{Host, Places};
use crate::paint::{Area, Colour, Point};
use crate::ui::{Button, Chord, Event, Item, Key, plain};
use crate::world::oracle::picture;
use crate::world::{Cell, Pattern, Rect, World};

pub(super) struct Script {
    pub(super) app: App,
    host: Host,
    /// The user's home, which is also the current folder.
    home: Rc<TempDir>,
    now: Duration,
    pub(super) beeps: usize,
    /// The folders that the system was asked to show. No file manager is started.
    pub(super) shown_folders: Vec<PathBuf>,
    /// What a search for ffmpeg finds, so that no test depends on what is installed.
    pub(super) ffmpeg: Option<Ffmpeg>,
    /// While it is `Some`, jobs wait here as if they were slow.
    pub(super) backlog: Option<Vec<Effect>>,
}

pub(super) const GLIDER: &str = ".O. ..O OOO";

fn places(home: &Path) -> Places {
    Places {
        current: home.into(),
        home: Some(home.into()),
        pictures: Some(home.join(".pictures")),
        temporary: home.join(".tmp"),
        settings: Some(home.join(".config/settings.json")),
        former_recovery: Some(home.join(".roaming")),
        recovery: Some(home.join(".data")),
        tabs: Some(home.join(".tabs")),
        library: Some(home.join(".library")),
        rules: Some(home.join(".rules")),
    }
}

impl Script {
    pub(super) fn new() -> Script {
        Script::start(Rc::new(TempDir::new().unwrap()), Host::inline, None)
    }

    /// With these cells on the infinite plane, their top left at the origin.
    pub(super) fn drawn(rows: &str) -> Script {
        Script::with(World::new(picture(rows)))
    }

    /// With these cells on the classic board of 400x400.
    pub(super) fn classic(rows: &str) -> Script {
        Script::with(World { board: crate::Board::STANDARD, ..World::new(picture(rows)) })
    }

    pub(super) fn with(world: World) -> Script {
        Script::start(
            Rc::new(TempDir::new().unwrap()),
            Host::inline,
            Some(PatternFile { world, ..PatternFile::default() }),
        )
    }

    pub(super) fn library(name: &str) -> Script {
        Script::start(Rc::new(TempDir::new().unwrap()), Host::inline, Some(library::find(name).unwrap().file()))
    }

    /// The same with its jobs on threads, for those that only a cancel ends.
    pub(super) fn threaded(self) -> Script {
        Script { host: Host::threaded(places(self.home.path())), ..self }
    }

    /// Another window of the same user, with its own idea of where things are.
    pub(super) fn another_window(&self, change: impl FnOnce(&mut Places)) -> Script {
        let host = |mut places: Places| {
            change(&mut places);
            Host::inline(places)
        };
        Script::start(self.home.clone(), host, None)
    }

    /// Another window, started with these files on its command line. Spaces part their names.
    pub(super) fn launched_with(&self, names: &str) -> Script {
        let open = |path: PathBuf| OpenedPattern {
            stamp: FileStamp::at(&path),
            file: crate::open(&path).unwrap(),
            path: Some(path),
        };
        let patterns = names.split(' ').map(|name| open(self.path(name))).collect();
        let mut script = self.another_window(|_| {});
        script.app = App::new(script.host.surroundings(), Launch { patterns, ..Launch::default() });
        script
    }

    /// Another window, started with no pattern named.
    pub(super) fn launched_bare(&self) -> Script {
        let mut script = self.another_window(|_| {});
        script.app = App::new(script.host.surroundings(), Launch { is_bare: true, ..Launch::default() });
        script
    }

    /// Ends the program without a word to it, and starts again.
    pub(super) fn kill_and_start(self) -> Script {
        drop(self.host);
        Script::start(self.home, Host::inline, None)
    }

    /// Quits, and starts again.
    pub(super) fn restart(mut self) -> Script {
        assert!(self.keys("ctrl+q").wait(10).has_quit());
        self.host.finish();
        Script::start(self.home, Host::inline, None)
    }

    fn start(home: Rc<TempDir>, host: impl FnOnce(Places) -> Host, file: Option<PatternFile>) -> Script {
        let host = host(places(home.path()));
        let patterns = file.into_iter().map(OpenedPattern::from).collect();
        let app = App::new(host.surroundings(), Launch { patterns, ..Launch::default() });
        Script {
            app,
            host,
            home,
            now: Duration::ZERO,
            beeps: 0,
            shown_folders: Vec::new(),
            ffmpeg: None,
            backlog: None,
        }
    }

    pub(super) fn has_quit(&self) -> bool {
        self.app.exit_status().is_some()
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub(super) fn world(&self) -> World {
        self.app.world().clone()
    }

    pub(super) fn work_mut(&mut self) -> &mut Work {
        &mut self.app.tabs.shown_mut().work
    }

    /// The names of the tabs, from left to right.
    pub(super) fn tabs(&self) -> Vec<String> {
        self.app.tabs.all().iter().map(|tab| tab.name()).collect()
    }

    /// The worlds of all recovery files.
    pub(super) fn kept_worlds(&self) -> Vec<World> {
        let files = std::fs::read_dir(self.path(".data")).into_iter().flatten();
        files.map(|file| crate::open(file.unwrap().path()).unwrap().world).collect()
    }

    pub(super) fn act(&mut self, action: Action) -> &mut Script {
        self.app.act(action);
        self.settle()
    }

    pub(super) fn pattern(&self) -> Pattern {
        self.world().pattern
    }

    pub(super) fn generation(&self) -> u64 {
        self.world().generation.0
    }

    pub(super) fn send(&mut self, event: Event) -> &mut Script {
        self.app.handle(event, self.now);
        self.settle()
    }

    /// Updates until nothing more is asked for.
    fn settle(&mut self) -> &mut Script {
        for _ in 0..100 {
            self.app.update(self.now);
            let effects = self.app.take_effects();
            if effects.is_empty() {
                return self;
            }
            for effect in effects {
                self.perform(effect);
            }
        }
        assert!(self.app.effects.checks_allowed.is_some(), "the app asks for effects without end");
        self
    }

    /// Whatever a script clicks on, it never reaches a file outside its own folder.
    fn perform(&mut self, effect: Effect) {
        if named_path(&effect).is_some_and(|path| !path.starts_with(self.home.path())) {
            return;
        }
        if let Effect::ShowFolder(folder, reply) = effect {
            self.shown_folders.push(folder);
            return reply.answer(|_| Ok::<_, String>(()));
        }
        if let Effect::FindFfmpeg(reply) = effect {
            return reply.answer(|_| Ok::<_, String>(self.ffmpeg.clone()));
        }
        self.beeps += usize::from(matches!(effect, Effect::Beep));
        match &mut self.backlog {
            Some(backlog) => backlog.push(effect),
            None => self.host.perform(effect),
        }
    }

    /// Lets the slow jobs finish.
    pub(super) fn catch_up(&mut self) -> &mut Script {
        for effect in self.backlog.take().into_iter().flatten() {
            self.host.perform(effect);
        }
        self.settle()
    }

    pub(super) fn finish_the_first_job(&mut self) -> &mut Script {
        self.host.perform(self.backlog.as_mut().unwrap().remove(0));
        self.settle()
    }

    pub(super) fn wait(&mut self, millis: u64) -> &mut Script {
        for _ in 0..millis.div_ceil(5) {
            self.now += Duration::from_millis(5);
            self.settle();
        }
        self
    }

    /// Waits for jobs on threads.
    pub(super) fn until(&mut self, done: impl Fn(&mut Script) -> bool) -> &mut Script {
        let start = Instant::now();
        while !done(self.wait(5)) {
            assert!(start.elapsed() < Duration::from_secs(120), "it never happened:\n{}", self.screen());
            std::thread::sleep(Duration::from_millis(2));
        }
        self
    }

    /// Keys parted by spaces: `ctrl+z Enter F12 space x`.
    pub(super) fn keys(&mut self, keys: &str) -> &mut Script {
        use Key::*;
        let named = [Enter, Esc, Tab, Backspace, Del, Left, Right, Up, Down, Home, End, PgUp, PgDn, Char(' ')];
        for name in keys.split(' ') {
            let base = name.rsplit_once('+').map(|(_, base)| base).filter(|base| !base.is_empty()).unwrap_or(name);
            let mut known = named.into_iter().chain((1..=12).map(Function));
            let key = known.find(|&key| Chord::of(key).to_string().eq_ignore_ascii_case(base));
            let key = key.unwrap_or_else(|| Char(base.parse().expect(name)));
            self.send(Event::Key(Chord {
                key,
                ctrl: name.contains("ctrl+"),
                alt: name.contains("alt+"),
                shift: name.contains("shift+"),
            }));
        }
        self
    }

    pub(super) fn type_text(&mut self, text: &str) -> &mut Script {
        for character in text.chars() {
            self.send(Event::Key(Chord::char(character)));
        }
        self
    }

    pub(super) fn set_clipboard(&mut self, text: &str) -> &mut Script {
        let _task = self.app.effects.ask(|reply| Effect::Copy(Clip::Text(text.into()), reply));
        self.settle()
    }

    pub(super) fn clipboard(&mut self) -> String {
        let task = self.app.effects.ask(Effect::PasteText);
        self.settle();
        task.outcome().unwrap().unwrap()
    }

    pub(super) fn press(&mut self, button: Button, at: Point) -> &mut Script {
        self.send(Event::Move(at)).send(Event::Press { button, at, shift: false })
    }

    pub(super) fn drag(&mut self, button: Button, from: Point, to: Point) -> &mut Script {
        self.press(button, from).send(Event::Move(to)).send(Event::Release { button, at: to })
    }

    /// Single clicks, far enough apart not to make a double one.
    pub(super) fn click_at(&mut self, at: Point) -> &mut Script {
        self.now += Duration::from_millis(450);
        self.drag(Button::Left, at, at)
    }

    pub(super) fn click(&mut self, words: &str) -> &mut Script {
        let at = self.place_of(words).centre();
        self.click_at(at)
    }

    pub(super) fn double_click(&mut self, words: &str) -> &mut Script {
        let at = self.place_of(words).centre();
        self.click_at(at).drag(Button::Left, at, at)
    }

    /// Chooses from a menu by mouse, through the submenus that lead to the item.
    pub(super) fn menu(&mut self, title: &str, item: &str) -> &mut Script {
        let menus = crate::app::screen::menus(&self.app);
        let menu = menus.iter().find(|menu| plain(menu.title) == title).expect(title);
        self.click_at(menu.area.centre());
        for label in way_to(item, &menu.items).expect(item) {
            self.click(&label);
        }
        self
    }

    /// The middle of a cell.
    pub(super) fn cell(&self, x: i64, y: i64) -> Point {
        self.app.work().view.viewport().area_of(Rect::square(Cell::new(x, y), 1)).centre()
    }

    pub(super) fn point_at(&mut self, x: i64, y: i64) -> &mut Script {
        self.send(Event::Move(self.cell(x, y)))
    }

    pub(super) fn click_cell(&mut self, x: i64, y: i64) -> &mut Script {
        self.click_at(self.cell(x, y))
    }

    pub(super) fn stroke(&mut self, button: Button, from: (i64, i64), to: (i64, i64)) -> &mut Script {
        self.drag(button, self.cell(from.0, from.1), self.cell(to.0, to.1))
    }

    pub(super) fn select(&mut self, from: (i64, i64), to: (i64, i64)) -> &mut Script {
        let from = self.cell(from.0, from.1);
        let to = self.cell(to.0, to.1);
        let button = Button::Left;
        self.send(Event::Press { button, at: from, shift: true })
            .send(Event::Move(to))
            .send(Event::Release { button, at: to })
    }

    /// Where these words were drawn last: all of a text if that can be, and otherwise a part of one.
    pub(super) fn place_of(&mut self, words: &str) -> Area {
        let drawn = self.app.draw().words;
        let found = drawn
            .iter()
            .rfind(|(_, text)| text.trim().trim_end_matches("...") == words)
            .or_else(|| drawn.iter().rfind(|(_, text)| text.contains(words)));
        found.unwrap_or_else(|| panic!("{words:?} is not on the screen:\n{}", self.screen())).0
    }

    /// All the words on the screen, in the order drawn.
    pub(super) fn screen(&mut self) -> String {
        self.app.draw().words.into_iter().map(|(_, text)| text).collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub(super) fn shows(&mut self, words: &str) -> &mut Script {
        let screen = self.screen();
        assert!(screen.contains(words), "{words:?} is not on the screen:\n{screen}");
        self
    }

    #[track_caller]
    pub(super) fn lacks(&mut self, words: &str) -> &mut Script {
        let screen = self.screen();
        assert!(!screen.contains(words), "{words:?} is on the screen:\n{screen}");
        self
    }

    pub(super) fn colour_at(&mut self, at: Point) -> Colour {
        let canvas = self.app.draw();
        canvas.pixels()[(at.y * canvas.size().width + at.x) as usize]
    }

    /// How many colours show where no panel hides the board, the paper's included.
    pub(super) fn colours_on_the_board(&mut self) -> usize {
        let canvas = self.app.draw();
        let rows = canvas.pixels().chunks(canvas.size().width as usize).skip(24).take(290);
        let pixels: Vec<Colour> = rows.flat_map(|row| &row[46..420]).copied().collect();
        Colour::ALL.iter().filter(|colour| pixels.contains(colour)).count()
    }

    pub(super) fn colour_of(&mut self, x: i64, y: i64) -> Colour {
        self.colour_at(self.cell(x, y) - Point::new(1, 1))
    }
}

/// The labels to click for the item that begins with these words.
fn way_to<T>(words: &str, items: &[Item<T>]) -> Option<Vec<String>> {
    let label = |item: &Item<T>| plain(&item.label).trim_end_matches("...").to_owned();
    let through = |item: &Item<T>| Some([vec![label(item)], way_to(words, &item.submenu)?].concat());
    let own = items.iter().find(|item| label(item).starts_with(words));
    own.map(|item| vec![label(item)]).or_else(|| items.iter().find_map(through))
}

/// The path that the app chose for an effect. The match has no catch-all, so that a new effect cannot be overlooked.
fn named_path(effect: &Effect) -> Option<&PathBuf> {
    use Effect::*;
    match effect {
        Open(path, ..) | Preview(path, _) | List(path, _) | Inspect(path, _) | LoadTabs(path, _) => Some(path),
        ShowFolder(path, _) | Save(path, ..) | Export(path, ..) | SaveCensus(path, ..) | SaveSeries(path, ..) => {
            Some(path)
        }
        SaveWorksheet(path, ..) => Some(path),
        SaveScreenshot(path, ..) => path.as_ref(),
        ListLibrary(added, _) => added.last(),
        StoreTabs(update, _) => update.supersedes.as_ref(),
        // The host finds the paths of these in its places, which lie in the script's folder.
        AddToLibrary(..) | KeepRule(..) => None,
        UpdateDrawings(..) | ListDrawings(..) | OpenDrawing(..) | Rescue(..) | Remember(_) => None,
        Advance(..) | Compute(_) | Copy(..) | PastePattern(_) | PasteText(_) | FindFfmpeg(_) | Report(_) | Beep => None,
    }
}

/// The drawn cells with their top left at this place.
pub(super) fn placed(rows: &str, x: i64, y: i64) -> Pattern {
    picture(rows).moved(Cell::new(x, y)).unwrap()
}

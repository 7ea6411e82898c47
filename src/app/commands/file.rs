//! The File menu.

use std::path::{Path, PathBuf};

use super::{Command, Groups, Need};
use crate::app::dialogs::{Export, Files, Library, PatternInfo, Purpose, Question, Saving};
use crate::app::{App, Effect, PathKind, Stake, Task, file_name};
use crate::export::{Medium, Plan, Screenshot};
use crate::format::{self, PatternFile};
use crate::paint::Zoom;
use crate::text::{counted, grouped};
use crate::ui::{Chord, Key};
use crate::world::{Board, Generation, Info, World};

pub(super) static MENU: Groups = &[
    &[
        &Command::new("&New", "Start afresh with Life on an empty 400x400 board", App::new_sheet)
            .keys(&[Chord::ctrl('n')]),
        &Command::new("&Open...", "Open a pattern file or a picture", App::browse).keys(&[Chord::ctrl('o')]),
        &Command::new(
            "Open &Clipboard",
            "Open the pattern that was copied from a web page or Golly",
            App::open_clipboard,
        )
        .keys(&[Chord::ctrl('o').shifted()]),
        &Command::new("&Library...", "Pick one of the famous patterns", |app| app.reopen_dialog(Library::new))
            .keys(&[Chord::ctrl('l')]),
    ],
    &[
        &RECOVER,
        &Command::new("Recover &Earlier Work...", "Browse the unsaved work of earlier windows", App::browse_recovery)
            .needs(Need(|app| app.recovery.folder.is_some(), RECOVERABLE.1)),
    ],
    &[
        &Command::new("&Save", "Save the pattern to its file", App::save).keys(&[Chord::ctrl('s')]),
        &Command::new("Save &As...", "Save the pattern under a new name", App::save_as)
            .keys(&[Chord::ctrl('s').shifted()]),
        &Command::new("Pattern &Info...", "Read and edit the pattern's name and comments", |app| {
            app.open_dialog(PatternInfo::new(app))
        })
        .keys(&[Chord::ctrl('i')]),
    ],
    &[
        &Command::new(
            "Quic&k Screenshot",
            "Save the window as the next egalife-0001.png in the current folder",
            App::quick_screenshot,
        )
        .keys(&[Chord::of(Key::Function(12))])
        .everywhere(),
        &Command::new(
            "Save Screens&hot...",
            "Save the window as a PNG, under a name of your choice",
            App::name_screenshot,
        ),
        &Command::new("Export &Picture...", "Make a PNG, a looping GIF or numbered frames", Export::open)
            .keys(&[Chord::ctrl('e')]),
        &Command::new("Save &Graph Data...", "Save the population of each generation as CSV", App::save_series)
            .needs(Need(|app| app.series().end > app.series().start.generation, "Run the pattern first")),
    ],
    &[&QUIT],
];

const RECOVERABLE: Need = Need(|app| app.recovery.offer.is_some(), "No earlier window left unsaved work");

pub(in crate::app) static RECOVER: Command =
    Command::new("&Recover Last Work", "Open what the last window left unsaved", App::recover).needs(RECOVERABLE);

pub(in crate::app) static QUIT: Command =
    Command::new("&Quit", "Leave; unsaved work is kept", App::quit_unless_at_a_loss)
        .keys(&[Chord::ctrl('q'), Chord::alt('x')])
        .everywhere();

impl App {
    /// Puts other work on the board in place of the present, which undo can bring back.
    pub(in crate::app) fn replace_sheet(
        &mut self,
        change: &'static str,
        world: World,
        info: Info,
        path: Option<PathBuf>,
    ) {
        self.let_go();
        self.keep_errands(|stake| stake != Stake::Board);
        self.edit(change, |document| document.start_sheet(world, info, path));
        (self.playback.engine, self.message) = (None, None);
    }

    pub(in crate::app) fn open(&mut self, file: PatternFile, path: Option<PathBuf>) {
        self.replace_sheet("Open", file.world, file.info, path);
        self.show_arrival();
        self.warn_of(&file.notes);
    }

    /// Frames a pattern that has just been opened, and says what it is.
    pub(in crate::app) fn show_arrival(&mut self) {
        self.show_pattern(Zoom::MEDIUM);
        let name = Some(self.document.state.info.name.clone()).filter(|name| !name.is_empty());
        if let Some(name) = name.or_else(|| self.document.path().map(file_name)) {
            self.say(format!("Opened {name}"));
        }
    }

    /// It asks only if there is unsaved work that no recovery file can take.
    fn quit_unless_at_a_loss(&mut self) {
        match &self.recovery.failure {
            Some(failure) if self.document.is_unsaved() && !self.dialogs.is_open() => {
                let question =
                    Question::new("Quit", format!("Your work is not saved, and cannot be kept for you: {failure}"));
                self.open_dialog(question.answer("&Save...", App::save_as).answer("&Quit", App::quit));
            }
            _ => self.quit(),
        }
    }

    fn new_sheet(&mut self) {
        self.replace_sheet("New", World { board: Board::STANDARD, ..World::default() }, Info::default(), None);
        self.show_pattern(Zoom::MEDIUM);
    }

    pub(in crate::app) fn open_file(&mut self, path: PathBuf) {
        let task = self.effects.ask(|reply| Effect::Open(path.clone(), reply));
        self.when_done(format!("Opening {}", file_name(&path)), task, move |app, file| {
            // A recovery file is no home for the work: it is cleared away in time.
            if app.recovery.folder.as_deref().is_some_and(|folder| path.parent() == Some(folder)) {
                app.open(file, None);
                app.recovery.recovered.push((app.document.sheet(), path));
                app.say("Recovered; save it to keep it");
            } else {
                app.open(file, Some(path));
            }
        })
        .staking(Stake::Board);
    }

    fn open_clipboard(&mut self) {
        let task = self.effects.ask(Effect::PastePattern);
        self.when_done("Reading the clipboard", task, |app, file| {
            app.open(file, None);
            app.document.mark_unsaved();
        })
        .staking(Stake::Board);
    }

    fn recover(&mut self) {
        if let Some(path) = self.recovery.offer.clone() {
            self.open_file(path);
        }
    }

    fn browse_recovery(&mut self) {
        Files::open(self, Purpose::Recovering);
    }

    fn browse(&mut self) {
        Files::open(self, Purpose::Opening);
    }

    fn save(&mut self) {
        let Some(path) = self.document.path().filter(|path| check_name(path).is_ok()).map(Path::to_owned) else {
            return self.save_as();
        };
        let (task, sheet) = (self.effects.ask(|reply| Effect::Inspect(path.clone(), reply)), self.document.sheet());
        let then = move |app: &mut App, kind: PathKind| {
            if app.document.sheet() == sheet {
                app.save_over(path, kind);
            }
        };
        self.when_done("Saving", task, then).staking(Stake::Board);
    }

    /// Asks first if the file holds something that this window's work does not continue.
    fn save_over(&mut self, path: PathBuf, kind: PathKind) {
        let (name, now) = (file_name(&path), grouped(self.world().generation.0));
        let doubt = match self.document.generation_at_risk() {
            _ if kind == PathKind::ChangedFile => format!("Another window or program has changed {name}. Replace it?"),
            Some(old) => format!("{name} holds generation {}. Replace it with generation {now}?", grouped(old.0)),
            None => return self.save_to(path),
        };
        let question = Question::new("Save", doubt).answer("&Replace", move |app| app.save_to(path));
        self.open_dialog(question.answer("Save &As...", App::save_as));
    }

    fn save_as(&mut self) {
        /// RLE takes about a byte a cell, where a macrocell file stores each repeated part once.
        const MOST_CELLS_FOR_RLE: u128 = 20_000_000;
        let extension = if self.world().pattern.population() > MOST_CELLS_FOR_RLE { "mc" } else { "rle" };
        self.ask_for_a_name(Saving::new("Save As", self.proposed_name("", extension), check_name, App::save_to));
    }

    fn save_to(&mut self, path: PathBuf) {
        let (version, world, info) = (self.document.version(), self.world().clone(), self.document.state.info.clone());
        let task = self.effects.ask(|reply| Effect::Save(path.clone(), world, info, reply));
        self.when_done(format!("Saving {}", file_name(&path)), task, move |app, notes| {
            app.confirm_saved(&file_name(&path), &notes);
            app.document.saved(version, path);
            // A note may mean that the format could not hold everything.
            if version == app.document.version() && notes.is_empty() {
                app.release_recovery(version.sheet);
            }
        })
        .staking(Stake::Saving);
    }

    fn quick_screenshot(&mut self) {
        let picture = self.screenshot();
        self.save_screenshot(None, picture);
    }

    pub(in crate::app) fn name_screenshot(&mut self) {
        let picture = self.screenshot();
        let save = move |app: &mut App, path| app.save_screenshot(Some(path), picture.clone());
        self.ask_for_a_name(Saving::new("Save Screenshot", self.proposed_name("", "png"), wants(Medium::Png), save));
    }

    fn save_screenshot(&mut self, path: Option<PathBuf>, picture: Screenshot) {
        let task = self.effects.ask(|reply| Effect::SaveScreenshot(path, picture, reply));
        self.when_done("Saving the screenshot", task, |app, (path, notes)| {
            app.confirm_saved(&file_name(&path), &notes);
        })
        .staking(Stake::Saving);
    }

    pub(in crate::app) fn name_export(&mut self, plan: Plan, medium: Medium) {
        let name = self.proposed_name(if medium == Medium::Frames { "/frame-%04d" } else { "" }, medium.extension());
        let saving = Saving::new("Export Picture", name, wants(medium), move |app: &mut App, path: PathBuf| {
            let task = app.effects.ask(|reply| Effect::Export(path.clone(), Box::new(plan.clone()), reply));
            let what = if medium == Medium::Frames { counted(plan.frames(), "frame") } else { file_name(&path) };
            app.await_file(what, task, plan.frames().into());
        });
        self.ask_for_a_name(saving);
    }

    fn save_series(&mut self) {
        let series = self.series();
        let saving = Saving::new(
            "Save Graph Data",
            self.proposed_name("", "csv"),
            |_| Ok(()),
            move |app: &mut App, path: PathBuf| {
                let task = app.effects.ask(|reply| Effect::SaveSeries(path.clone(), series.clone(), reply));
                app.await_file(file_name(&path), task, series.end.0);
            },
        );
        self.ask_for_a_name(saving);
    }

    fn await_file(&mut self, what: String, task: Task<Vec<String>>, total: u64) {
        let doing = format!("Writing {what}");
        self.when_done(doing, task, move |app, notes| app.confirm_saved(&what, &notes)).counting_to(total);
    }

    fn confirm_saved(&mut self, what: &str, notes: &[String]) {
        self.say(format!("Saved {what}"));
        self.warn_of(notes);
    }

    fn ask_for_a_name(&mut self, saving: Saving) {
        Files::open(self, Purpose::Saving(saving));
    }

    /// Like `glider-gen120.rle`.
    fn proposed_name(&self, suffix: &str, extension: &str) -> String {
        let from_file =
            self.document.path().map(file_name).map(|name| name.split('.').next().unwrap_or_default().to_owned());
        let words = self.document.state.info.name.to_lowercase().replace('\'', "");
        let words: Vec<&str> =
            words.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).take(6).collect();
        let stem = from_file
            .into_iter()
            .chain([words.join("-")])
            .find(|stem| !stem.is_empty())
            .unwrap_or_else(|| "pattern".into());
        let stem = stem
            .rsplit_once("-gen")
            .filter(|(_, number)| number.parse::<u64>().is_ok())
            .map_or(&*stem, |(stem, _)| stem);
        let Generation(generation) = self.world().generation;
        format!("{stem}-gen{generation}{suffix}.{extension}")
    }
}

/// Whether a pattern can be saved under this name. The folder is left out, so that the disk is not asked.
fn check_name(path: &Path) -> Result<(), String> {
    let name = Path::new(path.file_name().unwrap_or_default());
    format::check_output(name).map_err(|_| "End it in .rle, .cells, .lif or .mc".into())
}

/// The check that a name suits this medium.
fn wants(medium: Medium) -> impl Fn(&Path) -> Result<(), String> {
    move |path| match Medium::of(path) {
        Ok(named) if named == medium => Ok(()),
        _ if medium == Medium::Frames => Err("End it like -%04d.png".into()),
        _ => Err(format!("End it in .{}", medium.extension())),
    }
}

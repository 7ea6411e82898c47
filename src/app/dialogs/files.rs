//! The file browser, for opening and for every kind of saving.

use std::path::{Component, Path, PathBuf};

use super::parts::{draw_preview, draw_thumbnail, show_file};
use super::question::QuestionDialog;
use crate::app::action::{Action, Answer, Dialog, Outline};
use crate::app::context::Context;
use crate::app::effects::{Effect, Entry, PathKind, Task};
use crate::app::messages::{file_name, sentence};
use crate::export::first_file;
use crate::format::PatternFile;
use crate::paint::{Area, Canvas, Colour, GLYPH, Point};
use crate::text::printable;
use crate::ui::{Field, Form, LINE, List};

pub(crate) struct Files {
    /// `None` when a file is to be opened.
    saving: Option<Saving>,
    /// Whether a folder is wanted, and not a file in it.
    picks_folder: bool,
    choose: Box<Choose>,
    name: Field,
    folder: PathBuf,
    entries: Vec<Entry>,
    /// The entries that show: when opening, those that have what was typed in their name.
    rows: Vec<Entry>,
    list: List,
    mistake: Option<String>,
    /// The highlighted file, or why it cannot be shown.
    preview: Option<Result<PatternFile, String>>,
    listing: Option<(PathBuf, Task<Vec<Entry>>)>,
    previewing: Option<Task<PatternFile>>,
    inspecting: Option<(PathBuf, Task<PathKind>)>,
}

type Check = dyn Fn(&Path) -> Result<(), String>;
type Choose = dyn Fn(PathBuf) -> Action;

pub(crate) struct Saving {
    title: &'static str,
    /// The proposal's extension is added to a name that has none.
    proposal: String,
    check: Box<Check>,
    /// Makes a path to save to out of a typed name.
    complete: fn(PathBuf) -> PathBuf,
    /// What is being saved, if that is not the pattern.
    picture: Option<Canvas>,
}

impl Saving {
    pub(crate) fn new(
        title: &'static str,
        proposal: String,
        check: impl Fn(&Path) -> Result<(), String> + 'static,
    ) -> Saving {
        Saving { title, proposal, check: Box::new(check), complete: |path| path, picture: None }
    }

    pub(crate) fn completing(self, complete: fn(PathBuf) -> PathBuf) -> Saving {
        Saving { complete, ..self }
    }

    pub(crate) fn showing(self, picture: &Canvas) -> Saving {
        Saving { picture: Some(picture.thumbnail(PANE.inset(1).size())), ..self }
    }
}

const WIDTH: i32 = 560;
const PANE: Area = Area::new(292, 40, WIDTH - 292, 124);

impl Files {
    /// Browses from the last folder, and goes on with `choose` once a file is chosen.
    pub(crate) fn open(
        context: &mut Context<'_>,
        saving: Option<Saving>,
        choose: impl Fn(PathBuf) -> Action + 'static,
    ) -> Action {
        Action::dialog(Files::new(context, saving, Box::new(choose)))
    }

    pub(super) fn pick_folder(context: &mut Context<'_>, choose: impl Fn(PathBuf) -> Action + 'static) -> Action {
        Action::dialog(Files { picks_folder: true, ..Files::new(context, None, Box::new(choose)) })
    }

    fn new(context: &mut Context<'_>, saving: Option<Saving>, choose: Box<Choose>) -> Files {
        let folder = context.preferences.folder();
        let mut dialog = Files {
            name: Field::new(saving.as_ref().map_or("", |saving| &saving.proposal)),
            saving,
            picks_folder: false,
            choose,
            folder: folder.clone(),
            entries: Vec::new(),
            rows: Vec::new(),
            list: List::default(),
            mistake: None,
            preview: None,
            listing: None,
            previewing: None,
            inspecting: None,
        };
        dialog.enter(context, folder);
        dialog
    }

    fn enter(&mut self, context: &mut Context<'_>, folder: PathBuf) {
        self.listing = Some((folder.clone(), context.effects.ask(|reply| Effect::List(folder, reply))));
    }

    fn arrive(&mut self, folder: PathBuf, entries: Vec<Entry>) {
        let up = folder.parent().map(|_| Entry { name: "..".into(), is_folder: true });
        self.folder = folder;
        self.entries = up.into_iter().chain(entries).collect();
        if self.saving.is_none() {
            self.name = Field::default();
        }
        self.filter();
    }

    fn filter(&mut self) {
        let typed = if self.saving.is_none() { self.name.text().to_lowercase() } else { String::new() };
        let has_it = |entry: &&Entry| entry.name.to_string_lossy().to_lowercase().contains(&typed);
        self.rows = self.entries.iter().filter(has_it).cloned().collect();
        self.list = List::default();
        self.mistake = None;
        self.preview = None;
        self.previewing = None;
    }

    fn pick(&mut self, context: &mut Context<'_>, entry: &Entry) {
        self.mistake = None;
        self.preview = None;
        self.previewing = None;
        if !entry.is_folder {
            self.name = Field::new(printable(&entry.name.to_string_lossy()));
            self.previewing = Some(context.effects.ask(|reply| Effect::Preview(self.folder.join(&entry.name), reply)));
        }
    }

    /// The highlighted entry, whose name need not be text, or else what was typed.
    fn chosen(&self, context: &Context<'_>) -> Option<PathBuf> {
        // Explorer's "Copy as path" puts a path in quotes.
        let typed = self.name.text();
        let typed = typed.trim().strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(&typed);
        let name = match (
            self.list.lit.map(|row| &self.rows[row]),
            Path::new(typed.trim()).strip_prefix("~"),
            &context.preferences.home,
        ) {
            (Some(entry), _, _) => entry.name.clone().into(),
            (None, Ok(rest), Some(home)) => home.join(rest),
            _ => PathBuf::from(typed.trim()),
        };
        let path = (name != Path::new("")).then(|| without_dots(&self.folder.join(name)))?;
        Some(
            self.saving
                .as_ref()
                .filter(|_| self.list.lit.is_none())
                .map_or(path.clone(), |saving| (saving.complete)(path)),
        )
    }

    fn inspect(&mut self, context: &mut Context<'_>, path: PathBuf) {
        let file = if self.saving.is_some() { first_file(&path) } else { path.clone() };
        self.inspecting = Some((path, context.effects.ask(|reply| Effect::Inspect(file, reply))));
    }

    fn accept(
        &mut self,
        context: &mut Context<'_>,
        mut path: PathBuf,
        kind: PathKind,
    ) -> Result<Option<Answer>, String> {
        match (kind, self.saving.as_ref()) {
            (PathKind::Folder, saving) => {
                if let (None, Some(saving)) = (self.list.lit, saving) {
                    self.name = Field::new(&saving.proposal);
                }
                self.enter(context, path);
            }
            (PathKind::Special, _) => return Err("That is a pipe or a device, not an ordinary file".into()),
            (PathKind::File(_), None) if self.picks_folder => {
                return Err("That is a file; Choose takes its folder".into());
            }
            (PathKind::File(_), None) => return Ok(Answer::finish(self.choice(path))),
            (PathKind::Missing, None) => match &self.rows[..] {
                [only] if self.folder.join(&only.name) != path => {
                    self.inspect(context, without_dots(&self.folder.join(&only.name)))
                }
                _ => return Err("There is no such file".into()),
            },
            (_, Some(saving)) if path.extension().is_none() => {
                path.set_extension(Path::new(&saving.proposal).extension().unwrap_or_default());
                self.inspect(context, path);
            }
            (_, Some(saving)) => {
                (saving.check)(&path)?;
                let text = format!("{} already exists. Replace it?", file_name(&first_file(&path)));
                let save = self.choice(path);
                return Ok(if kind == PathKind::Missing {
                    Answer::finish(save)
                } else {
                    Answer::apply(Action::dialog(QuestionDialog::new("Replace", text).answer("&Replace", save)))
                });
            }
        }
        Ok(Some(Answer::Redraw))
    }

    /// Goes on with the file. The next browser starts in its folder, unless that is one for frames.
    fn choice(&self, file: PathBuf) -> Action {
        let folder = if first_file(&file) == file { file.parent() } else { Some(&*self.folder) };
        // The settings file is text, and cannot hold a name that is not.
        let folder = folder.filter(|folder| folder.to_str().is_some()).map(Path::to_owned);
        let remember = folder.map(|folder| Action::configure(move |settings| settings.folder = Some(folder.clone())));
        Action::from(remember).then((self.choose)(file))
    }

    /// The highlighted file, or else what is about to be saved.
    fn show_preview(&self, form: &mut Form<'_>, context: &Context<'_>) {
        if let Some(file) = &self.preview {
            return show_file(form, PANE, file, context.look());
        }
        let world = context.work.world();
        form.picture(PANE, |canvas, area| match &self.saving {
            Some(Saving { picture: Some(picture), .. }) => draw_thumbnail(canvas, area, Some(picture)),
            Some(_) => {
                draw_preview(canvas, area, context.work.document.scene(), world.pattern.bounds(), context.look())
            }
            None => {}
        });
        // The check's complaint about an empty name serves as advice on how a name must end.
        let advice = self.saving.as_ref().and_then(|saving| (saving.check)(Path::new("")).err());
        form.paragraph(Area { y: PANE.bottom() + 6, height: LINE, ..PANE }, &advice.unwrap_or_default(), Colour::Blue);
    }
}

/// The path with each `..` taken as the folder that the browser showed above.
fn without_dots(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut path, part| {
        if part == Component::ParentDir {
            _ = path.pop()
        } else {
            path.push(part)
        }
        path
    })
}

/// The end of a path, which says the most.
fn tail(path: &Path, width: i32) -> String {
    let text = printable(&path.to_string_lossy());
    match text.chars().count().checked_sub((width / GLYPH.width) as usize + 1) {
        Some(excess) => ['…'].into_iter().chain(text.chars().skip(excess + 2)).collect(),
        None => text,
    }
}

impl Dialog for Files {
    fn outline(&self) -> Outline {
        let opening = match self.picks_folder {
            true => ("Add Folder", "Go into a folder of patterns, and click Choose"),
            false => ("Open", "Type to find, Enter opens"),
        };
        let (title, hint) = self.saving.as_ref().map_or(opening, |saving| (saving.title, "Type a name, Enter saves"));
        Outline::new(title, WIDTH, 256, hint)
    }

    fn show(&mut self, form: &mut Form<'_>, context: &mut Context<'_>) -> Option<Answer> {
        form.label(Point::new(0, 0), "&Name");
        if form.field(Area::new(44, 0, WIDTH - 44, Field::HEIGHT), &mut self.name) {
            self.filter();
        }
        match &self.mistake {
            Some(mistake) => form.text(Point::new(44, 21), mistake, Colour::Red),
            None => form.text(Point::new(0, 21), &tail(&self.folder, WIDTH), Colour::Blue),
        }
        let input = form.list(Area::new(0, PANE.y, 280, 14 * LINE), &mut self.list, self.rows.len(), |row| {
            let Entry { name, is_folder, .. } = &self.rows[row];
            format!("{} {}", if *is_folder { '►' } else { ' ' }, printable(&name.to_string_lossy()))
        });
        if let Some(row) = input.picked {
            self.pick(context, &self.rows[row].clone());
        }
        self.show_preview(form, context);
        let into_folder = self.list.lit.is_some_and(|row| self.rows[row].is_folder);
        let verb = if self.saving.is_some() && !into_folder { "&Save" } else { "&Open" };
        let path = self.chosen(context);
        // The settings file is text, and cannot hold a name that is not.
        let choose = Area { y: PANE.bottom() + 38, height: Form::BUTTON_HEIGHT, ..PANE };
        if self.picks_folder && form.button(choose, "&Choose This Folder", self.folder.to_str().is_some()) {
            return Answer::finish((self.choose)(self.folder.clone()));
        }
        match form
            .buttons(&[(verb, path.is_some()), ("&Home", context.preferences.home.is_some()), ("Cancel", true)])
            .or(input.opened.map(|_| 0))?
        {
            0 => self.inspect(context, path?),
            1 => self.enter(context, context.preferences.home.clone()?),
            _ => return Some(Answer::Close),
        }
        None
    }

    fn update(&mut self, context: &mut Context<'_>) -> Option<Answer> {
        if let Some(preview) = Task::finish(&mut self.previewing) {
            self.preview = Some(preview);
            return Some(Answer::Redraw);
        }
        let outcome = if let Some((folder, entries)) = finished(&mut self.listing) {
            entries.map(|entries| self.arrive(folder, entries)).map(|()| Some(Answer::Redraw))
        } else {
            let (path, kind) = finished(&mut self.inspecting)?;
            kind.and_then(|kind| self.accept(context, path, kind))
        };
        outcome.unwrap_or_else(|mistake| {
            self.mistake = Some(sentence(&mistake));
            Answer::apply(Action::Beep)
        })
    }

    fn awaits_a_result(&self) -> bool {
        self.listing.is_some() || self.inspecting.is_some()
    }
}

fn finished<T>(slot: &mut Option<(PathBuf, Task<T>)>) -> Option<(PathBuf, Result<T, String>)> {
    let outcome = slot.as_ref()?.1.outcome()?;
    slot.take().map(|(path, _)| (path, outcome))
}

//! The library: patterns by folder, or all that match the words typed. The patterns of one file are listed so too.

mod catalogue;
mod highlight;

use std::path::PathBuf;

use super::files::Files;
use super::stamping::{put_on_shelf, take_as_stamp};
use crate::app::action::{Action, Answer, Dialog, Outline};
use crate::app::arrival;
use crate::app::context::Context;
use crate::app::effects::{Effect, Task};
use crate::app::messages::file_name;
use crate::app::work::Work;
use crate::format::user_library::{self, Listed};
use crate::format::{self, PatternFile};
use crate::paint::{Area, Colour, Point};
use crate::text::counted;
use crate::ui::{Field, Form, LINE, List};
use catalogue::{Catalogue, Folder, Row, START_HERE, Source};
use highlight::Highlight;

pub(crate) struct Library {
    catalogue: Catalogue,
    origin: Origin,
    query: Field,
    /// The folder that is open, when nothing is typed.
    folder: Folder,
    /// The object whose apgcode is typed, which is listed in place of the catalogue.
    typed: Option<Catalogue>,
    rows: Vec<Row>,
    list: List,
    /// The item that the preview shows.
    highlight: Option<(usize, Highlight)>,
    open_file: fn(PathBuf) -> Action,
}

enum Origin {
    /// The folders that the user has added, with their titles; and the search of the disk while it is under way.
    Folders(Vec<(String, PathBuf)>, Option<Task<Vec<Vec<Listed>>>>),
    /// The name of the file, or of the clipboard, whose patterns these are.
    File(String),
}

const PANE: Area = Area::new(244, 0, 336, 124);
const WORDS: Area = Area::new(PANE.x, PANE.bottom() + 6, PANE.width, 7 * LINE);

impl Library {
    /// The list of last time shows at once, while the folders are searched again.
    pub(crate) fn open(context: &mut Context<'_>, open_file: fn(PathBuf) -> Action) -> Action {
        Action::dialog(Library::refreshed(context, open_file))
    }

    pub(crate) fn open_list(title: String, files: Vec<PatternFile>, open_file: fn(PathBuf) -> Action) -> Action {
        Action::dialog(Library::new(Catalogue::of_patterns(files), Origin::File(title), Folder::new(), open_file))
    }

    fn refreshed(context: &mut Context<'_>, open_file: fn(PathBuf) -> Action) -> Library {
        let paths = context.preferences.settings.library_folders.clone();
        let added = titled(&paths);
        let origin = Origin::Folders(added, Some(context.effects.ask(|reply| Effect::ListLibrary(paths, reply))));
        match context.kept.take::<Library>() {
            Some(kept) => Library { origin, ..kept },
            None => Library::new(Catalogue::of_library(Vec::new()), origin, vec![START_HERE.into()], open_file),
        }
    }

    fn new(catalogue: Catalogue, origin: Origin, folder: Folder, open_file: fn(PathBuf) -> Action) -> Library {
        let mut dialog = Library {
            catalogue,
            origin,
            query: Field::default(),
            folder,
            typed: None,
            rows: Vec::new(),
            list: List::default(),
            highlight: None,
            open_file,
        };
        dialog.refill(None);
        dialog
    }

    fn listed(&self) -> &Catalogue {
        self.typed.as_ref().unwrap_or(&self.catalogue)
    }

    fn title_of(&self, row: &Row) -> String {
        match row {
            Row::Up if self.folder.len() == 1 => "◄ All folders".into(),
            Row::Up => format!("◄ {}", self.folder[self.folder.len() - 2]),
            Row::Folder(title) => format!("► {title}"),
            Row::Item(index) => self.listed().item(*index).name.clone(),
        }
    }

    /// Lists the rows anew, lighting the one with this title or else the first that is not the way up.
    fn refill(&mut self, wanted: Option<String>) {
        let query = self.query.text();
        let object = format::is_apgcode(&query).then(|| format::read(query.as_bytes()).ok()).flatten();
        self.typed = object.map(|mut file| {
            file.info.name = query.trim().into();
            Catalogue::of_patterns(vec![file])
        });
        self.rows = match &self.typed {
            Some(typed) => typed.rows_in(&[]),
            None if query.trim().is_empty() => self.catalogue.rows_in(&self.folder),
            None => self.catalogue.search(&query),
        };
        let lit = wanted.and_then(|wanted| self.rows.iter().position(|row| self.title_of(row) == wanted));
        self.list = List::starting_at(lit.or_else(|| self.rows.iter().position(|row| *row != Row::Up)));
        self.highlight = None;
    }

    fn lit(&self) -> Option<&Row> {
        self.rows.get(self.list.lit?)
    }

    fn within(&self, title: &str) -> Folder {
        self.folder.iter().cloned().chain([title.into()]).collect()
    }

    /// A folder shows its oldest pattern.
    fn follow_the_list(&mut self, context: &mut Context<'_>) {
        let shown = match self.lit() {
            None | Some(Row::Up) => None,
            Some(Row::Folder(title)) => self.catalogue.oldest_below(&self.within(title)),
            Some(&Row::Item(index)) => Some(index),
        };
        if shown != self.highlight.as_ref().map(|(index, _)| *index) {
            self.highlight = shown.map(|index| (index, Highlight::of(self.listed().item(index), context)));
        }
    }

    fn describe(&self, form: &mut Form<'_>) {
        let advice = match (self.lit(), &self.highlight) {
            (Some(Row::Item(_)), Some((index, highlight))) => {
                return highlight.describe(self.listed().item(*index), form, WORDS);
            }
            (Some(Row::Folder(title)), Some(_)) => return self.describe_folder(&self.within(title), form),
            (None, _) if !self.query.text().trim().is_empty() => "No pattern has all of those words.",
            (Some(Row::Up), _) => "",
            _ => "There are no patterns here. Edit, Add to Library keeps a part of your own.",
        };
        form.paragraph(WORDS, advice, Colour::Blue);
    }

    fn describe_folder(&self, folder: &[String], form: &mut Form<'_>) {
        let names = self.catalogue.below(folder).take(60).map(|index| &*self.catalogue.item(index).name);
        let y = form.paragraph(WORDS, &counted(self.catalogue.below(folder).count() as u64, "pattern"), Colour::Blue);
        form.paragraph(
            Area { y, height: WORDS.bottom() - y, ..WORDS },
            &Vec::from_iter(names).join(", "),
            Colour::Black,
        );
    }

    fn enter(&mut self) -> Option<Answer> {
        let left = match self.lit()?.clone() {
            Row::Item(index) => return Answer::finish(self.opening(&self.listed().item(index).source)),
            Row::Folder(title) => {
                self.folder.push(title);
                None
            }
            Row::Up => self.folder.pop(),
        };
        self.refill(left.map(|title| self.title_of(&Row::Folder(title))));
        None
    }

    fn opening(&self, source: &Source) -> Action {
        match source {
            Source::BuiltIn(entry) => arrival::open(entry.file()),
            Source::File(path) => (self.open_file)(path.clone()),
            Source::Read(file) => arrival::open((**file).clone()),
        }
    }

    /// Adds a folder of the disk to the library, or takes the one that is lit out of it.
    fn show_folder_button(&self, form: &mut Form<'_>, context: &mut Context<'_>) -> Option<Answer> {
        let Origin::Folders(added, _) = &self.origin else { return None };
        let is_lit = |title: &String| self.folder.is_empty() && self.lit() == Some(&Row::Folder(title.clone()));
        let lit = added.iter().find(|(title, _)| is_lit(title)).map(|(_, path)| path.clone());
        let area = Area::new(0, form.size().height - Form::BUTTON_HEIGHT, 128, Form::BUTTON_HEIGHT);
        if !form.button(area, if lit.is_some() { "&Remove Folder" } else { "&Add Folder..." }, true) {
            return None;
        }
        let open_file = self.open_file;
        match lit {
            Some(path) => Answer::finish(set_folder(path, false, open_file)),
            None => Answer::apply(Files::pick_folder(context, move |path| set_folder(path, true, open_file))),
        }
    }

    fn show_buttons(&mut self, form: &mut Form<'_>, is_opened: bool, work: &Work) -> Option<Answer> {
        let highlight = self.highlight.as_ref().filter(|_| matches!(self.lit(), Some(Row::Item(_))));
        let part = highlight.and_then(|(index, highlight)| Some((self.listed().item(*index), highlight.file()?)));
        let has_part = part.is_some() && work.is_own();
        let buttons = [
            ("&Open", self.lit().is_some()),
            ("&Stamp", has_part),
            ("&Paste", has_part),
            ("To S&helf", has_part),
            ("Cancel", true),
        ];
        let pressed = form.buttons(&buttons).or(is_opened.then_some(0))?;
        let Some((item, file)) = part.filter(|_| (1..=3).contains(&pressed)) else {
            return if pressed == 0 { self.enter() } else { Some(Answer::Close) };
        };
        let file = file.clone();
        let slug = if let Source::BuiltIn(entry) = item.source { Some(entry.slug) } else { None };
        Answer::finish(match pressed {
            1 => Action::tools(move |toolbox, work| take_as_stamp(toolbox, work, file.world, slug)),
            2 => Action::work(move |work| work.float("Paste", &file)),
            _ => put_on_shelf(item.name.clone(), file.world),
        })
    }

    /// Returns whether the files of the user's folders have come.
    fn take_in_files(&mut self) -> bool {
        let Origin::Folders(added, listing) = &mut self.origin else { return false };
        let Some(Ok(files)) = Task::finish(listing) else { return false };
        let titles = [user_library::TITLE.into()].into_iter().chain(added.iter().map(|(title, _)| title.clone()));
        let catalogue = Catalogue::of_library(titles.zip(files).collect());
        let lit = self.lit().map(|row| self.title_of(row));
        self.catalogue = catalogue;
        self.refill(lit);
        true
    }
}

/// Each folder goes by its name, with a number if another has that too.
fn titled(paths: &[PathBuf]) -> Vec<(String, PathBuf)> {
    let title = |(index, path): (usize, &PathBuf)| {
        let name = file_name(path);
        let earlier = paths[..index].iter().filter(|other| file_name(other) == name).count();
        (if earlier == 0 { name } else { format!("{name} ({})", earlier + 1) }, path.clone())
    };
    paths.iter().enumerate().map(title).collect()
}

/// Adds a folder to the library and shows it, or takes it out. Its files are never touched.
fn set_folder(path: PathBuf, is_listed: bool, open_file: fn(PathBuf) -> Action) -> Action {
    let change = Action::configure(move |settings| {
        settings.library_folders.retain(|other| *other != path);
        settings.library_folders.extend(is_listed.then(|| path.clone()));
    });
    change.then(Action::ask(move |context| {
        let newest = titled(&context.preferences.settings.library_folders).pop().filter(|_| is_listed);
        let folder = Vec::from_iter(newest.map(|(title, _)| title));
        let mut dialog = Library { folder, query: Field::default(), ..Library::refreshed(context, open_file) };
        dialog.refill(None);
        Action::dialog(dialog)
    }))
}

impl Dialog for Library {
    fn outline(&self) -> Outline {
        match self.origin {
            Origin::Folders(..) => Outline::new("Library", PANE.right(), 262, "Type words or an apgcode; Enter opens"),
            Origin::File(_) => Outline::new("Pick a Pattern", PANE.right(), 262, "Type words to search; Enter opens"),
        }
    }

    fn show(&mut self, form: &mut Form<'_>, context: &mut Context<'_>) -> Option<Answer> {
        form.label(Point::new(0, 0), "S&earch");
        if form.field(Area::new(56, 0, 176, Field::HEIGHT), &mut self.query) {
            self.refill(None);
        }
        let mut list = self.list.clone();
        let input = form
            .list(Area::new(0, 22, 232, 14 * LINE), &mut list, self.rows.len(), |row| self.title_of(&self.rows[row]));
        self.list = list;
        self.follow_the_list(context);
        form.picture(PANE, |_, _| {});
        if let Some((_, highlight)) = &self.highlight {
            highlight.show_picture(form, PANE, context);
        }
        self.describe(form);
        if let Origin::File(name) = &self.origin {
            form.paragraph(Area::new(0, form.size().height - 17, 160, LINE), name, Colour::Blue);
        }
        let answer = self.show_buttons(form, input.opened.is_some(), context.work);
        self.show_folder_button(form, context).or(answer)
    }

    fn update(&mut self, context: &mut Context<'_>) -> Option<Answer> {
        let has_files = self.take_in_files();
        let has_moved = self.highlight.as_mut().is_some_and(|(_, highlight)| highlight.update(context));
        (has_files || has_moved).then_some(Answer::Redraw)
    }

    fn awaits_a_result(&self) -> bool {
        matches!(self.origin, Origin::Folders(_, Some(_))) || matches!(self.highlight, Some((_, Highlight::Reading(_))))
    }

    fn put_away(&mut self) -> bool {
        self.query = Field::new(self.query.text());
        self.highlight = None;
        let Origin::Folders(_, listing) = &mut self.origin else { return false };
        *listing = None;
        true
    }
}

use super::parts::measurements;
use super::preview::Preview;
use crate::app::action::{Action, Answer, Dialog, Outline};
use crate::app::arrival;
use crate::app::context::Context;
use crate::app::tools::{Tool, Toolbox};
use crate::app::work::{Notice, Work};
use crate::format::library::{self, Entry};
use crate::format::{self, PatternFile};
use crate::paint::{Area, Colour, Point};
use crate::text::counted;
use crate::ui::{Field, Form, LINE, List};
use crate::world::World;

/// The built-in patterns: by folder, or all that match the words typed.
pub(crate) struct Library {
    query: Field,
    /// The folder that is open, when nothing is typed.
    folder: Option<&'static str>,
    rows: Vec<Row>,
    list: List,
    preview: Option<(Row, Preview)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Up,
    Folder(&'static str),
    Pattern(&'static Entry),
    /// The object whose apgcode is typed.
    Typed,
}

const PANE: Area = Area::new(232, 0, 320, 124);
/// A folder of showpieces, which are in their own folders too.
const START_HERE: &str = "Start here";

impl Library {
    pub(crate) fn open(context: &mut Context<'_>) -> Action {
        Action::dialog(context.kept.take().unwrap_or_else(Library::new))
    }

    /// Puts the pattern in hand as the stamp. An empty board takes its rule, as it does a paste's.
    pub(crate) fn stamp(toolbox: &mut Toolbox, work: &mut Work, theirs: World, slug: Option<&'static str>) -> Action {
        let ours = work.world().clone();
        work.paste = None;
        toolbox.set_stamp(theirs.clone(), slug);
        toolbox.pick(Tool::Stamp);
        if ours.pattern.is_empty() && ours.rule != theirs.rule && ours.rule.flattened() != Some(theirs.rule) {
            work.edit("Life Rules", |document| document.set_world(World { rule: theirs.rule, ..ours }));
        }
        work.mismatch(&theirs).map(Notice::News).into()
    }

    fn new() -> Library {
        let mut dialog = Library {
            query: Field::default(),
            folder: Some(START_HERE),
            rows: Vec::new(),
            list: List::default(),
            preview: None,
        };
        dialog.refill(None);
        dialog
    }

    /// Lists the rows anew, lighting `wanted` or else the first pattern.
    fn refill(&mut self, wanted: Option<Row>) {
        let (query, entries) = (self.query.text().to_lowercase(), library::entries().iter());
        self.preview.take_if(|(row, _)| *row == Row::Typed);
        self.rows = match self.folder {
            _ if self.typed().is_some() => vec![Row::Typed],
            _ if !query.trim().is_empty() => matches(&query).into_iter().map(Row::Pattern).collect(),
            Some(folder) => [Row::Up].into_iter().chain(entries_in(folder).into_iter().map(Row::Pattern)).collect(),
            None => [START_HERE].into_iter().chain(entries.map(|entry| entry.folder)).map(Row::Folder).collect(),
        };
        self.rows.dedup();
        let lit = self.rows.iter().position(|&row| wanted.map_or(row != Row::Up, |wanted| row == wanted));
        self.list = List::starting_at(lit);
    }

    fn lit(&self) -> Option<Row> {
        self.rows.get(self.list.lit?).copied()
    }

    fn typed(&self) -> Option<PatternFile> {
        Some(self.query.text())
            .filter(|text| format::is_apgcode(text))
            .and_then(|code| format::read(code.as_bytes()).ok())
    }

    fn file_of(&self, row: Row) -> Option<PatternFile> {
        match row {
            Row::Pattern(entry) => Some(entry.file()),
            Row::Typed => self.typed(),
            Row::Up | Row::Folder(_) => None,
        }
    }

    /// The pattern to show: a folder shows its oldest.
    fn shown(&self) -> Option<Row> {
        match self.lit()? {
            Row::Up => None,
            Row::Folder(folder) => entries_in(folder).into_iter().min_by_key(|entry| year(entry)).map(Row::Pattern),
            row => Some(row),
        }
    }

    fn describe(&self, form: &mut Form<'_>) {
        let line = |row: i32| Point::new(PANE.x, PANE.bottom() + 6 + row * LINE);
        match (self.lit(), &self.preview) {
            (Some(Row::Pattern(entry)), Some((_, Preview { start, .. }))) => {
                let area = Area::new(PANE.x, line(0).y, PANE.width, 2 * LINE);
                let facts = format!("{}, {}", measurements(&start.pattern), start.rule.title());
                let mut y = form.paragraph(area, entry.claim(), Colour::Blue);
                for text in [entry.author(), &facts].into_iter().filter(|text| !text.is_empty()) {
                    y = form.paragraph(Area { y, height: LINE, ..area }, text, Colour::Blue);
                }
                form.paragraph(Area { y, height: line(7).y - y, ..area }, entry.description(), Colour::Black);
            }
            (Some(Row::Typed), Some((_, Preview { start, .. }))) => {
                form.text(line(0), &measurements(&start.pattern), Colour::Blue)
            }
            (Some(Row::Folder(folder)), _) => {
                let names: Vec<&str> = entries_in(folder).into_iter().map(Entry::name).collect();
                form.text(line(0), &counted(names.len() as u64, "pattern"), Colour::Blue);
                form.paragraph(Area::new(PANE.x, line(1).y, PANE.width, 6 * LINE), &names.join(", "), Colour::Black);
            }
            (None, _) => form.text(line(0), "No pattern has all of those words.", Colour::Blue),
            _ => {}
        }
    }

    fn enter(&mut self, row: Row) -> Option<Answer> {
        let left = match row {
            Row::Pattern(_) | Row::Typed => {
                return self.file_of(row).and_then(|file| Answer::finish(arrival::open(file)));
            }
            Row::Folder(folder) => self.folder.replace(folder),
            Row::Up => self.folder.take(),
        };
        self.refill(left.map(Row::Folder));
        None
    }
}

fn entries_in(folder: &str) -> Vec<&'static Entry> {
    if folder == START_HERE {
        return ["glider", "pulsar", "lightweight-spaceship"]
            .into_iter()
            .chain(library::SHOWPIECES)
            .filter_map(library::find)
            .collect();
    }
    library::entries().iter().filter(|entry| entry.folder == folder).collect()
}

/// The patterns that have all these words: first those that have them in their name, and of those the classics.
fn matches(query: &str) -> Vec<&'static Entry> {
    let has_all = |text: &str| query.split_whitespace().all(|word| text.to_lowercase().contains(word));
    let about = |entry: &Entry| [entry.name(), entry.slug, entry.folder, entry.author(), entry.claim()].join(" ");
    let mut found: Vec<&Entry> = library::entries().iter().filter(|entry| has_all(&about(entry))).collect();
    found.sort_by_key(|entry| (!entry.name().eq_ignore_ascii_case(query.trim()), !has_all(entry.name()), year(entry)));
    found
}

/// When the pattern was found; after every year if that is not known.
fn year(entry: &Entry) -> u32 {
    entry.author().rsplit(' ').next().and_then(|year| year.parse().ok()).unwrap_or(u32::MAX)
}

impl Dialog for Library {
    fn outline(&self) -> Outline {
        Outline::new("Pattern Library", PANE.right(), 262, "Type words or an apgcode; Enter opens")
    }

    fn show(&mut self, form: &mut Form<'_>, context: &mut Context<'_>) -> Option<Answer> {
        form.label(Point::new(0, 0), "&Find");
        if form.field(Area::new(40, 0, 180, Field::HEIGHT), &mut self.query) {
            self.refill(None);
        }
        let input =
            form.list(Area::new(0, 22, 220, 16 * LINE), &mut self.list, self.rows.len(), |row| match self.rows[row] {
                Row::Up => "◄ All folders".into(),
                Row::Folder(folder) => format!("► {folder}"),
                Row::Pattern(entry) => entry.name().into(),
                Row::Typed => "The object of this apgcode".into(),
            });
        if self.shown() != self.preview.as_ref().map(|&(row, _)| row) {
            self.preview =
                self.shown().and_then(|row| Some((row, Preview::new(self.file_of(row)?.world, context.now))));
        }
        form.picture(PANE, |canvas, area| {
            if let Some((_, preview)) = &self.preview {
                preview.draw(canvas, area, context.look());
            }
        });
        self.describe(form);
        let pattern = self.lit().filter(|row| matches!(row, Row::Pattern(_) | Row::Typed));
        match form
            .buttons(&[
                ("&Open", self.lit().is_some()),
                ("&Stamp", pattern.is_some()),
                ("&Paste", pattern.is_some()),
                ("Cancel", true),
            ])
            .or(input.opened.map(|_| 0))?
        {
            0 => self.enter(self.lit()?),
            1 => {
                let slug = if let Some(Row::Pattern(entry)) = pattern { Some(entry.slug) } else { None };
                let world = self.file_of(pattern?)?.world;
                Answer::finish(Action::tools(move |toolbox, work| Library::stamp(toolbox, work, world, slug)))
            }
            2 => {
                let file = self.file_of(pattern?)?;
                Answer::finish(Action::work(move |work| work.float("Paste", &file)))
            }
            _ => Some(Answer::Close),
        }
    }

    fn update(&mut self, context: &mut Context<'_>) -> Option<Answer> {
        self.preview.as_mut()?.1.update(context).then_some(Answer::Redraw)
    }

    fn put_away(&mut self) -> bool {
        (self.query, self.preview) = (Field::new(self.query.text()), None);
        true
    }
}

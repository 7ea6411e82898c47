use std::sync::mpsc::{Receiver, channel};

use super::parts::{Number, OBJECT_ROW, draw_pictured_row};
use crate::app::action::{Action, Answer, Dialog, Outline};
use crate::app::arrival;
use crate::app::context::Context;
use crate::app::effects::Task;
use crate::app::messages::sentence;
use crate::export::Census;
use crate::format::PatternFile;
use crate::lab::{self, FoundObject, SearchPlan, SearchReport, Soups};
use crate::paint::{Area, Colour, Point};
use crate::text::{counted, grouped, shortened};
use crate::ui::{Form, LINE, List};
use crate::world::{Info, Pattern, Symmetry};

/// Random soups in the board's rule. What was found stays when it stops, and when the dialog closes.
pub(crate) struct SearchDialog {
    side: Number,
    percent: Number,
    seed: Number,
    symmetry: Symmetry,
    mistake: Option<String>,
    running: Option<(Task<SearchReport>, Receiver<SearchReport>)>,
    report: Option<SearchReport>,
    page: Page,
    rows: Vec<Row>,
    list: List,
    save: SaveCensus,
}

type SaveCensus = fn(&mut Context<'_>, Census) -> Action;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Page {
    Census,
    Rarest,
    Longest,
    Unsettled,
}

struct Row {
    picture: Pattern,
    /// The title, the figure and the line below.
    words: [String; 3],
    soup: u64,
}

const PAGES: [(&str, Page); 4] = [
    ("&Census", Page::Census),
    ("&Rarest", Page::Rarest),
    ("&Longest-lived", Page::Longest),
    ("&Unsettled", Page::Unsettled),
];
const RESULTS: Area = Area::new(172, 0, 412, 262);

impl SearchDialog {
    pub(crate) fn new(seed: u64, save: SaveCensus) -> SearchDialog {
        SearchDialog {
            side: Number::new("The size", 1..=SearchPlan::MAX_SIDE as u64, SearchPlan::SIDE),
            percent: Number::new("The density", 0..=100, SearchPlan::DENSITY * 100.0),
            seed: Number::new("The seed", 0..=u64::MAX, seed),
            symmetry: Symmetry::C1,
            mistake: None,
            running: None,
            report: None,
            page: Page::Census,
            rows: Vec::new(),
            list: List::default(),
            save,
        }
    }

    fn plan(&self, context: &Context<'_>) -> Result<SearchPlan, String> {
        let side = self.side.value()? as i64;
        let density = self.percent.value()? as f64 / 100.0;
        let seed = self.seed.value()?;
        let source = Soups::Seeded { seed, side, density, symmetry: self.symmetry };
        let plan = SearchPlan {
            rule: context.work.world().rule.without_marks(),
            source,
            soups: u64::MAX,
            ..SearchPlan::default()
        };
        plan.check().map_err(|mistake| mistake.to_string())?;
        Ok(plan)
    }

    /// What was found so far, unless the plan has changed since.
    fn unfinished(&self, context: &Context<'_>) -> Option<&SearchReport> {
        self.report.as_ref().filter(|report| self.plan(context).as_ref() == Ok(&report.plan) && !report.is_explosive())
    }

    fn start(&mut self, context: &mut Context<'_>) -> Result<(), String> {
        let plan = self.plan(context)?;
        if self.unfinished(context).is_none() {
            self.report = None;
            self.rows.clear();
            self.list = List::default();
        }
        let so_far = self.report.clone().unwrap_or_else(|| SearchReport::new(plan));
        let (sender, reports) = channel();
        let threads = context.work.engine.threads;
        let task = context
            .effects
            .compute(move |progress| lab::search(so_far, threads, progress, |report| _ = sender.send(report.clone())));
        self.running = Some((task, reports));
        Ok(())
    }

    /// Lists the page anew. The highlight stays with its entry as the order changes.
    fn refill(&mut self) {
        let Some(SearchReport { plan, totals }) = &self.report else { return };
        let object = |FoundObject { row, first_soup, .. }: &FoundObject| Row {
            picture: row.picture.clone(),
            words: [sentence(row.title()), grouped(row.count), row.code().unwrap_or_default().into()],
            soup: *first_soup,
        };
        let soup = |soup: u64, detail: String| Row {
            picture: plan.soup(soup).pattern,
            words: [format!("Soup {}", grouped(soup)), String::new(), detail],
            soup,
        };
        let rows: Vec<Row> = match self.page {
            Page::Census => {
                totals.census.ranked().into_iter().chain(totals.switch_engines.ranked()).map(object).collect()
            }
            Page::Rarest => totals.rarest().into_iter().map(object).collect(),
            Page::Longest => totals
                .longest_lived
                .iter()
                .map(|found| soup(found.soup, format!("settles at generation {}", found.lifespan)))
                .collect(),
            Page::Unsettled => {
                totals.unsettled_soups.iter().map(|&index| soup(index, "did not settle".into())).collect()
            }
        };
        let lit = self.list.lit.and_then(|lit| self.rows.get(lit));
        self.list.lit =
            lit.and_then(|lit| rows.iter().position(|row| (row.soup, &row.picture) == (lit.soup, &lit.picture)));
        self.rows = rows;
    }

    fn show_plan(&mut self, form: &mut Form<'_>) {
        let mut changed = self.side.show(form, Point::new(0, 0), "Si&ze", 88, 68);
        changed |= self.percent.show(form, Point::new(0, 20), "&Density %", 88, 68);
        changed |= self.seed.show(form, Point::new(0, 40), "S&eed", 88, 68);
        if changed {
            self.mistake = None;
        }
        form.label(Point::new(0, 64), "S&ymmetry");
        form.radio(Point::new(0, 81), &SearchPlan::SYMMETRIES, &mut self.symmetry);
        form.text(Point::new(0, 180), "List", Colour::Black);
        if form.radio(Point::new(0, 197), &PAGES, &mut self.page) {
            self.list = List::default();
            self.refill();
        }
    }

    fn show_summary(&self, form: &mut Form<'_>, context: &Context<'_>) {
        let (words, colour) = match (&self.mistake, &self.report) {
            (Some(mistake), _) => (sentence(mistake), Colour::Red),
            (None, Some(report)) if report.is_explosive() => {
                ("This rule is explosive: its soups grow without end, and leave nothing to count.".into(), Colour::Red)
            }
            (None, Some(SearchReport { plan, totals })) => {
                let each = totals.objects() as f64 / (totals.soups - totals.unsettled).max(1) as f64;
                let first = format!("{} in {}, {}", counted(totals.soups, "soup"), plan.rule.title(), plan.source);
                (
                    format!(
                        "{first}\n{each:.2} objects each, {} kinds, {} unsettled",
                        totals.census.kinds(),
                        shortened(totals.unsettled, 6)
                    ),
                    Colour::Blue,
                )
            }
            (None, None) if self.running.is_some() => ("Running…".into(), Colour::Blue),
            (None, None) => (
                format!(
                    "Start runs random soups in {} on the infinite plane, and counts what they leave.",
                    context.work.world().rule.title()
                ),
                Colour::Black,
            ),
        };
        form.paragraph(Area { height: 3 * LINE, ..RESULTS }, &words, colour);
    }

    fn open(&self) -> Option<Answer> {
        let plan = &self.report.as_ref()?.plan;
        let soup = self.rows.get(self.list.lit?)?.soup;
        let info = Info { name: format!("Soup {soup} of {}", plan.source), ..Info::default() };
        Answer::finish(arrival::open(PatternFile { world: plan.soup(soup), info, ..PatternFile::default() }))
    }
}

impl Dialog for SearchDialog {
    fn outline(&self) -> Outline {
        Outline::new("Soup Search", RESULTS.right(), RESULTS.height, "Open an entry to get the soup that made it")
    }

    fn show(&mut self, form: &mut Form<'_>, context: &mut Context<'_>) -> Option<Answer> {
        self.show_plan(form);
        self.show_summary(form, context);
        let area = Area { y: 3 * LINE + 2, height: 6 * OBJECT_ROW, ..RESULTS };
        let input = form.drawn_list(area, &mut self.list, self.rows.len(), OBJECT_ROW, |canvas, area, index, ink| {
            draw_pictured_row(
                canvas,
                area,
                ink,
                &self.rows[index].picture,
                self.rows[index].words.each_ref().map(String::as_str),
            );
        });
        let go = if self.unfinished(context).is_some() { "Co&ntinue" } else { "&Start" };
        let buttons = [
            (if self.running.is_some() { "&Stop" } else { go }, true),
            ("&Open Soup", self.list.lit.is_some()),
            ("Sa&ve...", self.report.is_some()),
            ("Close", true),
        ];
        match (input.opened.map(|_| 1).or_else(|| form.buttons(&buttons))?, &self.running) {
            (0, Some((task, _))) => task.progress().cancel(),
            (0, None) => self.mistake = self.start(context).err(),
            (1, _) => return self.open(),
            (2, _) => {
                let census = Census::new(self.report.as_ref()?);
                return Answer::apply((self.save)(context, census));
            }
            _ => return Some(Answer::Close),
        }
        self.mistake.as_ref().and_then(|_| Answer::apply(Action::Beep))
    }

    fn update(&mut self, _: &mut Context<'_>) -> Option<Answer> {
        let (task, reports) = self.running.as_ref()?;
        let outcome = task.outcome();
        let ended = outcome.is_some();
        let latest = outcome.or_else(|| reports.try_iter().last().map(Ok))?;
        if ended {
            self.running = None;
        }
        match latest {
            Ok(report) => self.report = Some(report),
            Err(mistake) => self.mistake = Some(mistake),
        }
        self.refill();
        Some(Answer::Redraw)
    }

    fn put_away(&mut self) -> bool {
        self.running = None;
        true
    }
}

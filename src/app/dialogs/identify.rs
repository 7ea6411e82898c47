use super::parts::{OBJECT_ROW, draw_pictured_row, object_title};
use super::rules::Rules;
use super::stack::copy_report;
use crate::app::action::{Action, Answer, Dialog, Outline};
use crate::app::context::Context;
use crate::app::effects::Task;
use crate::app::messages::sentence;
use crate::app::tabs::Tabs;
use crate::app::work::{Detour, Document, Mode, Work};
use crate::lab::{self, CensusRow, Figures, Identity, Kind};
use crate::paint::{Area, Colour, Scene, Zoom, draw_period_map};
use crate::text::grouped;
use crate::ui::{Form, LINE, List};
use crate::world::{Generation, Info, Rect, World};

/// What a pattern is or becomes, with its census. The dialog stands beside the board, where it shows the object chosen.
pub(crate) struct Identify {
    /// The world as it was, with only the selected cells if there was a selection.
    subject: World,
    /// What the answer takes for granted.
    remarks: Vec<&'static str>,
    limit: u64,
    task: Option<Task<Identity>>,
    /// The generation that the task was last seen at.
    reached: u64,
    answer: Option<Result<Identity, String>>,
    census: List,
    /// How many times in a row the lit object has been shown, each time another one of its kind.
    shown: Option<(usize, usize)>,
    /// Where that one is.
    picked_place: Option<Rect>,
    /// What closing takes back, unless the user has gone to see an object.
    interruption: Option<Interruption>,
}

/// What was done to the work to make room for the dialog.
struct Interruption {
    was_running: bool,
    detour: Detour,
}

const WIDTH: i32 = 296;
const HEIGHT: i32 = 266;

impl Identify {
    /// While the board shows the object that was picked from a census, that census comes back.
    pub(crate) fn open(context: &mut Context<'_>) -> Action {
        let selection = context.work.document.selection();
        let is_showing = |last: &Identify| {
            last.picked_place.is_some()
                && last.picked_place == selection
                && last
                    .identity()
                    .and_then(Identity::settled_world)
                    .is_some_and(|world| world.pattern == context.work.world().pattern)
        };
        context.kept.take().filter(is_showing).map_or_else(|| Action::work(Identify::begin), Action::dialog)
    }

    pub(crate) fn open_last(context: &mut Context<'_>) -> Action {
        context.kept.take::<Identify>().map_or_else(|| Action::say("Identify a pattern first"), Action::dialog)
    }

    fn begin(work: &mut Work) -> Action {
        let was_running = work.playback.mode() == Mode::Running;
        work.stop();
        let selection = work.document.selection();
        let mut world = work.world().clone();
        let mut remarks = Vec::new();
        if let Some(selection) = selection {
            world.pattern = world.pattern.inside(selection);
            remarks.push("The selection, by itself.");
        }
        if world.rule.is_coloured_life() {
            world = world.without_colours();
            remarks.push("As Life, without the colours.");
        }
        let cells = selection.or(world.pattern.bounds());
        let detour = work.view.detour(|view| view.make_room_for(Outline::docked_width(WIDTH), cells));
        let mut dialog = Identify {
            subject: world,
            remarks,
            limit: lab::DEFAULT_LIMIT,
            task: None,
            reached: 0,
            answer: None,
            census: List::default(),
            shown: None,
            picked_place: None,
            interruption: Some(Interruption { was_running, detour }),
        };
        Action::ask(|context| {
            dialog.start(context);
            Action::dialog(dialog)
        })
    }

    fn start(&mut self, context: &mut Context<'_>) {
        let world = self.subject.clone();
        let limit = self.limit;
        let engine = context.work.engine;
        self.answer = None;
        self.reached = world.generation.0;
        self.task = Some(context.effects.compute(move |progress| lab::identify_with(&world, limit, engine, progress)));
    }

    fn identity(&self) -> Option<&Identity> {
        self.answer.as_ref()?.as_ref().ok()
    }

    /// Returns the first free y.
    fn show_verdict(&self, form: &mut Form<'_>) -> i32 {
        let mut y = 0;
        let mut write = |text: &str, lines: i32, colour: Colour| {
            y = form.paragraph(Area::new(0, y, WIDTH, lines * LINE), text, colour)
        };
        match &self.answer {
            None if self.task.is_some() => {
                write(&format!("Running… generation {}", grouped(self.reached)), 2, Colour::Black)
            }
            None => write(&format!("Stopped at generation {}", grouped(self.reached)), 2, Colour::Black),
            Some(Err(error)) => write(&sentence(error), 6, Colour::Red),
            Some(Ok(identity)) => {
                let name = identity.name().map(|name| sentence(name) + ". ").unwrap_or_default();
                if let Some(words) =
                    Some(name + &identity.plain_words().unwrap_or_default()).filter(|words| !words.is_empty())
                {
                    write(words.trim(), 4, Colour::Red);
                }
                write(&identity.to_string(), 3, Colour::Blue);
                if let Some(code) = identity.apgcode() {
                    write(code, 1, Colour::Black);
                }
                let figures = identity.figures().map(Figures::lines).unwrap_or_default();
                for line in &figures {
                    write(line, 2, Colour::Black);
                }
            }
        }
        for remark in &self.remarks {
            write(remark, 2, Colour::Black);
        }
        y
    }

    /// The cells of an oscillator, each in the colour of its own period. Returns whether there is such a map.
    fn show_map(&self, form: &mut Form<'_>, top: i32) -> bool {
        let figures = self.identity().and_then(Identity::figures).filter(|figures| figures.volatility().is_some());
        let area = Area::new(0, top, WIDTH, HEIGHT - Form::BUTTON_HEIGHT - 6 - top);
        figures
            .inspect(|figures| {
                form.picture(area, |canvas, area| draw_period_map(canvas, area, &figures.cells_by_period))
            })
            .is_some()
    }

    /// Returns the row that the user chose.
    fn show_census(&mut self, form: &mut Form<'_>, top: i32) -> Option<usize> {
        let census: &[CensusRow] = self.answer.as_ref()?.as_ref().ok()?.objects_to_list();
        let rows = ((HEIGHT - Form::BUTTON_HEIGHT - 6 - top) / OBJECT_ROW).min(census.len() as i32);
        let area = Some(Area::new(0, top, WIDTH, rows * OBJECT_ROW)).filter(|area| !area.is_empty())?;
        let input = form.drawn_list(area, &mut self.census, census.len(), OBJECT_ROW, |canvas, row, index, ink| {
            let object = &census[index];
            let detail = object.code().unwrap_or_default();
            draw_pictured_row(
                canvas,
                row,
                ink,
                &object.picture,
                [&object_title(object), &grouped(object.count), detail],
            );
        });
        input.picked.or(input.opened)
    }

    fn show_object(&mut self, row: usize) -> Option<Answer> {
        let turn = self.shown.filter(|&(last, _)| last == row).map_or(0, |(_, turn)| turn + 1);
        self.shown = Some((row, turn));
        self.interruption = None;
        let identity = self.identity()?;
        let world = identity.settled_world()?.clone();
        let object = identity.census().get(row)?;
        let index = turn.checked_rem(object.instances.len())?;
        let subject = self.subject.clone();
        let place = object.instances[index];
        let words = format!("{} {} of {}", object_title(object), index + 1, grouped(object.count));
        self.picked_place = Some(place);
        Answer::apply(Action::tabs(move |tabs| {
            let has_moved = go_to_settled(tabs, subject, world, place);
            let show = Action::work(move |work| {
                work.select(Some(place));
                work.view.show(place.grown(6), Zoom::MEDIUM);
            });
            show.then(Action::say(if has_moved { format!("{words}, once settled") } else { words }))
        }))
    }
}

/// Shows the settled world in a tab, unless the object is to be seen on the board already. That world may be only a
/// part of the work, so it must not take the work's place. Returns whether the board changed.
fn go_to_settled(tabs: &mut Tabs, subject: World, settled: World, place: Rect) -> bool {
    let here = tabs.shown().work.world();
    let moves = here.generation != settled.generation || here.pattern.inside(place) != settled.pattern.inside(place);
    if moves {
        let name = format!("{}, settled", tabs.shown().name());
        let mut document = Document::new(subject, Info::default());
        document.continue_from(Scene::new(settled));
        tabs.open(document).fallback_name = name;
    }
    moves
}

impl Dialog for Identify {
    fn outline(&self) -> Outline {
        let (height, hint) = match self.identity() {
            Some(identity) if identity.figures().is_some_and(|figures| figures.volatility().is_some()) => {
                (HEIGHT, "Ctrl+C copies the report")
            }
            Some(identity) if identity.objects_to_list().is_empty() => (210, "Ctrl+C copies the report"),
            Some(identity) if identity.emits().is_empty() => (HEIGHT, "Pick a row to see one"),
            Some(_) => (HEIGHT, "The list is what one period makes"),
            None => (210, "Esc closes"),
        };
        Outline { docked: true, ..Outline::new("Identify", WIDTH, height, hint) }
    }

    fn show(&mut self, form: &mut Form<'_>, context: &mut Context<'_>) -> Option<Answer> {
        let top = self.show_verdict(form) + 6;
        let picked = if self.show_map(form, top) { None } else { self.show_census(form, top) };
        let unknown =
            self.identity().map_or(self.task.is_none(), |identity| matches!(identity.kind(), Kind::Unknown { .. }));
        let close = if self.task.is_some() { "Cancel" } else { "Close" };

        let range = self.identity().and_then(Identity::figures).and_then(|figures| figures.rule_range);
        let range = range.filter(|_| context.work.is_own());
        let third = if range.is_some() { "Other &Rules" } else { "&Go On" };
        let buttons = [(close, true), ("Co&py", self.identity().is_some()), (third, true)];
        match form.buttons(&buttons[..2 + usize::from(unknown || range.is_some())]) {
            Some(0) => Some(self.escape()),
            Some(1) => self.report().map(copy_report),
            Some(_) if let Some(range) = range => {
                Answer::finish(Action::dialog(Rules::keeping(self.subject.without_marks(), range, context.now)))
            }
            Some(_) => {
                self.limit = self.limit.saturating_mul(10).min(Generation::MAX.0);
                self.start(context);
                None
            }
            None => self.show_object(picked?),
        }
    }

    fn update(&mut self, _: &mut Context<'_>) -> Option<Answer> {
        let reached = self.task.as_ref()?.progress().done().max(self.reached);
        self.answer = Task::finish(&mut self.task);
        (std::mem::replace(&mut self.reached, reached) != reached || self.answer.is_some()).then_some(Answer::Redraw)
    }

    fn report(&self) -> Option<String> {
        self.identity().map(Identity::report)
    }

    fn escape(&mut self) -> Answer {
        let Some(Interruption { was_running, detour }) = self.interruption.take() else { return Answer::Close };
        Answer::Finish(Action::work(move |work| {
            work.view.return_from(detour);
            if was_running {
                work.start(Mode::Running);
            }
        }))
    }

    fn put_away(&mut self) -> bool {
        self.task = None;
        self.interruption = None;
        true
    }
}

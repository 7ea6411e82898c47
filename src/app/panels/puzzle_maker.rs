//! The panel that turns the board into a puzzle, and its dialog for the words.

use std::cell::RefCell;
use std::rc::Rc;

use super::exercise_marks::draw_box;
use super::puzzle_draft::{GOALS, PuzzleDraft, PuzzleWords};
use crate::app::action::{Action, Answer, Dialog, Outline};
use crate::app::arrival::frame_exercise;
use crate::app::context::Context;
use crate::app::tabs::{CourseSource, Tab, TabId};
use crate::app::tools::Tool;
use crate::format::course::{CellChange, Course};
use crate::paint::{Area, Canvas, Colour, Look, Point};
use crate::ui::{Field, Form, LINE};

#[derive(Default)]
struct PuzzleMaker {
    /// The dialog for the words writes into it too.
    draft: Rc<RefCell<PuzzleDraft>>,
    /// The tab that the box was dragged in.
    tab: Option<TabId>,
    /// Whether the next selection becomes the box.
    awaits_box: bool,
}

struct WordsDialog {
    draft: Rc<RefCell<PuzzleDraft>>,
    title: Field,
    task: Field,
    hint: Field,
}

const CHANGES: [(&str, CellChange); 3] =
    [("add", CellChange::Add), ("remove", CellChange::Remove), ("change", CellChange::AddOrRemove)];

const COUNTS: [u64; 16] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20, 30, 50, 100];

pub(crate) fn open_puzzle_maker(context: &mut Context<'_>) -> Action {
    Action::panel(context.kept.take::<PuzzleMaker>().unwrap_or_default())
}

impl PuzzleMaker {
    fn show_choices(&self, form: &mut Form<'_>) {
        let draft = &mut *self.draft.borrow_mut();
        let width = form.size().width;
        form.stepping_label(Point::new(0, 66), "3 The &goal is that it", &GOALS, &mut draft.goal);
        form.chooser(Area::new(0, 83, width, Field::HEIGHT), &GOALS, &mut draft.goal);
        form.stepping_label(Point::new(0, 107), "4 One &may", &CHANGES, &mut draft.change);
        form.chooser(Area::new(width - 90, 107, 90, Field::HEIGHT), &CHANGES, &mut draft.change);
        let labels = COUNTS.map(|count| count.to_string());
        let counts = Vec::from_iter(labels.iter().map(String::as_str).zip(COUNTS));
        form.stepping_label(Point::new(16, 126), "&cells, up to", &counts, &mut draft.most_cells);
        form.chooser(Area::new(width - 60, 126, 60, Field::HEIGHT), &counts, &mut draft.most_cells);
    }

    /// Opens the puzzle in a tab of its own, from the very text that Save will write.
    fn solve(&self, context: &Context<'_>) -> Option<Action> {
        let file = self.draft.borrow().file(context.work.world())?;
        Some(match Course::of(&file)? {
            Ok(course) => Action::tabs(|tabs| tabs.begin_exercise(course, CourseSource::Maker(Box::new(file))))
                .then(Action::tools(|toolbox, _| toolbox.pick_plain_pencil()))
                .then(Action::tabs(frame_exercise)),
            Err(mistake) => Action::complain(format!("this cannot be a puzzle, because of {mistake}")),
        })
    }
}

impl Dialog for PuzzleMaker {
    fn outline(&self) -> Outline {
        Outline::new("Make a Puzzle", 177, 265, "")
    }

    fn show(&mut self, form: &mut Form<'_>, context: &mut Context<'_>) -> Option<Answer> {
        let width = form.size().width;
        let button = |y: i32| Area::new(16, y, width - 16, Form::BUTTON_HEIGHT);
        let has_box = self.tab == Some(context.tab);
        form.paragraph(Area::new(0, 0, width, 2 * LINE), "1 Draw the start, or\n  leave it empty.", Colour::Black);
        for (number, y) in [("2", 40), ("5", 155), ("6", 183)] {
            form.text(Point::new(0, y), number, Colour::Black);
        }
        let mut action = None;
        if form.button(button(37), if has_box { "Another &Box" } else { "Drag the &Box" }, true) {
            self.awaits_box = true;
            action = Some(Action::tools(|toolbox, work| {
                toolbox.pick(Tool::Select);
                work.select(None);
                Action::say("Drag over the cells that may be changed")
            }));
        }
        self.show_choices(form);
        if form.button(button(152), "&Words...", true) {
            action = Some(Action::dialog(WordsDialog::new(self.draft.clone())));
        }
        if form.button(button(180), "&Solve It", has_box) {
            action = self.solve(context);
        }
        let advice = if has_box {
            "Solve it once, to prove that it can be. Then save it."
        } else {
            "The box is where cells may be changed."
        };
        form.paragraph(Area::new(0, 208, width, 4 * LINE), advice, Colour::Blue);
        action.map(Answer::Apply)
    }

    fn update(&mut self, context: &mut Context<'_>) -> Option<Answer> {
        let area = context.work.document.selection().filter(|_| self.awaits_box && !context.work.is_dragging())?;
        self.draft.borrow_mut().drawing_box = Some(area);
        self.tab = Some(context.tab);
        self.awaits_box = false;
        Answer::apply(Action::tools(|toolbox, work| {
            toolbox.pick(Tool::Pencil);
            work.select(None);
        }))
    }

    fn mark_board(&self, canvas: &mut Canvas, tab: &Tab, look: Look) {
        if let Some(cells) = self.draft.borrow().drawing_box.filter(|_| self.tab == Some(tab.id())) {
            draw_box(canvas, tab.work.view.viewport(), cells, look);
        }
    }

    fn put_away(&mut self) -> bool {
        self.awaits_box = false;
        true
    }
}

impl WordsDialog {
    const WIDTH: i32 = 480;

    fn new(draft: Rc<RefCell<PuzzleDraft>>) -> WordsDialog {
        let PuzzleWords { title, task, hint } = draft.borrow().full_words();
        WordsDialog { draft, title: Field::new(title), task: Field::new(task), hint: Field::new(hint) }
    }

    /// A task that was left as it was proposed goes on following the goal.
    fn keep(&self) {
        let mut draft = self.draft.borrow_mut();
        let is_proposal = draft.words.task.is_empty() && self.task.text() == draft.full_words().task;
        let task = if is_proposal { String::new() } else { self.task.text() };
        draft.words = PuzzleWords { title: self.title.text(), task, hint: self.hint.text() };
    }
}

impl Dialog for WordsDialog {
    fn outline(&self) -> Outline {
        Outline::new("The Puzzle's Words", WordsDialog::WIDTH, 158, "The hint may be left empty")
    }

    fn show(&mut self, form: &mut Form<'_>, _: &mut Context<'_>) -> Option<Answer> {
        let rows =
            [("T&itle", 2, 1, &mut self.title), ("&Task", 26, 3, &mut self.task), ("&Hint", 80, 3, &mut self.hint)];
        for (label, y, lines, field) in rows {
            form.label(Point::new(0, y), label);
            form.field(Area::new(52, y, WordsDialog::WIDTH - 52, lines * LINE + 2), field);
        }
        if form.buttons(&[("&OK", true), ("Cancel", true)])? == 0 {
            self.keep();
        }
        Some(Answer::Close)
    }
}

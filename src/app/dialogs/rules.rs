use std::time::Duration;

use super::preview::Preview;
use super::reshaping::choose_rule;
use super::rule_shapes::RuleShapes;
use crate::app::action::{Action, Answer, Dialog, Outline};
use crate::app::context::Context;
use crate::app::effects::Task;
use crate::app::messages::sentence;
use crate::format::{RuleFiles, library};
use crate::paint::{Area, Colour, Point};
use crate::text::counted;
use crate::ui::{Field, Form, LINE, List};
use crate::world::{
    BadRule, Board, Counts, NoFolders, Rect, Rule, RuleFile, Soup, Transition, TwoState, World, parse_rule_and_board,
};

type Parsed = Result<(Rule, Option<Board>), BadRule>;

/// The rule is held only as the field's text. The boxes, the shapes and the presets rewrite that text.
pub(crate) struct Rules {
    field: Field,
    /// The text as it was last read, and what it says.
    parsed: (String, Parsed),
    /// The search for a rule file of that name.
    lookup: Option<Task<Parsed>>,
    /// The board's rule, whose file may lie anywhere.
    present: Rule,
    preview: Option<Preview>,
    presets: List,
    /// Whether OK was tried. A rule that is still being typed is no mistake.
    tried: bool,
    shows_shapes: bool,
    shapes: RuleShapes,
    /// The pattern that should go on working, as it runs in the rule so far.
    pattern: Option<Preview>,
    /// The rules before each change of a shape, with that change, oldest first.
    changes: Vec<(Rule, Transition)>,
    /// The shape that was just clicked in vain, because the pattern needs it.
    refused: Option<Transition>,
}

const WIDTH: i32 = 584;
const LEFT: i32 = 348;
const PANE: Area = Area::new(0, 152, LEFT, 78);

impl Rules {
    pub(crate) fn new(rule: Rule) -> Rules {
        Rules {
            field: Field::new(rule),
            parsed: (rule.to_string(), Ok((rule, None))),
            lookup: None,
            present: rule,
            preview: None,
            presets: List::default(),
            tried: false,
            shows_shapes: rule.counts().is_none() && isotropic_table(rule).is_some(),
            shapes: RuleShapes::default(),
            pattern: None,
            changes: Vec::new(),
            refused: None,
        }
    }

    /// For looking among the rules of this range, in all of which the pattern does the same.
    pub(crate) fn keeping(pattern: World, range: [Rule; 2], now: Duration) -> Rules {
        let mut dialog = Rules::new(pattern.rule);
        dialog.shows_shapes = true;
        dialog.shapes.range = range[0].base().zip(range[1].base()).map(<[TwoState; 2]>::from);
        dialog.pattern = Some(Preview::new(pattern, now));
        dialog
    }

    /// Reads the text if it has changed. Rule files are looked for in the background.
    fn read_text(&mut self, context: &mut Context<'_>) {
        let text = self.field.text();
        let files = RuleFiles::knowing(self.present);
        if text != self.parsed.0 {
            self.parsed = (text.clone(), parse_rule_and_board(&text, &NoFolders));
            let may_be_file =
                self.parsed.1.is_err() && text.split(':').next().is_some_and(|name| RuleFile::is_name(name.trim()));
            let look_up = move |_: &_| Ok::<_, BadRule>(parse_rule_and_board(&text, &files));
            self.lookup = may_be_file.then(|| context.effects.compute(look_up));
        }
        if self.rule() != self.preview.as_ref().map(|preview| preview.start.rule) {
            self.preview = self.rule().map(|rule| Preview::new(sample(rule, self.shows_shapes), context.now));
            if let (Some(pattern), Some(rule)) = (&mut self.pattern, self.parsed.1.as_ref().ok()) {
                *pattern = Preview::new(pattern.start.with_rule(rule.0), context.now);
            }
        }
    }

    fn rule(&self) -> Option<Rule> {
        self.parsed.1.as_ref().ok().map(|&(rule, _)| rule)
    }

    fn remark(&self) -> (String, Colour) {
        let words = match (&self.parsed.1, self.rule()) {
            (Err(mistake), _) if self.tried => return (sentence(&mistake.to_string()), Colour::Red),
            (_, Some(rule)) if rule.file().is_some() => {
                format!("A table with {} states, which the boxes cannot show.", usize::from(rule.last_state()) + 1)
            }
            (_, Some(rule)) if rule.reach() > 1 => {
                format!("The boxes cannot show this rule: it counts cells up to {} away.", rule.reach())
            }
            (_, Some(rule)) if rule.counts().is_none() => {
                "The boxes cannot show this rule: it looks at where the neighbours are.".into()
            }
            (_, Some(rule)) if rule.decays() => format!(
                "A cell that dies fades for {}, and blocks births meanwhile.",
                counted(rule.last_state() - 1, "generation")
            ),
            _ => "Like B36/S23, B2-a/S12, B2/S34H, W110, 345/2/4, LifeHistory or a rule file's name".into(),
        };
        (words, Colour::Blue)
    }

    fn show_boxes(&mut self, form: &mut Form<'_>) {
        let counts = self.rule().and_then(|rule| rule.counts());
        let Counts { mut birth, mut survival } = counts.unwrap_or(Counts { birth: 0, survival: 0 });
        let column = |count: u16| 72 + 31 * i32::from(count);
        form.text(Point::new(0, 78), "With this many live neighbours, a cell", Colour::Black);
        for count in 0..=8 {
            form.text(Point::new(column(count) + 8, 98), &count.to_string(), Colour::Blue);
        }
        let mut changed = false;
        for (words, y, bits) in [("is born", 114, &mut birth), ("survives", 132, &mut survival)] {
            form.text(Point::new(0, y), words, Colour::Black);
            for count in 0..=8 {
                if form.tick_box(Point::new(column(count), y), "", &mut (*bits >> count & 1 == 1)) {
                    *bits ^= 1 << count;
                    changed = true;
                }
            }
        }
        if changed {
            self.field = Field::new(
                self.rule().unwrap_or_default().with_base(TwoState::from_counts(Counts { birth, survival })),
            );
        }
    }

    /// Returns whether a preset was opened.
    fn show_counts_page(&mut self, form: &mut Form<'_>, context: &Context<'_>) -> bool {
        let (remark, colour) = self.remark();
        form.paragraph(Area::new(44, 22, LEFT - 44, 4 * LINE), &remark, colour);
        self.show_boxes(form);
        show_preview(form, PANE, self.preview.as_ref(), context);

        let presets: Vec<_> = Rule::presets().collect();
        self.presets.lit = presets.iter().position(|(_, preset)| Some(*preset) == self.rule());
        form.label(Point::new(LEFT + 12, 2), "&Presets");
        let area = Area::new(LEFT + 12, 20, WIDTH - LEFT - 12, 14 * LINE);
        let input = form.list(area, &mut self.presets, presets.len(), |row| presets[row].0.into());
        if let Some(row) = input.picked {
            self.field = Field::new(presets[row].1);
        }
        input.opened.is_some()
    }

    fn show_shapes_page(&mut self, form: &mut Form<'_>, context: &Context<'_>) {
        let (remark, colour) = self.remark_on_shapes();
        form.paragraph(Area::new(0, 22, WIDTH, LINE), &remark, colour);
        if let Some(transition) = self.shapes.show(form, 44, self.rule().and_then(isotropic_table)) {
            self.toggle(transition);
        }
        let mut pane = Area::new(RuleShapes::WIDTH, 44, WIDTH - RuleShapes::WIDTH, 182);
        if self.pattern.is_some() {
            show_preview(form, Area { height: 70, ..pane }, self.pattern.as_ref(), context);
            pane = Area { y: pane.y + 74, height: pane.height - 74, ..pane };
        }
        show_preview(form, pane, self.preview.as_ref(), context);
    }

    fn remark_on_shapes(&self) -> (String, Colour) {
        let table = self.rule().and_then(isotropic_table);
        let words = match (self.refused, self.changes.last(), table) {
            _ if self.tried => return self.remark(),
            (Some(transition), ..) => return (format!("The pattern needs {transition} as it is."), Colour::Red),
            (_, _, None) => "The shapes cannot show this rule. A click starts from Life.".into(),
            (_, Some((_, transition)), Some(table)) => {
                format!("{transition} is now {}.", if table.next(transition.neighbourhood) { "on" } else { "off" })
            }
            _ if self.pattern.is_some() => "Your pattern needs the shapes with a red line. Change any other.".into(),
            _ => "Click a shape to turn it on or off. It counts turned and mirrored too.".into(),
        };
        (words, Colour::Blue)
    }

    fn toggle(&mut self, transition: Transition) {
        self.refused = self.shapes.is_fixed(transition).then_some(transition);
        if self.refused.is_none() {
            let before = self.rule().unwrap_or_default();
            let table = isotropic_table(before).unwrap_or_else(TwoState::life);
            self.changes.push((before, transition));
            self.field = Field::new(before.with_base(table.toggled(transition)));
        }
    }

    /// The buttons at the bottom left.
    fn show_tools(&mut self, form: &mut Form<'_>, context: &Context<'_>) {
        let y = form.size().height - Form::BUTTON_HEIGHT;
        let place = |column: i32| Area::new(column * 104, y, 96, Form::BUTTON_HEIGHT);
        if form.button(place(0), if self.shows_shapes { "&Counts" } else { "&Shapes" }, true) {
            self.shows_shapes = !self.shows_shapes;
            self.preview = None;
        }
        let seed = context.fresh_seed() + ((self.changes.len() as u64) << 32);
        if form.button(place(1), "&Mutate", true)
            && let Some(transition) = self.shapes.pick_at_random(seed)
        {
            self.shows_shapes = true;
            self.toggle(transition);
        }
        if form.button(place(2), "&Take Back", !self.changes.is_empty())
            && let Some((before, _)) = self.changes.pop()
        {
            self.refused = None;
            self.field = Field::new(before);
        }
    }
}

/// The rule's table, if the shapes can show it.
fn isotropic_table(rule: Rule) -> Option<TwoState> {
    rule.base().filter(TwoState::is_isotropic)
}

fn show_preview(form: &mut Form<'_>, pane: Area, preview: Option<&Preview>, context: &Context<'_>) {
    form.picture(pane, |canvas, area| {
        if let Some(preview) = preview {
            preview.draw(canvas, area, context.look());
        }
    });
}

/// What shows a rule off: its first pattern in the library if it needs one that is built, and else a soup.
fn sample(rule: Rule, is_square: bool) -> World {
    let is_built = rule.file().is_some() && !rule.is_coloured_life();
    if let Some(entry) = library::entries().iter().find(|entry| is_built && Some(entry.folder) == rule.name()) {
        return entry.file().world;
    }
    let soup = Soup { density: Soup::lively_density(rule), seed: 1 };
    let area = if is_square { Rect::centred(32, 32) } else { Rect::centred(120, 24) };
    let area = if rule.is_one_dimensional() { Rect { height: 1, ..area } } else { area };
    World { rule, ..World::new(soup.fill_for(area, rule).unwrap_or_default()) }
}

impl Dialog for Rules {
    fn outline(&self) -> Outline {
        Outline::new("Life Rules", WIDTH, 258, "Tick boxes, pick a preset or type a rule")
    }

    fn show(&mut self, form: &mut Form<'_>, context: &mut Context<'_>) -> Option<Answer> {
        form.label(Point::new(0, 2), "&Rule");
        let right = if self.shows_shapes { WIDTH } else { LEFT };
        if form.field(Area::new(44, 2, right - 44, Field::HEIGHT), &mut self.field) {
            self.tried = false;
            self.changes.clear();
        }
        self.read_text(context);
        let mut is_opened = false;
        if self.shows_shapes {
            self.show_shapes_page(form, context);
        } else {
            is_opened = self.show_counts_page(form, context);
        }
        self.show_tools(form, context);
        self.read_text(context);

        match (form.buttons(&[("OK", true), ("Cancel", true)]).or(is_opened.then_some(0))?, self.parsed.1.clone()) {
            (0, Ok((rule, board))) => Answer::finish(choose_rule(rule, board)),
            (0, Err(_)) => {
                self.tried = true;
                Answer::apply(Action::Beep)
            }
            _ => Some(Answer::Close),
        }
    }

    fn update(&mut self, context: &mut Context<'_>) -> Option<Answer> {
        let mut has_changed = false;
        if let Some(Ok(parsed)) = Task::finish(&mut self.lookup) {
            self.parsed.1 = parsed;
            has_changed = true;
        }
        for preview in self.preview.iter_mut().chain(&mut self.pattern) {
            has_changed |= preview.update(context);
        }
        has_changed.then_some(Answer::Redraw)
    }

    fn awaits_a_result(&self) -> bool {
        self.lookup.is_some()
    }
}

use super::preview::Preview;
use super::reshaping::choose_rule;
use crate::app::action::{Action, Answer, Dialog, Outline};
use crate::app::context::Context;
use crate::app::effects::Task;
use crate::app::messages::sentence;
use crate::format::{RuleFiles, library};
use crate::paint::{Area, Colour, Point};
use crate::text::counted;
use crate::ui::{Field, Form, LINE, List};
use crate::world::{BadRule, Board, Counts, NoFolders, Rect, Rule, RuleFile, Soup, World, parse_rule_and_board};

type Parsed = Result<(Rule, Option<Board>), BadRule>;

/// The text is the truth; the boxes and the presets write into it, and show what it says.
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
}

const LEFT: i32 = 348;
const PANE: Area = Area::new(0, 152, LEFT, 78);

impl Rules {
    pub(crate) fn new(rule: Rule) -> Rules {
        let (field, parsed) = (Field::new(rule), (rule.to_string(), Ok((rule, None))));
        Rules { field, parsed, lookup: None, present: rule, preview: None, presets: List::default(), tried: false }
    }

    /// Reads the text if it has changed. Rule files are looked for in the background.
    fn read_text(&mut self, context: &mut Context<'_>) {
        let (text, files) = (self.field.text(), RuleFiles::knowing(self.present));
        if text != self.parsed.0 {
            self.parsed = (text.clone(), parse_rule_and_board(&text, &NoFolders));
            let may_be_file =
                self.parsed.1.is_err() && text.split(':').next().is_some_and(|name| RuleFile::is_name(name.trim()));
            let look_up = move |_: &_| Ok::<_, BadRule>(parse_rule_and_board(&text, &files));
            self.lookup = may_be_file.then(|| context.effects.compute(look_up));
        }
        if self.rule() != self.preview.as_ref().map(|preview| preview.start.rule) {
            self.preview = self.rule().map(|rule| Preview::new(sample(rule), context.now));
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
        (0..=8).for_each(|count| form.text(Point::new(column(count) + 8, 98), &count.to_string(), Colour::Blue));
        let mut changed = false;
        for (words, y, bits) in [("is born", 114, &mut birth), ("survives", 132, &mut survival)] {
            form.text(Point::new(0, y), words, Colour::Black);
            for count in 0..=8 {
                if form.tick_box(Point::new(column(count), y), "", &mut (*bits >> count & 1 == 1)) {
                    (*bits, changed) = (*bits ^ 1 << count, true);
                }
            }
        }
        if changed {
            self.field = Field::new(self.rule().unwrap_or_default().with_counts(Counts { birth, survival }));
        }
    }
}

/// What shows a rule off: its first pattern in the library if it needs one that is built, and else a soup.
fn sample(rule: Rule) -> World {
    let is_built = rule.file().is_some() && !rule.is_coloured_life();
    if let Some(entry) = library::entries().iter().find(|entry| is_built && Some(entry.folder) == rule.name()) {
        return entry.file().world;
    }
    let soup = Soup { density: Soup::lively_density(rule), seed: 1 };
    World {
        rule,
        ..World::new(
            soup.fill_for(Rect::centred(120, if rule.is_one_dimensional() { 1 } else { 24 }), rule).unwrap_or_default(),
        )
    }
}

impl Dialog for Rules {
    fn outline(&self) -> Outline {
        Outline::new("Life Rules", 540, 258, "Tick boxes, pick a preset or type a rule")
    }

    fn show(&mut self, form: &mut Form<'_>, context: &mut Context<'_>) -> Option<Answer> {
        form.label(Point::new(0, 2), "&Rule");
        self.tried &= !form.field(Area::new(44, 2, LEFT - 44, Field::HEIGHT), &mut self.field);
        self.read_text(context);
        let (rule, (remark, colour)) = (self.rule(), self.remark());
        form.paragraph(Area::new(44, 22, LEFT - 44, 4 * LINE), &remark, colour);
        self.show_boxes(form);
        form.picture(PANE, |canvas, area| {
            self.preview.iter().for_each(|preview| preview.draw(canvas, area, context.look()))
        });
        let presets: Vec<_> = Rule::presets().collect();
        self.presets.lit = presets.iter().position(|(_, preset)| Some(*preset) == rule);
        form.label(Point::new(LEFT + 12, 2), "&Presets");
        let input = form.list(Area::new(LEFT + 12, 20, 180, 13 * LINE), &mut self.presets, presets.len(), |row| {
            presets[row].0.into()
        });
        if let Some(row) = input.picked {
            self.field = Field::new(presets[row].1);
        }
        self.read_text(context);
        match (form.buttons(&[("OK", true), ("Cancel", true)]).or(input.opened.map(|_| 0))?, self.parsed.1.clone()) {
            (0, Ok((rule, board))) => Answer::finish(choose_rule(rule, board)),
            (0, Err(_)) => {
                self.tried = true;
                Answer::apply(Action::Beep)
            }
            _ => Some(Answer::Close),
        }
    }

    fn update(&mut self, context: &mut Context<'_>) -> Option<Answer> {
        let was_found =
            Task::finish(&mut self.lookup).and_then(Result::ok).map(|parsed| self.parsed.1 = parsed).is_some();
        (self.preview.as_mut().is_some_and(|preview| preview.update(context)) || was_found).then_some(Answer::Redraw)
    }

    fn awaits_a_result(&self) -> bool {
        self.lookup.is_some()
    }
}

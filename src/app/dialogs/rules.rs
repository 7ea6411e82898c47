use super::dialog::{Answer, Context, Dialog, Outline};
use crate::app::App;
use crate::app::messages::sentence;
use crate::paint::{Area, Colour, Point};
use crate::ui::{Field, Form, LINE, List};
use crate::world::{Board, Counts, Rule, parse_rule_and_board};

/// The text is the truth; the boxes and the presets write into it, and show what it says.
pub(crate) struct Rules {
    field: Field,
    presets: List,
    /// Whether OK was tried. A rule that is still being typed is no mistake.
    tried: bool,
    choose: fn(&mut App, Rule, Option<Board>),
}

const LEFT: i32 = 348;

impl Rules {
    pub(crate) fn new(rule: Rule, choose: fn(&mut App, Rule, Option<Board>)) -> Rules {
        Rules { field: Field::new(rule), presets: List::default(), tried: false, choose }
    }

    fn show_boxes(&mut self, form: &mut Form<'_>, counts: Option<Counts>) {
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
            self.field = Field::new(Rule::from_counts(Counts { birth, survival }));
        }
    }
}

impl Dialog for Rules {
    fn outline(&self) -> Outline {
        Outline::new("Life Rules", 540, 214, "Tick boxes, pick a preset or type a rule")
    }

    fn show(&mut self, form: &mut Form<'_>, _: &mut Context<'_>) -> Option<Answer> {
        form.label(Point::new(0, 2), "&Rule");
        self.tried &= !form.field(Area::new(44, 2, LEFT - 44, Field::HEIGHT), &mut self.field);
        let parsed = parse_rule_and_board(&self.field.text());
        let rule = parsed.as_ref().ok().map(|(rule, _)| *rule);
        let (remark, colour) = match (&parsed, rule.map(|rule| rule.counts())) {
            (Err(mistake), _) if self.tried => (sentence(&mistake.to_string()), Colour::Red),
            (_, Some(None)) => {
                ("The boxes cannot show this rule: it looks at where the neighbours are.".into(), Colour::Blue)
            }
            _ => ("Like B36/S23, 23/3, B2-a/S12, B2/S34H, W110 or HighLife".into(), Colour::Blue),
        };
        form.paragraph(Area::new(44, 22, LEFT - 44, 3 * LINE), &remark, colour);
        self.show_boxes(form, rule.and_then(|rule| rule.counts()));

        let presets: Vec<_> = Rule::presets().collect();
        self.presets.lit = presets.iter().position(|(_, preset)| Some(*preset) == rule);
        form.label(Point::new(LEFT + 12, 2), "&Presets");
        let input = form.list(Area::new(LEFT + 12, 20, 180, 11 * LINE), &mut self.presets, presets.len(), |row| {
            presets[row].0.into()
        });
        if let Some(row) = input.picked {
            self.field = Field::new(presets[row].1);
        }
        let choose = self.choose;
        match (form.buttons(&[("OK", true), ("Cancel", true)]).or(input.opened.map(|_| 0))?, parsed) {
            (0, Ok((rule, board))) => Answer::finish(move |app| choose(app, rule, board)),
            (0, Err(_)) => {
                self.tried = true;
                Answer::apply(App::beep)
            }
            _ => Some(Answer::Close),
        }
    }
}

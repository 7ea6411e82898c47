//! The status bar: a line of words on the left, and on the right as many fields as then have room.

use crate::app::App;
use crate::app::commands::{self, Command};
use crate::app::playback::Mode;
use crate::engine::EngineKind;
use crate::paint::{Area, Canvas, Colour, GLYPH, Point, elided, explain, text_width};
use crate::text::{counted, grouped, shortened};
use crate::world::{Board, Cell};

const MARGIN: i32 = 4;
/// The widest line that the smallest bar holds.
pub(super) const ROOM: i32 = super::Layout::SMALLEST.width - 2 * MARGIN;
const ARROW: i32 = 9;

struct Field {
    text: String,
    colour: Colour,
    /// Fields of higher rank give way first.
    rank: usize,
    /// What its two small arrows do.
    arrows: &'static [&'static Command],
    /// What a click on its text does.
    command: Option<&'static Command>,
}

impl Field {
    fn new(text: String, colour: Colour, rank: usize) -> Field {
        Field { text, colour, rank, arrows: &[], command: None }
    }

    fn width(&self) -> i32 {
        text_width(&self.text) + ARROW * self.arrows.len() as i32
    }

    fn arrow_areas(&self, area: Area) -> impl Iterator<Item = (&'static Command, Area)> + use<> {
        let first = area.x + text_width(&self.text);
        self.arrows
            .iter()
            .zip(0..)
            .map(move |(&command, index)| (command, Area { x: first + index * ARROW, width: ARROW, ..area }))
    }
}

/// The bar's contents, in their places.
struct Bar {
    words: String,
    offer: Option<(&'static Command, &'static str, Area)>,
    fields: Vec<(Field, Area)>,
}

static ZOOM_ARROWS: [&Command; 2] = [&commands::ZOOM_OUT, &commands::ZOOM_IN];
static SPEED_ARROWS: [&Command; 2] = [&commands::SLOWER, &commands::FASTER];

impl App {
    pub(super) fn draw_status(&self, canvas: &mut Canvas, area: Area) {
        let flashing = self.message.as_ref().is_some_and(|message| message.flash_until.is_some());
        let (bar, write) = (self.bar(area), |area: Area| area.corner() + Point::new(0, 1));
        canvas.fill(area, if flashing { Colour::Red } else { Colour::Blue });
        canvas.text(write(area) + Point::new(MARGIN, 0), &bar.words, Colour::Yellow);
        if let Some((command, label, area)) = bar.offer {
            canvas.fill(area.inset(1), if self.is_pushing(command) { Colour::LightGreen } else { Colour::Green });
            canvas.centred_text(area, label, Colour::White);
        }
        for (field, area) in bar.fields {
            canvas.text(write(area), &field.text, field.colour);
            for ((command, area), arrow) in field.arrow_areas(area).zip(['◄', '►']) {
                let colour = if self.is_pushing(command) { Colour::Yellow } else { Colour::White };
                canvas.character(
                    write(area) + Point::new(1, 0),
                    arrow,
                    command.obstacle(self).map_or(colour, |_| Colour::DarkGrey),
                );
            }
        }
    }

    pub(super) fn status_buttons(&self) -> Vec<(&'static Command, Area)> {
        let bar = self.bar(self.layout().status);
        let fields = bar
            .fields
            .iter()
            .flat_map(|(field, area)| field.arrow_areas(*area).chain(field.command.map(|command| (command, *area))));
        fields.chain(bar.offer.map(|(command, _, area)| (command, area))).collect()
    }

    /// How a long job is getting on.
    pub(super) fn report(&self) -> Option<String> {
        let count = self.playback.count().map(|count| grouped(count.0));
        match (self.playback.mode, count) {
            (Mode::Auto, Some(count)) => Some(format!("Auto: generation {count} (any key stops)")),
            (_, Some(count)) => Some(format!("Jumping: generation {count} (any key stops)")),
            _ => self.errands.last().and_then(|errand| errand.report(self.now)),
        }
    }

    fn bar(&self, area: Area) -> Bar {
        let offer = self.offer().filter(|_| !self.menu.is_open() && !self.dialogs.is_open() && self.ghost.is_none());
        let offer_width = offer.map_or(0, |(_, label, _)| text_width(label) + 2 * GLYPH.width);
        let words = elided(&self.words(offer.map(|(_, _, words)| words)), area.width - 2 * MARGIN - offer_width);
        let offer_area = Area { x: MARGIN + text_width(&words) + 4, width: offer_width - 4, ..area };
        let room = Area { x: offer_area.right(), width: area.width - MARGIN - offer_area.right(), ..area };
        Bar {
            words,
            offer: offer.map(|(command, label, _)| (command, label, offer_area)),
            fields: place(self.fields(), room),
        }
    }

    /// A command that one click carries out, with its label and its reason.
    fn offer(&self) -> Option<(&'static Command, &'static str, &'static str)> {
        // Whoever chose the walls wants them, and needs no standing reminder.
        let welcome = !self.document.state.walls_chosen || self.message.is_some();
        if welcome && commands::REPLAY.obstacle(self).is_none() {
            return Some((&commands::REPLAY, "Replay without walls", "Hit the edge"));
        }
        let untouched = !self.document.can_undo() && !self.document.can_redo();
        (untouched && self.recovery.offer.is_some()).then_some((
            &commands::RECOVER,
            "Recover last work",
            "Drag to draw, or",
        ))
    }

    fn words(&self, offer: Option<&str>) -> String {
        let hovered =
            self.pointer.at().and_then(|at| super::strip::BUTTONS.into_iter().find(|(_, area)| area.contains(at)));
        let empty = self.world().pattern.is_empty();
        None.or_else(|| self.menu.lit(&self.menus()).map(|item| item.value.help.into()))
            .or_else(|| self.report())
            .or_else(|| self.message.as_ref().map(|message| message.text.clone()).filter(|text| !text.is_empty()))
            .or_else(|| self.dialogs.hint().map(String::from))
            .or_else(|| self.ghost_hint())
            .or_else(|| self.cell_under_pointer().filter(|_| self.show_why).map(|cell| explain(self.world(), cell)))
            .or_else(|| offer.map(String::from))
            .or_else(|| empty.then(|| "Drag to draw, then click Start".into()))
            .or_else(|| self.exact_generation().filter(|_| !self.playback.is_going()))
            .or_else(|| hovered.filter(|_| !self.playback.is_active()).map(|(command, _)| command.help.into()))
            .or_else(|| {
                self.document
                    .state
                    .selection
                    .map(|area| format!("Selected {} x {}", coordinate(area.width), coordinate(area.height)))
            })
            .unwrap_or_default()
    }

    /// The count in full, once the Step button has had to shorten it.
    fn exact_generation(&self) -> Option<String> {
        let count = self.world().generation.0;
        (shortened(count, super::strip::DIGITS) != count.to_string()).then(|| format!("Generation {}", grouped(count)))
    }

    fn ghost_hint(&self) -> Option<String> {
        let ghost = self.ghost.as_ref().filter(|_| self.gesture.is_none())?;
        Some(match &ghost.forecast {
            Some(forecast) => {
                let outcome =
                    forecast.pattern.as_ref().map_or_else(|| "…".into(), |cells| counted(cells.population(), "cell"));
                format!("{} on: {outcome} (+ - look further, nearer)", counted(forecast.generations, "generation"))
            }
            None => "Click to drop; X Y < > turn, Space ages, P previews".into(),
        })
    }

    fn cell_under_pointer(&self) -> Option<Cell> {
        let at = self
            .pointer
            .at()
            .filter(|&at| self.viewport.area.contains(at) && !self.dialogs.is_open() && !self.menu.is_open())?;
        Some(self.viewport.cell_at(at)).filter(|&cell| self.world().board.area().contains(cell))
    }

    /// From left to right.
    fn fields(&self) -> Vec<Field> {
        let world = self.world();
        let engine = if self.engine.engine == EngineKind::Auto {
            self.playback.engine.unwrap_or_default()
        } else {
            self.engine.engine
        };
        let fields = [
            Field::new(
                self.cell_under_pointer().map(|cell| position(cell, world.board)).unwrap_or_default(),
                Colour::LightCyan,
                3,
            ),
            Field::new(format!("Pop {}", shortened(world.pattern.population(), 7)), Colour::White, 0),
            Field {
                command: Some(&commands::RULES),
                ..Field::new(elided(&world.rule.title(), 16 * GLYPH.width), Colour::LightGreen, 4)
            },
            Field { command: Some(&commands::GRID_SIZE), ..Field::new(world.board.to_string(), Colour::LightGreen, 5) },
            Field::new(engine.to_string(), Colour::LightGrey, 6),
            Field { arrows: &ZOOM_ARROWS, ..Field::new(self.viewport.zoom().to_string(), Colour::LightCyan, 2) },
            Field { arrows: &SPEED_ARROWS, ..Field::new(self.playback.speed.to_string(), Colour::LightCyan, 1) },
        ];
        fields.into_iter().filter(|field| !field.text.is_empty()).collect()
    }
}

/// Lays out from the right the fields that fit, so that the arrows stay where they are clicked.
fn place(mut fields: Vec<Field>, room: Area) -> Vec<(Field, Area)> {
    let needed = |fields: &[Field]| fields.iter().map(|field| field.width() + GLYPH.width).sum::<i32>();
    while needed(&fields) > room.width && !fields.is_empty() {
        let least = fields.iter().map(|field| field.rank).max();
        fields.retain(|field| Some(field.rank) != least);
    }
    let mut x = room.right() + GLYPH.width;
    let placed = fields.into_iter().rev().map(|field| {
        x -= field.width() + GLYPH.width;
        let area = Area { x, width: field.width(), ..room };
        (field, area)
    });
    placed.collect()
}

fn position(cell: Cell, board: Board) -> String {
    let from_one = cell - board.area().corner() + Cell::new(1, 1);
    if board.is_finite() {
        format!("Row {} Col {}", from_one.y, from_one.x)
    } else {
        format!("x {} y {}", coordinate(cell.x), coordinate(cell.y))
    }
}

fn coordinate(value: i64) -> String {
    format!("{}{}", if value < 0 { "-" } else { "" }, shortened(value.unsigned_abs(), 8))
}

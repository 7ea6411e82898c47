//! All the open tabs with their pictures, for when the tab bar cannot show them at once.

use super::parts::{OBJECT_ROW, draw_pictured_row, measurements};
use crate::app::action::{Action, Answer, Dialog, Outline};
use crate::app::context::Context;
use crate::app::tabs::{Tab, TabId, Tabs};
use crate::paint::Area;
use crate::ui::{Form, List};
use crate::world::Pattern;

pub(crate) struct TabList {
    rows: Vec<Row>,
    list: List,
}

struct Row {
    tab: TabId,
    picture: Pattern,
    /// The name, the state and the size.
    words: [String; 3],
}

const LIST: Area = Area::new(0, 0, 400, 7 * OBJECT_ROW);

impl TabList {
    pub(crate) fn open(tabs: &mut Tabs) -> Action {
        let row = |tab: &Tab| {
            let picture = tab.work.world().pattern.clone();
            let state = if tab.is_unsaved() { "unsaved" } else { "" };
            Row { tab: tab.id(), words: [tab.name(), state.into(), measurements(&picture)], picture }
        };
        let rows = tabs.all().iter().map(row).collect();
        Action::dialog(TabList { rows, list: List::starting_at(Some(tabs.shown_index())) })
    }
}

impl Dialog for TabList {
    fn outline(&self) -> Outline {
        Outline::new("Tabs", LIST.width, LIST.bottom() + 10 + Form::BUTTON_HEIGHT, "Enter shows the tab")
    }

    fn show(&mut self, form: &mut Form<'_>, _: &mut Context<'_>) -> Option<Answer> {
        let input = form.drawn_list(LIST, &mut self.list, self.rows.len(), OBJECT_ROW, |canvas, area, index, ink| {
            let Row { picture, words, .. } = &self.rows[index];
            draw_pictured_row(canvas, area, ink, picture, words.each_ref().map(String::as_str));
        });
        let buttons = [("&Show", true), ("&Close Tab", self.rows.len() > 1), ("Done", true)];
        let pressed = form.buttons(&buttons).or(input.opened.map(|_| 0))?;
        let row = self.list.lit?;
        let tab = self.rows[row].tab;
        match pressed {
            0 => Answer::finish(Action::tabs(move |tabs| tabs.show(tab))),
            1 => {
                self.rows.remove(row);
                self.list.lit = Some(row.min(self.rows.len() - 1));
                Answer::apply(Action::tabs(move |tabs| tabs.close(tab)))
            }
            _ => Some(Answer::Close),
        }
    }
}

//! The user's own parts on the stamp's shelf.

use std::borrow::Cow;

use super::command::{Command, Groups, Need, Run};
use crate::app::App;
use crate::app::action::Action;
use crate::app::context::Context;
use crate::app::dialogs::take_as_stamp;
use crate::app::settings::Settings;
use crate::paint::{GLYPH, elided};
use crate::text::printable;

macro_rules! own_stamp {
    ($index:literal, $label:literal) => {
        &Command::new($label, "A part of your own", Run::Ask(|context| take(context, $index)))
            .labelled(|app| label(app, $index))
            .for_own_work()
            .ticked(|app| in_hand(app) == Some($index))
    };
}

pub(in crate::app) static OWN_STAMPS: [&Command; Settings::SHELF_PLACES] = [
    own_stamp!(0, "&1"),
    own_stamp!(1, "&2"),
    own_stamp!(2, "&3"),
    own_stamp!(3, "&4"),
    own_stamp!(4, "&5"),
    own_stamp!(5, "&6"),
];

pub(super) static MENU: Groups = &[
    &OWN_STAMPS,
    &[&Command::new(
        "Take &Off the Shelf",
        "Make room on the shelf; the part stays in the library",
        Run::Ask(take_off),
    )
    .needs(Need(|app| in_hand(app).is_some(), "Pick a part of your own first; the Library puts them on the shelf"))],
];

fn in_hand(app: &App) -> Option<usize> {
    app.preferences.shelf().iter().position(|(name, _)| Some(name) == app.toolbox.stamp_name.as_ref())
}

fn label(app: &App, index: usize) -> Option<Cow<'static, str>> {
    let (name, _) = app.preferences.shelf().get(index)?;
    Some(format!("&{} {}", index + 1, elided(&printable(name), 20 * GLYPH.width)).into())
}

fn take(context: &mut Context<'_>, index: usize) -> Action {
    let Some((name, world)) = context.preferences.shelf().get(index).cloned() else { return Action::Nothing };
    Action::tools(move |toolbox, work| take_as_stamp(toolbox, work, world, Some(&name)))
}

fn take_off(context: &mut Context<'_>) -> Action {
    let name = context.toolbox.stamp_name.clone().unwrap_or_default();
    Action::configure(move |settings| settings.shelf.retain(|part| part.name != name))
}

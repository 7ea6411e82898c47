//! Putting a pattern on the stamp, and on the stamp's shelf.

use crate::app::action::Action;
use crate::app::settings::{Settings, ShelfPart};
use crate::app::tools::{Tool, Toolbox};
use crate::app::work::{Notice, Work};
use crate::format;
use crate::world::{Board, Info, World};

/// The shelf is part of the settings file, which is written whole at every change.
const MOST_BYTES: usize = 200_000;

/// Puts the pattern in hand as the stamp. An empty board takes its rule, as it does a paste's.
pub(crate) fn take_as_stamp(toolbox: &mut Toolbox, work: &mut Work, theirs: World, name: Option<&str>) -> Action {
    let ours = work.world().clone();
    work.select(None);
    toolbox.set_stamp(theirs.clone(), name);
    toolbox.pick(Tool::Stamp);
    if ours.pattern.is_empty() && ours.rule != theirs.rule && ours.rule.flattened() != Some(theirs.rule) {
        work.edit("Life Rules", |document| document.set_world(World { rule: theirs.rule, ..ours }));
    }
    work.mismatch(&theirs).map(Notice::News).into()
}

/// Puts the part on the shelf, in place of any of that name, and takes it in hand.
pub(super) fn put_on_shelf(name: String, world: World) -> Action {
    let world = World { pattern: world.pattern.at_origin(), board: Board::INFINITE, ..world };
    let Some(bounds) = world.pattern.bounds() else { return Action::complain("it has no cells to stamp") };
    let Ok(rle) = format::to_framed_rle(&world, &Info::default(), bounds, MOST_BYTES) else {
        return Action::complain("that is too large for the shelf; Stamp and Paste take it");
    };
    Action::ask(move |context| {
        let others = context.preferences.settings.shelf.iter().filter(|part| part.name != name);
        if others.count() >= Settings::SHELF_PLACES {
            return Action::complain("the shelf is full: Edit, Toolbox, Stamp, Your Own takes a part off");
        }
        let part = ShelfPart { name: name.clone(), rle };
        let shelve = Action::configure(move |settings| {
            settings.shelf.retain(|other| other.name != part.name);
            settings.shelf.push(part.clone());
        });
        shelve.then(Action::tools(move |toolbox, work| take_as_stamp(toolbox, work, world, Some(&name))))
    })
}

//! Changes to the open work that involve more than its document.

use super::paste::Paste;
use super::{Document, Notice, Work};
use crate::format::PatternFile;
use crate::paint::Scene;
use crate::text::grouped;
use crate::world::{Board, Cell, Generation, Info, Label, Orientation, Pattern, Rect, Rule, World};

/// What is copied or kept of the work.
pub(crate) struct Part {
    pub(crate) world: World,
    pub(crate) info: Info,
    pub(crate) area: Rect,
}

impl Work {
    /// The selection with its labels, or else the whole pattern with its name and comments. Its generation is the first.
    pub(crate) fn part(&self) -> Option<Part> {
        let whole = self.world();
        let area = self.document.selection().or(whole.pattern.bounds())?;
        // Under a strobing rule the cells mean something else at an odd generation.
        let generation = Generation((whole.rule.strobes() && whole.generation.is_odd()).into());
        let world = World { generation, ..whole.with_pattern(whole.pattern.inside(area)) };
        let mut info = Info::default();
        if self.document.selection().is_some() {
            info.add_labels(self.document.info().labels_inside(area, whole.generation), generation);
        } else {
            info = self.document.info().renumbered(whole.generation, generation);
        }
        Some(Part { world, info, area })
    }

    /// Makes an undoable change to the world on screen. A run goes on from the result.
    /// The board of a lesson or a puzzle takes none, whichever command asks.
    pub(crate) fn edit(&mut self, change: &'static str, apply: impl FnOnce(&mut Document)) {
        if !self.is_own() {
            return;
        }
        if self.playback.is_fast_forwarding() {
            self.stop();
        }
        self.playback.drop_frame();
        self.document.change(change, apply);
    }

    /// Puts the cells into another rule or on another board, and says what became of them.
    pub(crate) fn replace_world(&mut self, change: &'static str, world: World) -> Notice {
        let before = self.world().clone();
        let news = match world.rule == before.rule {
            true => format!("The board is {}", world.board),
            false => format!("The rule is {}", world.rule.title()),
        };
        let lost = if world.rule == before.rule { 0 } else { cells_in_lost_states(&before, world.rule) };
        self.edit(change, |document| document.set_world(world));
        self.view.reveal_pattern(self.document.world(), false);
        match lost {
            0 => Notice::Confirmation(news),
            1 => Notice::News(format!("{news}. 1 cell lost its state; Undo brings it back")),
            _ => Notice::News(format!("{news}. {} cells lost their states; Undo brings them back", grouped(lost))),
        }
    }

    /// Ends the drag, the run and the paste, before the world is replaced.
    pub(crate) fn stop_everything(&mut self) {
        self.cancel_drag();
        self.stop();
        self.paste = None;
    }

    /// Gives up the first of the paste, the run, the selection and the keyboard cursor. Returns whether there was any.
    pub(crate) fn back_out(&mut self) -> bool {
        match self.paste.take() {
            Some(_) => {}
            None if self.playback.is_active() => self.stop(),
            None if self.document.selection().is_some() => self.select(None),
            None if self.has_key_cursor() => self.toggle_key_cursor(),
            None => return false,
        }
        true
    }

    /// Puts other work on the board in place of the present, which undo can bring back.
    pub(crate) fn start_sheet(&mut self, change: &'static str, world: World) {
        self.stop_everything();
        self.edit(change, |document| document.start_sheet(world));
    }

    /// Puts another state of the document on the board, as undo does, and brings its pattern into view.
    pub(crate) fn go_back<T>(&mut self, restore: impl FnOnce(&mut Document) -> T) -> T {
        let sheet = self.document.sheet();
        self.stop_everything();
        let result = restore(&mut self.document);
        self.view.reveal_pattern(self.document.world(), self.document.sheet() != sheet);
        result
    }

    pub(crate) fn clear(&mut self) {
        let world = self.world().clone();
        self.stop_everything();
        if !world.pattern.is_empty() || world.generation != Generation::ZERO {
            let empty = World { pattern: Pattern::default(), generation: Generation::ZERO, ..world };
            self.start_sheet("Clear", empty);
        }
        self.document.select(None);
        self.view.show_for_drawing();
    }

    /// Shows the world as it was last edited, and stops there.
    pub(crate) fn return_to_last_edit(&mut self) {
        self.stop();
        self.document.set_scene(Scene::new(self.document.timeline().origin().clone()));
    }

    pub(crate) fn select(&mut self, cells: Option<Rect>) {
        self.paste = None;
        self.document.select(cells);
    }

    /// Leaves the cells and the labels on one side of the selection's edge.
    pub(crate) fn crop(&mut self, change: &'static str, keep: fn(&Pattern, Rect) -> Pattern) {
        self.paste = None;
        let Some(area) = self.document.selection() else { return };
        let pattern = keep(&self.world().pattern, area);
        let goes = |label: &Label| keep(&Pattern::filled(Rect::square(label.at, 1)), area).is_empty();
        self.edit(change, |document| {
            document.replace_labels(goes, []);
            document.set_pattern(pattern);
        });
    }

    /// Turns the paste if one floats, and otherwise the selection where it lies.
    pub(crate) fn turn(&mut self, change: &'static str, orientation: Orientation) -> Option<Notice> {
        if let Some(paste) = &mut self.paste {
            paste.turn(orientation);
            return None;
        }
        let area = self.document.selection()?;
        self.paste.insert(self.lifted(change, area, area.centre())).turn(orientation);
        self.drop_paste()
    }

    pub(crate) fn move_selection(&mut self, step: Cell) -> Option<Notice> {
        let area = self.document.selection()?;
        self.paste.insert(self.lifted("Move", area, area.centre())).nudge(step);
        self.drop_paste()
    }

    /// Lets a pattern float at the pointer, or in the middle of the view.
    pub(crate) fn float(&mut self, change: &'static str, file: &PatternFile) -> Option<Notice> {
        let world = &file.world;
        let Some(frame) = world.pattern.bounds().map(|bounds| file.frame.unwrap_or(bounds)) else {
            return Some(Notice::Error("There are no live cells to paste".into()));
        };
        let room = self.view.viewport().area.size();
        self.view.zoom_at(self.view.zoom().fitting(frame, room), None, self.document.world());
        let mut paste = Paste::new(change, world, frame);
        paste.labels = file.info.labels(world.generation);
        paste.mode = self.paste_mode;
        let copied = self.copied_from.filter(|copied| (copied.width, copied.height) == (frame.width, frame.height));
        let paste = self.hold_at_pointer(paste);
        paste.start = copied.unwrap_or(paste.area()).corner();
        self.mismatch(world).map(Notice::News)
    }

    /// Lets the paste float at the pointer, or in the middle of the view.
    pub(super) fn hold_at_pointer(&mut self, mut paste: Paste) -> &mut Paste {
        self.cancel_drag();
        self.document.select(None);
        let viewport = self.view.viewport();
        let at = self.pointer().filter(|&at| viewport.area.contains(at));
        paste.follow(at.map_or(self.view.middle(), |at| viewport.cell_at(at)));
        self.paste.insert(paste)
    }

    /// The cells and labels of a selection as a paste that is held at one of them.
    pub(super) fn lifted(&self, change: &'static str, area: Rect, at: Cell) -> Paste {
        let mut paste = Paste::lifted(change, self.world(), area, at);
        paste.labels = self.document.info().labels_inside(area, self.world().generation);
        paste.mirror = self.mirror;
        paste
    }

    /// Says so if a paste was made for another rule or board.
    pub(crate) fn mismatch(&self, theirs: &World) -> Option<String> {
        let ours = self.world();
        let plain = |rule: Rule| rule.flattened().unwrap_or(rule);
        let rule = (plain(theirs.rule) != plain(ours.rule) && !ours.pattern.is_empty()).then(|| theirs.rule.title());
        let board =
            (![Board::INFINITE, ours.board].contains(&theirs.board)).then(|| format!("the board {}", theirs.board));
        let made_for = Vec::from_iter(rule.into_iter().chain(board)).join(" and ");
        (!made_for.is_empty()).then(|| format!("Made for {made_for}, unlike this"))
    }

    /// Drops the paste, unless some of its cells would fall off the board.
    pub(crate) fn drop_paste(&mut self) -> Option<Notice> {
        let board = self.world().board;
        let paste = self.paste.as_ref()?;
        match paste.landing(self.world()).cells().map(|cells| cells.outside(board.area()).population()) {
            Err(error) => Some(Notice::Error(error.to_string())),
            Ok(lost) if lost > 0 && !paste.is_text() => Some(Notice::PasteOverhangs(lost)),
            Ok(_) => self.drop_paste_on(board),
        }
    }

    /// Drops the paste, and cuts off what does not fit this board.
    pub(crate) fn drop_paste_on(&mut self, board: Board) -> Option<Notice> {
        let paste = self.paste.take()?;
        let before = self.world().clone();
        let World { pattern, rule, .. } = paste.landing(&World { board, ..before.clone() }).world().ok()?;
        self.edit(paste.change, |document| {
            let was_lifted = |label: &Label| paste.source.is_some_and(|area| area.contains(label.at));
            document.replace_labels(was_lifted, paste.landing_labels());
            if pattern == before.pattern && board == before.board && rule == before.rule {
                // Only labels have come, so the run's past stays.
            } else if board == before.board && before.rule.joined_with(rule) == rule {
                document.set_cells_and_rule(World { pattern, rule, ..before });
            } else {
                document.set_world(World { pattern, rule, board, ..before });
            }
            document.select(paste.is_lifted().then(|| paste.area()));
        });
        (rule != before.rule).then(|| Notice::News(format!("The rule is now {}, as in the pattern", rule.title())))
    }
}

/// How many cells are in a state that a change to this rule does not keep.
fn cells_in_lost_states(world: &World, rule: Rule) -> u128 {
    world.pattern.changes(&world.with_rule(rule).pattern).population()
}

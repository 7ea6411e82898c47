//! The paint box. A tool is a pure function from a gesture to the cells that it marks; `work::stroke` applies them.

mod fill;
mod ink;
mod mark;
mod mirror;
mod shapes;
#[cfg(test)]
mod tests;

use ink::Inks;
pub(crate) use mark::Gesture;
pub(crate) use mirror::Mirror;
pub(crate) use shapes::{ellipse, lettering};

use crate::format::library;
use crate::world::{Board, Orientation, Pattern, Rule, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub(crate) enum Tool {
    Pencil,
    Brush,
    Line,
    Box,
    Ellipse,
    Fill,
    Spray,
    Text,
    Stamp,
    Select,
    Hand,
}

impl Tool {
    /// Whether the tool marks all along a drag, as opposed to making one shape of its ends.
    pub(crate) fn is_freehand(self) -> bool {
        matches!(self, Tool::Pencil | Tool::Brush | Tool::Spray)
    }

    /// Whether Shift makes the tool's shape straight, square or round. With other tools Shift selects.
    pub(crate) fn obeys_shift(self) -> bool {
        matches!(self, Tool::Line | Tool::Box | Tool::Ellipse)
    }

    fn has_sizes(self) -> bool {
        self.obeys_shift() || matches!(self, Tool::Brush | Tool::Spray | Tool::Text)
    }
}

/// One of the four sizes, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ToolSize(pub(crate) usize);

#[derive(Clone)]
pub(crate) struct Toolbox {
    tool: Tool,
    size: ToolSize,
    /// Whether a box or an ellipse is solid.
    is_filled: bool,
    pub(crate) mirror: Mirror,
    pub(crate) inks: Inks,
    /// The stamp's cells, wherever they lie.
    pub(crate) stamp: Pattern,
    /// The rule that gives the stamp's states their meaning.
    stamp_rule: Rule,
    /// The stamp's name in the library or on the shelf, if it came from there.
    pub(crate) stamp_name: Option<String>,
    /// What the Text tool last wrote.
    pub(crate) text: String,
}

impl Toolbox {
    pub(crate) fn new() -> Toolbox {
        let mut toolbox = Toolbox {
            tool: Tool::Pencil,
            size: ToolSize::default(),
            is_filled: false,
            mirror: Mirror::default(),
            inks: Inks::default(),
            stamp: Pattern::default(),
            stamp_rule: Rule::life(),
            stamp_name: None,
            text: "LIFE".into(),
        };
        if let Some(glider) = library::find("glider") {
            toolbox.set_stamp(glider.file().world, Some(glider.slug));
        }
        toolbox
    }

    pub(crate) fn tool(&self) -> Tool {
        self.tool
    }

    /// Picking the box or the ellipse again fills it, or empties it.
    pub(crate) fn pick(&mut self, tool: Tool) {
        self.is_filled = matches!(tool, Tool::Box | Tool::Ellipse) && tool == self.tool && !self.is_filled;
        self.tool = tool;
        self.mirror.is_moving = false;
    }

    /// Takes the pencil, without the mirror.
    pub(crate) fn pick_plain_pencil(&mut self) {
        self.pick(Tool::Pencil);
        self.mirror = Mirror::default();
        self.inks.pick(1);
    }

    pub(crate) fn is_filled(&self) -> bool {
        self.is_filled
    }

    pub(crate) fn size(&self) -> ToolSize {
        self.size
    }

    /// If the tool in hand has no sizes, this takes the brush, so that the choice has an effect.
    pub(crate) fn set_size(&mut self, size: ToolSize) {
        self.size = size;
        if !self.tool.has_sizes() {
            self.pick(Tool::Brush);
        }
    }

    pub(crate) fn set_stamp(&mut self, World { pattern, rule, .. }: World, slug: Option<&str>) {
        // The library's glider flies up and to the left, and the one on the stamp's button the other way.
        self.stamp = if slug == Some("glider") { pattern.oriented(Orientation::HALF_TURN) } else { pattern };
        self.stamp_rule = rule;
        self.stamp_name = slug.map(String::from);
    }

    /// The stamp by itself, in the rule that it would have on this board.
    pub(crate) fn stamp_in(&self, world: &World) -> World {
        let own = World { pattern: self.stamp.clone(), rule: self.stamp_rule, board: Board::INFINITE, ..*world };
        own.with_rule(if own.pattern.has_states() { world.rule.joined_with(own.rule) } else { world.rule })
    }

    /// The world with a mark added: in the ink, or in its own states if it is a stamp that has some.
    pub(crate) fn with_mark(&self, mark: &Pattern, world: &World) -> World {
        let own = || World { pattern: mark.clone(), rule: self.stamp_rule, ..*world };
        let mark = if mark.has_states() { own() } else { self.inks.paint(mark, world) };
        let rule = if mark.pattern.is_empty() { world.rule } else { world.rule.joined_with(mark.rule) };
        World { pattern: world.pattern.union(&mark.with_rule(rule).pattern), rule, ..*world }
    }

    /// Like "Spray, mirrored eight ways"; `None` for the plain pencil.
    pub(crate) fn description(&self) -> Option<String> {
        let tool = if self.is_filled { format!("Filled {}", self.tool) } else { self.tool.to_string() };
        let tool = if self.inks.is_eraser() { format!("{tool} as an eraser") } else { tool };
        match self.mirror.description() {
            Some(mirror) => Some(format!("{tool}, {mirror}")),
            None => (self.tool != Tool::Pencil || self.inks.is_eraser()).then_some(tool),
        }
    }
}

//! The pattern that the library has lit: read if need be, and running in its preview.

use std::time::Duration;

use super::catalogue::{Item, Source};
use crate::app::context::Context;
use crate::app::dialogs::parts::measurements;
use crate::app::dialogs::preview::Preview;
use crate::app::effects::{Effect, Task};
use crate::app::messages::sentence;
use crate::format::PatternFile;
use crate::paint::{Area, Colour};
use crate::ui::{Form, LINE};

pub(super) enum Highlight {
    Reading(Task<PatternFile>),
    Read(Box<(PatternFile, Preview)>),
    Failed(String),
}

impl Highlight {
    pub(super) fn of(item: &Item, context: &mut Context<'_>) -> Highlight {
        match &item.source {
            Source::BuiltIn(entry) => Highlight::read(entry.file(), context.now),
            Source::Read(file) => Highlight::read((**file).clone(), context.now),
            Source::File(path) => Highlight::Reading(context.effects.ask(|reply| Effect::Preview(path.clone(), reply))),
        }
    }

    fn read(file: PatternFile, now: Duration) -> Highlight {
        let preview = Preview::new(file.world.clone(), now);
        Highlight::Read(Box::new((file, preview)))
    }

    pub(super) fn file(&self) -> Option<&PatternFile> {
        if let Highlight::Read(read) = self { Some(&read.0) } else { None }
    }

    /// Returns whether the picture has changed.
    pub(super) fn update(&mut self, context: &mut Context<'_>) -> bool {
        match self {
            Highlight::Reading(task) => {
                let Some(outcome) = task.outcome() else { return false };
                *self = outcome.map_or_else(Highlight::Failed, |file| Highlight::read(file, context.now));
                true
            }
            Highlight::Read(read) => read.1.update(context),
            Highlight::Failed(_) => false,
        }
    }

    pub(super) fn show_picture(&self, form: &mut Form<'_>, pane: Area, context: &Context<'_>) {
        if let Highlight::Read(read) = self {
            form.picture(pane, |canvas, area| read.1.draw(canvas, area, context.look()));
        }
    }

    pub(super) fn describe(&self, item: &Item, form: &mut Form<'_>, area: Area) {
        let facts = match self {
            Highlight::Reading(_) => String::new(),
            Highlight::Read(read) => format!("{}, {}", measurements(&read.0.world.pattern), read.0.world.rule.title()),
            Highlight::Failed(reason) => sentence(reason),
        };
        let mut y = area.y;
        for (text, lines) in [(&item.claim, 2), (&item.author, 1), (&facts, 1)] {
            if !text.is_empty() {
                y = form.paragraph(Area { y, height: lines * LINE, ..area }, text, Colour::Blue);
            }
        }
        form.paragraph(Area { y, height: area.bottom() - y, ..area }, &item.description, Colour::Black);
    }
}

//! Finding the cells' true ages, in the background, when the world stands still after a run that skipped generations.

use super::advance::Frame;
use super::playback::replay;
use super::{Document, Version};
use crate::app::effects::{Effect, Effects, Task};
use crate::engine::EngineSettings;
use crate::paint::Recall;

#[derive(Default)]
pub(super) struct Ages {
    /// The version that lacks its past, and how much of that. A replay that fails is not tried again for it.
    wanted: Option<(Version, Recall)>,
    replay: Option<Task<Frame>>,
}

impl Ages {
    /// Returns whether the ages came in.
    pub(super) fn update(
        &mut self,
        document: &mut Document,
        recall: Recall,
        engine: EngineSettings,
        is_running: bool,
        effects: &mut Effects,
    ) -> bool {
        let now = document.world().generation;
        let depth = recall.lead_in(document.world(), now);
        let knowable = now.since(document.timeline().origin().generation).min(depth as u64);
        let wanted = (!is_running && (document.scene().remembered(recall) as u64) < knowable)
            .then(|| (document.version(), recall));
        if std::mem::replace(&mut self.wanted, wanted) != wanted {
            let advance = wanted.and_then(|_| replay(document, now, recall, engine));
            self.replay = advance.map(|advance| effects.ask(|reply| Effect::Advance(advance, reply)));
        }
        let frame = Task::finish(&mut self.replay).and_then(Result::ok);
        frame.filter(|frame| frame.scene.world.generation == now).map(|frame| document.set_scene(frame.scene)).is_some()
    }
}

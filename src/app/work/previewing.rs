//! The preview of a collision, for whatever is in hand: the paste or the stamp.

use super::Work;
use super::forecast::Forecast;
use super::landing::{Landing, PasteMode};
use crate::app::effects::Effects;
use crate::app::tools::{Tool, Toolbox};
use crate::paint::{Canvas, Look};
use crate::world::World;

impl Work {
    pub(crate) fn is_forecasting(&self) -> bool {
        self.forecast.is_some()
    }

    pub(crate) fn toggle_forecast(&mut self) {
        self.forecast = self.forecast.is_none().then(Forecast::new);
    }

    /// Has the forecast look twice or half as far.
    pub(crate) fn change_reach(&mut self, further: bool) {
        if let Some(forecast) = &mut self.forecast {
            forecast.change_reach(further);
        }
    }

    /// The forecast ends when nothing is in hand. Returns whether it has changed.
    pub(super) fn update_forecast(&mut self, toolbox: &Toolbox, effects: &mut Effects) -> bool {
        if self.paste.is_none() && toolbox.tool() != Tool::Stamp {
            return self.forecast.take().is_some();
        }
        let landing = self.is_forecasting().then(|| self.landing_in_hand(toolbox)).flatten();
        self.forecast
            .as_mut()
            .zip(landing)
            .is_some_and(|(forecast, landing)| forecast.update(landing, self.engine, effects))
    }

    fn landing_in_hand(&self, toolbox: &Toolbox) -> Option<Landing> {
        if let Some(paste) = &self.paste {
            return Some(paste.landing(self.world()));
        }
        let viewport = self.view.viewport();
        let at = self.pointer().filter(|&at| viewport.area.contains(at))?;
        let stamp = toolbox.stamp_in(self.world());
        Some(Landing {
            ground: World { rule: stamp.rule, ..self.world().clone() },
            cells: stamp.pattern,
            offset: toolbox.stamp_frame(viewport.cell_at(at))?.1,
            mode: PasteMode::Or,
            symmetry: (toolbox.mirror.symmetry(), toolbox.mirror.centre),
        })
    }

    /// What the status bar says of the paste or the forecast.
    pub(crate) fn hint_for_hand(&self) -> Option<String> {
        let for_paste = || self.paste.as_ref().map(|_| "Click drops; X Y < > turn; Space ages; P previews".into());
        self.forecast.as_ref().map(Forecast::hint).or_else(for_paste)
    }

    pub(super) fn draw_forecast(&self, canvas: &mut Canvas, look: Look) {
        if let Some(forecast) = &self.forecast {
            forecast.draw(canvas, self.view.viewport(), look);
        }
    }
}

//! Carrying out actions: each gets the parts that it names, and the other parts then catch up.

use super::action::{Action, Dialog, QuitStep};
use super::context::Context;
use super::dialogs::Dialogs;
use super::effects::Effect;
use super::jobs::JobKind;
use super::panels::SidePanel;
use super::quitting::{Asking, Exit};
use super::screen::{self, TabBar};
use super::tabs::{Exercise, Tabs};
use super::{App, commands, files, notices};
use crate::ui::{Event, MenuBar};

/// The parts that hold forms, and what those may look at.
struct Forms<'a> {
    dialogs: &'a mut Dialogs,
    side: &'a mut SidePanel,
    exercise: Option<&'a mut Exercise>,
    context: Context<'a>,
}

impl App {
    /// Carries out the action and all that follows from it, and then paints the forms anew.
    pub(super) fn act(&mut self, action: Action) {
        self.catch_up();
        self.run(action);
        let Forms { dialogs, side, exercise, mut context } = self.forms();
        dialogs.repaint(&mut context);
        side.repaint(exercise, &mut context);
        self.revision += 1;
    }

    fn run(&mut self, action: Action) {
        match action {
            Action::Nothing => {}
            Action::InOrder(actions) => {
                for action in actions {
                    self.run(action);
                }
            }
            action => {
                let next = self.carry_out(action);
                self.catch_up();
                self.run(next);
            }
        }
    }

    /// Returns what follows from the action.
    fn carry_out(&mut self, action: Action) -> Action {
        match action {
            Action::Nothing | Action::InOrder(_) => return action,
            Action::Tell(notice) => return notices::tell(notice, &mut self.messages, self.dialogs.is_open()),
            Action::Work(change) => return change(&mut self.tabs.shown_mut().work),
            Action::Tools(change) => return change(&mut self.toolbox, &mut self.tabs.shown_mut().work),
            Action::Tabs(change) => return change(&mut self.tabs),
            Action::Recovery(change) => return change(&mut self.recovery, &mut self.tabs),
            Action::Ask(decide) => return decide(&mut self.forms().context),
            Action::Screenshot(then) => return then(screen::screenshot(self)),
            Action::ToDialog(event) => return self.give_to_dialog(event),
            Action::CloseTabOrPanel if self.side.is_open_on_own_work() => return Action::ClosePanel,
            Action::CloseTabOrPanel => return Action::tabs(|tabs| commands::close_tab(tabs, tabs.shown().id())),
            Action::Rescale(steps) => return self.rescale(steps),
            Action::Configure(change) => {
                change(&mut self.preferences.settings);
                self.preferences.read_shelf();
                self.effects.push(Effect::Remember(change));
            }
            Action::Job(job) => self.jobs.add(job),
            Action::Dialog(dialog) => self.open_dialog(dialog),
            Action::Panel(panel) => self.side.open(panel, &mut self.kept_dialogs),
            Action::ClosePanel => self.side.close(&mut self.kept_dialogs),
            Action::ToggleFullScreen => self.full_screen.toggle(self.now),
            Action::ShowSavedFolder => return self.messages.saved_folder().map(files::show_folder).into(),
            Action::Beep => self.beep(),
            Action::Quit(QuitStep::Begin) => self.quit(Asking::Possible),
            Action::Quit(QuitStep::KeepElsewhere) => {
                self.exit.rescue(Asking::Possible, &self.recovery, &mut self.effects)
            }
            Action::Quit(QuitStep::Leave(note)) => self.exit = Exit::Done(Ok(note)),
        }
        Action::Nothing
    }

    /// Has the parts follow a change in any one of them.
    fn catch_up(&mut self) {
        let sheet = (self.tabs.shown().id(), self.work().document.sheet());
        if std::mem::replace(&mut self.sheet_in_view, sheet) != sheet {
            self.jobs.cancel_all(|kind| kind == JobKind::ChangesBoard);
            self.messages.clear();
        }
        self.recovery.observe(&self.tabs, self.now);
        self.tabs.trim_to(Tabs::MOST_MEMORY);
        for tab in self.tabs.take_discarded() {
            self.recovery.forget_tab(tab.id());
            self.effects.push(Effect::Compute(Box::new(move || drop(tab))));
        }
        self.arrange();
    }

    fn arrange(&mut self) {
        let settings = &self.preferences.settings;
        let is_full_screen = self.full_screen.is_on();
        let area =
            if is_full_screen { self.layout.board_alone() } else { self.layout.beside_toolbox(settings.toolbox) };
        self.tabs.new_board = settings.new_board();
        self.tabs.shown_mut().work.arrange(area);
        let tab_bar_width = TabBar::of(&self.tabs).width();
        let tab = self.tabs.shown_mut();
        let work = &mut tab.work;
        work.mouse = self.input.pointer();
        work.view.tab_bar_width = tab_bar_width;
        work.mirror = self.toolbox.mirror;
        work.shows_labels = settings.labels;
        if let Some(paste) = &mut work.paste {
            paste.mirror = self.toolbox.mirror;
        }
        let rule = work.world().rule;
        self.toolbox.inks.follow(rule, tab.exercise.is_none());
        work.view.stagger(settings.staggered && rule.is_hexagonal());
        work.playback.recall = work.own_theme().unwrap_or(settings.theme).recall();
        self.dialogs.arrange(self.layout.middle());
        self.side.arrange(work.view.viewport().area, tab.exercise.as_ref(), is_full_screen);
        let covers = self.dialogs.docked().into_iter().chain(self.side.area());
        work.view.cover_from(covers.map(|panel| panel.x).min());
        work.view.follow_into_new_room(work.document.world());
    }

    fn forms(&mut self) -> Forms<'_> {
        let tab = self.tabs.shown_mut();
        let context = Context {
            tab: tab.id(),
            work: &tab.work,
            toolbox: &self.toolbox,
            preferences: &self.preferences,
            effects: &mut self.effects,
            kept: &mut self.kept_dialogs,
            now: self.now,
        };
        Forms { dialogs: &mut self.dialogs, side: &mut self.side, exercise: tab.exercise.as_mut(), context }
    }

    pub(super) fn give_to_dialog(&mut self, event: Event) -> Action {
        let Forms { dialogs, mut context, .. } = self.forms();
        dialogs.handle(event, &mut context).into()
    }

    pub(super) fn update_dialogs(&mut self) -> Option<Action> {
        let Forms { dialogs, mut context, .. } = self.forms();
        dialogs.update(&mut context)
    }

    pub(super) fn give_to_side_panel(&mut self, event: Event) -> Action {
        let Forms { side, exercise, mut context, .. } = self.forms();
        side.handle(event, exercise, &mut context).into()
    }

    pub(super) fn update_side_panel(&mut self) -> Option<Action> {
        let Forms { side, exercise, mut context, .. } = self.forms();
        side.update(exercise, &mut context)
    }

    fn open_dialog(&mut self, dialog: Box<dyn Dialog>) {
        self.cancel_drag();
        self.tabs.shown_mut().work.playback.drop_frame();
        self.messages.clear();
        self.menu = MenuBar::default();
        self.dialogs.open(dialog);
    }

    /// Rings the terminal's bell and flashes the bar, unless that is turned off.
    fn beep(&mut self) {
        if self.preferences.settings.beep {
            self.effects.push(Effect::Beep);
            self.messages.flash();
        }
    }

    fn rescale(&mut self, steps: i32) -> Action {
        let scale = self.layout.scale() + steps;
        self.layout.set_scale(scale);
        Action::configure(move |settings| settings.scale = Some(scale))
    }
}

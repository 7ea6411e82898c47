//! Seeded storms of random events.

use std::collections::HashMap;
use std::num::NonZero;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::Script;
use crate::app::work::Document;
use crate::app::{Exit, commands};
use crate::engine::EngineSettings;
use crate::paint::{Point, Size};
use crate::ui::{Button, Chord, Event, Key};

pub(super) struct Dice(Xoshiro256PlusPlus);

/// How many storms each test makes.
pub(super) fn count() -> u64 {
    std::env::var("EGALIFE_STORMS").map_or(6, |storms| storms.parse().unwrap())
}

impl Dice {
    pub(super) fn new(seed: u64) -> Dice {
        Dice(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub(super) fn below(&mut self, limit: usize) -> i32 {
        (self.0.next_u64() % limit as u64) as i32
    }

    pub(super) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len()) as usize]
    }

    fn event(&mut self, bound: &[Chord]) -> Event {
        use Key::*;
        let at = Point::new(self.below(700) - 30, self.below(400) - 25);
        let button = self.pick(&[Button::Left, Button::Left, Button::Left, Button::Right, Button::Middle]);
        let moving =
            self.pick(&[Enter, Enter, Esc, Esc, Tab, Backspace, Left, Right, Up, Down, Home, End, PgDn, Function(10)]);
        match self.below(21) {
            20 => Event::Shift(self.below(2) == 0),
            0..4 => Event::Press { button, at, shift: self.below(4) == 0 },
            4..8 => Event::Release { button, at },
            8..10 => Event::Move(at),
            10 => Event::Wheel { at, notches: self.below(9) - 4, sideways: self.below(4) == 0 },
            11..14 => Event::Key(self.pick(bound)),
            14..17 => Event::Key(Chord { shift: self.below(4) == 0, ..Chord::of(moving) }),
            17 => Event::Key(Chord::char((b' ' + self.below(95) as u8).into())),
            18 => Event::Key(Chord::alt((b'a' + self.below(23) as u8).into())),
            _ => [Event::FocusLost, Event::PointerLeft, Event::Text("é\n9e9".into())][self.below(3) as usize].clone(),
        }
    }
}

/// Every job runs on this thread and is cut short after a fixed amount of work, so a seed always makes the same storm.
#[test]
fn a_storm_causes_no_panic_and_each_tab_undoes_back_to_its_start() {
    let bound: Vec<Chord> = commands::all().flat_map(|command| command.keys).copied().collect();
    let mut tabs_undone = 0;
    for seed in 0..count() {
        let mut script = Script::library("acorn");
        let mut dice = Dice::new(seed);
        let mut starts = HashMap::new();
        script.work_mut().engine =
            EngineSettings { memory: 16 << 20, threads: Some(NonZero::<usize>::MIN), ..Default::default() };
        script.app.effects.checks_allowed = Some(200);
        for turn in 0..1500 {
            for tab in
                script.app.tabs.all().iter().filter(|tab| !tab.work.document.can_undo() && tab.exercise.is_none())
            {
                starts.entry(tab.id()).or_insert_with(|| tab.work.document.timeline().origin().clone());
            }
            if turn % 12 == 0 {
                script.click_at(Point::new(2 + dice.below(40), 24 + dice.below(270)));
            }
            script.send(dice.event(&bound)).wait(dice.pick(&[5, 5, 20, 300])).app.exit = Exit::Staying;
            let world = script.world();
            assert!(world.pattern.outside(world.board.area()).is_empty(), "seed {seed}");
            if turn % 5 == 0 {
                script.app.draw();
            }
            if turn % 200 == 0 {
                script.app.resize(Size::new(1 + dice.below(1500), 1 + dice.below(900)));
            }
        }
        script.send(Event::FocusLost).keys("Esc Esc Esc Esc Esc Esc").wait(300);
        for (id, start) in starts {
            let Some(tab) = script.app.tabs.find_mut(id) else { continue };
            while tab.work.go_back(Document::undo).is_some() {}
            assert_eq!(*tab.work.document.timeline().origin(), start, "seed {seed}");
            tabs_undone += 1;
        }
    }
    assert!(tabs_undone >= count());
}

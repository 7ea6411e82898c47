//! Seeded storms that hold the program to its rule for hand-made work.
//!
//! The oracle knows nothing of the app's own bookkeeping. It notes the world on a board after each stroke, sees when
//! something other than a stroke takes that world off the board, and looks for it in the files afterwards.

use std::collections::HashMap;
use std::fs;

use super::Script;
use super::storm::Dice;
use crate::app::tabs::TabId;
use crate::paint::Point;
use crate::ui::{Button, Event};
use crate::world::World;

/// Keys that may take a drawing off the board, or put its tab out of view.
const COMMANDS: [&str; 22] = [
    "space",
    "space space",
    "Enter",
    "b",
    "j + 9 Enter",
    "ctrl+r",
    "ctrl+r",
    "alt+r n",
    "alt+e b",
    "ctrl+d",
    "l / 2 / 3 Enter",
    "alt+o f",
    "alt+o c",
    "ctrl+n",
    "ctrl+w",
    "ctrl+shift+t",
    "ctrl+shift+d",
    "ctrl+Tab",
    "ctrl+l Enter",
    "r Enter",
    "r Esc",
    "alt+h p Enter",
];

struct Window {
    script: Script,
    /// What was last drawn in each tab, while it is still on that tab's board.
    drawn: HashMap<TabId, World>,
}

#[derive(Default)]
struct Oracle {
    taken_off: Vec<World>,
    saves: usize,
}

impl Window {
    fn new(script: Script) -> Window {
        Window { script, drawn: HashMap::new() }
    }

    /// Strokes into a running board count as one drawing, of which only the last state is owed.
    fn draw(&mut self, dice: &mut Dice, oracle: &mut Oracle) {
        let before = self.script.world();
        let was_running = self.script.app.work().playback.is_going();
        let area = self.script.app.work().view.viewport().area;
        let from = area.centre() + Point::new(dice.below(60) - 90, dice.below(60) - 30);
        let to = from + Point::new(dice.below(40), dice.below(20));
        self.script.press(Button::Left, from).send(Event::Move(to));
        let drawn = self.script.world();
        self.script.send(Event::Release { button: Button::Left, at: to });
        let tab = self.script.app.tabs.shown();
        if drawn != before && tab.exercise.is_none() {
            self.drawn.insert(tab.id(), drawn);
        }
        if was_running {
            self.script.keys("Esc");
        }
        self.notice_what_left(oracle);
    }

    fn notice_what_left(&mut self, oracle: &mut Oracle) {
        let tabs = self.script.app.tabs.all();
        let is_on_board =
            |id: &TabId, world: &World| tabs.iter().any(|tab| tab.id() == *id && tab.work.world() == world);
        oracle.taken_off.extend(self.drawn.extract_if(|id, world| !is_on_board(id, world)).map(|(_, world)| world));
    }

    fn save(&mut self, oracle: &mut Oracle) {
        oracle.saves += 1;
        self.script.keys("ctrl+shift+s").type_text(&format!("saved-{}.rle", oracle.saves)).keys("Enter");
    }

    /// A kill may come at any moment once the last stroke has had its few seconds.
    fn end(mut self, is_killed: bool, oracle: &mut Oracle) -> Window {
        self.script.keys("Esc");
        oracle.taken_off.extend(self.drawn.into_values());
        let script = if is_killed {
            self.script.wait(3100);
            self.script.kill_and_start()
        } else {
            self.script.restart()
        };
        Window::new(script)
    }
}

/// Makes the recovery folder unwritable, or writable again, without touching what is in it.
fn set_broken(script: &Script, is_broken: bool) {
    let folder = script.path(".data");
    let aside = script.path(".aside");
    if is_broken && !folder.is_file() {
        fs::create_dir_all(&folder).unwrap();
        fs::rename(&folder, &aside).unwrap();
        fs::write(&folder, "").unwrap();
    } else if !is_broken && folder.is_file() {
        fs::remove_file(&folder).unwrap();
        fs::rename(&aside, &folder).unwrap();
    }
}

fn storm(seed: u64) -> (Script, Oracle) {
    let mut dice = Dice::new(seed);
    let mut oracle = Oracle::default();
    let first = Script::new();
    let mut windows = vec![Window::new(first.another_window(|_| {})), Window::new(first)];
    for _ in 0..250 {
        let mut window = windows.remove(dice.below(2) as usize);
        match dice.below(40) {
            0..14 => window.draw(&mut dice, &mut oracle),
            14 => window.save(&mut oracle),
            15 => _ = window.script.keys("}"),
            16 => set_broken(&window.script, dice.below(2) == 0),
            17 => _ = window.script.keys("alt+f r l"),
            18 => {
                set_broken(&window.script, false);
                window = window.end(dice.below(2) == 0, &mut oracle);
            }
            _ => _ = window.script.keys(dice.pick(&COMMANDS)),
        }
        window.script.wait(dice.pick(&[0, 5, 100, 400]));
        while window.script.app.dialogs.is_open() {
            window.script.keys("Esc");
        }
        window.notice_what_left(&mut oracle);
        windows.push(window);
    }
    set_broken(&windows[0].script, false);
    let ended: Vec<Window> = windows.into_iter().map(|window| window.end(false, &mut oracle)).collect();
    (ended.into_iter().next().unwrap().script, oracle)
}

#[test]
fn every_drawing_that_a_storm_takes_off_a_board_is_found_in_a_file() {
    for seed in 0..super::storm::count() {
        let (script, oracle) = storm(seed);
        let saved =
            (1..=oracle.saves).filter_map(|number| crate::open(script.path(&format!("saved-{number}.rle"))).ok());
        let found: Vec<World> = saved.map(|file| file.world).chain(script.kept_worlds()).collect();
        assert!(oracle.taken_off.len() > 20, "seed {seed} took only {} off", oracle.taken_off.len());
        for (index, world) in oracle.taken_off.iter().enumerate() {
            assert!(found.contains(world), "seed {seed} lost drawing {index}: {world:?}");
        }
    }
}

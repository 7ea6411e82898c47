//! The questions that Find is timed on.

use std::path::Path;

use crate::measure::once;
use crate::programs::{Failure, egalife, field};

pub struct Question {
    pub name: &'static str,
    /// What follows `egalife find`. An underscore stands for a space within an argument.
    line: &'static str,
    /// The most seconds that it may take.
    pub target: f64,
}

const SOUP: &str = "soup-40.rle";

pub const QUESTIONS: [Question; 8] = [
    question("Find a parent of a line of text", "parent --text HAPPY_BIRTHDAY", 1.0),
    question("Find a parent of a 40x40 soup at generation 5", "parent soup-40.rle", 1.0),
    question("Find HELLO two steps back", "parent --text HELLO -g 2", 10.0),
    question("Find HELLO three steps back", "parent --text HELLO -g 3", 20.0),
    question("Find an oscillator of period 3", "oscillator --period 3", 5.0),
    question("Find a c/3 orthogonal ship", "spaceship --period 3 --move 0,1", 5.0),
    question("Find a c/4 orthogonal ship", "spaceship --period 4 --move 0,1", 20.0),
    question("Find all crashes of a glider with an eater", "collisions eater-1", 1.0),
];

const fn question(name: &'static str, line: &'static str, target: f64) -> Question {
    Question { name, line, target }
}

impl Question {
    /// The seconds of each of five runs, sorted. The threads race, so one run says little.
    pub fn times(&self, folder: &Path) -> Result<[f64; 5], Failure> {
        let mut fill =
            egalife(&["run", "--random", "0.375", "--seed", "1", "--board", "torus:40x40", "-g", "5", "-o", SOUP]);
        once(fill.current_dir(folder), f64::INFINITY).ok_or("egalife could not write a soup")?;
        let mut find = egalife(&["find", "--json", "--seconds", "60"]);
        find.current_dir(folder).args(self.line.split(' ').map(|word| word.replace('_', " ")));
        let mut times = [0.0; 5];
        for time in &mut times {
            let run = once(&mut find, f64::INFINITY).filter(|run| field(run, "result") == "found");
            *time = run.ok_or(format!("`egalife find {}` found nothing", self.line))?.seconds;
        }
        times.sort_by(f64::total_cmp);
        Ok(times)
    }
}

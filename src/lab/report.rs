//! An identity in plain words.

use super::motion::Cycle;
use super::{CensusRow, Growth, Identity, Kind};
use crate::text::{counted, grouped};
use crate::world::Cell;

impl Identity {
    /// What the pattern does, for a reader who knows none of the experts' words.
    pub(crate) fn plain_words(&self) -> Option<String> {
        Some(match self.kind() {
            Kind::StillLife => "It never changes.".into(),
            Kind::Oscillator { period } => format!("It repeats {}.", every(period)),
            Kind::Spaceship { period, displacement } => format!("It moves {} {}.", way(displacement), every(period)),
            Kind::Gun { period, .. } => format!("It sends out {}.", self.products(period, 1)?),
            Kind::Puffer { period, displacement, .. } => {
                let ships = self.emits().iter().filter(|row| row.is_spaceship()).count();
                let total = self.emits().len();
                let verb = if ships == total { "sends out" } else { "leaves" };
                format!(
                    "It moves at {}, and {verb} {}.",
                    Cycle { period, displacement }.speed(),
                    self.products(period, 2)?
                )
            }
            Kind::Unknown { .. } => match self.growth()? {
                Growth::Linear => "Its growth is linear (measured, not proven).".into(),
                Growth::Quadratic => "Its growth is quadratic (measured, not proven).".into(),
            },
            _ => return None,
        })
    }

    /// The commonest objects of the census in a few words: "4 blocks, 3 blinkers and more".
    pub(crate) fn leftovers(&self) -> String {
        in_words(self.census(), 1, 2)
    }

    /// The whole report as text, with the verdict in its first line.
    pub(crate) fn report(&self) -> String {
        let mut lines = vec![self.to_string()];
        lines.extend(self.plain_words());
        lines.extend(self.name().map(|name| format!("Name: {name}")));
        lines.extend(self.apgcode().map(|code| format!("apgcode: {code}")));
        lines.extend(self.figures().into_iter().flat_map(|figures| figures.lines()));
        if let objects @ [first, ..] = self.objects_to_list() {
            lines.push(if self.emits().is_empty() { String::new() } else { "\nIn each period:".into() });
            lines.extend(objects.iter().map(|row| census_line(row.count, first.count, row.title(), row.code())));
        }
        lines.join("\n")
    }

    /// What it emits, or else its census unless that is only the pattern itself.
    pub(crate) fn objects_to_list(&self) -> &[CensusRow] {
        match self.census() {
            [] => self.emits(),
            [row] if row.count == 1 && self.period().is_some() => &[],
            census => census,
        }
    }

    /// Like "1 glider every 256 generations".
    fn products(&self, period: u64, more_kinds: usize) -> Option<String> {
        let products = in_words(self.emits(), self.parts, 1 + more_kinds);
        (!products.is_empty()).then(|| format!("{products} {}", every(period / self.parts)))
    }
}

impl CensusRow {
    fn is_spaceship(&self) -> bool {
        self.description.starts_with("spaceship")
    }

    pub(crate) fn title(&self) -> &str {
        self.name.unwrap_or(&self.description)
    }
}

/// A line of a table of objects. The counts line up if none is above `highest`.
pub(crate) fn census_line(count: u64, highest: u64, title: &str, code: Option<&str>) -> String {
    let count = grouped(count);
    let width = grouped(highest).len() + 2;
    format!("{count:>width$}  {title:<26}  {}", code.unwrap_or_default()).trim_end().into()
}

/// One of so many equal parts of the first kinds of object.
pub(super) fn in_words(rows: &[CensusRow], parts: u64, most_kinds: usize) -> String {
    let kinds = rows.iter().take(most_kinds).map(|row| {
        let name = row.name.unwrap_or(if row.is_spaceship() { "spaceship" } else { "other object" });
        // "2 eater 1s" would read as a slip.
        let name = if name.eq_ignore_ascii_case("eater 1") { "eater" } else { name };
        counted(row.count / parts, &name.to_lowercase()).replace("loafs", "loaves")
    });
    Vec::from_iter(kinds).join(", ") + if rows.len() > most_kinds { " and more" } else { "" }
}

fn every(period: u64) -> String {
    if period == 1 { "every generation".into() } else { format!("every {}", counted(period, "generation")) }
}

fn way(Cell { x, y }: Cell) -> String {
    let across = if x < 0 { "left" } else { "right" };
    let down = if y < 0 { "up" } else { "down" };
    let cells = |step: i64| counted(step.unsigned_abs(), "cell");
    match (x, y) {
        (_, 0) => format!("{} {across}", cells(x)),
        (0, _) => format!("{} {down}", cells(y)),
        _ => format!("{} {across} and {} {down}", cells(x), grouped(y.unsigned_abs())),
    }
}

//! The work that is measured.

use std::path::{Path, PathBuf};

use crate::programs::{Algorithm, Failure, egalife};

pub struct Row {
    pub name: &'static str,
    pub input: Input,
    pub generations: u64,
    pub engine: &'static str,
    /// The one algorithm of bgolly's that runs a rule with many states.
    pub algorithm: Option<Algorithm>,
    /// How many times as fast as bgolly egalife has to be.
    pub target: f64,
}

#[derive(Clone, Copy)]
pub enum Input {
    Soup(Soup),
    /// A file in Golly's collection.
    Golly(&'static str),
    /// The same in LifeHistory.
    WithHistory(&'static str),
}

#[derive(Clone, Copy)]
pub struct Soup {
    pub side: u32,
    density: &'static str,
    rule: &'static str,
    torus: bool,
}

pub const LIFE: Soup = Soup { side: 1024, density: "0.375", rule: "B3/S23", torus: false };
const TORUS: Input = Input::Soup(Soup { torus: true, ..LIFE });

pub const ROWS: [Row; 20] = [
    row("4096x4096 soup", Input::Soup(Soup { side: 4096, ..LIFE }), 1000, 18.0),
    row("1024x1024 soup", Input::Soup(LIFE), 10_000, 4.0),
    row("1024x1024 soup, torus", TORUS, 1000, 25.0),
    Row { engine: "bytes", ..row("1024x1024 soup, torus, `--engine bytes`", TORUS, 1000, 5.0) },
    row(
        "1024x1024 soup at 50%, Day & Night",
        Input::Soup(Soup { density: "0.5", rule: "B3678/S34678", ..LIFE }),
        2000,
        5.0,
    ),
    row("1024x1024 soup, B3/S2-i34q", Input::Soup(Soup { rule: "B3/S2-i34q", ..LIFE }), 2000, 2.0),
    with_letters("1024x1024 soup, Just Friends", "B2-a/S12"),
    with_letters("1024x1024 soup, Snowflakes", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"),
    with_letters("1024x1024 soup, LeapLife", "B2n3/S23-q"),
    row("lidka-predecessor", Input::Golly("Life/Methuselahs/lidka-predecessor.rle"), 30_000, 2.0),
    row("metapixel-galaxy", Input::Golly("HashLife/metapixel-galaxy.mc.gz"), 1 << 20, 2.0),
    row("catacryst", Input::Golly("HashLife/catacryst.mc"), 1 << 22, 2.0),
    row("unlimited-novelty", Input::Golly("HashLife/unlimited-novelty.mc"), 1 << 18, 4.0),
    row("demonoid-c512", Input::Golly("HashLife/demonoid-c512-hashlife-friendly.mc.gz"), 1 << 18, 2.0),
    with_states(
        Algorithm::Generations,
        "512x512 soup, torus, Brian's Brain",
        Input::Soup(Soup { side: 512, density: "0.3", rule: "/2/3", torus: true }),
        300,
        50.0,
    ),
    with_states(
        Algorithm::Generations,
        "256x256 soup, Star Wars",
        Input::Soup(Soup { side: 256, density: "0.3", rule: "345/2/4", torus: false }),
        2048,
        3.0,
    ),
    with_states(
        Algorithm::LargerThanLife,
        "1024x1024 soup, torus, Bosco's rule",
        Input::Soup(Soup { density: "0.5", rule: "Bosco", torus: true, ..LIFE }),
        1000,
        4.0,
    ),
    with_states(Algorithm::RuleLoader, "WireWorld primes", Input::Golly("WireWorld/primes.mc"), 1 << 21, 1.5),
    with_states(Algorithm::RuleLoader, "Langton's loops", Input::Golly("Loops/Langtons-Loops.rle"), 1 << 16, 1.5),
    with_states(
        Algorithm::RuleLoader,
        "lidka-predecessor in LifeHistory",
        Input::WithHistory("Life/Methuselahs/lidka-predecessor.rle"),
        1 << 15,
        2.0,
    ),
];

const fn with_letters(name: &'static str, rule: &'static str) -> Row {
    row(name, Input::Soup(Soup { rule, ..LIFE }), 2000, 2.0)
}

const fn with_states(algorithm: Algorithm, name: &'static str, input: Input, generations: u64, target: f64) -> Row {
    Row { algorithm: Some(algorithm), ..row(name, input, generations, target) }
}

impl Row {
    /// Those of bgolly's that can run it.
    pub fn algorithms(&self) -> Vec<Algorithm> {
        match self.algorithm {
            Some(algorithm) => vec![algorithm],
            None if self.input.is_macrocell() => vec![Algorithm::HashLife],
            None => vec![Algorithm::QuickLife, Algorithm::HashLife],
        }
    }
}

const fn row(name: &'static str, input: Input, generations: u64, target: f64) -> Row {
    Row { name, input, generations, engine: "auto", algorithm: None, target }
}

impl Input {
    pub fn is_macrocell(self) -> bool {
        matches!(self, Input::Golly(name) if name.contains(".mc"))
    }

    /// The input's file. A soup is written into the folder.
    pub fn file(self, folder: &Path) -> Result<PathBuf, Failure> {
        match self {
            Input::Soup(soup) => soup.write(folder.join("soup.rle")),
            Input::WithHistory(name) => {
                let file = folder.join("history.rle");
                let mut convert = egalife(&["run", "--rule", "LifeHistory"]);
                convert.arg(Input::Golly(name).file(folder)?).arg("-o").arg(&file);
                crate::measure::once(&mut convert, f64::INFINITY)
                    .map(|_| file)
                    .ok_or("egalife could not add a history".into())
            }
            Input::Golly(name) => {
                let patterns = std::env::var_os("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into());
                let file = Path::new(&patterns).join(name);
                if file.exists() { Ok(file) } else { Err(format!("{} is missing; set GOLLY_PATTERNS", file.display())) }
            }
        }
    }
}

impl Soup {
    pub fn with_rule(self, rule: &'static str) -> Soup {
        Soup { rule, ..self }
    }

    pub fn with_side(self, side: u32) -> Input {
        Input::Soup(Soup { side, ..self })
    }

    fn write(self, file: PathBuf) -> Result<PathBuf, Failure> {
        let torus = format!("torus:{0}x{0}", self.side);
        let mut fill =
            egalife(&["run", "--random", self.density, "--seed", "1", "--rule", self.rule, "--board", &torus]);
        let mut place = egalife(&["run", "--board", if self.torus { &torus } else { "infinite" }]);
        for command in [&mut fill, place.arg(&file)] {
            crate::measure::once(command.arg("-o").arg(&file), f64::INFINITY)
                .ok_or("egalife could not write a soup")?;
        }
        Ok(file)
    }
}

//! The colours that a world is drawn in.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::Colour::{self, *};
use super::Scene;

/// The names are stored in users' settings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Theme {
    #[default]
    Ega,
    WhiteOnBlack,
    BlackOnWhite,
    Amber,
    Green,
}

pub(crate) struct Palette {
    pub(crate) paper: Colour,
    pub(crate) grid: Colour,
    /// Live cells, by how many generations they have survived.
    pub(crate) alive: [Colour; Scene::DEPTH + 1],
    /// The dots of cells that died one and two generations ago.
    pub(crate) dots: &'static [Colour],
    /// A paste that floats.
    pub(crate) paste: Colour,
    /// What the board would become under it.
    pub(crate) forecast: Colour,
}

impl Palette {
    /// The colour of a live cell whose age is not known.
    pub(crate) fn plain(&self) -> Colour {
        self.alive[Scene::ASSUMED_AGE]
    }
}

impl Theme {
    pub(crate) const fn title(self) -> &'static str {
        match self {
            Theme::Ega => "EGA",
            Theme::WhiteOnBlack => "White on Black",
            Theme::BlackOnWhite => "Black on White",
            Theme::Amber => "Amber",
            Theme::Green => "Green",
        }
    }

    pub(crate) fn palette(self) -> Palette {
        let monochrome = |ink: Colour, dots: &'static [Colour]| Palette {
            paper: Black,
            grid: DarkGrey,
            alive: [ink; Scene::DEPTH + 1],
            dots,
            paste: LightMagenta,
            forecast: Magenta,
        };
        match self {
            Theme::Ega => Palette {
                alive: [White, Yellow, LightGreen, LightGreen, LightCyan, LightCyan, Cyan],
                ..monochrome(White, &[LightBlue, Blue])
            },
            Theme::WhiteOnBlack => monochrome(White, &[]),
            Theme::BlackOnWhite => Palette {
                paper: White,
                grid: LightGrey,
                paste: Magenta,
                forecast: LightMagenta,
                ..monochrome(Black, &[])
            },
            Theme::Amber => monochrome(Yellow, &[Brown]),
            Theme::Green => monochrome(LightGreen, &[Green]),
        }
    }
}

/// Takes the name on the command line, or the title.
impl std::str::FromStr for Theme {
    type Err = String;

    fn from_str(name: &str) -> Result<Theme, String> {
        let (name, themes) = (name.replace(' ', "-"), Theme::VARIANTS.iter().copied());
        let found = themes.clone().find(|theme| theme.to_string().eq_ignore_ascii_case(&name));
        found.ok_or_else(|| {
            format!("the themes are {}", Vec::from_iter(themes.map(|theme| theme.to_string())).join(", "))
        })
    }
}

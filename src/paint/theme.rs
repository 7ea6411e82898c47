//! The colours that a world is drawn in.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::Colour::{self, *};
use super::{Ink, Recall, Scene};

/// The names are stored in users' settings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Theme {
    #[default]
    Ega,
    Embers,
    Rings,
    WhiteOnBlack,
    BlackOnWhite,
    Amber,
    Green,
}

pub(crate) struct Palette {
    pub(crate) paper: Colour,
    pub(crate) grid: Colour,
    /// Live cells, by how many generations they have survived.
    pub(super) alive: [Ink; Scene::DEPTH + 1],
    /// Pixels that hold many cells, from the thinly to the densely filled.
    pub(super) shades: [Ink; 5],
    /// Cells that have died, newest first: up to how many generations ago, and their ink.
    pub(super) trail: &'static [(usize, Ink)],
    /// Whether the trail is dim enough to fill its cells without looking alive. Otherwise it is dots.
    pub(super) trail_fills: bool,
    /// The paper inside a selection.
    pub(crate) selection: Colour,
    /// Outlines: of a selection, and of what the tool would draw.
    pub(crate) cursor: Colour,
    /// A paste that floats.
    pub(crate) paste: Colour,
    /// What the board would become under the paste. The mirror's lines have this colour too.
    pub(crate) forecast: Colour,
}

const AMBER: Ink = Ink(Yellow, LightRed);

const EGA: Palette = Palette {
    paper: Black,
    grid: DarkGrey,
    alive: solid([White, Yellow, LightGreen, LightGreen, LightCyan, LightCyan, Cyan]),
    shades: solid([Cyan, Green, LightGreen, Yellow, White]),
    trail: &[(1, Ink::solid(LightBlue)), (2, Ink::solid(Blue))],
    trail_fills: false,
    selection: Blue,
    cursor: White,
    paste: LightMagenta,
    forecast: Magenta,
};

const EMBERS: Palette = Palette {
    alive: [Ink::solid(White), Ink::solid(Yellow), AMBER, AMBER, AMBER, Ink::solid(LightRed), Ink::solid(LightRed)],
    shades: [Ink::solid(Red), Ink::solid(LightRed), AMBER, Ink::solid(Yellow), Ink::solid(White)],
    trail: &[(3, Ink(Brown, Black)), (12, Ink(Red, Black)), (26, Ink(Magenta, Black)), (48, Ink(Blue, Black))],
    trail_fills: true,
    paste: LightCyan,
    forecast: Cyan,
    ..EGA
};

const fn solid<const N: usize>(colours: [Colour; N]) -> [Ink; N] {
    let mut inks = [Ink::solid(Black); N];
    let mut index = 0;
    while index < N {
        inks[index] = Ink::solid(colours[index]);
        index += 1;
    }
    inks
}

impl Theme {
    pub(crate) const fn title(self) -> &'static str {
        match self {
            Theme::Ega => "EGA",
            Theme::Embers => "Embers",
            Theme::Rings => "Rings",
            Theme::WhiteOnBlack => "White on Black",
            Theme::BlackOnWhite => "Black on White",
            Theme::Amber => "Amber",
            Theme::Green => "Green",
        }
    }

    pub(crate) fn palette(self) -> Palette {
        let monochrome = |ink: Ink, dim: Colour, trail: &'static [(usize, Ink)]| Palette {
            alive: [ink; Scene::DEPTH + 1],
            shades: [Ink::solid(dim), Ink::solid(dim), ink, ink, ink],
            trail,
            ..EGA
        };
        match self {
            Theme::Ega => EGA,
            Theme::Embers => EMBERS,
            Theme::Rings => Palette { trail: &[], ..EGA },
            Theme::WhiteOnBlack => monochrome(Ink::solid(White), LightGrey, &[]),
            Theme::BlackOnWhite => Palette {
                paper: White,
                grid: LightGrey,
                selection: LightCyan,
                cursor: Blue,
                paste: Magenta,
                forecast: LightMagenta,
                ..monochrome(Ink::solid(Black), DarkGrey, &[])
            },
            Theme::Amber => monochrome(AMBER, Brown, &[(1, Ink(Brown, Brown))]),
            Theme::Green => monochrome(Ink::solid(LightGreen), Green, &[(1, Ink(Green, Green))]),
        }
    }

    /// What of the past the colours tell.
    pub(crate) fn recall(self) -> Recall {
        if self == Theme::Rings {
            return Recall::Births;
        }
        Recall::Generations(self.palette().trail.last().map_or(0, |&(oldest, _)| oldest).max(Scene::DEPTH))
    }
}

/// Takes the name on the command line, or the title.
impl std::str::FromStr for Theme {
    type Err = String;

    fn from_str(name: &str) -> Result<Theme, String> {
        let name = name.replace(' ', "-");
        let themes = Theme::VARIANTS.iter().copied();
        let found = themes.clone().find(|theme| theme.to_string().eq_ignore_ascii_case(&name));
        found.ok_or_else(|| {
            format!("the themes are {}", Vec::from_iter(themes.map(|theme| theme.to_string())).join(", "))
        })
    }
}

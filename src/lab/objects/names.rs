//! What the library calls things. An object has a pattern's name if one of its phases is that pattern, however turned.

use std::sync::{LazyLock, OnceLock};

use super::apgcode::{Canonical, has_apgcodes};
use crate::format::library::{self, Entry};
use crate::lab::cells::cell_list;
use crate::world::{Cell, Rule, World};

static KNOWN: LazyLock<Vec<Known>> =
    LazyLock::new(|| library::entries().iter().filter(|entry| entry.is_two_state).map(Known::new).collect());

/// The usual names of common objects in Life's soups that are too plain to have a place in the library.
pub(in crate::lab) const USUAL_NAMES: &[(&str, &str)] = &[
    ("xs7_3lo", "Long snake"),
    ("xs8_31248c", "Very long snake"),
    ("xs8_32qk", "Hook with tail"),
    ("xs9_178kc", "Cis-boat with tail"),
    ("xs9_25a84c", "Tub with long tail"),
    ("xs9_312453", "Long shillelagh"),
    ("xs9_g0g853z11", "Long canoe"),
    ("xs10_0drz32", "Broken snake"),
    ("xs10_1784ko", "Claw with tail"),
    ("xs10_3542ac", "Long integral"),
    ("xs10_358gkc", "Cis-shillelagh"),
    ("xs10_drz32", "Snake siamese snake"),
    ("xs10_g0s252z11", "Prodigal"),
    ("xs10_g8ka52z01", "Very long barge"),
    ("xs10_ggka52z1", "Trans-barge with tail"),
    ("xs11_178jd", "11-loop"),
    ("xs11_2530f9", "Cis-boat and table"),
    ("xs11_2560ui", "Trans-boat and table"),
    ("xs11_g0s453z11", "Elevener"),
    ("xs11_ggka53z1", "Trans-long boat with tail"),
    ("xs11_ggm952z1", "Trans-loaf with tail"),
    ("xs12_330f96", "Block and cap"),
    ("xs12_330fho", "Trans-block and long hook"),
    ("xs12_3hu066", "Cis-block and long hook"),
    ("xs12_6960ui", "Beehive and table"),
    ("xs12_o4q552z01", "Beehive at beehive"),
    ("xs13_0g8o653z121", "Long boat tie ship"),
    ("xs13_4a960ui", "Loaf and table"),
    ("xs13_g88m96z121", "Beehive at loaf"),
    ("xs14_39e0e93", "Bookends"),
    ("xs14_39e0e96", "Cis-hook and R-bee"),
    ("xs14_39e0eic", "Trans-hook and R-bee"),
    ("xs14_6970796", "Cis-mirrored R-bee"),
    ("xs14_69bo8a6", "Fourteener"),
    ("xs14_69e0eic", "Trans-mirrored R-bee"),
    ("xs14_6is079c", "Cis-rotated hook"),
    ("xs14_g8o0e96z121", "Trans-rotated R-bee"),
    ("xs15_3lk453z121", "Trans-boat and dock"),
    ("xs15_4a9raic", "Bent paperclip"),
    ("xs15_j1u06a4z11", "Cis-boat and dock"),
    ("xs16_69bob96", "Symmetric scorpion"),
    ("xs17_2ege1ege2", "Twinhat"),
    ("xs20_3lkkl3z32w23", "Mirrored dock"),
];

struct Known {
    name: &'static str,
    world: World,
    /// The pattern's canonical code, worked out when it is first compared.
    code: OnceLock<Option<String>>,
}

impl Known {
    fn new(entry: &Entry) -> Known {
        Known { name: entry.name(), world: entry.file().world, code: OnceLock::new() }
    }

    fn code(&self) -> Option<&String> {
        self.code.get_or_init(|| Some(canonical(&self.world)?.code)).as_ref()
    }
}

fn canonical(world: &World) -> Option<Canonical> {
    Canonical::of(&cell_list::<Cell>(&world.pattern)?)
}

fn candidates(rule: &Rule, population: u128) -> impl Iterator<Item = &'static Known> {
    KNOWN.iter().filter(move |known| known.world.pattern.population() == population && known.world.rule == *rule)
}

pub(super) fn name_of(shape: &Canonical, rule: &Rule) -> Option<&'static str> {
    Some(candidates(rule, shape.cells.len() as u128).find(|known| known.code() == Some(&shape.code))?.name)
}

/// The name of the library's pattern with just these cells. Only a world of the right population is encoded.
pub(in crate::lab) fn name_of_world(world: &World) -> Option<&'static str> {
    candidates(&world.rule, world.pattern.population()).next().filter(|_| has_apgcodes(&world.rule))?;
    name_of(&canonical(world)?, &world.rule)
}

pub(super) fn usual_name(apgcode: &str, rule: &Rule) -> Option<&'static str> {
    USUAL_NAMES.iter().find(|&&(code, _)| code == apgcode && *rule == Rule::life()).map(|&(_, name)| name)
}

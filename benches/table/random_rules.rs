//! Seeded random rules with Hensel letters, which hold the general kernel to rules that nobody chose.

use std::path::Path;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::programs::{Failure, field};
use crate::rows::LIFE;

const COUNT: usize = 20;
/// The letters for 0 to 4 neighbours. Those for 8 to 5 are the same.
const LETTERS: [&str; 5] = ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"];

/// The first rules whose small soup has not outgrown its own area after 500 generations.
pub fn that_do_not_explode(folder: &Path) -> Result<Vec<&'static str>, Failure> {
    const SIDE: u32 = 64;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut rules = Vec::new();
    while rules.len() < COUNT {
        let rule: &str = random_rule(&mut random).leak();
        let run = crate::advance(&LIFE.with_rule(rule).with_side(SIDE).file(folder)?, 500, "auto")?;
        if field(&run, "population").as_u64() <= Some((SIDE * SIDE).into()) {
            rules.push(rule);
        }
    }
    Ok(rules)
}

/// Each shape has a chance of one in three, but for B0, B1 and B2a, with which nearly every pattern explodes.
fn random_rule(random: &mut Xoshiro256PlusPlus) -> String {
    let mut half = |left_out: &[&str]| {
        let mut text = String::new();
        for count in 0..=8 {
            let letters = LETTERS[count.min(8 - count)];
            let shapes = if letters.is_empty() { vec![""] } else { letters.matches(char::is_alphabetic).collect() };
            let allowed = shapes.into_iter().filter(|letter| !left_out.contains(&format!("{count}{letter}").as_str()));
            let chosen = Vec::from_iter(allowed.filter(|_| random.next_u64().is_multiple_of(3)));
            if !chosen.is_empty() {
                text += &format!("{count}{}", chosen.concat());
            }
        }
        text
    };
    format!("B{}/S{}", half(&["0", "1c", "1e", "2a"]), half(&[]))
}

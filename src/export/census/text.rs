//! A search's result for a terminal.

use std::fmt;

use super::Census;
use crate::lab::{FoundObject, LongLived, SearchPlan, SoupSource, census_line};
use crate::text::{counted, grouped, printable};
use crate::world::Rule;

const COMMONEST: usize = 20;

impl fmt::Display for SoupSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.seed, &self.catagolue) {
            (_, Some(root)) => write!(f, "root {root}"),
            (Some(seed), _) => write!(f, "seed {seed}"),
            (None, None) => Ok(()),
        }
    }
}

fn soup_of(source: &SoupSource, number: u64) -> String {
    if *source == SoupSource::default() { format!("soup {number}") } else { format!("soup {number} of {source}") }
}

impl Census {
    /// The command that gives one of the soups.
    pub(crate) fn soup_command(&self, number: &str) -> String {
        let source = |own: String, word: &str| if self.searches.len() > 1 { word.into() } else { own };
        let options = [
            ("rule", self.rule.clone(), Rule::life().to_string()),
            match &self.source.catagolue {
                Some(root) => ("catagolue", source(root.clone(), "ROOT"), String::new()),
                None => ("seed", source(self.source.seed.unwrap_or(0).to_string(), "SEED"), "0".into()),
            },
            ("size", self.size.to_string(), SearchPlan::SIDE.to_string()),
            ("density", self.density.to_string(), SearchPlan::DENSITY.to_string()),
            ("symmetry", self.symmetry.clone(), "C1".into()),
        ];
        let unusual = options.iter().filter(|(_, chosen, usual)| chosen != usual);
        format!(
            "egalife search{} --soup {number}",
            String::from_iter(unusual.map(|(name, value, _)| format!(" --{name} {value}")))
        )
    }

    pub(crate) fn summary(&self) -> String {
        let Census { totals, rule, size, density, symmetry, .. } = self;
        let source =
            if self.searches.len() > 1 { format!("{} searches", self.searches.len()) } else { self.source.to_string() };
        let each = self.objects as f64 / totals.soups.saturating_sub(totals.unsettled).max(1) as f64;
        let mut lines = vec![
            format!(
                "{} of {size} x {size}; density {density}, symmetry {symmetry}, rule {rule}, {source}",
                counted(totals.soups, "soup")
            ),
            format!(
                "{} of {}, {each:.2} a soup",
                counted(self.objects, "object"),
                counted(totals.census.kinds() as u64, "kind")
            ),
        ];
        for (title, rows) in self.sections().into_iter().filter(|(_, rows)| !rows.is_empty()) {
            lines.extend([String::new(), title].into_iter().chain(rows));
        }
        lines.extend([String::new(), format!("To get a soup: {}", self.soup_command("NUMBER"))]);
        Vec::from_iter(lines.iter().map(|line| printable(line))).join("\n")
    }

    fn sections(&self) -> [(String, Vec<String>); 6] {
        let totals = &self.totals;
        let census = totals.census.ranked();
        let highest = census.first().map_or(0, |find| find.row.count);
        let find = |FoundObject { row, first_soup, source }: &FoundObject| {
            format!(
                "{:<64}  {}",
                census_line(row.count, highest, row.title(), row.code()),
                soup_of(source, *first_soup)
            )
        };
        let finds = |finds: Vec<&FoundObject>, most: usize| Vec::from_iter(finds.into_iter().take(most).map(find));
        let life = |LongLived { soup, lifespan, population, source }: &LongLived| {
            let words = format!("  {}, leaving {}", counted(*lifespan, "generation"), counted(*population, "cell"));
            format!("{words:<64}  {}", soup_of(source, *soup))
        };
        let exploded = if totals.exploded > 0 {
            format!(", of which {} exploded", grouped(totals.exploded))
        } else {
            String::new()
        };
        [
            ("Commonest".into(), finds(census, COMMONEST)),
            ("Rarest".into(), finds(totals.rarest(), totals.census.kinds().saturating_sub(COMMONEST))),
            ("Longest-lived".into(), totals.longest_lived.iter().map(life).collect()),
            (format!("Unsettled: {}{exploded}", grouped(totals.unsettled)), self.unsettled_lines()),
            ("Switch engines in unsettled soups".into(), finds(totals.switch_engines.ranked(), COMMONEST)),
            ("Their soups' other objects".into(), finds(totals.switch_engine_ash.ranked(), COMMONEST)),
        ]
    }

    fn unsettled_lines(&self) -> Vec<String> {
        if self.searches.is_empty() {
            return self.totals.unsettled_soups.iter().map(|soup| format!("  soup {soup}")).collect();
        }
        let soups = self
            .searches
            .iter()
            .flat_map(|search| search.unsettled_soups.iter().map(|&soup| soup_of(&search.source, soup)));
        soups.take(COMMONEST).map(|soup| format!("  {soup}")).collect()
    }
}

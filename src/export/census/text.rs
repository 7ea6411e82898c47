//! A search's result for a terminal.

use std::fmt;

use super::{Census, FindRow, Life, Source};
use crate::lab::{SearchPlan, census_line};
use crate::text::{counted, grouped, printable};
use crate::world::Rule;

const COMMONEST: usize = 20;

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.seed, &self.catagolue) {
            (_, Some(root)) => write!(f, "root {root}"),
            (Some(seed), _) => write!(f, "seed {seed}"),
            (None, None) => Ok(()),
        }
    }
}

impl Source {
    fn soup(&self, number: u64) -> String {
        if *self == Source::default() { format!("soup {number}") } else { format!("soup {number} of {self}") }
    }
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
        let Census { rule, size, density, symmetry, .. } = self;
        let source =
            if self.searches.len() > 1 { format!("{} searches", self.searches.len()) } else { self.source.to_string() };
        let each = self.objects as f64 / self.soups.saturating_sub(self.unsettled).max(1) as f64;
        let mut lines = vec![
            format!(
                "{} of {size} x {size}; density {density}, symmetry {symmetry}, rule {rule}, {source}",
                counted(self.soups, "soup")
            ),
            format!(
                "{} of {}, {each:.2} a soup",
                counted(self.objects, "object"),
                counted(self.census.len() as u64, "kind")
            ),
        ];
        for (title, rows) in self.sections().into_iter().filter(|(_, rows)| !rows.is_empty()) {
            lines.extend([String::new(), title].into_iter().chain(rows));
        }
        lines.extend([String::new(), format!("To get a soup: {}", self.soup_command("NUMBER"))]);
        Vec::from_iter(lines.iter().map(|line| printable(line))).join("\n")
    }

    fn sections(&self) -> [(String, Vec<String>); 6] {
        let highest = self.census.first().map_or(0, |find| find.row.count);
        let find = |FindRow { row, soup, source }: &FindRow| {
            let title = row.title.as_ref().or(row.name.as_ref()).unwrap_or(&row.description);
            format!(
                "{:<64}  {}",
                census_line(row.count, highest, title, row.apgcode.as_deref().or(row.rle.as_deref())),
                source.soup(*soup)
            )
        };
        let finds = |finds: &[FindRow], most: usize| Vec::from_iter(finds.iter().take(most).map(find));
        let life = |Life { soup, lifespan, population, source }: &Life| {
            let words = format!("  {}, leaving {}", counted(*lifespan, "generation"), counted(*population, "cell"));
            format!("{words:<64}  {}", source.soup(*soup))
        };
        let merged =
            self.searches.iter().flat_map(|search| search.unsettled_soups.iter().map(|&soup| search.source.soup(soup)));
        let own =
            self.unsettled_soups.iter().filter(|_| self.searches.is_empty()).map(|&soup| Source::default().soup(soup));
        let exploded =
            if self.exploded > 0 { format!(", of which {} exploded", grouped(self.exploded)) } else { String::new() };
        [
            ("Commonest".into(), finds(&self.census, COMMONEST)),
            ("Rarest".into(), finds(&self.rarest, self.census.len().saturating_sub(COMMONEST))),
            ("Longest-lived".into(), self.longest_lived.iter().map(life).collect()),
            (
                format!("Unsettled: {}{exploded}", grouped(self.unsettled)),
                own.chain(merged).take(COMMONEST).map(|soup| format!("  {soup}")).collect(),
            ),
            ("Switch engines in unsettled soups".into(), finds(&self.switch_engines, COMMONEST)),
            ("Their soups' other objects".into(), finds(&self.switch_engine_ash, COMMONEST)),
        ]
    }
}

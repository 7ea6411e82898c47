//! Adding up searches that were run apart.

use std::cmp::Reverse;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use indexmap::IndexMap;

use super::{Census, FindRow, PLACES, Search, Source, rarest};
use crate::text::{decode, io_reason};
use crate::world::Pattern;

/// Far more than a census of every object that soups have ever made.
const MOST_BYTES: u64 = 256 << 20;

impl Census {
    /// Reads what `search --json` printed, or the window saved.
    pub(crate) fn open(path: &Path) -> Result<Census, String> {
        let file = File::open(path).map_err(|error| io_reason(&error))?;
        let mut bytes = Vec::new();
        file.take(MOST_BYTES).read_to_end(&mut bytes).map_err(|error| io_reason(&error))?;
        let mut census: Census = serde_json::from_str(&decode(&bytes))
            .map_err(|error| format!("this is not the JSON of a search: {error}"))?;
        if census.searches.is_empty() {
            let (source, unsettled_soups) = (census.source.clone(), census.unsettled_soups.clone());
            let finds =
                [&mut census.census, &mut census.switch_engines, &mut census.switch_engine_ash].into_iter().flatten();
            let sources =
                finds.map(|find| &mut find.source).chain(census.longest_lived.iter_mut().map(|life| &mut life.source));
            sources.for_each(|own| *own = source.clone());
            census.searches.push(Search { source, soups: census.soups, unsettled_soups });
        }
        Ok(census)
    }

    /// Adds another search of the same kind, unless it has run some of the same soups.
    pub(crate) fn merge(&mut self, other: Census) -> Result<(), String> {
        if let Some(((name, own), (_, theirs))) = self.options().into_iter().zip(other.options()).find(|(a, b)| a != b)
        {
            return Err(format!("its {name} is {theirs}, and that of the searches before it is {own}"));
        }
        if let Some(twice) =
            other.searches.iter().find(|new| self.searches.iter().any(|old| old.overlaps(new) || new.overlaps(old)))
        {
            return Err(format!("some soups of its {} are in a search before it", twice.source));
        }
        let sums = [
            (&mut self.soups, other.soups),
            (&mut self.objects, other.objects),
            (&mut self.unsettled, other.unsettled),
            (&mut self.exploded, other.exploded),
        ];
        sums.into_iter().for_each(|(sum, more)| *sum = sum.saturating_add(more));
        add_finds(&mut self.census, other.census);
        add_finds(&mut self.switch_engines, other.switch_engines);
        add_finds(&mut self.switch_engine_ash, other.switch_engine_ash);
        self.rarest = rarest(&self.census);
        self.longest_lived.extend(other.longest_lived);
        self.longest_lived.sort_by_key(|life| Reverse(life.lifespan));
        self.longest_lived.truncate(PLACES);
        self.searches.extend(other.searches);
        Ok(())
    }

    fn options(&self) -> [(&'static str, String); 6] {
        [
            ("source of soups", if self.source.catagolue.is_some() { "--catagolue" } else { "--seed" }.into()),
            ("rule", self.rule.clone()),
            ("size", self.size.to_string()),
            ("density", self.density.to_string()),
            ("symmetry", self.symmetry.clone()),
            ("limit", self.limit.to_string()),
        ]
    }
}

impl Search {
    /// Whether this search has run the other's first soup. Soup 10 of the root `k_a` is soup 0 of `k_a1`.
    fn overlaps(&self, other: &Search) -> bool {
        let first = match (&self.source, &other.source) {
            (own, theirs) if own == theirs => Some(0),
            (Source { catagolue: Some(own), .. }, Source { catagolue: Some(theirs), .. }) => {
                let digits =
                    theirs.strip_prefix(own).filter(|digits| digits.starts_with(|digit| ('1'..='9').contains(&digit)));
                digits.and_then(|digits| format!("{digits}0").parse().ok())
            }
            _ => None,
        };
        other.soups > 0 && first.is_some_and(|first: u64| first < self.soups)
    }
}

/// The order is that of one search: commonest first, and then the smaller.
fn add_finds(finds: &mut Vec<FindRow>, more: Vec<FindRow>) {
    let mut kinds: IndexMap<_, FindRow> = IndexMap::new();
    for find in finds.drain(..).chain(more) {
        let (kind, count) =
            ((find.row.apgcode.clone(), find.row.rle.clone(), find.row.description.clone()), find.row.count);
        kinds.entry(kind).and_modify(|known| known.row.count = known.row.count.saturating_add(count)).or_insert(find);
    }
    finds.extend(kinds.into_values());
    finds.sort_by_cached_key(|FindRow { row, .. }| {
        let shape = row.apgcode.as_ref().and_then(|code| code.parse::<Pattern>().ok());
        (Reverse(row.count), shape.map(|shape| shape.population()), row.apgcode.clone())
    });
}

//! Adding up searches that were run apart.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::{Census, SavedSearch};
use crate::lab::SoupSource;
use crate::text::{decode, io_reason};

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
            census.totals.set_source(&census.source);
            let unsettled_soups = census.totals.unsettled_soups.clone();
            census.searches.push(SavedSearch {
                source: census.source.clone(),
                soups: census.totals.soups,
                unsettled_soups,
            });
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
        self.totals.add(other.totals);
        self.objects = self.totals.objects();
        self.rarest = self.totals.rarest().into_iter().cloned().collect();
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

impl SavedSearch {
    /// Whether this search has run the other's first soup. Soup 10 of the root `k_a` is soup 0 of `k_a1`.
    fn overlaps(&self, other: &SavedSearch) -> bool {
        let first = match (&self.source, &other.source) {
            (own, theirs) if own == theirs => Some(0),
            (SoupSource { catagolue: Some(own), .. }, SoupSource { catagolue: Some(theirs), .. }) => {
                let digits =
                    theirs.strip_prefix(own).filter(|digits| digits.starts_with(|digit| ('1'..='9').contains(&digit)));
                digits.and_then(|digits| format!("{digits}0").parse().ok())
            }
            _ => None,
        };
        other.soups > 0 && first.is_some_and(|first: u64| first < self.soups)
    }
}

//! The numbers of neighbours at which something happens.

/// Stretches of counts, each by its first and its last. They are in order, and no two touch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct CountSet(Vec<(i32, i32)>);

impl CountSet {
    /// A count that is larger than any sum of weights, and still far from overflow.
    pub(super) const LIMIT: i32 = 1 << 29;

    /// Joins stretches that come in any order, and drops those that end before they start.
    pub(super) fn new(stretches: impl IntoIterator<Item = (i32, i32)>) -> CountSet {
        let mut stretches: Vec<(i32, i32)> = stretches.into_iter().filter(|(first, last)| first <= last).collect();
        stretches.sort_unstable();
        stretches.dedup_by(|next, kept| {
            let touches = next.0 <= kept.1 + 1;
            kept.1 = if touches { kept.1.max(next.1) } else { kept.1 };
            touches
        });
        CountSet(stretches)
    }

    pub(crate) fn stretches(&self) -> &[(i32, i32)] {
        &self.0
    }

    pub(crate) fn contains(&self, count: i32) -> bool {
        self.0.iter().any(|&(first, last)| (first..=last).contains(&count))
    }

    pub(super) fn raised(&self, by: i32) -> CountSet {
        CountSet::new(self.0.iter().map(|(first, last)| (first + by, last + by)))
    }

    /// What is left of `total` after each count.
    pub(super) fn taken_from(&self, total: i32) -> CountSet {
        CountSet::new(self.0.iter().map(|(first, last)| (total - last, total - first)))
    }

    pub(super) fn complement(&self) -> CountSet {
        let firsts = [-CountSet::LIMIT].into_iter().chain(self.0.iter().map(|(_, last)| last + 1));
        CountSet::new(firsts.zip(self.0.iter().map(|(first, _)| first - 1).chain([CountSet::LIMIT])))
    }
}

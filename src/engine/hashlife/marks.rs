//! Which records a collection keeps, and the numbers that they will have.

use super::stop::Stop;
use super::store::Id;

pub(super) const WORD: usize = u64::BITS as usize;

/// A set of record numbers, a bit each. It always holds 0.
pub(super) struct RecordSet {
    words: Vec<u64>,
    /// How many members lie before each word, after [`RecordSet::count`].
    before: Vec<u32>,
}

impl RecordSet {
    fn new(len: usize) -> Result<RecordSet, Stop> {
        let mut words = Vec::new();
        let mut before = Vec::new();
        let count = len / WORD + 1;
        words.try_reserve_exact(count).and(before.try_reserve_exact(count)).map_err(|_| Stop::OutOfMemory)?;
        words.resize(count, 0);
        words[0] = 1;
        Ok(RecordSet { words, before })
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, number: usize) {
        self.words[number / WORD] |= 1 << (number % WORD);
    }

    #[inline(always)]
    pub(super) fn contains(&self, number: usize) -> bool {
        self.words[number / WORD] >> (number % WORD) & 1 == 1
    }

    /// The largest member that is less than `end` and no less than `start`, a multiple of [`WORD`].
    pub(super) fn last_between(&self, start: usize, mut end: usize) -> Option<usize> {
        while end > start {
            let last = end - 1;
            let up_to_last = self.words[last / WORD] << (WORD - 1 - last % WORD);
            if up_to_last != 0 {
                return Some(last - up_to_last.leading_zeros() as usize);
            }
            end = last / WORD * WORD;
        }
        None
    }

    /// The members among the [`WORD`] numbers from `start` on, in order, each with its rank.
    pub(super) fn ranked(&self, start: usize) -> impl Iterator<Item = (usize, usize)> {
        let word = self.words[start / WORD];
        let first = self.before[start / WORD] as usize;
        let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(move |rest| start + rest.trailing_zeros() as usize).zip(first..)
    }

    fn count(&mut self) -> usize {
        let mut total = 0;
        self.before.clear();
        for word in &self.words {
            self.before.push(total);
            total += word.count_ones();
        }
        total as usize
    }

    /// How many members are smaller than this one, if it is a member.
    #[inline(always)]
    fn rank(&self, number: usize) -> Option<u32> {
        let below = self.words[number / WORD] & ((1 << (number % WORD)) - 1);
        self.contains(number).then(|| self.before[number / WORD] + below.count_ones())
    }
}

pub(super) struct Marks {
    pub(super) leaves: RecordSet,
    pub(super) branches: RecordSet,
    pub(super) early: RecordSet,
}

impl Marks {
    /// Marks for tables of these lengths.
    pub(super) fn new([leaves, branches, early]: [usize; 3]) -> Result<Marks, Stop> {
        Ok(Marks {
            leaves: RecordSet::new(leaves)?,
            branches: RecordSet::new(branches)?,
            early: RecordSet::new(early)?,
        })
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, id: Id) {
        if id != Id::UNKNOWN {
            if id.is_leaf() { &mut self.leaves } else { &mut self.branches }.insert(id.number());
        }
    }

    #[inline(always)]
    pub(super) fn contains(&self, id: Id) -> bool {
        id != Id::UNKNOWN && if id.is_leaf() { &self.leaves } else { &self.branches }.contains(id.number())
    }

    /// Fixes the survivors' new numbers, and returns the lengths that the tables will have.
    pub(super) fn count(&mut self) -> [usize; 3] {
        [self.leaves.count(), self.branches.count(), self.early.count()]
    }

    /// A marked node's new id; for any other, [`Id::UNKNOWN`].
    #[inline(always)]
    pub(super) fn renumber(&self, id: Id) -> Id {
        match id {
            Id::UNKNOWN => id,
            _ if id.is_leaf() => self.leaves.rank(id.number()).map_or(Id::UNKNOWN, Id::of_leaf),
            _ => self.branches.rank(id.number()).map_or(Id::UNKNOWN, Id::of_branch),
        }
    }
}

//! How a population has grown, where nothing about it could be proven.

/// The power of the generation that a population has followed. It is measured, not proven.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Growth {
    /// It gains about as many cells in each generation as in the one before.
    Linear,
    /// It is about four times as large at twice the age.
    Quadratic,
}

impl Growth {
    /// From populations with their ages, oldest last. The gains in the last three doublings of the age have to agree.
    pub(super) fn of(samples: &[(u64, u128)]) -> Option<Growth> {
        const YOUNGEST: u64 = 64;
        let &(age, _) = samples.last()?;
        let at =
            |part: u64| samples.iter().rfind(|&&(earlier, _)| earlier <= age / part).filter(|_| age / part >= YOUNGEST);
        let points = [at(8)?, at(4)?, at(2)?, at(1)?].map(|&(age, population)| (age as f64, population as f64));
        let gains = [0, 1, 2].map(|index| {
            let (from, before) = points[index];
            let (to, after) = points[index + 1];
            (from.midpoint(to), (after - before) / (to - from))
        });
        let powers =
            [0, 1].map(|index| 1.0 + (gains[index + 1].1 / gains[index].1).log(gains[index + 1].0 / gains[index].0));
        let fits = |power: f64| gains[0].1 > 0.0 && powers.iter().all(|measured| (measured - power).abs() < 0.4);
        [(1.0, Growth::Linear), (2.0, Growth::Quadratic)]
            .into_iter()
            .find(|&(power, _)| fits(power))
            .map(|(_, growth)| growth)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_steady_growth_gets_a_name() {
        let measured = |population: fn(u128) -> u128| {
            Growth::of(&Vec::from_iter((0..40).map(|n| (100 * n, population(100 * u128::from(n))))))
        };
        assert_eq!(measured(|age| 90_000 + age / 6), Some(Growth::Linear));
        assert_eq!(measured(|age| 4000 + age + age * age / 100), Some(Growth::Quadratic));
        assert_eq!(measured(|_| 500), None);
        assert_eq!(measured(|age| 90_000 - age), None);
        assert_eq!(measured(|age| age.min(1500)), None);
    }
}

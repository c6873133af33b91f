//! Summing up the seeds, and writing numbers for people.

use indicatif::HumanCount;

/// How a table sums up one figure over the seeds.
#[derive(Clone, Copy, Debug)]
pub enum Summary {
    /// The median, then the lowest and highest. It suits figures with a long tail.
    Median,
    /// The mean ± the sample's standard deviation.
    Mean,
    /// How many seeds gave 1 and not 0.
    Count,
}

impl Summary {
    /// Sums up one value for each seed. NaN is one that is not known.
    pub fn of(self, values: &[f64]) -> String {
        let known: Vec<_> = values.iter().copied().filter(|value| !value.is_nan()).collect();
        match values.len() - known.len() {
            0 => self.of_known(&known),
            _ if known.is_empty() => "-".to_owned(),
            unknown => format!("{}, {unknown} unknown", self.of_known(&known)),
        }
    }

    fn of_known(self, values: &[f64]) -> String {
        let Spread { lowest, median, highest } = Spread::of(values);
        match self {
            Self::Count => format!("{} of {}", values.iter().sum::<f64>(), values.len()),
            _ if lowest == highest => short(median),
            Self::Median => format!("{} ({} to {})", short(median), short(lowest), short(highest)),
            Self::Mean => {
                let mean = mean(values);
                let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
                format!("{mean:.1} ± {:.1}", (squares / (values.len() - 1) as f64).sqrt())
            }
        }
    }
}

/// The middle and the ends of some values.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spread {
    pub lowest: f64,
    pub median: f64,
    pub highest: f64,
}

impl Spread {
    /// The spread of at least one value.
    pub fn of(values: &[f64]) -> Self {
        let mut sorted = values.to_vec();
        sorted.sort_by(f64::total_cmp);
        let last = sorted.len() - 1;
        let median = sorted[last / 2].midpoint(sorted[last.div_ceil(2)]);
        Self { lowest: sorted[0], median, highest: sorted[last] }
    }
}

/// The least and the most of some values.
pub(super) fn ends(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::MAX, f64::MIN), |(least, most), it| (it.min(least), it.max(most)))
}

/// The arithmetic mean.
pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// A number to about three figures, or whole if it is large. Infinity is a time that never came.
pub(super) fn short(value: f64) -> String {
    let decimals = match value.abs() {
        f64::INFINITY => return "never".to_owned(),
        100.0.. if value > 0.0 => return HumanCount(value.round() as u64).to_string(),
        10.0.. => 1,
        0.1.. => 2,
        _ => 4,
    };
    format!("{value:.decimals$}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn summaries_match_ones_worked_by_hand() {
        assert_eq!(Summary::Median.of(&[28_851.0, 0.0, 20.0, 10.0]), "15 (0 to 28,851)");
        assert_eq!(Summary::Median.of(&[0.25, f64::INFINITY, 1.5]), "1.5 (0.25 to never)");
        assert_eq!(Summary::Mean.of(&[2.0, 4.0, 6.0]), "4.0 ± 2.0");
        assert_eq!(Summary::Mean.of(&[7.5]), "7.5");
        assert_eq!(Summary::Count.of(&[1.0, 0.0, 1.0]), "2 of 3");
        assert_eq!(Summary::Count.of(&[1.0, f64::NAN, 0.0]), "1 of 2, 1 unknown");
    }
}

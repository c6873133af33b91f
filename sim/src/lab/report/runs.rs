//! The results of every seed, and their lines in a CSV file.

use anyhow::Result;

/// The results of one variant, in the order of the seeds.
#[derive(Debug)]
pub struct Runs<T> {
    pub label: String,
    pub by_seed: Vec<T>,
}

/// The lines of a CSV file, header first.
pub(super) type CsvRows = Vec<Vec<String>>;

pub(super) fn to_csv(records: &CsvRows) -> Result<Vec<u8>> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    records.iter().try_for_each(|record| csv.write_record(record))?;
    Ok(csv.into_inner()?)
}

/// One line of a CSV file: a variant, a seed and their numbers. NaN is a figure that is not known.
pub(super) fn record(label: &str, seed: u64, numbers: &[f64]) -> Vec<String> {
    let numbers = numbers.iter().map(|it| if it.is_nan() { String::new() } else { it.to_string() });
    [label.to_owned(), seed.to_string()].into_iter().chain(numbers).collect()
}

/// The header for such lines.
pub(super) fn header(names: impl IntoIterator<Item = &'static str>) -> Vec<String> {
    ["variant", "seed"].into_iter().chain(names).map(str::to_owned).collect()
}

//! Numbers as text that fits. `core::fmt` would cost more flash and time than all of this.

use heapless::{String, Vec};

/// The most characters in a line of small text.
const LINE: usize = 40;
/// The most characters in a [`short`] number.
const SHORT: usize = 4;
/// The suffixes for thousands, millions and so on.
const SUFFIXES: [&str; 6] = ["k", "M", "G", "T", "P", "E"];

const MINUTE: u64 = 60;
const HOUR: u64 = 60 * MINUTE;
const DAY: u64 = 24 * HOUR;
/// From here on, a time is given in days.
const LONG_TIME: u64 = 100 * HOUR;

/// Room for any text that this module makes.
pub type Text = String<LINE>;

/// Every digit of `value`.
pub fn full(mut value: u64) -> Text {
    let mut digits = Vec::<u8, LINE>::new();
    while digits.is_empty() || value > 0 {
        let _ = digits.push(b'0' + (value % 10) as u8);
        value /= 10;
    }
    digits.reverse();
    Text::from_utf8(digits).unwrap_or_default()
}

/// `value` in at most four characters, rounded down: 9999, 12k, 1.2M.
pub fn short(value: u64) -> Text {
    let digits = full(value);
    if digits.len() <= SHORT {
        return digits;
    }
    let thousands = (digits.len() - 1) / 3;
    let mut characters = digits.chars();
    let mut text = Text::new();
    for character in characters.by_ref().take(digits.len() - 3 * thousands) {
        let _ = text.push(character);
    }
    if let (1, Some(tenths)) = (text.len(), characters.next()) {
        let _ = (text.push('.'), text.push(tenths));
    }
    join(&[&text, SUFFIXES[thousands - 1]])
}

/// So many 256ths, to the three places at which the command line reads them back as the same: 0.137, 2.5.
pub fn decimal(bits: u16) -> Text {
    let thousandths = (u64::from(bits) * 1000 + 128) / 256;
    let places = full(1000 + thousandths % 1000);
    let text = join(&[&full(thousandths / 1000), ".", &places[1..]]);
    join(&[text.trim_end_matches('0').trim_end_matches('.')])
}

/// A time: 2:05, 3h 20m, 12 days.
pub fn duration(seconds: u64) -> Text {
    let padded = |value| join(&[if value < 10 { "0" } else { "" }, &full(value)]);
    match seconds {
        ..HOUR => join(&[&full(seconds / MINUTE), ":", &padded(seconds % MINUTE)]),
        HOUR..LONG_TIME => {
            join(&[&full(seconds / HOUR), "h ", &padded(seconds % HOUR / MINUTE), "m"])
        }
        _ => join(&[&short(seconds / DAY), " days"]),
    }
}

/// The parts, end to end. One that does not fit is left out.
pub fn join(parts: &[&str]) -> Text {
    let mut text = Text::new();
    for part in parts {
        let _ = text.push_str(part);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_numbers_keep_their_leading_digits() {
        let values = [0, 9999, 12_345, 999_999, 1_299_999, 45_000_000_000, u64::MAX];
        assert_eq!(values.map(short), ["0", "9999", "12k", "999k", "1.2M", "45G", "18E"]);
        assert_eq!(full(u64::MAX), "18446744073709551615");
    }

    #[test]
    fn no_number_takes_more_than_four_characters() {
        for power in (0..20).map(|exponent| 10_u64.pow(exponent)) {
            assert!(short(power - 1).len() <= 4 && short(power).len() <= 4, "{power}");
        }
    }

    #[test]
    fn times_change_unit_as_they_grow() {
        let times = [5, 3599, 3600, 359_999, 360_000, u64::MAX].map(duration);
        assert_eq!(times, ["0:05", "59:59", "1h 00m", "99h 59m", "4 days", "213T days"]);
    }
}

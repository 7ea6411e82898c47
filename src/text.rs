//! Numbers as people read and type them, bytes as text, and text made safe to show.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// The bytes of a file as text, in the encoding that a browser would choose. UTF-8 is not copied.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    /// The detector takes only a few megabytes a second.
    const SAMPLE_BYTES: usize = 1 << 16;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..bytes.len().min(SAMPLE_BYTES)], bytes.len() <= SAMPLE_BYTES);
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0
}

/// `1234567` as `1,234,567`.
pub(crate) fn grouped(number: impl Into<u128>) -> String {
    let digits = number.into().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// The number in full if that takes at most `room` characters, and otherwise like `1.2e12`.
pub(crate) fn shortened(number: impl Into<u128>, room: usize) -> String {
    let digits = number.into().to_string();
    if digits.len() <= room.max(4) {
        return digits;
    }
    format!("{}.{}e{}", &digits[..1], &digits[1..2], digits.len() - 1)
}

/// `1 cell`, `2,000 cells`.
pub(crate) fn counted(number: impl Into<u128>, noun: &str) -> String {
    let number = number.into();
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// The text without the characters that would steer a terminal, reorder a line or end it.
pub(crate) fn printable(text: &str) -> String {
    let steers = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().map(|c| if c.is_whitespace() && steers(c) { ' ' } else { c }).filter(|&c| !steers(c)).collect()
}

/// The system's words for an error, without the number that follows them.
pub(crate) fn io_reason(error: &std::io::Error) -> String {
    let message = error.to_string();
    message.split_once(" (os error").map_or(&*message, |(words, _)| words).into()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum BadCount {
    #[error("type a whole number, like 1103, 1e6 or 2^20")]
    Malformed,
    #[error("the number is too large")]
    TooLarge,
}

/// Reads `1103`, `1,000,000`, `1e6`, `2.5e3` or `2^20`.
pub(crate) fn parse_count(text: &str) -> Result<u64, BadCount> {
    let text = text.trim().to_ascii_lowercase();
    let power = |base: u64, exponent: u64| base.checked_pow(exponent.try_into().ok()?);
    let count = if let Some((base, exponent)) = text.split_once('^') {
        power(whole(base)?, whole(exponent)?)
    } else if let Some((mantissa, exponent)) = text.split_once('e') {
        let (units, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let exponent = whole(exponent)?.checked_sub(fraction.len() as u64).ok_or(BadCount::Malformed)?;
        let mantissa = whole(&format!("{units}{fraction}"))?;
        power(10, exponent).and_then(|scale| scale.checked_mul(mantissa))
    } else {
        Some(whole(&text)?)
    };
    count.ok_or(BadCount::TooLarge)
}

/// Digits, which may be grouped in threes. `1,5` is refused, because it may mean one and a half.
fn whole(text: &str) -> Result<u64, BadCount> {
    let groups: Vec<&str> = text.trim().split([',', '_', ' ']).collect();
    let digits = groups.concat();
    if digits.is_empty()
        || !digits.bytes().all(|byte| byte.is_ascii_digit())
        || groups[1..].iter().any(|group| group.len() != 3)
    {
        return Err(BadCount::Malformed);
    }
    digits.parse().map_err(|_| BadCount::TooLarge)
}

/// The first words of a title as a file's name, like `gospers-gun`; `None` if it has no letter or digit.
pub(crate) fn slug(title: &str) -> Option<String> {
    const MOST_CHARACTERS: usize = 48;
    let title = title.to_lowercase().replace('\'', "");
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let slug: String = Vec::from_iter(words.take(6)).join("-").chars().take(MOST_CHARACTERS).collect();
    (!slug.is_empty()).then_some(slug)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_and_shortened() {
        assert_eq!([0u64, 999, 1000, 1_234_567].map(grouped), ["0", "999", "1,000", "1,234,567"]);
        assert_eq!([1_234_567u64, 12_345_678].map(|number| shortened(number, 7)), ["1234567", "1.2e7"]);
        assert_eq!([1u64, 2000].map(|number| counted(number, "cell")), ["1 cell", "2,000 cells"]);
    }

    #[test]
    fn counts_are_read_as_people_type_them() {
        let good = [(" 1103 ", 1103), ("1,000,000", 1_000_000), ("1E6", 1_000_000), ("2.5e3", 2500), ("2^20", 1 << 20)];
        for (text, count) in good {
            assert_eq!(parse_count(text), Ok(count), "{text}");
        }
        for text in ["", "-1", "1.5", "1,5", "1.25e1", "e", "2^", "ten"] {
            assert_eq!(parse_count(text), Err(BadCount::Malformed), "{text}");
        }
        for text in ["1e20", "2^64", "99999999999999999999", "2^99999999999"] {
            assert_eq!(parse_count(text), Err(BadCount::TooLarge), "{text}");
        }
    }

    #[test]
    fn printable_text_cannot_steer_a_terminal() {
        assert_eq!(printable("a\x1b[2J\tb\n\0c\u{202e}é\u{9b}"), "a[2J b cé");
    }
}

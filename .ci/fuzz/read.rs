//! Any bytes are read or refused with one clean line, and any rule or board is read back from its own text.

#![no_main]

use std::fmt::{Debug, Display};
use std::str::FromStr;

use egalife::{Board, Rule};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match egalife::read(bytes) {
        Ok(file) => {
            let words = file.notes.iter().chain(&file.info.comments).chain([&file.info.name, &file.info.author]);
            words.for_each(assert_clean);
        }
        Err(error) => assert_clean(error),
    }
    if bytes.starts_with(b"@RULE") {
        let name = bytes[5..].split(u8::is_ascii_whitespace).find(|word| !word.is_empty()).unwrap_or_default();
        let pattern = [b"x = 3, y = 1, rule = ", name, b"\n3A!\n", bytes].concat();
        egalife::read(&pattern).map_or_else(assert_clean, |file| drop(egalife::advance(&file.world, 2)));
    }
    if let Ok(text) = str::from_utf8(bytes) {
        check_notation::<Rule>(text);
        check_notation::<Board>(text);
    }
});

fn check_notation<T: FromStr<Err: Display> + Display + Debug + PartialEq>(text: &str) {
    match text.parse::<T>() {
        Ok(value) => assert_eq!(value.to_string().parse().ok(), Some(value)),
        Err(error) => assert_clean(error),
    }
}

fn assert_clean(text: impl Display) {
    assert!(!text.to_string().contains(char::is_control));
}

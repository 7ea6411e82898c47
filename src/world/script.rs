//! LifeViewer's commands, which forum posts carry between `[[` and `]]` in their comments.

use std::ops::Range;

use super::{Generation, Info};

/// A command, one of its numbers, or a text in quotes.
#[derive(Clone, Debug)]
pub(crate) struct Word<'a> {
    pub(crate) text: &'a str,
    /// Which comment it is in, and where in that.
    pub(super) comment: usize,
    pub(super) span: Range<usize>,
}

impl Word<'_> {
    pub(crate) fn is(&self, command: &str) -> bool {
        self.text.eq_ignore_ascii_case(command)
    }

    /// A decimal number or a fraction, like `-1.5` or `1/4`.
    pub(super) fn number(&self) -> Option<f64> {
        let (above, below) = self.text.split_once('/').unwrap_or((self.text, "1"));
        Some(above.parse::<f64>().ok()? / below.parse::<f64>().ok()?).filter(|number| number.abs() < 1e15)
    }

    /// What a word in quotes says.
    pub(super) fn unquoted(&self) -> Option<String> {
        let mut characters = self.text.strip_prefix('"')?.chars();
        let mut text = String::new();
        while let Some(character) = characters.next().filter(|&character| character != '"') {
            text.push(match character {
                '\\' => characters.next().map_or('\\', |escaped| if escaped == 'n' { '\n' } else { escaped }),
                plain => plain,
            });
        }
        Some(text)
    }
}

/// The text in quotes. Two brackets in a row are parted by a backslash, so that no reader takes them for the script's.
pub(super) fn quoted(text: &str) -> String {
    let mut word = String::from('"');
    for character in text.chars() {
        let doubles_a_bracket = matches!(character, '[' | ']') && word.ends_with(character);
        if matches!(character, '"' | '\\' | '\n') || doubles_a_bracket {
            word.push('\\');
        }
        word.push(if character == '\n' { 'n' } else { character });
    }
    word + "\""
}

impl Info {
    /// The words of every script in the comments. A script may go on over many comments, but a text in quotes may not.
    pub(crate) fn script(&self) -> Vec<Word<'_>> {
        let mut words = Vec::new();
        let mut is_in_script = false;
        for (comment, line) in self.comments.iter().enumerate() {
            let mut end = 0;
            while let Some(span) = next_word(line, end, is_in_script) {
                end = span.end;
                match &line[span.clone()] {
                    "[[" => is_in_script = true,
                    "]]" => is_in_script = false,
                    text if is_in_script => words.push(Word { text, comment, span }),
                    _ => {}
                }
            }
        }
        words
    }

    /// The number after the first command of this name.
    pub(crate) fn script_number(&self, command: &str) -> Option<f64> {
        self.script().windows(2).find(|pair| pair[0].is(command))?[1].number()
    }

    /// The comment that [`Info::stop_generation`] reads.
    pub(crate) fn stop_comment(generation: Generation) -> String {
        format!("[[ STOP {} ]]", generation.0)
    }

    /// The generation at which a run should pause, because that is what the pattern is there to show.
    pub(crate) fn stop_generation(&self) -> Option<Generation> {
        self.script_number("STOP")
            .filter(|&generation| generation >= 1.0)
            .map(|generation| Generation(generation as u64))
    }
}

fn next_word(line: &str, from: usize, heeds_quotes: bool) -> Option<Range<usize>> {
    let start = from + line[from..].find(|character: char| !character.is_whitespace())?;
    let rest = &line[start..];
    let length =
        if heeds_quotes && rest.starts_with('"') { quoted_length(rest) } else { rest.find(char::is_whitespace) };
    Some(start..start + length.unwrap_or(rest.len()))
}

/// The length up to and with the closing quote.
fn quoted_length(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    let mut inside = text.char_indices().skip(1);
    let closing = inside.find(|&(_, character)| {
        let closes = character == '"' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        closes
    });
    closing.map(|(index, _)| index + 1)
}

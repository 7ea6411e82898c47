//! Golly's rule files. A `@TABLE` is compiled to the same kind of tree as a `@TREE` spells out, so one evaluator serves.

mod diagram;
mod layout;
mod table;
#[cfg(test)]
mod tests;
mod tree;

use std::collections::BTreeMap;
use std::fmt;

pub(crate) use tree::RuleTree;

use super::intern::Interner;
use super::{Family, Rgb, Rule};
use crate::text::printable;
use crate::world::State;

macro_rules! built_in {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../../patterns/rules/", $name, ".rule")))),*]
    };
}

const BUILT_IN: [(&str, &str); 5] = built_in!("WireWorld", "Langtons-Ant", "Langtons-Loops", "Immigration", "QuadLife");

/// The built-in rules before this place are Golly's rules of those names too. The rest are Life in colours.
const FIRST_COLOURED_LIFE: usize = 3;

static FILES: Interner<RuleFile> = Interner::new();

pub(crate) struct RuleFile {
    name: String,
    /// The whole file, which starts with `@RULE` and the name, so that a saved pattern can carry it.
    pub(crate) text: String,
    pub(crate) tree: RuleTree,
    /// The file's place among those built in, if it is one of them.
    built_in: Option<usize>,
    colours: BTreeMap<State, Rgb>,
    state_names: BTreeMap<State, String>,
}

/// A line without its comment and the space around it, and its number in the file.
type Line<'a> = (usize, &'a str);

impl RuleFile {
    /// Whether a rule file can have this name. It never leads out of a folder.
    pub(crate) fn is_name(name: &str) -> bool {
        let is_allowed = |c: char| c.is_alphanumeric() || "-_+.()".contains(c);
        (1..=200).contains(&name.len()) && name.chars().all(is_allowed) && !name.starts_with('.')
    }

    /// The built-in rule of this name, in any case.
    pub(crate) fn built_in(name: &str) -> Option<Rule> {
        let (name, text) = BUILT_IN.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        RuleFile::parse(name, text).ok()
    }

    pub(crate) fn is_built_in(name: &str) -> bool {
        BUILT_IN.iter().any(|(known, _)| known.eq_ignore_ascii_case(name))
    }

    /// The name on the first `@RULE` line of a text.
    pub(crate) fn name_in(text: &str) -> Option<&str> {
        text.lines().find_map(|line| line.trim().strip_prefix("@RULE"))?.split_whitespace().next()
    }

    /// Reads a rule file, or a bare table or tree as the older files hold. An error names its line.
    pub(crate) fn parse(name: &str, text: &str) -> Result<Rule, String> {
        let whole = standard_form(name, text);
        let file = FILES.intern(whole.clone(), || {
            let file = RuleFile::compile(name, text, whole).map_err(|reason| printable(&reason))?;
            let bytes = file.text.len() + file.tree.memory();
            Ok((file, bytes))
        })?;
        Ok(Rule(Family::File(file)))
    }

    fn compile(name: &str, text: &str, whole: String) -> Result<RuleFile, String> {
        let sections = sections(text);
        let lines_of = |wanted: &'static str| {
            sections.iter().filter(move |(title, _)| *title == wanted).flat_map(|(_, lines)| lines)
        };
        let tree = match sections.iter().find(|(title, _)| ["@TABLE", "@TREE"].contains(title)) {
            Some(("@TABLE", lines)) => table::compile(lines)?,
            Some((_, lines)) => RuleTree::parse(lines)?,
            None => return Err("it has neither a @TABLE nor a @TREE".into()),
        };
        if tree.follow(|_| 0) != 0 {
            return Err("in this rule empty space gives birth, which would fill the whole plane at once".into());
        }
        let colours = lines_of("@COLORS").flat_map(|(_, line)| colours_in(line, tree.last_state())).collect();
        let named = |&(_, line): &Line| {
            let (state, name) = line.split_once(char::is_whitespace)?;
            Some((state.parse().ok()?, printable(name.trim())))
        };
        let state_names = lines_of("@NAMES").filter_map(named).collect();
        let built_in = BUILT_IN.iter().position(|&(known, text)| known == name && standard_form(name, text) == whole);
        Ok(RuleFile { name: name.into(), text: whole, tree, built_in, colours, state_names })
    }

    /// Whether the two files run and look the same, whatever their comments and layout.
    pub(crate) fn works_like(&self, other: &RuleFile) -> bool {
        self.tree == other.tree && self.colours == other.colours && self.state_names == other.state_names
    }

    /// Whether both egalife and Golly know the rule by its name alone.
    pub(crate) fn is_known_everywhere(&self) -> bool {
        self.built_in.is_some_and(|place| place < FIRST_COLOURED_LIFE)
    }

    pub(super) fn is_coloured_life(&self) -> bool {
        self.built_in.is_some_and(|place| place >= FIRST_COLOURED_LIFE)
    }

    pub(super) fn colour(&self, state: State) -> Option<Rgb> {
        self.colours.get(&state).copied()
    }

    pub(super) fn state_name(&self, state: State) -> Option<&str> {
        self.state_names.get(&state).map(String::as_str)
    }
}

impl fmt::Display for RuleFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// The section that an older file is, which has no titles.
fn bare_title(text: &str) -> Option<&'static str> {
    let has_line = |start: &str| text.lines().any(|line| line.trim_start().starts_with(start));
    (!has_line("@")).then(|| if has_line("num_states") { "@TREE" } else { "@TABLE" })
}

/// The text as a rule file of this name, with plain line ends. A text that is in this form already is not changed.
fn standard_form(name: &str, text: &str) -> String {
    let body = text.lines().map(str::trim_end).filter(|line| !line.trim_start().starts_with("@RULE"));
    let lines: Vec<&str> = bare_title(text).into_iter().chain(body).collect();
    format!("@RULE {name}\n{}\n", lines.join("\n").trim_end())
}

/// Each section's title, with its lines that are not blank.
fn sections(text: &str) -> Vec<(&str, Vec<Line<'_>>)> {
    let mut sections = vec![(bare_title(text).unwrap_or(""), Vec::new())];
    for (line, number) in text.lines().zip(1..) {
        let line = line.split_once('#').map_or(line, |(line, _)| line).trim();
        match (line.split_whitespace().next(), sections.last_mut()) {
            (Some(title), _) if title.starts_with('@') => sections.push((title, Vec::new())),
            (Some(_), Some((_, lines))) => lines.push((number, line)),
            _ => {}
        }
    }
    sections
}

/// A line of four numbers colours one state, and a line of six is a gradient over all the live ones.
fn colours_in(line: &str, last: State) -> Vec<(State, Rgb)> {
    let numbers: Vec<u8> = line
        .split([' ', '\t', ','])
        .filter(|word| !word.is_empty())
        .map_while(|word| word.parse::<u8>().ok())
        .collect();
    match numbers[..] {
        [_, _, _, _, _, _, ..] => {
            let blend = |state: State, from: u8, to: u8| {
                let share = f32::from(state - 1) / f32::from(last - 1).max(1.0);
                (f32::from(from) + share * (f32::from(to) - f32::from(from))).round() as u8
            };
            (1..=last)
                .map(|state| (state, [0, 1, 2].map(|part| blend(state, numbers[part], numbers[part + 3]))))
                .collect()
        }
        [state, red, green, blue, ..] => vec![(state, [red, green, blue])],
        _ => Vec::new(),
    }
}

/// The value after `key` and a colon or an equals sign, if the line starts with that key.
fn setting<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let (found, value) = line.split_once([':', '='])?;
    found.trim().eq_ignore_ascii_case(key).then(|| value.trim())
}

fn parse_state_count(text: &str) -> Result<usize, String> {
    text.parse().ok().filter(|count| (2..=256).contains(count)).ok_or_else(|| "a rule has from 2 to 256 states".into())
}

//! A pattern file while it is being read, and the comment lines that several formats share.

use std::fmt::Display;

use crate::format::course_kind::CourseKind;
use crate::format::limits::{Budget, COMMENT_LINES};
use crate::format::lines::{self, after, first_line, is_space, lines, quoted, split_before, trim};
use crate::format::{PatternFile, ReadError, RuleFiles};
use crate::text::{grouped, printable};
use crate::world::{BadRule, Board, Cell, Generation, PatternBuilder, Rect, Rule, State, parse_rule_and_board};

pub(super) struct Draft<'a> {
    /// The whole text, of which every line handed to a method must be a slice.
    pub(super) text: &'a str,
    pub(super) file: PatternFile,
    pub(super) budget: Budget,
    states_rule: bool,
    asked_rule: Option<Rule>,
    /// Whether the file has the states of a History or Super rule, which its base rule cannot keep.
    flattens: bool,
    pub(super) rule_files: RuleFiles<'a>,
    has_more_comments: bool,
    /// Where in the text the latest of the file's `comment_lines` was counted.
    counted_to: usize,
    pub(super) has_skipped: bool,
    /// Where the first skipped line that looks like a row starts, and how many there are.
    skipped_rows: Option<(usize, usize)>,
    /// The top left of an RLE pattern, if the file states it.
    pub(super) corner: Option<Cell>,
    generation: Option<Generation>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(text: &'a str, budget: &Budget) -> Draft<'a> {
        Draft {
            text,
            file: PatternFile::default(),
            budget: budget.clone(),
            states_rule: false,
            asked_rule: None,
            flattens: false,
            rule_files: RuleFiles::default(),
            has_more_comments: false,
            counted_to: 0,
            has_skipped: false,
            skipped_rows: None,
            corner: None,
            generation: None,
        }
    }

    /// The result. `named` is the generation that the file's name gives.
    pub(super) fn finish(mut self, named: Option<Generation>) -> PatternFile {
        if let (None, Some(generation)) = (self.generation, named) {
            self.note(format!("took generation {generation} from the file's name"));
        }
        if self.lacks_a_rule()
            && let Some(rule) = mentioned_rule(self.text)
        {
            self.note(format!(
                "the text mentions the rule {rule} but does not set it; choose it by hand if it is meant"
            ));
        }
        if self
            .file
            .info
            .comments
            .iter()
            .chain([&self.file.info.name, &self.file.info.author])
            .any(|words| words.contains('\u{fffd}'))
        {
            self.omit("the characters that could not be decoded");
        }
        if self.rule_files.carried.is_some() && self.file.world.rule.file().is_none() {
            self.omit("its rule file");
        }
        if self.asked_rule.is_none() {
            self.note_hidden_rule_file();
        }
        if !self.file.world.fits_its_rule() {
            self.file.world = self.file.world.with_rule(self.file.world.rule);
            self.omit("the states that its rule lacks");
        }
        self.file.world.generation = self.generation.or(named).unwrap_or_default();
        self.file.info.anchor_labels(self.file.world.label_origin(self.file.frame));
        self.file.drop_cells_off_board();
        self.file
    }

    fn note_hidden_rule_file(&mut self) {
        let rule = self.file.world.rule;
        let Some(hidden) = rule.file().and_then(|copy| self.rule_files.hidden_by(copy)) else { return };
        let other = hidden.as_ref().map_or_else(String::clone, |file| file.path.display().to_string());
        self.note(format!("the pattern runs with its own copy of the rule {rule}, which differs from {other}"));
        self.file.rule_on_disk = hidden.ok();
    }

    /// An error on the line where this slice of the text starts.
    pub(super) fn fault(&self, place: &str, reason: impl Display) -> ReadError {
        ReadError::new(reason).on_line(lines::line_number(self.text, place))
    }

    pub(super) fn note(&mut self, note: impl AsRef<str>) {
        const MOST_NOTES: usize = 20;
        let note = printable(note.as_ref());
        if self.file.notes.len() < MOST_NOTES && !self.file.notes.contains(&note) {
            self.file.notes.push(note);
        }
    }

    /// Records something of the file's that the result lacks, as a phrase that completes "Saving would lose ...".
    pub(super) fn omit(&mut self, what: &str) {
        if !self.file.omitted.iter().any(|known| known == what) {
            self.file.omitted.push(what.into());
        }
    }

    /// Records that this text, unless it is blank, is passed over.
    pub(super) fn omit_text(&mut self, text: &str) {
        if !trim(text).is_empty() {
            self.omit("the text around the pattern");
        }
    }

    pub(super) fn set_cells(&mut self, cells: PatternBuilder) -> Result<(), ReadError> {
        self.budget.allow(cells.memory_to_finish())?;
        self.file.world.pattern = cells.finish();
        Ok(())
    }

    /// Reads the text in this rule, unless it names one that can be run.
    pub(super) fn ask_for(&mut self, rule: Option<Rule>) {
        self.asked_rule = rule;
        self.file.world.rule = rule.unwrap_or_default();
    }

    pub(super) fn asked_rule(&self) -> Option<Rule> {
        self.asked_rule
    }

    /// Whether neither the text nor the user has named a rule so far.
    pub(super) fn lacks_a_rule(&self) -> bool {
        !self.states_rule && self.asked_rule.is_none()
    }

    /// Takes the rule that the text stands for.
    pub(super) fn use_rule(&mut self, rule: Rule) {
        if self.states_rule && self.file.world.rule != rule {
            self.omit("its other rule");
        }
        self.file.world.rule = rule;
        self.states_rule = true;
    }

    /// Takes the notation of a rule, with its board if it has one.
    pub(super) fn set_rule(&mut self, text: &str) -> Result<(), ReadError> {
        let (rule, board) = match self.parse_rule(text) {
            Ok(parsed) => parsed,
            Err(_) if self.asked_rule.is_some() => {
                self.note(format!("ignored the file's rule {}, which cannot be run", quoted(text)));
                self.omit("its rule");
                return Ok(());
            }
            Err(error) => return Err(self.fault(text, error)),
        };
        self.use_rule(rule);
        self.file.world.board = board.unwrap_or(self.file.world.board);
        self.flattens = rule.two_state().is_some() && Rule::names_marks(text);
        if self.flattens {
            self.note(format!("read {} as {rule}; with B0 the marks are dropped", quoted(text)));
            self.omit("its History marks");
        }
        Ok(())
    }

    pub(super) fn parse_rule(&self, text: &str) -> Result<(Rule, Option<Board>), BadRule> {
        parse_rule_and_board(text, &self.rule_files)
    }

    pub(super) fn set_generation(&mut self, text: &str) -> Result<(), ReadError> {
        let generation = trim(text).replace(',', "").parse().ok().and_then(|count| Generation::ZERO.after(count));
        let reason = || format!("the generation must be a whole number from 0 to 10^18, not {}", quoted(text));
        self.generation = Some(generation.ok_or_else(|| self.fault(text, reason()))?);
        Ok(())
    }

    /// Passes over a line of words around a pattern with no header. The first is noted, in case it was meant as cells.
    pub(super) fn skip(&mut self, line: &str) -> Result<(), ReadError> {
        /// A line with at most this many different characters may be a row of a picture. Words usually have more.
        const MOST_SYMBOLS: usize = 4;
        if !std::mem::replace(&mut self.has_skipped, true) {
            self.note(format!("ignored the text around the pattern, such as {}", quoted(line)));
            self.omit_text(line);
        }
        let mut symbols: Vec<char> = line.chars().filter(|&c| !is_space(c)).take(100).collect();
        let length = symbols.len();
        symbols.sort_unstable();
        symbols.dedup();
        if (2..=MOST_SYMBOLS).contains(&symbols.len()) && 2 * symbols.len() <= length + 1 {
            let (_, count) = self.skipped_rows.get_or_insert((split_before(self.text, line).0.len(), 0));
            *count += 1;
        }
        self.budget.check_cancel()
    }

    /// Refuses a reading that used fewer rows than it skipped lines that look like the rows of something else.
    pub(super) fn check_rows_used(&self, used: usize) -> Result<(), ReadError> {
        let Some((start, _)) = self.skipped_rows.filter(|&(_, skipped)| skipped > used.max(1)) else { return Ok(()) };
        let line = first_line(&self.text[start..]).0;
        Err(self.fault(
            line,
            format!("cannot tell which cells are alive in {}; draw them as O and the dead as dots", quoted(line)),
        ))
    }

    pub(super) fn note_more_patterns(&mut self) {
        self.note("the text holds more than one pattern; this is the first");
        self.omit_other_patterns();
    }

    pub(super) fn omit_other_patterns(&mut self) {
        self.omit("its other patterns");
        self.file.has_more_patterns = true;
    }

    /// Whether capital letters in the cells stand for states.
    pub(super) fn has_states(&self) -> bool {
        self.flattens || self.file.world.rule.has_states()
    }

    /// The state for the number that the file gives a cell; `None` if the rule lacks it. A History or Super mark that
    /// the rule lacks is read as dead or alive.
    pub(super) fn state(&mut self, written: u64) -> Option<State> {
        let rule = self.file.world.rule;
        let known = State::try_from(written).ok().filter(|&state| state <= rule.last_state());
        known.or_else(|| {
            (self.flattens || rule.has_marks()).then(|| {
                self.note(format!("the states above {} were read as dead or alive", rule.last_state()));
                self.omit("the states that its rule lacks");
                (written % 2) as State
            })
        })
    }

    pub(super) fn comment(&mut self, text: &str) {
        if self.file.info.comments.len() < COMMENT_LINES {
            self.file.info.comments.push(printable(text));
            self.note_line_of_comment(text);
        } else if !std::mem::replace(&mut self.has_more_comments, true) {
            let limit = grouped(COMMENT_LINES as u64);
            self.note(format!("kept only the first {limit} lines of comments"));
            self.omit(&format!("its comments past line {limit}"));
        }
    }

    /// Records a comment's line number, so that a mistake in a lesson can name it. Counting lines is slow, so this is
    /// not done for other files.
    fn note_line_of_comment(&mut self, text: &str) {
        let PatternFile { info, comment_lines, .. } = &mut self.file;
        if info.comments[0].len() >= 20 || info.comments[0].trim().parse::<CourseKind>().is_err() {
            return;
        }
        let last_line = comment_lines.last().copied().unwrap_or(1);
        let uncounted = &self.text[self.counted_to..];
        if uncounted.as_bytes().as_ptr_range().contains(&text.as_ptr()) {
            comment_lines.push(last_line - 1 + lines::line_number(uncounted, text));
            self.counted_to += split_before(uncounted, text).0.len();
        } else {
            comment_lines.push(last_line);
        }
    }

    /// Takes a comment of a format that gives the name and the author as `Name:` and `Author:`.
    pub(super) fn labelled_comment(&mut self, text: &str) {
        let info = &mut self.file.info;
        match (after(trim(text), "Name:"), after(trim(text), "Author:")) {
            (Some(name), _) if info.name.is_empty() => info.name = printable(trim(name)),
            (_, Some(author)) if info.author.is_empty() => info.author = printable(trim(author)),
            _ => self.comment(text),
        }
    }

    /// Takes a line that starts with `#` or `!`, and passes over any other.
    pub(super) fn remark(&mut self, line: &str) -> Result<(), ReadError> {
        self.budget.check_cancel()?;
        let line = line.trim_start_matches(is_space);
        if let Some(text) = line.strip_prefix('!') {
            self.labelled_comment(text);
        }
        let Some(line) = line.strip_prefix('#') else {
            self.omit_text(if line.starts_with('!') { "" } else { line });
            return Ok(());
        };
        let (tag, text) = line.split_once(is_space).unwrap_or((line, &line[line.len()..]));
        let files = self.rule_files;
        let info = &mut self.file.info;
        match &*tag.to_ascii_uppercase() {
            "CXRLE" => return self.extension(text),
            "R" | "RULE" if !trim(text).is_empty() && pair(text).is_none() => return self.set_rule(trim(text)),
            joined
                if joined.starts_with('R')
                    && joined.contains('/')
                    && parse_rule_and_board(&line[1..], &files).is_ok() =>
            {
                return self.set_rule(trim(&line[1..]));
            }
            "N" if info.name.is_empty() => info.name = printable(trim(text)),
            "O" if info.author.is_empty() => info.author = printable(trim(text)),
            "R" | "P" if !trim(text).is_empty() => self.omit(&format!("its #{} line", tag.to_ascii_uppercase())),
            "@" if files.carried.is_some() => {}
            "R" | "P" | "LIFE" => {}
            "D" => self.labelled_comment(text),
            "C" | "N" | "O" | "" => self.comment(text),
            _ => self.comment(line.strip_prefix(['C', 'D']).unwrap_or(line)),
        }
        Ok(())
    }

    /// Takes the `Pos=x,y Gen=n` of a `#CXRLE` line.
    fn extension(&mut self, text: &str) -> Result<(), ReadError> {
        let value = |key: &str| {
            let rest = &text[lines::find(text, key)? + key.len()..];
            let rest = trim(rest).strip_prefix('=')?;
            let next_key = rest.char_indices().find(|&(at, c)| c.is_alphabetic() && rest[..at].ends_with(is_space));
            Some(&rest[..next_key.map_or(rest.len(), |(at, _)| at)])
        };
        if text.matches('=').count() > ["pos", "gen"].into_iter().filter_map(value).count() {
            self.omit("its other settings");
        }
        if let Some(place) = value("pos") {
            self.corner = Some(self.place(place)?);
        }
        value("gen").map_or(Ok(()), |generation| self.set_generation(generation))
    }

    /// Reads `x y` or `x,y` as a place where a cell can live.
    pub(super) fn place(&self, text: &str) -> Result<Cell, ReadError> {
        let place = pair(text).filter(|&place| Rect::UNIVERSE.contains(place));
        place.ok_or_else(|| self.fault(text, format!("{} is not a position within 2^60 of the origin", quoted(text))))
    }
}

/// A rule other than Life that the words at the top name, as in `Rule: HighLife` or `a glider in B36/S23`.
fn mentioned_rule(text: &str) -> Option<Rule> {
    let names = lines(lines::head(text)).flat_map(|line| {
        let labelled = lines::find(line, "rule:").map(|start| &line[start + "rule:".len()..]);
        let words = line.split(|c: char| !c.is_alphanumeric() && !"/-".contains(c));
        // `#U` is how Xlife names a rule's file.
        labelled.or(after(line, "#U ")).into_iter().chain(words.filter(|word| lines::find(word, "/s").is_some()))
    });
    names.filter_map(|name| name.parse().ok()).find(|&rule| rule != Rule::life())
}

fn pair(text: &str) -> Option<Cell> {
    let mut numbers = text.split(|c| c == ',' || is_space(c)).filter(|word| !word.is_empty()).map(str::parse);
    let place = Cell::new(numbers.next()?.ok()?, numbers.next()?.ok()?);
    numbers.next().is_none().then_some(place)
}

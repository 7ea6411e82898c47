//! The one check of a command's outputs: that none destroys an input or another output.
//!
//! Files are compared by what they are, so links and other spellings of a path make no difference.

use std::path::{Path, PathBuf};

use same_file::Handle;

use super::Outcome;
use super::options::Source;
use crate::format::{self, PatternFile, RuleFiles};
use crate::world::{Board, Rule, World};

/// What an output will hold, which decides whether it may take the place of an input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    /// The input at a later generation, in the format of the output's name.
    AdvancedPattern,
    /// The input at a later generation, in a PNG that carries all of it.
    AdvancedPicture,
    /// Anything else, such as a table, a graph or another pattern.
    Other,
}

/// Refuses outputs that would destroy one of the inputs, or each other. `-` is standard output.
pub(super) fn check(inputs: &[(&Source, &PatternFile)], outputs: &[(&Path, Content)]) -> Outcome {
    let mut earlier: Vec<FileIdentity> = Vec::new();
    for &(path, content) in outputs {
        let Some(identity) = FileIdentity::of_output(path) else { continue };
        let harm = if earlier.contains(&identity) {
            Some("two outputs would go to this one file".into())
        } else {
            inputs.iter().find_map(|&(source, file)| harm_to(source, file, &identity, path, content))
        };
        if let Some(harm) = harm {
            return Err(format!("cannot write {}: {harm}; choose another name", path.display()).into());
        }
        earlier.push(identity);
    }
    Ok(())
}

/// What writing the output would do to this input or to its rule file, if anything.
fn harm_to(
    source: &Source,
    file: &PatternFile,
    output: &FileIdentity,
    path: &Path,
    content: Content,
) -> Option<String> {
    let rule = file.world.rule;
    let rule_file = rule.file().and_then(|_| RuleFiles::for_pattern(source.argument()).locate(&rule.to_string()));
    if rule_file.and_then(|path| FileIdentity::of_file(&path)).as_ref() == Some(output) {
        return Some("it is the pattern's rule file".into());
    }
    if FileIdentity::of_input(source.argument()?).as_ref() != Some(output) {
        return None;
    }
    let mut lost = file.omitted.clone();
    match content {
        Content::Other => return Some("it is the input, and its pattern would be lost".into()),
        Content::AdvancedPattern => lost.extend(lost_to_the_format(source, file, path)),
        Content::AdvancedPicture => {}
    }
    (!lost.is_empty()).then(|| format!("it is the input, and saving would lose {}", lost.join(" and ")))
}

/// The parts of the file that the format of `path` cannot hold. A rule or board from the options does not count,
/// because the file never had it. Nor does the position, which in a drawing is only a margin.
fn lost_to_the_format(source: &Source, file: &PatternFile, path: &Path) -> Vec<String> {
    let rule = if source.names_a_rule() { Rule::life() } else { file.world.rule };
    let board = if source.names_a_board() { Board::INFINITE } else { file.world.board };
    let parts = format::losses(path, &World { rule, board, ..file.world.clone() }, &file.info);
    parts.into_iter().filter(|&part| part != "position").map(|part| format!("its {part}")).collect()
}

/// A value that is the same for every name of one ordinary file. A pipe or a device has none, because writing to it
/// destroys nothing.
#[derive(PartialEq, Eq)]
enum FileIdentity {
    Existing(Handle),
    /// The full path of a file that is still to be made.
    Future(PathBuf),
}

impl FileIdentity {
    fn of_input(path: &Path) -> Option<FileIdentity> {
        if path == "-" { FileIdentity::of_stream(Handle::stdin().ok()?) } else { FileIdentity::of_file(path) }
    }

    fn of_output(path: &Path) -> Option<FileIdentity> {
        if path == "-" {
            return FileIdentity::of_stream(Handle::stdout().ok()?);
        }
        if path.exists() {
            return FileIdentity::of_file(path);
        }
        let target = std::path::absolute(format::link_target(path)).ok()?;
        let whole = target.parent()?.canonicalize().ok()?.join(target.file_name()?);
        let ignores_case = cfg!(any(windows, target_os = "macos"));
        Some(FileIdentity::Future(if ignores_case { whole.to_string_lossy().to_lowercase().into() } else { whole }))
    }

    fn of_file(path: &Path) -> Option<FileIdentity> {
        // Only an ordinary file is opened, because opening a pipe could wait for ever.
        path.is_file().then(|| Handle::from_path(path).ok().map(FileIdentity::Existing))?
    }

    fn of_stream(stream: Handle) -> Option<FileIdentity> {
        stream.as_file().metadata().is_ok_and(|file| file.is_file()).then_some(FileIdentity::Existing(stream))
    }
}

//! Finding the rule file that a pattern names.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use directories::{BaseDirs, ProjectDirs};

use super::read::{decode_text, lines};
use crate::text::plainly;
use crate::world::{Rule, RuleFile, RuleFinder};

/// The largest rule file that is read.
const MOST_BYTES: u64 = 32 << 20;

/// The older kinds hold a bare table or tree.
const EXTENSIONS: [&str; 3] = ["rule", "table", "tree"];

static NAMED_FOLDERS: OnceLock<Vec<PathBuf>> = OnceLock::new();

/// Makes every later reading look in the folders that `--rules` names. Only the first call counts.
pub(crate) fn use_rule_folders(folders: &[PathBuf]) {
    NAMED_FOLDERS.get_or_init(|| folders.to_vec());
}

/// The places to look for a rule file, in their order: what the pattern carries, beside the pattern, `--rules`, the
/// user's folder, the built-in rules, and an installed Golly's folders.
#[derive(Clone, Copy, Default)]
pub(crate) struct RuleFiles<'a> {
    /// The text of a rule file.
    pub(crate) carried: Option<&'a str>,
    /// The pattern's folder.
    pub(crate) beside: Option<&'a Path>,
}

impl RuleFiles<'_> {
    /// Also finds the file of a rule that is in use, wherever that came from.
    pub(crate) fn knowing(rule: Rule) -> RuleFiles<'static> {
        RuleFiles { carried: rule.file().map(|file| &file.text[..]), beside: None }
    }
}

impl RuleFinder for RuleFiles<'_> {
    fn find(&self, name: &str) -> Option<Result<Rule, String>> {
        let carried = self.carried.and_then(|text| Some((RuleFile::name_in(text)?, text)));
        if let Some((name, text)) = carried.filter(|(own, _)| own.eq_ignore_ascii_case(name)) {
            return Some(parse(name, text).map_err(|reason| format!("in the text from @RULE on, {reason}")));
        }
        let named = NAMED_FOLDERS.get().into_iter().flatten().cloned();
        let mut own = self.beside.map(PathBuf::from).into_iter().chain(named).chain(users_folder());
        own.find_map(|folder| load_from(&folder, name))
            .or_else(|| RuleFile::built_in(name).map(Ok))
            .or_else(|| gollys_folders().find_map(|folder| load_from(&folder, name)))
    }

    fn advice(&self, name: &str) -> String {
        let folder = users_folder().map(|folder| format!(" or in {}", folder.display())).unwrap_or_default();
        format!("write it like B3/S23, or put {name}.rule beside the pattern{folder}")
    }
}

fn users_folder() -> Option<PathBuf> {
    Some(ProjectDirs::from("", "", "egalife")?.data_dir().join("rules"))
}

/// Golly's folder for the user's rules on each system, and where packages put its own.
fn gollys_folders() -> impl Iterator<Item = PathBuf> {
    let users = BaseDirs::new().map(|base| {
        [base.home_dir().join(".golly/Rules"), base.data_dir().join("golly/Rules"), base.data_dir().join("Golly/Rules")]
    });
    let installed = ["/usr/share/golly/Rules", "/usr/local/share/golly/Rules", "/Applications/Golly/Rules"];
    users.into_iter().flatten().chain(installed.map(PathBuf::from))
}

/// The rule of the file that has this name in the folder, in this case or else in any.
fn load_from(folder: &Path, name: &str) -> Option<Result<Rule, String>> {
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let is_named = |file: &String| file.rsplit_once('.').is_some_and(|(stem, _)| stem.eq_ignore_ascii_case(name));
    let files = fs::read_dir(folder).ok()?.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
    let rank = |file: &str| EXTENSIONS.iter().position(|known| file[name.len() + 1..].eq_ignore_ascii_case(known));
    let files = files.filter(is_named).filter(|file| folder.join(file).is_file());
    let (.., file) = files.filter_map(|file| Some((rank(&file)?, !file.starts_with(name), file))).min()?;
    let path = folder.join(&file);
    Some(load(&path, &file[..name.len()]).map_err(|reason| format!("{}: {reason}", path.display())))
}

fn load(path: &Path, name: &str) -> Result<Rule, String> {
    let mut bytes = Vec::new();
    let file = File::open(path).map_err(|error| plainly(&error))?;
    if file.metadata().is_ok_and(|file| file.len() > MOST_BYTES) {
        return Err(format!("a rule file may have at most {} MB", MOST_BYTES >> 20));
    }
    file.take(MOST_BYTES).read_to_end(&mut bytes).map_err(|error| plainly(&error))?;
    parse(name, &decode_text(&bytes))
}

/// The text may have any line ends.
fn parse(name: &str, text: &str) -> Result<Rule, String> {
    RuleFile::parse(name, &String::from_iter(lines(text).flat_map(|line| [line, "\n"])))
}

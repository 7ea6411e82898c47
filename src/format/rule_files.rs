//! Finding the rule file that a pattern names.

use std::collections::BTreeMap;
use std::env;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::SystemTime;

use directories::{BaseDirs, ProjectDirs};

use super::lines::lines;
use super::{Existing, write_atomically};
use crate::text::{decode, io_reason};
use crate::world::{Rule, RuleFile, RuleFinder};

/// The largest rule file that is read.
const MOST_BYTES: u64 = 32 << 20;

/// The extensions of rule files. The two older ones, `table` and `tree`, hold only that one section.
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
    pub(super) carried: Option<&'a str>,
    /// The pattern's folder.
    pub(super) beside: Option<&'a Path>,
    /// Whether no folder counts, as for the built-in patterns, which no file of the user's may break.
    pub(super) ignores_folders: bool,
}

/// A rule file in a folder, of which a pattern carries another version. [`World::with_rule`] switches to it.
///
/// [`World::with_rule`]: crate::world::World::with_rule
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RuleOnDisk {
    pub(crate) path: PathBuf,
    pub(crate) rule: Rule,
}

impl<'a> RuleFiles<'a> {
    /// The places for the pattern at this path, if it has one.
    pub(crate) fn for_pattern(path: Option<&'a Path>) -> RuleFiles<'a> {
        RuleFiles { beside: path.and_then(Path::parent), ..RuleFiles::default() }
    }

    /// Also finds the file of a rule that is in use, wherever that came from.
    pub(crate) fn knowing(rule: Rule) -> RuleFiles<'static> {
        RuleFiles { carried: rule.file().map(|file| &file.text[..]), ..RuleFiles::default() }
    }

    /// The file that the name stands for, unless the pattern carries one or a built-in rule comes first.
    pub(crate) fn locate(&self, name: &str) -> Option<PathBuf> {
        self.locate_with(name, NAMED_FOLDERS.get().map_or(&[], Vec::as_slice))
    }

    fn locate_with(&self, name: &str, named: &[PathBuf]) -> Option<PathBuf> {
        if self.ignores_folders {
            return None;
        }
        let standing = StandingFolders::of_this_user();
        let gollys = if RuleFile::is_built_in(name) { Vec::new() } else { standing.gollys };
        let folders = named.iter().chain(&standing.users).chain(&gollys).map(PathBuf::as_path);
        self.beside.into_iter().chain(folders).find_map(|folder| file_in(folder, name))
    }

    /// Whether the rule's name is enough to find just this rule again. `--rules` does not count, since a later
    /// command may lack it.
    pub(super) fn finds_by_name(&self, rule: Rule) -> bool {
        let name = rule.to_string();
        let found = self.locate_with(&name, &[]).map_or_else(|| RuleFile::built_in(&name), |path| load(&path).ok());
        found == Some(rule)
    }

    /// The file that the pattern's copy of this rule hides, if the two differ, or what is wrong in that file.
    pub(super) fn hidden_by(&self, copy: &RuleFile) -> Option<Result<RuleOnDisk, String>> {
        let name = copy.to_string();
        self.carried_as(&name)?;
        let path = self.locate(&name)?;
        match load(&path) {
            Ok(rule) if rule.file().is_some_and(|file| file.works_like(copy)) => None,
            loaded => Some(loaded.map(|rule| RuleOnDisk { path, rule })),
        }
    }

    /// The name as the carried file spells it, and that file, if it has this name.
    fn carried_as(&self, name: &str) -> Option<(&'a str, &'a str)> {
        let text = self.carried?;
        RuleFile::name_in(text).filter(|own| own.eq_ignore_ascii_case(name)).map(|own| (own, text))
    }
}

impl RuleFinder for RuleFiles<'_> {
    fn find(&self, name: &str) -> Option<Result<Rule, String>> {
        if let Some((name, text)) = self.carried_as(name) {
            return Some(parse(name, text).map_err(|reason| format!("in the text from @RULE on, {reason}")));
        }
        self.locate(name).map(|path| load(&path)).or_else(|| RuleFile::built_in(name).map(Ok))
    }

    fn advice(&self, name: &str) -> String {
        let users = StandingFolders::of_this_user().users;
        let folder = users.first().map(|folder| format!(" or in {}", folder.display())).unwrap_or_default();
        format!("write it like B3/S23, or put {name}.rule beside the pattern{folder}")
    }
}

/// The folders that count for every pattern.
#[derive(Default)]
struct StandingFolders {
    users: Vec<PathBuf>,
    /// Golly's folder for the user's rules on each system, and where packages put its own.
    gollys: Vec<PathBuf>,
}

impl StandingFolders {
    /// The folders that `EGALIFE_RULES` lists take the place of all others. The unit tests have none.
    fn of_this_user() -> StandingFolders {
        if cfg!(test) {
            return StandingFolders::default();
        }
        if let Some(list) = env::var_os("EGALIFE_RULES") {
            let users = env::split_paths(&list).filter(|folder| !folder.as_os_str().is_empty()).collect();
            return StandingFolders { users, gollys: Vec::new() };
        }
        let users = Vec::from_iter(ProjectDirs::from("", "", "egalife").map(|ours| ours.data_dir().join("rules")));
        let mut gollys = Vec::new();
        if let Some(base) = BaseDirs::new() {
            gollys.push(base.home_dir().join(".golly/Rules"));
            gollys.extend(["golly/Rules", "Golly/Rules"].map(|folder| base.data_dir().join(folder)));
        }
        let installed = ["/usr/share/golly/Rules", "/usr/local/share/golly/Rules", "/Applications/Golly/Rules"];
        gollys.extend(installed.map(PathBuf::from));
        StandingFolders { users, gollys }
    }
}

/// The rule file of this name in the folder, in this case or else in any.
fn file_in(folder: &Path, name: &str) -> Option<PathBuf> {
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let listed = spellings_in(folder, name);
    EXTENSIONS.into_iter().find_map(|extension| {
        let exact = format!("{name}.{extension}");
        let spellings = listed.iter().filter(|file| file.eq_ignore_ascii_case(&exact));
        // The exact name is tried even if the list lacks it, since a folder's date may not show its latest change.
        let preferred = spellings.clone().filter(|&file| *file == exact).chain(spellings).chain([&exact]);
        preferred.map(|file| folder.join(file)).find(|path| path.is_file())
    })
}

/// The rule files of a folder, by their stems in lower case.
struct Listing {
    modified: Option<SystemTime>,
    files: BTreeMap<String, Vec<String>>,
}

/// The rule files in the folder that have this name in any case. A folder is listed again only when it has changed,
/// because it may hold thousands of patterns that each ask.
fn spellings_in(folder: &Path, name: &str) -> Vec<String> {
    const MOST_FOLDERS: usize = 1000;
    static LISTINGS: Mutex<BTreeMap<PathBuf, Listing>> = Mutex::new(BTreeMap::new());
    let Ok(modified) = folder.metadata().map(|folder| folder.modified().ok()) else { return Vec::new() };
    let mut listings = LISTINGS.lock().unwrap_or_else(PoisonError::into_inner);
    if listings.len() >= MOST_FOLDERS {
        listings.clear();
    }
    if listings.get(folder).is_none_or(|listing| listing.modified != modified) {
        listings.insert(folder.into(), Listing { modified, files: list(folder) });
    }
    listings[folder].files.get(&name.to_ascii_lowercase()).cloned().unwrap_or_default()
}

fn list(folder: &Path) -> BTreeMap<String, Vec<String>> {
    let mut files: BTreeMap<String, Vec<String>> = BTreeMap::new();
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names = Vec::from_iter(entries.filter_map(|entry| entry.file_name().into_string().ok()));
    names.sort_unstable();
    for name in names {
        if let Some((stem, extension)) = name.to_ascii_lowercase().rsplit_once('.')
            && EXTENSIONS.contains(&extension)
        {
            files.entry(stem.into()).or_default().push(name);
        }
    }
    files
}

/// The rule is named after the file. An error starts with the path.
fn load(path: &Path) -> Result<Rule, String> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let rule = read_bytes(path).and_then(|bytes| parse(&name, &decode(&bytes)));
    rule.map_err(|reason| format!("{}: {reason}", path.display()))
}

fn read_bytes(path: &Path) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let file = File::open(path).map_err(|error| io_reason(&error))?;
    if file.metadata().is_ok_and(|file| file.len() > MOST_BYTES) {
        return Err(format!("a rule file may have at most {} MB", MOST_BYTES >> 20));
    }
    file.take(MOST_BYTES).read_to_end(&mut bytes).map_err(|error| io_reason(&error))?;
    Ok(bytes)
}

/// Reads the text of a rule file, which its `@RULE` line names.
pub(super) fn parse_with_its_name(text: &str) -> Result<Rule, String> {
    let name = RuleFile::name_in(text).filter(|name| RuleFile::is_name(name));
    let name = name.ok_or("the rule file's @RULE line has no name of letters and digits")?;
    parse(name, text).map_err(|reason| format!("the rule file {name} cannot be used: {reason}"))
}

/// Where the user's own rule files are kept.
pub(crate) fn users_rule_folder() -> Option<PathBuf> {
    StandingFolders::of_this_user().users.into_iter().next()
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum KeptRule {
    Kept,
    /// Nothing was written, because the folder has another rule of that name.
    NameIsTaken,
}

/// Puts a rule's file into the folder, so that patterns which name it find it from now on.
pub(crate) fn keep_rule(rule: Rule, folder: &Path, existing: Existing) -> Result<KeptRule, String> {
    let name = rule.to_string();
    let Some(file) = rule.file() else { return Ok(KeptRule::Kept) };
    let old_path = file_in(folder, &name);
    let old_rule = old_path.as_deref().map_or_else(|| RuleFile::built_in(&name), |path| load(path).ok());
    if old_rule.and_then(|old| old.file()).is_some_and(|old| old.works_like(file)) {
        return Ok(KeptRule::Kept);
    }
    if existing == Existing::Keep && (old_path.is_some() || old_rule.is_some()) {
        return Ok(KeptRule::NameIsTaken);
    }
    let is_rule_file =
        |path: &PathBuf| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rule"));
    let path = old_path.filter(is_rule_file).unwrap_or_else(|| folder.join(format!("{name}.rule")));
    let write = |()| write_atomically(&path, existing, |out| out.write_all(file.text.as_bytes()));
    fs::create_dir_all(folder)
        .and_then(write)
        .map_err(|error| format!("cannot write {}: {}", path.display(), io_reason(&error)))?;
    Ok(KeptRule::Kept)
}

/// The text may have any line ends.
fn parse(name: &str, text: &str) -> Result<Rule, String> {
    RuleFile::parse(name, &String::from_iter(lines(text).flat_map(|line| [line, "\n"])))
}

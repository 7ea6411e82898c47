//! What the library lists: built-in patterns, files in the user's folders, or the patterns of one file.

use std::path::PathBuf;

use crate::format::PatternFile;
use crate::format::library::{self, Entry};
use crate::format::user_library::Listed;
use crate::text::printable;
use crate::world::Info;

/// The titles of the folders that lead somewhere, from the top.
pub(super) type Folder = Vec<String>;

pub(super) struct Item {
    pub(super) name: String,
    pub(super) author: String,
    /// What it does, like "Gun, period 30".
    pub(super) claim: String,
    pub(super) description: String,
    pub(super) source: Source,
    folder: Folder,
    /// All that a search looks in, in lower case.
    words: String,
}

pub(super) enum Source {
    BuiltIn(&'static Entry),
    File(PathBuf),
    Read(Box<PatternFile>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Row {
    Up,
    /// A folder within the open one.
    Folder(String),
    /// An item, by its place in the catalogue.
    Item(usize),
}

#[derive(Default)]
pub(super) struct Catalogue {
    items: Vec<Item>,
    /// The folders at the top that show even if they are empty.
    standing: Vec<String>,
}

/// A folder of showpieces, which are in their own folders too.
pub(super) const START_HERE: &str = "Start here";

impl Item {
    fn built_in(entry: &'static Entry, folder: &str) -> Item {
        let words =
            [entry.name(), entry.slug, entry.folder, entry.author(), entry.claim(), entry.description()].join(" ");
        Item {
            name: entry.name().into(),
            author: entry.author().into(),
            claim: entry.claim().into(),
            description: entry.description().into(),
            source: Source::BuiltIn(entry),
            folder: vec![folder.into()],
            words: if folder == START_HERE { String::new() } else { words.to_lowercase() },
        }
    }

    /// `other_words` are searched as well.
    fn described(info: &Info, other_words: &str, source: Source, folder: Folder) -> Item {
        let prose = info.comments.iter().filter(|line| !line.contains("[[")).take(20);
        let description = printable(&Vec::from_iter(prose.map(|line| line.trim())).join(" "));
        let words = [&info.name, &info.author, &description, other_words].join(" ").to_lowercase();
        Item {
            name: info.name.clone(),
            author: info.author.clone(),
            claim: String::new(),
            description,
            source,
            folder,
            words,
        }
    }

    /// When the pattern was found; after every year if that is not known.
    fn year(&self) -> u32 {
        self.author.rsplit(' ').next().and_then(|year| year.parse().ok()).unwrap_or(u32::MAX)
    }
}

impl Catalogue {
    /// The built-in patterns, and the files of the user's folders under their titles.
    pub(super) fn of_library(folders: Vec<(String, Vec<Listed>)>) -> Catalogue {
        let firsts = ["glider", "pulsar", "lightweight-spaceship"].into_iter().chain(library::SHOWPIECES);
        let mut items = Vec::from_iter(firsts.filter_map(library::find).map(|entry| Item::built_in(entry, START_HERE)));
        items.extend(library::entries().iter().map(|entry| Item::built_in(entry, entry.folder)));
        let mut standing = vec![START_HERE.into()];
        for (title, files) in folders {
            for Listed { path, mut folders, stem, info } in files {
                folders.insert(0, title.clone());
                let other_words = format!("{stem} {}", folders.join(" "));
                items.push(Item::described(&info, &other_words, Source::File(path), folders));
            }
            standing.push(title);
        }
        Catalogue { items, standing }
    }

    /// A pattern without a name goes by its number and its first comment, or else its rule.
    pub(super) fn of_patterns(files: Vec<PatternFile>) -> Catalogue {
        let item = |(file, number): (PatternFile, usize)| {
            let rule = file.world.rule.title();
            let mut info = file.info.clone();
            if info.name.is_empty() {
                info.name = format!("{number}. {}", info.comments.first().unwrap_or(&rule).trim());
            }
            Item::described(&info, &rule, Source::Read(Box::new(file)), Folder::new())
        };
        Catalogue { items: files.into_iter().zip(1..).map(item).collect(), standing: Vec::new() }
    }

    pub(super) fn item(&self, index: usize) -> &Item {
        &self.items[index]
    }

    /// The items in the folder and below it.
    pub(super) fn below<'a>(&'a self, folder: &'a [String]) -> impl Iterator<Item = usize> + 'a {
        (0..self.items.len()).filter(|&index| self.items[index].folder.starts_with(folder))
    }

    pub(super) fn oldest_below(&self, folder: &[String]) -> Option<usize> {
        self.below(folder).min_by_key(|&index| self.items[index].year())
    }

    /// The way up, the folders and the items, in this order.
    pub(super) fn rows_in(&self, folder: &[String]) -> Vec<Row> {
        let mut titles: indexmap::IndexSet<&String> = self.standing.iter().filter(|_| folder.is_empty()).collect();
        let mut items = Vec::new();
        for index in self.below(folder) {
            match self.items[index].folder.get(folder.len()) {
                Some(title) => _ = titles.insert(title),
                None => items.push(Row::Item(index)),
            }
        }
        let up = (!folder.is_empty()).then_some(Row::Up);
        up.into_iter().chain(titles.into_iter().cloned().map(Row::Folder)).chain(items).collect()
    }

    /// The items that have all these words: first those that have them in their name, and of those the classics.
    pub(super) fn search(&self, query: &str) -> Vec<Row> {
        let query = query.trim().to_lowercase();
        let has_all = |text: &str| query.split_whitespace().all(|word| text.contains(word));
        let mut found = Vec::from_iter((0..self.items.len()).filter(|&index| has_all(&self.items[index].words)));
        found.sort_by_cached_key(|&index| {
            let item = &self.items[index];
            let name = item.name.to_lowercase();
            (name != query, !has_all(&name), !matches!(item.source, Source::BuiltIn(_)), item.year())
        });
        found.into_iter().map(Row::Item).collect()
    }
}

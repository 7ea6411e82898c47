//! `egalife list`: the built-in patterns, and the user's own.

use serde::Serialize;

use super::{Outcome, terminal};
use crate::format::library::{self, Entry};
use crate::format::user_library::{self, Listed};
use crate::progress::Progress;

/// List the built-in patterns and your own parts, which every command opens by name
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Keep only the patterns whose name, folder, finder or description has this text
    #[arg(value_name = "TEXT")]
    filter: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// The names are the keys of the JSON.
#[derive(Serialize)]
struct Row {
    slug: String,
    folder: &'static str,
    name: String,
    author: String,
    claim: String,
    description: String,
}

pub(super) fn run(arguments: Arguments) -> Outcome {
    let wanted = arguments.filter.unwrap_or_default();
    let own = user_library::users_folder().map(|folder| user_library::list(&folder, &Progress::default()));
    let all = library::entries().iter().map(Row::built_in).chain(own.into_iter().flatten().map(Row::own));
    let rows: Vec<Row> = all.filter(|row| row.mentions(&wanted)).collect();
    if arguments.json {
        return terminal::print(serde_json::json!({ "patterns": rows }));
    }
    let width = rows.iter().map(|row| row.slug.chars().count()).max();
    let width = width.ok_or_else(|| format!("no built-in pattern mentions \"{wanted}\""))?;
    let folders = rows.chunk_by(|a, b| a.folder == b.folder).map(|folder| {
        let lines = folder.iter().map(|row| format!("\n  {:width$}  {}", row.slug, row.claim));
        format!("{}{}", folder[0].folder, lines.collect::<String>())
    });
    terminal::print(folders.collect::<Vec<_>>().join("\n\n"))
}

impl Row {
    fn built_in(entry: &Entry) -> Row {
        Row {
            slug: entry.slug.into(),
            folder: entry.folder,
            name: entry.name().into(),
            author: entry.author().into(),
            claim: entry.claim().into(),
            description: entry.description().into(),
        }
    }

    fn own(Listed { stem, info, .. }: Listed) -> Row {
        Row {
            slug: stem,
            folder: user_library::TITLE,
            claim: info.name.clone(),
            name: info.name,
            author: info.author,
            description: info.comments.join(" "),
        }
    }

    fn mentions(&self, text: &str) -> bool {
        let fields = [&self.slug, self.folder, &self.name, &self.author, &self.claim, &self.description];
        fields.iter().any(|field| field.to_lowercase().contains(&text.to_lowercase()))
    }
}

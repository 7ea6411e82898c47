//! `egalife list`: the built-in patterns.

use super::{Outcome, terminal};
use crate::format::library::{self, Entry};

/// List the built-in patterns, which every command opens by name
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Keep only the patterns whose name, folder, finder or description has this text
    #[arg(value_name = "TEXT")]
    filter: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: Arguments) -> Outcome {
    let wanted = arguments.filter.unwrap_or_default();
    let entries: Vec<&Entry> = library::entries().iter().filter(|entry| mentions(entry, &wanted)).collect();
    if arguments.json {
        let patterns: Vec<_> = entries.into_iter().map(to_json).collect();
        return terminal::print(serde_json::json!({ "patterns": patterns }));
    }
    let width = entries.iter().map(|entry| entry.slug.len()).max();
    let width = width.ok_or_else(|| format!("no built-in pattern mentions \"{wanted}\""))?;
    let folders = entries.chunk_by(|a, b| a.folder == b.folder).map(|folder| {
        let lines = folder.iter().map(|entry| format!("\n  {:width$}  {}", entry.slug, entry.claim()));
        format!("{}{}", folder[0].folder, lines.collect::<String>())
    });
    terminal::print(folders.collect::<Vec<_>>().join("\n\n"))
}

fn mentions(entry: &Entry, text: &str) -> bool {
    let fields = [entry.slug, entry.folder, entry.name(), entry.author(), entry.claim(), entry.description()];
    fields.iter().any(|field| field.to_lowercase().contains(&text.to_lowercase()))
}

fn to_json(entry: &Entry) -> serde_json::Value {
    serde_json::json!({
        "slug": entry.slug,
        "folder": entry.folder,
        "name": entry.name(),
        "author": entry.author(),
        "claim": entry.claim(),
        "description": entry.description(),
    })
}

//! The world that a PNG of ours carries: a pattern file in a compressed text chunk.

use std::io::Cursor;

use png::text_metadata::ITXtChunk;

use super::ReadError;
use super::limits::PNG_TEXT_BYTES;
use super::write::to_whole_text;
use crate::world::{Info, World};

const KEYWORD: &str = "egalife";

/// The chunk that carries the world; `None` if it needs over 1 MB of text.
pub(crate) fn png_chunk(world: &World, info: &Info) -> Option<ITXtChunk> {
    let mut chunk = ITXtChunk::new(KEYWORD, to_whole_text(world, info, PNG_TEXT_BYTES)?);
    chunk.compressed = true;
    Some(chunk)
}

/// The pattern file in a PNG, if it has one. The pixels are never decoded, so their number does not matter.
pub(super) fn carried_text(png: &[u8]) -> Result<Option<String>, ReadError> {
    let mut decoder = png::Decoder::new(Cursor::new(png));
    // The decoder would pass over a damaged chunk in silence. The compressed text has a checksum of its own.
    decoder.ignore_checksums(true);
    let Ok(mut reader) = decoder.read_info() else { return Ok(None) };
    // A file that is cut short after the chunk still has its pattern.
    reader.finish().ok();
    let Some(mut chunk) = reader.info().utf8_text.iter().find(|chunk| chunk.keyword == KEYWORD).cloned() else {
        return Ok(None);
    };
    let text = chunk.decompress_text_with_limit(PNG_TEXT_BYTES).and_then(|()| chunk.get_text());
    text.map(Some).map_err(|_| ReadError::new("the pattern inside this PNG is damaged, or larger than 1 MB"))
}

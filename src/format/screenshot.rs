//! The world that a PNG of ours carries: a pattern file in a compressed text chunk.

use flate2::read::ZlibDecoder;
use png::text_metadata::{EncodableTextChunk, ITXtChunk};

use super::limits::PNG_TEXT_BYTES;
use super::write::to_whole_text;
use crate::world::{Info, World};

const KEYWORD: &str = "egalife";
const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// A complete chunk that carries the world, to go before a PNG's end chunk; `None` if it needs over 1 MB of text.
pub(crate) fn png_chunk(world: &World, info: &Info) -> Option<Vec<u8>> {
    let mut chunk = ITXtChunk::new(KEYWORD, to_whole_text(world, info, PNG_TEXT_BYTES)?);
    chunk.compressed = true;
    let mut bytes = Vec::new();
    chunk.encode(&mut bytes).ok()?;
    Some(bytes)
}

/// The pattern file in a PNG, if it has one. The pixels are never decoded, so their number does not matter.
pub(super) fn carried_text(png: &[u8]) -> Option<impl std::io::Read> {
    // The keyword's end, "compressed with zlib", and an empty language and translation.
    const AFTER_KEYWORD: &[u8] = b"\0\x01\0\0\0";
    let mut texts = chunks(png.strip_prefix(SIGNATURE)?).filter(|(kind, _)| *kind == b"iTXt");
    texts.find_map(|(_, data)| data.strip_prefix(KEYWORD.as_bytes())?.strip_prefix(AFTER_KEYWORD)).map(ZlibDecoder::new)
}

/// The type and the data of each chunk.
fn chunks(mut rest: &[u8]) -> impl Iterator<Item = (&[u8; 4], &[u8])> {
    const CHECKSUM: usize = 4;
    std::iter::from_fn(move || {
        let (length, after) = rest.split_first_chunk()?;
        let (kind, after) = after.split_first_chunk()?;
        let (data, after) = after.split_at_checked(u32::from_be_bytes(*length) as usize)?;
        rest = after.get(CHECKSUM..)?;
        Some((kind, data))
    })
}

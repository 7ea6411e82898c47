//! The world that a PNG of ours carries: a pattern file in a compressed text chunk, or a long one in private chunks.

use std::fs;
use std::io::{self, Cursor, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use png::chunk::{self, ChunkType};
use png::text_metadata::{ITXtChunk, TEXtChunk};

use super::ReadError;
use super::limits::{FILE_BYTES, PNG_CHUNK_BYTES};
use super::write::to_whole_text;
use crate::world::{Info, World};

const KEYWORD: &str = "egalife";

/// The type of a chunk that holds a piece of a gzipped pattern file. Its small letters tell other programs that they
/// may skip the chunk and may copy it.
const PIECE: ChunkType = ChunkType(*b"egAl");

/// The pattern file for a PNG to carry; `None` if the world is too large for any file.
pub(crate) fn text_for_png(world: &World, info: &Info) -> Option<String> {
    to_whole_text(world, info, FILE_BYTES)
}

/// Signs a PNG as ours, and adds the pattern file if there is one.
pub(crate) fn write_png_chunks(png: &mut png::Writer<impl Write>, text: Option<String>) -> io::Result<()> {
    png.write_text_chunk(&TEXtChunk::new("Software", KEYWORD))?;
    let Some(text) = text else { return Ok(()) };
    if text.len() <= PNG_CHUNK_BYTES {
        let mut chunk = ITXtChunk::new(KEYWORD, text);
        chunk.compressed = true;
        return Ok(png.write_text_chunk(&chunk)?);
    }
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(text.as_bytes())?;
    for piece in gzip.finish()?.chunks(PNG_CHUNK_BYTES) {
        png.write_chunk(PIECE, piece)?;
    }
    Ok(())
}

/// Whether the file is a PNG that has our signature or carries a pattern.
pub(crate) fn is_our_png(path: &Path) -> bool {
    let is_ours = |(kind, data): (ChunkType, &[u8])| {
        let mut fields = data.split(|&byte| byte == 0);
        match kind {
            chunk::tEXt => fields.eq(["Software", KEYWORD].map(str::as_bytes)),
            chunk::iTXt => fields.next() == Some(KEYWORD.as_bytes()),
            _ => false,
        }
    };
    let is_readable = path.metadata().is_ok_and(|file| file.len() <= FILE_BYTES as u64);
    is_readable && fs::read(path).is_ok_and(|png| chunks(&png).any(is_ours))
}

/// The pattern file in a PNG, if it has one, which may be in gzip. The pixels are never decoded, so their number does
/// not matter.
pub(super) fn carried_file(png: &[u8]) -> Result<Option<Vec<u8>>, ReadError> {
    let pieces = Vec::from_iter(chunks(png).filter(|&(kind, _)| kind == PIECE).map(|(_, data)| data));
    if !pieces.is_empty() {
        return Ok(Some(pieces.concat()));
    }
    let mut decoder = png::Decoder::new(Cursor::new(png));
    // With checksums on, the decoder would skip a damaged chunk without an error. With them off, the compressed text's
    // own checksum reports the damage.
    decoder.ignore_checksums(true);
    let Ok(mut reader) = decoder.read_info() else { return Ok(None) };
    // A file that is cut short after the chunk still has its pattern.
    reader.finish().ok();
    let Some(mut chunk) = reader.info().utf8_text.iter().find(|chunk| chunk.keyword == KEYWORD).cloned() else {
        return Ok(None);
    };
    let text = chunk.decompress_text_with_limit(PNG_CHUNK_BYTES).and_then(|()| chunk.get_text());
    text.map(|text| Some(text.into_bytes())).map_err(|_| ReadError::new("the pattern inside this PNG is damaged"))
}

/// The type and the data of each chunk, as far as the file goes. The png crate does not give out private chunks.
fn chunks(png: &[u8]) -> impl Iterator<Item = (ChunkType, &[u8])> {
    const CHECKSUM_BYTES: usize = 4;
    let mut rest = png.strip_prefix(b"\x89PNG\r\n\x1a\n").unwrap_or_default();
    std::iter::from_fn(move || {
        let (length, after_length) = rest.split_first_chunk()?;
        let (kind, after_kind) = after_length.split_first_chunk()?;
        let (data, after_data) = after_kind.split_at(after_kind.len().min(u32::from_be_bytes(*length) as usize));
        rest = after_data.get(CHECKSUM_BYTES..).unwrap_or_default();
        Some((ChunkType(*kind), data))
    })
}

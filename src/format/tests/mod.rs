mod cell_sizes;
mod collections;
mod dialects;
mod files;
mod headers;
mod hostile;
mod library;
mod omissions;
mod pictures;
mod round_trip;
mod samples;
mod state_drawings;
mod states;

use std::io::Write;

use flate2::write::GzEncoder;

use super::*;
use crate::world::oracle::picture;
use crate::world::{Cell, Generation, Pattern, Rect, Soup};

const GLIDER_RLE: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

fn glider() -> Pattern {
    picture(".O. ..O OOO")
}

fn glider_at(x: i64, y: i64) -> Pattern {
    glider().moved(Cell::new(x, y)).unwrap()
}

#[track_caller]
fn opened(bytes: impl AsRef<[u8]>) -> PatternFile {
    match read(bytes.as_ref()) {
        Ok(file) => file,
        Err(error) => panic!("{error} in {:?}", String::from_utf8_lossy(bytes.as_ref())),
    }
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, mention: &str) {
    let message = read(bytes.as_ref()).map_or_else(|error| error.to_string(), |file| format!("opened {file:?}"));
    assert!(message.contains(mention) && !message.starts_with("opened"), "expected {mention:?}, got: {message}");
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut gzip = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(bytes).unwrap();
    gzip.finish().unwrap()
}

/// A square of 2^80 cells, whose tree has a few hundred nodes.
fn huge_world() -> World {
    World::new(Pattern::filled(Rect::centred(1 << 40, 1 << 40)))
}

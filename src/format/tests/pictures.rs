//! PNGs as save files, and any picture as pixels.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};
use proptest::prelude::*;

use super::round_trip::{infos, worlds};
use super::*;
use crate::world::oracle::seeded;

const BLACK: [u8; 4] = [0, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];
const CLEAR: [u8; 4] = [0; 4];

/// A glider in the corner of a picture of 40 x 8.
fn drawn(format: ImageFormat, ink: [u8; 4], paper: [u8; 4]) -> Vec<u8> {
    let is_inked = |x: u32, y: u32| glider().contains(Cell::new(x.into(), y.into()));
    let picture = DynamicImage::from(RgbaImage::from_fn(40, 8, |x, y| Rgba(if is_inked(x, y) { ink } else { paper })));
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// A black picture of 40 x 8 with the world inside.
fn carrying(world: &World, info: &Info) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut png = png::Encoder::new(&mut bytes, 40, 8).write_header().unwrap();
    png.write_image_data(&[0; 40 * 8]).unwrap();
    write_png_chunks(&mut png, text_for_png(world, info)).unwrap();
    png.finish().unwrap();
    bytes
}

#[test]
fn the_rarer_shade_is_alive_in_every_format() {
    for format in [ImageFormat::Png, ImageFormat::Gif, ImageFormat::Bmp, ImageFormat::Jpeg] {
        for (ink, paper, word) in [(BLACK, WHITE, "dark"), (WHITE, BLACK, "light")] {
            let file = opened(drawn(format, ink, paper));
            assert_eq!(file.world.pattern, glider(), "{format:?}");
            assert_eq!(file.notes, [format!("read as 40 x 8 pixels, the {word} ones alive")]);
        }
    }
}

#[test]
fn a_logo_shows_on_transparency_and_in_pale_colours() {
    for (ink, paper) in
        [(BLACK, CLEAR), (WHITE, CLEAR), ([255, 160, 0, 255], WHITE), ([0, 0, 255, 255], [90, 90, 90, 255])]
    {
        assert_eq!(opened(drawn(ImageFormat::Png, ink, paper)).world.pattern, glider(), "{ink:?}");
    }
}

#[test]
fn a_huge_or_broken_picture_is_refused() {
    let mut gif = drawn(ImageFormat::Gif, BLACK, WHITE);
    gif[6..10].fill(0xff);
    assert_refused(gif, "65535 x 65535 is too large");
    assert_refused(&drawn(ImageFormat::Png, BLACK, WHITE)[..50], "cannot be read");
    assert_refused(b"RIFF\0\0\0\0WEBPVP8 ", "only PNG");
    let mut png = carrying(&World::new(glider()), &Info::default());
    let in_the_text = png.len() - 30;
    png[in_the_text] ^= 0xff;
    assert_refused(png, "damaged");
}

#[test]
fn a_png_carries_a_huge_tree_and_a_huge_soup() {
    let soup = World::new(Soup { density: 0.5, seed: 1 }.fill(Rect::centred(2500, 2500)).unwrap());
    assert_eq!(opened(carrying(&huge_world(), &Info::default())).world, huge_world());
    let png = carrying(&soup, &Info::default());
    assert!(png.len() > 1 << 20, "the soup must take more than one chunk");
    assert_eq!(opened(&png).world, soup);
    assert_eq!(image::load_from_memory(&png).unwrap().width(), 40);
    assert_refused(&png[..png.len() / 2], "cut short");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_png_restores_its_world_and_is_still_a_picture(world in worlds(), info in infos()) {
        let png = carrying(&world, &info);
        prop_assert_eq!(image::load_from_memory(&png).unwrap().width(), 40);
        prop_assert_eq!(opened(png), PatternFile { world, info, ..PatternFile::default() });
    }
}

//! Pictures whose cells are several pixels wide.

use std::io::Cursor;

use image::imageops::{self, FilterType};
use image::{GrayImage, ImageFormat, Luma};

use super::*;

fn shapes() -> [Pattern; 4] {
    let soup = Soup { density: 0.3, seed: 4 }.fill(Rect::new(0, 0, 30, 20)).unwrap();
    [glider(), picture("OOO"), picture("OO OO"), soup.at_origin()]
}

/// Black cells on white, two cells from the edge, parted by lines of this width and shade.
fn drawn(pattern: &Pattern, pitch: u32, (line, line_shade): (u32, u8)) -> GrayImage {
    let Rect { width, height, .. } = pattern.bounds().unwrap();
    GrayImage::from_fn((width as u32 + 4) * pitch + line, (height as u32 + 4) * pitch + line, |x, y| {
        let is_alive = pattern.contains(Cell::new(i64::from(x / pitch) - 2, i64::from(y / pitch) - 2));
        Luma([if x % pitch < line || y % pitch < line { line_shade } else { 255 * u8::from(!is_alive) }])
    })
}

fn opened_as(picture: &GrayImage, format: ImageFormat, pixels: &str) -> PatternFile {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    read_stream(&bytes.get_ref()[..], pixels.parse::<Pixels>().unwrap().into(), "picture").unwrap()
}

#[test]
fn the_size_is_found_with_any_grid_lines_and_through_jpeg_noise() {
    let looks = [(2, (0, 0)), (3, (0, 0)), (8, (0, 0)), (4, (1, 200)), (12, (1, 0)), (16, (2, 198)), (21, (3, 60))];
    for (pattern, (pitch, lines)) in shapes().iter().flat_map(|pattern| looks.map(|look| (pattern, look))) {
        for (format, pixels) in
            [(ImageFormat::Png, "auto"), (ImageFormat::Jpeg, "auto"), (ImageFormat::Png, &pitch.to_string())]
        {
            let file = opened_as(&drawn(pattern, pitch, lines), format, pixels);
            assert_eq!(
                file.cell_size,
                Some(CellSize { used: pitch, is_measured: pixels == "auto" }),
                "{pattern:?} {lines:?} {format:?}"
            );
            assert_eq!(file.world.pattern, pattern.moved(Cell::new(2, 2)).unwrap(), "{pitch} {lines:?} {format:?}");
        }
    }
}

#[test]
fn a_screenshot_may_be_scaled_and_have_a_margin_of_any_shade() {
    let [glider, .., soup] = shapes();
    for pattern in [glider, soup] {
        let board = drawn(&pattern, 8, (1, 200));
        let scaled =
            imageops::resize(&board, board.width() * 137 / 100, board.height() * 137 / 100, FilterType::Triangle);
        for shade in [255, 220, 30] {
            let mut screen = GrayImage::from_pixel(3 * scaled.width(), scaled.height() + 50, Luma([shade]));
            imageops::replace(&mut screen, &scaled, 37, 15);
            assert_eq!(opened_as(&screen, ImageFormat::Png, "auto").world.pattern.at_origin(), pattern, "{shade}");
        }
    }
}

#[test]
fn lettering_and_a_frame_do_not_hide_the_cells() {
    let mut screen = GrayImage::from_pixel(260, 200, Luma([255]));
    let lettering = Soup { density: 0.3, seed: 1 }.fill(Rect::new(0, 0, 150, 2)).unwrap();
    imageops::replace(&mut screen, &drawn(&lettering, 1, (0, 0)), 0, 0);
    imageops::replace(&mut screen, &GrayImage::from_pixel(97, 97, Luma([0])), 50, 50);
    imageops::replace(&mut screen, &GrayImage::from_pixel(95, 95, Luma([255])), 51, 51);
    imageops::replace(&mut screen, &drawn(&glider(), 12, (1, 200)), 56, 56);
    assert_eq!(opened_as(&screen, ImageFormat::Png, "auto").world.pattern.at_origin(), glider());
}

#[test]
fn the_size_is_measured_unless_it_is_given() {
    let mut bytes = Cursor::new(Vec::new());
    let picture = drawn(&glider(), 8, (0, 0));
    picture.write_to(&mut bytes, ImageFormat::Png).unwrap();
    let file = opened(bytes.get_ref());
    assert_eq!(file.world.pattern.at_origin(), glider());
    for (pixels, population) in [("auto", 5), ("4", 20), ("1", 320)] {
        let file = opened_as(&picture, ImageFormat::Png, pixels);
        assert_eq!((file.world.pattern.population(), file.notes.len()), (population, 1));
    }
    let error = read_stream(&bytes.get_ref()[..], "500".parse::<Pixels>().unwrap().into(), "picture").unwrap_err();
    assert!(error.to_string().contains("no cell that is 500 pixels wide"));
}

#[test]
fn cells_of_one_pixel_stay_so() {
    for pattern in shapes()
        .into_iter()
        .chain(crate::format::library::entries().iter().map(|entry| entry.file().world.pattern.at_origin()))
    {
        if pattern.bounds().is_some_and(|bounds| bounds.area() < 10_000) {
            assert_eq!(opened_as(&drawn(&pattern, 1, (0, 0)), ImageFormat::Png, "auto").cell_size, None, "{pattern:?}");
        }
    }
}

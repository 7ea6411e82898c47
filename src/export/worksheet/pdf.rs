//! Writing pages as a PDF.
//!
//! The program's own font goes into the file as a Type 3 font, with a table of the characters that its glyphs stand
//! for. So the page looks the same everywhere, and its words can be searched and copied in any script.

use indexmap::IndexSet;
use pdf_writer::types::{LineCapStyle, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use super::page::{Mark, POINTS_A_PIXEL, Page, Paper};
use crate::paint::{GLYPH, Point, letters, text_pixels};

const FONT: Name<'_> = Name(b"Ega");
/// In pixels of the font: a quarter of a millimetre, which a photocopier keeps.
const LINE_WIDTH: f32 = 0.55;
/// The rows of a glyph that lie above the line which letters stand on.
const ASCENT: i32 = 11;
/// A glyph's code is one byte. The longest title and all the other words of a worksheet need fewer.
const MOST_GLYPHS: usize = 256;

/// The characters of a document. Each one's place in the set is its code.
type Alphabet = IndexSet<char>;

pub(super) fn encode(title: &str, paper: Paper, pages: &[Page]) -> Vec<u8> {
    let mut pdf = Pdf::new();
    let mut next_id = Ref::new(1);
    let [catalogue, tree, facts] = [(); 3].map(|()| next_id.bump());
    let page_ids: Vec<Ref> = pages.iter().map(|_| next_id.bump()).collect();
    pdf.catalog(catalogue).pages(tree);
    pdf.pages(tree).kids(page_ids.iter().copied()).count(pages.len() as i32);
    pdf.document_info(facts).title(TextStr(title)).producer(TextStr("egalife"));
    let alphabet = alphabet_of(pages);
    let font = write_font(&mut pdf, &mut next_id, &alphabet);
    let [width, height] = paper.points();
    for (page, id) in pages.iter().zip(page_ids) {
        let contents = next_id.bump();
        let mut entry = pdf.page(id);
        entry.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(contents);
        entry.resources().fonts().pair(FONT, font);
        entry.finish();
        pdf.stream(contents, &draw_page(page, height, &alphabet).finish());
    }
    pdf.finish()
}

fn alphabet_of(pages: &[Page]) -> Alphabet {
    let mut alphabet = Alphabet::new();
    for mark in pages.iter().flat_map(|page| &page.0) {
        if let Mark::Text { text, .. } = mark {
            alphabet.extend(letters(text));
        }
    }
    alphabet.truncate(MOST_GLYPHS);
    alphabet
}

/// A PDF counts upward, so the origin is moved to the top of the page and every y is negated.
fn draw_page(page: &Page, height: f32, alphabet: &Alphabet) -> Content {
    let mut content = Content::new();
    content.transform([POINTS_A_PIXEL, 0.0, 0.0, POINTS_A_PIXEL, 0.0, height]);
    content.set_line_width(LINE_WIDTH).set_line_cap(LineCapStyle::ProjectingSquareCap);
    let middle = |pixel: Point| [pixel.x as f32 + 0.5, -pixel.y as f32 - 0.5];
    for mark in &page.0 {
        match *mark {
            Mark::Text { at, ref text, scale } => {
                let codes = letters(text).filter_map(|letter| alphabet.get_index_of(&letter));
                let codes: Vec<u8> = codes.map(|code| code as u8).collect();
                content.begin_text().set_font(FONT, (GLYPH.height * scale) as f32);
                content.next_line(at.x as f32, -(at.y + ASCENT * scale) as f32).show(Str(&codes)).end_text();
            }
            Mark::Line(from, to) => {
                let [from, to] = [from, to].map(middle);
                content.move_to(from[0], from[1]).line_to(to[0], to[1]).stroke();
            }
            Mark::Square(area) => {
                content
                    .rect(area.x as f32, -area.bottom() as f32, area.width as f32, area.height as f32)
                    .fill_nonzero();
            }
        }
    }
    content
}

fn write_font(pdf: &mut Pdf, next_id: &mut Ref, alphabet: &Alphabet) -> Ref {
    let system = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"UCS"), supplement: 0 };
    let mut meanings = UnicodeCmap::<u8>::new(Name(b"Ega-UCS"), system);
    let mut glyphs = Vec::new();
    for (&letter, code) in alphabet.iter().zip(0..=u8::MAX) {
        let id = next_id.bump();
        pdf.stream(id, &draw_glyph(letter).finish());
        meanings.pair(code, letter);
        glyphs.push((format!("u{:04X}", u32::from(letter)), id));
    }
    let meanings_id = next_id.bump();
    pdf.cmap(meanings_id, &meanings.finish());

    let id = next_id.bump();
    let pixel = 1.0 / GLYPH.height as f32;
    let mut font = pdf.type3_font(id);
    font.name(FONT).bbox(glyph_box()).matrix([pixel, 0.0, 0.0, pixel, 0.0, 0.0]).to_unicode(meanings_id);
    font.first_char(0).last_char((glyphs.len() - 1) as u8).widths(glyphs.iter().map(|_| GLYPH.width as f32));
    font.char_procs().pairs(glyphs.iter().map(|(name, id)| (Name(name.as_bytes()), *id)));
    font.encoding_custom().differences().consecutive(0, glyphs.iter().map(|(name, _)| Name(name.as_bytes())));
    id
}

fn glyph_box() -> Rect {
    Rect::new(0.0, (ASCENT - GLYPH.height) as f32, GLYPH.width as f32, ASCENT as f32)
}

fn draw_glyph(letter: char) -> Content {
    let Rect { x1, y1, x2, y2 } = glyph_box();
    let mut content = Content::new();
    content.start_shape_glyph(GLYPH.width as f32, x1, y1, x2, y2);
    let pixels: Vec<Point> = text_pixels(&letter.to_string()).collect();
    for run in pixels.chunk_by(|&left, &right| right == left + Point::new(1, 0)) {
        content.rect(run[0].x as f32, (ASCENT - 1 - run[0].y) as f32, run.len() as f32, 1.0);
    }
    if !pixels.is_empty() {
        content.fill_nonzero();
    }
    content
}

//! Worksheets on paper, read from their preview. `tests/export.rs` reads the PDF itself.

use super::*;
use crate::world::oracle::rule;

fn worksheet(request: &Request) -> Result<Worksheet, ExportError> {
    Worksheet::new(request, Paper::A4, &Progress::default())
}

fn text_of(request: &Request) -> String {
    words(&worksheet(request).unwrap().preview()).join(" ")
}

#[test]
fn the_rule_is_told_in_plain_words() {
    for (notation, sentence) in [
        (
            "B3/S23",
            "stays alive if it has 2 or 3 live neighbours. If not, it dies. An empty cell comes alive if it has exactly 3 live",
        ),
        (
            "B368/S1",
            "has 1 live neighbour. If not, it dies. An empty cell comes alive if it has exactly 3, 6 or 8 live",
        ),
        ("B2/S", "cell always dies"),
        ("B3/S012345678", "always stays alive"),
        ("B2/S1V", "the 4 cells that share a side"),
        ("B2/S34H", "except the top right"),
        ("345/2/4", "counts from 2 to 3"),
        ("LifeHistory", "2 or 3 live neighbours"),
        ("B2-a/S12", "more than a count"),
    ] {
        let text =
            text_of(&request(World { rule: rule(notation), ..World::new(picture("OOO")) }, PictureKind::Worksheet));
        assert!(text.contains(sentence), "{notation}: {text}");
    }
}

#[test]
fn a_larger_pattern_gets_fewer_grids_and_then_a_refusal() {
    let grids = |name: &str| text_of(&named(name, PictureKind::Worksheet)).matches("Generation").count() / 2;
    assert_eq!(grids("glider"), 4);
    assert!((2..4).contains(&grids("gosper-glider-gun")));
    let vast = request(World::new(Pattern::filled(Rect::centred(100, 2))), PictureKind::Worksheet);
    assert!(matches!(worksheet(&vast), Err(ExportError::CrowdedWorksheet { grids: 2, .. })));
    let strobing = request(World { rule: rule("B03/S23"), ..World::default() }, PictureKind::Worksheet);
    assert!(matches!(worksheet(&strobing), Err(ExportError::WorksheetRule)));
}

#[test]
fn no_title_runs_off_the_page() {
    for title in ["", "\n\0", &"W".repeat(5000), &"漢 字".repeat(40), &"word ".repeat(12)] {
        let request = Request { title: title.into(), ..named("glider", PictureKind::Worksheet) };
        let preview = worksheet(&request).unwrap().preview();
        assert!(preview.words.iter().all(|(area, _)| area.width <= 368));
        assert!(!words(&preview)[0].is_empty());
    }
}

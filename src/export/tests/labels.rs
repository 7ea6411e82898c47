//! Labels in pictures.

use super::*;
use crate::paint::Area;
use crate::world::Label;

const TEXT: &str = "A long way from its cells";

fn labelled(name: &str, kind: PictureKind, at: Cell) -> Request {
    let mut request = named(name, kind);
    request.info.add_labels([Label { at, zoom: 4.0, text: TEXT.into(), track: [0.0; 2] }], Generation::ZERO);
    request
}

fn places(canvas: &Canvas) -> Vec<Area> {
    canvas.words.iter().filter(|(_, text)| text == TEXT).map(|&(area, _)| area).collect()
}

#[test]
fn the_framing_has_room_for_a_label_at_its_own_place() {
    let at = Cell::new(-30, 9);
    for kind in [PictureKind::Png, PictureKind::Gif, PictureKind::Frames] {
        let plan = plan(labelled("block", kind, at));
        let cell = plan.composition.viewport.area_of(Rect::square(at, 1));
        let [place] = places(&plan.first_frame())[..] else { panic!("{kind:?} has no label") };
        assert!((place.centre().x - cell.centre().x).abs() <= 1 && place.x > 0, "{kind:?}");
    }
    assert_eq!(places(&plan(labelled("block", PictureKind::Strip, at)).first_frame()).len(), 4);
}

#[test]
fn a_label_grows_with_the_picture() {
    let mut request = labelled("block", PictureKind::Png, Cell::new(0, -9));
    request.style.size = Some(Size::new(3840, 2160));
    let plan = plan(request);
    assert_eq!(places(&plan.first_frame())[0].height * plan.composition.scale, 4 * 14);
}

#[test]
fn labels_that_are_off_or_out_of_reach_change_nothing() {
    let bare = plan(named("block", PictureKind::Png)).first_frame();
    let mut off = labelled("block", PictureKind::Png, Cell::new(9, 9));
    off.style.labels = false;
    for request in [off, labelled("block", PictureKind::Png, Cell::new(1 << 40, 0))] {
        assert!(plan(request).first_frame().pixels() == bare.pixels());
    }
}

#[test]
fn a_label_flies_with_a_looping_ship() {
    let plan = plan(labelled("glider", PictureKind::Gif, Cell::new(1, -4)));
    let first = plan.first_preview_frame();
    let second = plan.preview_frame_after(first.clone(), &Progress::default()).unwrap();
    assert_eq!(places(&plan.draw(&first)).len(), 1);
    assert_eq!(places(&plan.draw(&first)), places(&plan.draw(&second)));
}

//! Words beside the cells. A label is a comment, in the form that LifeViewer gives it: `[[ LABEL x y zoom "text" ]]`.
//!
//! A comment counts from the pattern's top left, which moves with every edit and every generation. So an [`Info`]
//! remembers the corner that its comments count from, and their numbers are rewritten only when it is saved.

use std::ops::Range;

use super::script::{Word, quoted};
use super::{Cell, Generation, Info, Orientation, Rect};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Label {
    /// The cell that the text is centred on.
    pub(crate) at: Cell,
    /// The pixels a cell at which it is meant to be read. A negative number is cells a pixel.
    pub(crate) zoom: f64,
    pub(crate) text: String,
    /// How far it moves in a generation.
    pub(crate) track: [f64; 2],
}

/// The place and time that the numbers in the comments count from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LabelOrigin {
    pub(crate) corner: Cell,
    pub(crate) generation: Generation,
}

/// A label as the comments have it.
struct Written<'a> {
    /// From `LABEL` to the text.
    words: &'a [Word<'a>],
    place: [f64; 2],
    zoom: f64,
    text: String,
    track: [f64; 2],
}

/// Another text for a part of a comment.
type Replacement = (usize, Range<usize>, String);

impl Label {
    pub(crate) fn moved(self, step: Cell) -> Label {
        Label { at: self.at + step, ..self }
    }

    /// The label as it lies once its pattern has been given this orientation.
    pub(crate) fn oriented(self, orientation: Orientation) -> Label {
        let image = |x: i64, y: i64| orientation.apply(Cell::new(x, y)) - orientation.apply(Cell::default());
        let [right, down] = self.track;
        let along = |part: fn(Cell) -> i64| right * part(image(1, 0)) as f64 + down * part(image(0, 1)) as f64 + 0.0;
        Label { at: orientation.apply(self.at), track: [along(|cell| cell.x), along(|cell| cell.y)], ..self }
    }
}

impl Written<'_> {
    /// Its distance from the origin's corner in this generation.
    fn place_at(&self, origin: LabelOrigin, generation: Generation) -> [f64; 2] {
        let elapsed = generation.0 as f64 - origin.generation.0 as f64;
        [0, 1].map(|axis| (self.place[axis] + self.track[axis] * elapsed).clamp(-1e15, 1e15))
    }

    fn label(&self, origin: LabelOrigin, generation: Generation) -> Label {
        let [x, y] = self.place_at(origin, generation).map(|distance| distance.round() as i64);
        Label { at: origin.corner + Cell::new(x, y), zoom: self.zoom, text: self.text.clone(), track: self.track }
    }
}

/// The labels of a script, and the track that a label at its end would have.
fn written<'a>(script: &'a [Word<'a>]) -> (Vec<Written<'a>>, [f64; 2]) {
    let mut labels = Vec::new();
    let mut track = [0.0; 2];
    for (index, word) in script.iter().enumerate() {
        let words = &script[index..];
        let number = |place: usize| words.get(place).and_then(Word::number);
        if word.is("LABELTRACK") {
            track = number(1).zip(number(2)).map_or([0.0; 2], <[f64; 2]>::from);
        }
        let last = if words.get(4).is_some_and(|word| word.is("FIXED")) { 5 } else { 4 };
        if word.is("LABEL")
            && let (Some(x), Some(y), Some(zoom)) = (number(1), number(2), number(3))
            && let Some(text) = words.get(last).and_then(Word::unquoted)
        {
            labels.push(Written { words: &words[..=last], place: [x, y], zoom, text, track });
        }
    }
    (labels, track)
}

impl Info {
    /// Says what the labels in the comments count from, unless there are none or that is known already.
    pub(crate) fn anchor_labels(&mut self, origin: LabelOrigin) {
        if self.label_origin.is_none() && !written(&self.script()).0.is_empty() {
            self.label_origin = Some(origin);
        }
    }

    /// The labels, where they are in this generation.
    pub(crate) fn labels(&self, generation: Generation) -> Vec<Label> {
        let Some(origin) = self.label_origin else { return Vec::new() };
        written(&self.script()).0.iter().map(|label| label.label(origin, generation)).collect()
    }

    pub(crate) fn labels_inside(&self, area: Rect, generation: Generation) -> Vec<Label> {
        self.labels(generation).into_iter().filter(|label| area.contains(label.at)).collect()
    }

    /// Adds labels that are at their places in this generation.
    pub(crate) fn add_labels(&mut self, labels: impl IntoIterator<Item = Label>, generation: Generation) {
        let mut last_track = written(&self.script()).1;
        for Label { at, zoom, text, track } in labels {
            let origin = *self.label_origin.get_or_insert(LabelOrigin { corner: at, generation });
            let elapsed = generation.0 as f64 - origin.generation.0 as f64;
            let x = (at.x - origin.corner.x) as f64 - track[0] * elapsed;
            let y = (at.y - origin.corner.y) as f64 - track[1] * elapsed;
            let tracking =
                if track == last_track { String::new() } else { format!("LABELTRACK {} {} ", track[0], track[1]) };
            last_track = track;
            self.comments.push(format!("[[ {tracking}LABEL {x} {y} {zoom} {} ]]", quoted(&text)));
        }
    }

    /// Removes the labels that the test picks as they are in this generation. The comments' other words stay.
    pub(crate) fn remove_labels(&mut self, generation: Generation, is_unwanted: impl Fn(&Label) -> bool) {
        let Some(origin) = self.label_origin else { return };
        let script = self.script();
        let unwanted = written(&script).0.into_iter().filter(|label| is_unwanted(&label.label(origin, generation)));
        let words = unwanted.flat_map(|label| label.words);
        let replacements: Vec<Replacement> =
            words.map(|word| (word.comment, word.span.clone(), String::new())).collect();
        let mut changed: Vec<usize> = replacements.iter().map(|(comment, ..)| *comment).collect();
        self.replace(replacements);
        changed.dedup();
        for comment in changed.into_iter().rev() {
            if matches!(Vec::from_iter(self.comments[comment].split_whitespace())[..], [] | ["[[", "]]"]) {
                self.comments.remove(comment);
            }
        }
    }

    /// Takes the labels along with a pattern that has moved by this step.
    pub(crate) fn move_labels(&mut self, step: Cell) {
        if let Some(origin) = &mut self.label_origin {
            origin.corner = origin.corner + step;
        }
    }

    /// The same words with their labels counted from another origin, as a file with that top left needs them.
    pub(crate) fn with_labels_from(&self, new: LabelOrigin) -> Info {
        let mut info = self.clone();
        let Some(old) = self.label_origin.filter(|&old| old != new) else { return info };
        let shift = old.corner - new.corner;
        let mut replacements = Vec::new();
        let script = self.script();
        for label in written(&script).0 {
            let [x, y] = label.place_at(old, new.generation);
            for (word, number) in label.words[1..].iter().zip([x + shift.x as f64, y + shift.y as f64]) {
                replacements.push((word.comment, word.span.clone(), number.to_string()));
            }
        }
        info.replace(replacements);
        info.label_origin = Some(new);
        info
    }

    /// The same words for a world whose generation `old` is given the number `new`.
    pub(crate) fn renumbered(&self, old: Generation, new: Generation) -> Info {
        let Some(origin) = self.label_origin else { return self.clone() };
        let info = self.with_labels_from(LabelOrigin { generation: old, ..origin });
        Info { label_origin: Some(LabelOrigin { generation: new, ..origin }), ..info }
    }

    /// The replacements come in the order of the text, and are made from its end so that the earlier ones still fit.
    fn replace(&mut self, replacements: Vec<Replacement>) {
        for (comment, span, text) in replacements.into_iter().rev() {
            self.comments[comment].replace_range(span, &text);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const START: LabelOrigin = LabelOrigin { corner: Cell::new(100, 200), generation: Generation::ZERO };

    fn posted(comments: &[&str]) -> Info {
        let mut info = Info { comments: comments.iter().map(|&line| line.into()).collect(), ..Info::default() };
        info.anchor_labels(START);
        info
    }

    fn places(info: &Info, generation: u64) -> Vec<(String, i64, i64)> {
        info.labels(Generation(generation)).into_iter().map(|label| (label.text, label.at.x, label.at.y)).collect()
    }

    #[test]
    fn labels_count_from_the_corner_and_follow_their_track() {
        let info = posted(&[
            "LABEL 1 1 4 \"outside a script\"",
            "[[ ZOOM 4 LABEL 3 -2 4 \"in\\nout\" LABELTRACK 1/4 -0.25",
            "label 0 0",
            "8 FIXED \"glider\" ]] [[ LABEL 1 2 \"no zoom\" ]]",
        ]);
        assert_eq!(places(&info, 0), [("in\nout".into(), 103, 198), ("glider".into(), 100, 200)]);
        assert_eq!(places(&info, 40), [("in\nout".into(), 103, 198), ("glider".into(), 110, 190)]);
    }

    #[test]
    fn another_origin_changes_the_numbers_and_not_the_places() {
        let info = posted(&["Words [[ LABELSIZE 9 LABEL 3 -2 4 \"a\" LABELTRACK 1/4 0 LABEL 0.5 0 8 \"b\" ]] stay"]);
        let saved = info.with_labels_from(LabelOrigin { corner: Cell::new(90, 200), generation: Generation(8) });
        assert_eq!(
            saved.comments,
            ["Words [[ LABELSIZE 9 LABEL 13 -2 4 \"a\" LABELTRACK 1/4 0 LABEL 12.5 0 8 \"b\" ]] stay"]
        );
        assert_eq!(places(&saved, 50), places(&info, 50));
    }

    #[test]
    fn a_labels_text_stays_text_and_removing_it_leaves_the_rest() {
        let before = posted(&["[[ LABELTRACK 1 1 STOP 7 ]]"]);
        for text in ["\"quoted\" ]] STOP 3 [[", "back\\slash\\n", "two\nlines\\", "]]]]", "Größe"] {
            let mut info = before.clone();
            let label = Label { at: Cell::new(-5, 9), zoom: 8.0, text: text.into(), track: [0.0; 2] };
            info.add_labels([label.clone()], Generation(3));
            assert_eq!((info.labels(Generation(99)), info.stop_generation()), (vec![label], Some(Generation(7))));
            assert_eq!(info.comments[1].matches("]]").count(), 1, "{}", info.comments[1]);
            info.remove_labels(Generation(3), |_| true);
            assert_eq!((info.labels(Generation(3)), &info.comments[0]), (vec![], &before.comments[0]));
        }
    }
}

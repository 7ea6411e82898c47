//! A scroll bar: two arrows, a track and a thumb.

use super::draw_bevel;
use crate::paint::{Area, Canvas, Colour, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Horizontal,
    Vertical,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ScrollBar {
    pub(crate) area: Area,
    pub(crate) direction: Direction,
    /// The share of the whole that shows, from 0 to 1.
    pub(crate) shown: f64,
    /// How far along the thumb is, from 0 to 1.
    pub(crate) position: f64,
}

/// The part of a bar that the mouse took hold of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grip {
    /// An arrow: -1 for the one that scrolls back, and 1 for the one that scrolls on.
    Arrow(i32),
    Track(i32),
    /// The thumb, held this many pixels from its start.
    Thumb(i32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Scroll {
    Lines(i32),
    Pages(i32),
    To(f64),
}

impl ScrollBar {
    pub(crate) const THICKNESS: i32 = 12;

    pub(crate) fn grip_at(&self, point: Point) -> Grip {
        let along = self.along(point);
        let (thumb, length) = self.thumb();
        match along {
            _ if along < ScrollBar::THICKNESS => Grip::Arrow(-1),
            _ if along >= self.length() - ScrollBar::THICKNESS => Grip::Arrow(1),
            _ if along < thumb => Grip::Track(-1),
            _ if along >= thumb + length => Grip::Track(1),
            _ => Grip::Thumb(along - thumb),
        }
    }

    /// What a press or a hold does. Arrows and track act only while the pointer is still on them.
    pub(crate) fn on_hold(&self, grip: Grip, point: Point) -> Option<Scroll> {
        match grip {
            _ if !self.area.contains(point) || self.grip_at(point) != grip => None,
            Grip::Arrow(way) => Some(Scroll::Lines(way)),
            Grip::Track(way) => Some(Scroll::Pages(way)),
            Grip::Thumb(_) => None,
        }
    }

    pub(crate) fn on_drag(&self, grip: Grip, point: Point) -> Option<Scroll> {
        let Grip::Thumb(offset) = grip else { return None };
        let travel = (self.track() - self.thumb().1).max(1);
        Some(Scroll::To(
            (f64::from(self.along(point) - offset - ScrollBar::THICKNESS) / f64::from(travel)).clamp(0.0, 1.0),
        ))
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, grip: Option<Grip>) {
        canvas.fill(self.area, Colour::LightGrey);
        canvas.dither(self.area, Colour::DarkGrey);
        let (thumb, length) = self.thumb();
        let arrows = if self.direction == Direction::Horizontal { ['◄', '►'] } else { ['▲', '▼'] };
        for (start, length, arrow, pressed) in [
            (thumb, length, ' ', false),
            (0, ScrollBar::THICKNESS, arrows[0], grip == Some(Grip::Arrow(-1))),
            (self.length() - ScrollBar::THICKNESS, ScrollBar::THICKNESS, arrows[1], grip == Some(Grip::Arrow(1))),
        ] {
            let part = self.part(start, length);
            canvas.fill(part, Colour::LightGrey);
            draw_bevel(canvas, part, pressed);
            canvas.character(part.corner() + Point::new(2, -1), arrow, Colour::Black);
        }
    }

    fn along(&self, point: Point) -> i32 {
        let offset = point - self.area.corner();
        if self.direction == Direction::Horizontal { offset.x } else { offset.y }
    }

    fn length(&self) -> i32 {
        self.along(Point::new(self.area.right(), self.area.bottom()))
    }

    fn track(&self) -> i32 {
        self.length() - 2 * ScrollBar::THICKNESS
    }

    /// The thumb's start and length.
    fn thumb(&self) -> (i32, i32) {
        let length = ((f64::from(self.track()) * self.shown) as i32).max(ScrollBar::THICKNESS).min(self.track());
        let start = (f64::from(self.track() - length) * self.position.clamp(0.0, 1.0)).round() as i32;
        (ScrollBar::THICKNESS + start, length)
    }

    fn part(&self, start: i32, length: i32) -> Area {
        match self.direction {
            Direction::Horizontal => Area { x: self.area.x + start, width: length, ..self.area },
            Direction::Vertical => Area { y: self.area.y + start, height: length, ..self.area },
        }
    }
}

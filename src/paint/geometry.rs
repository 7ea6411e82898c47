//! Places and areas, measured in pixels.

use std::ops::{Add, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Point {
    pub(crate) x: i32,
    pub(crate) y: i32,
}

impl Point {
    pub(crate) const fn new(x: i32, y: i32) -> Point {
        Point { x, y }
    }
}

impl Add for Point {
    type Output = Point;
    fn add(self, step: Point) -> Point {
        Point::new(self.x + step.x, self.y + step.y)
    }
}

impl Sub for Point {
    type Output = Point;
    fn sub(self, other: Point) -> Point {
        Point::new(self.x - other.x, self.y - other.y)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Size {
    pub(crate) width: i32,
    pub(crate) height: i32,
}

impl Size {
    pub(crate) const fn new(width: i32, height: i32) -> Size {
        Size { width, height }
    }

    pub(crate) const fn times(self, scale: i32) -> Size {
        Size::new(self.width * scale, self.height * scale)
    }

    /// No wider and no higher than the limit.
    pub(crate) fn within(self, limit: Size) -> Size {
        Size::new(self.width.min(limit.width), self.height.min(limit.height))
    }

    pub(crate) const fn at(self, corner: Point) -> Area {
        Area::new(corner.x, corner.y, self.width, self.height)
    }

    pub(crate) const fn area(self) -> Area {
        self.at(Point::new(0, 0))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Area {
    pub(crate) x: i32,
    pub(crate) y: i32,
    pub(crate) width: i32,
    pub(crate) height: i32,
}

impl Area {
    pub(crate) const fn new(x: i32, y: i32, width: i32, height: i32) -> Area {
        Area { x, y, width, height }
    }

    pub(crate) const fn corner(self) -> Point {
        Point::new(self.x, self.y)
    }

    pub(crate) const fn size(self) -> Size {
        Size::new(self.width, self.height)
    }

    pub(crate) const fn centre(self) -> Point {
        Point::new(self.x + self.width / 2, self.y + self.height / 2)
    }

    /// The first column past the area.
    pub(crate) const fn right(self) -> i32 {
        self.x + self.width
    }

    /// The first row past the area.
    pub(crate) const fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub(crate) fn is_empty(self) -> bool {
        self.width <= 0 || self.height <= 0
    }

    pub(crate) fn contains(self, point: Point) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    /// The point of the area that is nearest to this one.
    pub(crate) fn nearest(self, point: Point) -> Point {
        Point::new(point.x.min(self.right() - 1).max(self.x), point.y.min(self.bottom() - 1).max(self.y))
    }

    /// The result has no width or no height if the areas do not meet.
    pub(crate) fn intersection(self, other: Area) -> Area {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        Area::new(x, y, (right - x).max(0), (bottom - y).max(0))
    }

    pub(crate) fn moved(self, step: Point) -> Area {
        self.size().at(self.corner() + step)
    }

    pub(crate) const fn inset(self, margin: i32) -> Area {
        Area::new(self.x + margin, self.y + margin, self.width - 2 * margin, self.height - 2 * margin)
    }

    /// An area of this size with the same centre.
    pub(crate) fn centred(self, size: Size) -> Area {
        size.at(self.corner() + Point::new((self.width - size.width) / 2, (self.height - size.height) / 2))
    }

    /// The area's outermost pixels: top, left, bottom and right.
    pub(crate) fn sides(self) -> [Area; 4] {
        let row = Area { height: 1, ..self };
        let column = Area { width: 1, ..self };
        [row, column, Area { y: self.bottom() - 1, ..row }, Area { x: self.right() - 1, ..column }]
    }
}

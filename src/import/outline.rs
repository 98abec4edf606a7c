use glam::{DAffine2, DVec2};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;

use crate::geometry::angle;

/// Corners are merged on a grid of this many steps to a cell, so that shapes that touch, join.
const STEPS: f64 = (1 << 20) as f64;
/// Cells from the origin beyond which merging would overflow. No level reaches so far at any useful scale.
pub(super) const REACH: f64 = 1e9;
/// Segments to a half turn. A curve of a cell across is then true to 2.5 mm.
const HALF_TURN: u32 = 16;

/// The outline of something solid, in cells.
pub(super) type Ring = Vec<DVec2>;

/// A run of points, in cells or in an object's own pixels.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Line {
    pub points: Vec<DVec2>,
    pub closed: bool,
}

impl Line {
    /// Drops repeated points, and closes a line that ends where it starts. None if no length is left.
    pub fn new(mut points: Vec<DVec2>) -> Option<Self> {
        points.dedup();
        let closed = points.len() > 3 && points.first() == points.last();
        points.truncate(points.len() - usize::from(closed));
        (points.len() > 1).then_some(Self { points, closed })
    }

    pub fn around(mut points: Ring) -> Option<Self> {
        points.push(*points.first()?);
        Self::new(points)
    }

    #[must_use]
    pub fn transformed(&self, transform: DAffine2) -> Self {
        let points = self.points.iter().map(|&point| transform.transform_point2(point));
        Self { points: points.collect(), closed: self.closed }
    }
}

pub(super) fn rectangle(corner: DVec2, size: DVec2) -> Ring {
    [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|unit| corner + unit * size).into()
}

/// A rectangle from the origin whose corners are quarter ellipses of these radii.
pub(super) fn rounded(size: DVec2, radii: DVec2) -> Ring {
    let quarters = [DVec2::ONE, DVec2::Y, DVec2::ZERO, DVec2::X].into_iter().zip(0..);
    let arcs = quarters.flat_map(|(corner, quarter)| {
        let centre = radii + corner * (size - 2.0 * radii);
        (0..=HALF_TURN / 2).map(move |step| {
            let steps = quarter * HALF_TURN / 2 + step;
            let (sin, cos) = angle::sin_cos(180.0 * f64::from(steps) / f64::from(HALF_TURN));
            centre + radii * DVec2::new(cos, sin)
        })
    });
    arcs.collect()
}

/// A clockwise turn on a map, whose y runs down.
pub(super) fn turn(degrees: f64) -> DAffine2 {
    let (sin, cos) = angle::sin_cos(degrees);
    DAffine2::from_cols(DVec2::new(cos, sin), DVec2::new(-sin, cos), DVec2::ZERO)
}

/// The outlines of the union of solids, holes included, each starting at its top left corner.
pub(super) fn merge<'a>(solids: impl IntoIterator<Item = &'a Ring>) -> Vec<Line> {
    let mut overlay = Overlay::<i64>::new(0);
    let mut contour = Vec::new();
    for ring in solids {
        let steps = ring.iter().map(|point| (*point * STEPS).round());
        contour.clear();
        contour.extend(steps.map(|point| IntPoint::new(point.x as i64, point.y as i64)));
        // Rings of opposite winding would cancel where they overlap.
        let edges = ring.iter().zip(&ring[1..]);
        if edges.map(|(from, to)| (*from - ring[0]).perp_dot(*to - ring[0])).sum::<f64>() < 0.0 {
            contour.reverse();
        }
        overlay.add_contour(&contour, ShapeType::Subject);
    }
    let shapes = overlay.overlay(OverlayRule::Subject, FillRule::NonZero);
    let mut contours: Vec<_> = shapes.into_iter().flatten().collect();
    for contour in &mut contours {
        let first = (0..contour.len()).min_by_key(|&place| (contour[place].y, contour[place].x));
        contour.rotate_left(first.unwrap_or(0));
    }
    contours.sort_by_key(|contour| contour.first().map(|point| (point.y, point.x)));
    let in_cells = |point: &IntPoint<i64>| DVec2::new(point.x as f64, point.y as f64) / STEPS;
    contours.iter().filter_map(|it| Line::around(it.iter().map(in_cells).collect())).collect()
}

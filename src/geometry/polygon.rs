//! Flat polygons.

use glam::DVec2;
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

/// Replaces the points by their convex hull, turning from +x towards +y.
pub fn convex_hull(points: &mut Vec<DVec2>) {
    points.sort_unstable_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    points.dedup_by(|a, b| a.distance_squared(*b) < 1e-18);
    let count = points.len();
    if count < 3 {
        return;
    }
    // The hull is built after the sorted points: the lower chain, then the upper.
    let mut floor = count;
    for (step, index) in (0..count).chain((0..count - 1).rev()).enumerate() {
        if step == count {
            floor = points.len() - 1;
        }
        let next = points[index];
        while let [.., a, b] = points[floor..]
            && ((b - a).perp_dot(next - a) <= 0.0 || b.distance_squared(next) < 1e-18)
        {
            points.pop();
        }
        points.push(next);
    }
    points.pop();
    points.drain(..count);
}

/// Whether a ray from the point crosses the ring an odd number of times.
pub fn contains(ring: impl Iterator<Item = DVec2> + Clone, point: DVec2) -> bool {
    let crosses = |&(a, b): &(DVec2, DVec2)| {
        (a.y > point.y) != (b.y > point.y) && ((b - a).perp_dot(point - a) > 0.0) == (b.y > a.y)
    };
    ring.clone().zip(ring.cycle().skip(1)).filter(crosses).count() % 2 == 1
}

/// Triangles that cover the outline but none of the holes. Rings may touch and cross.
pub fn triangulate(outline: &[DVec2], holes: &[Vec<DVec2>]) -> Vec<[DVec2; 3]> {
    let mut mesh = ConstrainedDelaunayTriangulation::<Point2<f64>>::new();
    for ring in std::iter::once(outline).chain(holes.iter().map(Vec::as_slice)) {
        let corners: Vec<_> =
            ring.iter().filter_map(|&corner| mesh.insert(to_spade(corner)).ok()).collect();
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            mesh.add_constraint_and_split(from, to, |crossing| crossing);
        }
    }
    let is_covered = |&[a, b, c]: &[DVec2; 3]| {
        let middle = (a + b + c) / 3.0;
        let is_in = |ring: &[DVec2]| contains(ring.iter().copied(), middle);
        is_in(outline) && !holes.iter().any(|hole| is_in(hole))
    };
    mesh.inner_faces().map(|face| face.positions().map(from_spade)).filter(is_covered).collect()
}

pub(super) fn to_spade(point: DVec2) -> Point2<f64> {
    spade::mitigate_underflow(Point2::new(point.x, point.y))
}

pub(super) fn from_spade(point: Point2<f64>) -> DVec2 {
    DVec2::new(point.x, point.y)
}

//! Distances between convex sets, by the Gilbert–Johnson–Keerthi walk.
//!
//! A set is given by its support function: its farthest point along a direction.

use glam::DVec3;

/// Metres within which a distance is final.
const PRECISION: f64 = 1e-6;
const MOST_STEPS: usize = 64;

/// The support function of a set of points.
#[inline]
pub fn farthest(points: impl IntoIterator<Item = DVec3>, direction: DVec3) -> DVec3 {
    let mut best = (f64::NEG_INFINITY, DVec3::ZERO);
    for point in points {
        let along = point.dot(direction);
        if along > best.0 {
            best = (along, point);
        }
    }
    best.1
}

/// A convex set.
#[derive(Clone, Copy)]
pub struct Convex<Support> {
    pub support: Support,
    /// Any two of its points. The more of it lies near the line between them, the shorter a walk.
    pub spine: [DVec3; 2],
}

/// The convex hull of some points; at least one.
pub fn hull(points: &[DVec3]) -> Convex<impl Fn(DVec3) -> DVec3> {
    Convex {
        support: |direction| farthest(points.iter().copied(), direction),
        spine: [points[0], points[points.len() - 1]],
    }
}

impl<Support: Fn(DVec3) -> DVec3> Convex<Support> {
    /// Whether it comes within `margin` of another set, of which `point` is a point.
    #[inline]
    pub fn meets(&self, other: impl Fn(DVec3) -> DVec3, point: DVec3, margin: f64) -> bool {
        let limit = margin + PRECISION;
        let difference = |direction| (self.support)(direction) - other(-direction);
        narrow(difference, self.spine.map(|end| end - point), |least, most| {
            least > limit || most <= limit
        }) <= limit
    }
}

/// The gap between two sets; 0 if they meet.
pub fn distance(one: impl Fn(DVec3) -> DVec3, other: impl Fn(DVec3) -> DVec3) -> f64 {
    let difference = |direction| one(direction) - other(-direction);
    narrow(difference, [difference(DVec3::Y); 2], |_, _| false)
}

/// Narrows the set's distance from the origin until `settled(least, most)`, and returns the least.
#[inline]
fn narrow(
    support: impl Fn(DVec3) -> DVec3,
    [one, other]: [DVec3; 2],
    settled: impl Fn(f64, f64) -> bool,
) -> f64 {
    let (mut nearest, mut simplex) = on_edge(one, other);
    let mut least = 0.0_f64;
    for _ in 0..MOST_STEPS {
        let most = nearest.length();
        if most <= PRECISION || settled(least, most) {
            break;
        }
        let point = support(-nearest);
        least = least.max(point.dot(nearest) / most);
        if most - least <= PRECISION || settled(least, most) {
            break;
        }
        (nearest, simplex) = simplex.nearest_with(point);
    }
    least
}

#[derive(Clone, Copy)]
struct Simplex {
    points: [DVec3; 3],
    len: usize,
}

/// The point nearest the origin, and the corners that it lies between.
type Nearest = (DVec3, Simplex);

impl Simplex {
    #[inline]
    fn of(points: &[DVec3]) -> Self {
        let mut simplex = Self { points: [DVec3::ZERO; 3], len: points.len() };
        simplex.points[..points.len()].copy_from_slice(points);
        simplex
    }

    /// The new point is a step nearer, so only the faces that hold it need trying.
    fn nearest_with(&self, new: DVec3) -> Nearest {
        let [a, b, c] = self.points;
        match self.len {
            1 => on_edge(new, a),
            2 => on_triangle(new, a, b),
            _ => {
                let volume = |p: DVec3, q: DVec3, r: DVec3| p.dot(q.cross(r));
                let parts =
                    [volume(a, b, c), volume(new, c, b), volume(new, a, c), volume(new, b, a)];
                if parts.iter().all(|&part| part > 0.0) || parts.iter().all(|&part| part < 0.0) {
                    return (DVec3::ZERO, *self);
                }
                nearer(
                    on_triangle(new, a, b),
                    nearer(on_triangle(new, b, c), on_triangle(new, c, a)),
                )
            }
        }
    }
}

#[inline]
fn nearer(one: Nearest, other: Nearest) -> Nearest {
    if one.0.length_squared() <= other.0.length_squared() { one } else { other }
}

#[inline]
fn on_edge(new: DVec3, old: DVec3) -> Nearest {
    let along = old - new;
    let t = -new.dot(along) / along.length_squared();
    if t > 0.0 {
        (new + along * t.min(1.0), Simplex::of(&[new, old]))
    } else {
        (new, Simplex::of(&[new]))
    }
}

#[inline]
fn on_triangle(new: DVec3, a: DVec3, b: DVec3) -> Nearest {
    let normal = (a - new).cross(b - new);
    let over = |p: DVec3, q: DVec3| p.cross(q).dot(normal) > 0.0;
    if over(new, a) && over(a, b) && over(b, new) {
        (normal * (new.dot(normal) / normal.length_squared()), Simplex::of(&[new, a, b]))
    } else {
        nearer(on_edge(new, a), on_edge(new, b))
    }
}

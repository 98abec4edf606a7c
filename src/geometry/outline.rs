//! An envelope's boundary as points, and its area.

use glam::DVec2;

use super::{Curve, Envelope, Turn};

/// Metres by which a chord may fall short of its arc.
const SAG: f64 = 0.008;
/// The sag as a share of the radius at which an arc's step is 30°, the most that [`cap_area`] is good for.
const MOST_SAG: f64 = 0.034;
/// A span narrower than this is a seam between bodies or a wall seen end on, and is not drawn.
const SLIVER: f64 = 1e-5;

impl Envelope {
    /// Lists the boundary from the first direction to the last, and returns the area with arcs counted as arcs.
    #[inline]
    pub fn trace(&self, points: &mut Vec<DVec2>) -> f64 {
        points.clear();
        let (mut area, mut last) = (0.0, DVec2::NAN);
        let mut drawn_to = None;
        for (start, span) in self.spans() {
            let (from, to) = (span.curve.point(start), span.curve.point(span.end));
            if span.end.0 - drawn_to.unwrap_or(start).0 < SLIVER {
                area += from.perp_dot(to) / 2.0;
                drawn_to.get_or_insert(start);
                continue;
            }
            drawn_to = Some(span.end);
            let joins = from.distance_squared(last) < 1e-12;
            points.push(from);
            points.truncate(points.len() - usize::from(joins));
            if span.curve.is_line() {
                area += from.perp_dot(to) / 2.0;
                points.push(to);
            } else if span.curve != Curve::ORIGIN {
                area += trace_round(&span.curve, start, span.end, [from, to], points);
            }
            last = to;
        }
        area
    }
}

/// Adds the points after the first, and returns the area between the origin and the arc.
fn trace_round(
    curve: &Curve,
    start: Turn,
    end: Turn,
    [from, to]: [DVec2; 2],
    points: &mut Vec<DVec2>,
) -> f64 {
    let (centre, radius) = curve.as_circle();
    let is_rim = centre == DVec2::ZERO;
    if is_rim && end.0 - start.0 > 1.5 {
        let middle = start.halfway_to(end);
        let point = curve.point(middle);
        return trace_round(curve, start, middle, [from, point], points)
            + trace_round(curve, middle, end, [point, to], points);
    }
    // The rim bulges away from the origin; a body bulges towards it, and is walked the other way round.
    let side = if is_rim { 1.0 } else { -1.0 };
    let half_cos = 1.0 - (SAG / radius).min(MOST_SAG);
    let half_sin = (1.0 - half_cos * half_cos).sqrt();
    let step = DVec2::new(2.0 * half_cos * half_cos - 1.0, 2.0 * half_sin * half_cos * side);
    let (mut spoke, last_spoke) = (from - centre, to - centre);
    let (mut point, mut twice_area, mut steps) = (from, 0.0, 0.0);
    while spoke.dot(last_spoke) < radius * radius * step.x
        && spoke.perp_dot(last_spoke) * side > -1e-6 * radius * radius
    {
        spoke = step.rotate(spoke);
        twice_area += point.perp_dot(centre + spoke);
        point = centre + spoke;
        points.push(point);
        steps += 1.0;
    }
    points.push(to);
    let last_half_sin = (point.distance(to) / (2.0 * radius)).min(half_sin);
    let caps = steps * cap_area(half_sin) + cap_area(last_half_sin);
    (twice_area + point.perp_dot(to)) / 2.0 + side * caps * radius * radius
}

/// The area between a unit circle and a chord of length `2 × half_chord`, by its series.
fn cap_area(half_chord: f64) -> f64 {
    let squared = half_chord * half_chord;
    half_chord
        * squared
        * (2.0 / 3.0 + squared * (1.0 / 5.0 + squared * (3.0 / 28.0 + squared * (5.0 / 72.0))))
}

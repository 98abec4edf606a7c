use std::ops::Range;

use glam::DVec2;

use super::{Model, Part, Purpose};
use crate::geometry::Block;
use crate::level::Wall;

/// A joint is cut off square where its mitre would reach farther than this many half-thicknesses.
const MITRE_LIMIT: f64 = 4.0;

struct Builder<'a> {
    wall: &'a Wall,
    parts: Vec<Part>,
    segment: u32,
}

pub(super) fn model(wall: &Wall) -> Model {
    let segments: Vec<(u32, [DVec2; 2])> = (0..)
        .zip(wall.segments().map(|ends| ends.map(|end| end.as_dvec2())))
        .filter(|(_, [start, end])| start != end)
        .collect();
    let direction = |[start, end]: [DVec2; 2]| (end - start).normalize();
    // A wall that ends where it began has a joint there, whether or not it says that it is closed.
    let loops = segments.len() > 1 && segments[0].1[0] == segments[segments.len() - 1].1[1];
    let mut previous = segments.last().filter(|_| loops).map(|&(_, ends)| direction(ends));
    let mut builder = Builder { wall, parts: Vec::with_capacity(segments.len()), segment: 0 };
    let mut travelled = 0.0;
    for (segment, ends) in segments {
        builder.segment = segment;
        if let Some(incoming) = previous.replace(direction(ends)) {
            builder.add_joint(ends[0], [incoming, direction(ends)], travelled);
        }
        builder.add_run(ends, travelled);
        travelled += ends[0].distance(ends[1]);
    }
    Model::new(builder.parts)
}

impl Builder<'_> {
    /// Each opening's extent along the wall and upwards.
    fn holes(&self) -> impl Iterator<Item = (Range<f64>, Range<f64>)> + use<'_> {
        self.wall.openings.iter().map(|opening| {
            let [along, width, sill, height] =
                [opening.along, opening.width, opening.sill, opening.height].map(f64::from);
            (along - width / 2.0..along + width / 2.0, sill..sill + height)
        })
    }

    fn add_run(&mut self, [start, end]: [DVec2; 2], travelled: f64) {
        let (length, thickness) = (start.distance(end), f64::from(self.wall.thickness));
        let edges = self.holes().flat_map(|(across, _)| [across.start, across.end]);
        let mut cuts: Vec<f64> = edges
            .map(|edge| (edge - travelled) / length)
            .filter(|t| (1e-9..1.0 - 1e-9).contains(t))
            .collect();
        cuts.sort_by(f64::total_cmp);
        cuts.dedup_by(|a, b| *a - *b < 1e-9);
        let (mut from, mut from_t) = (start, 0.0);
        for (to, to_t) in cuts.into_iter().map(|t| (start.lerp(end, t), t)).chain([(end, 1.0)]) {
            let middle = travelled + length * (from_t + to_t) / 2.0;
            self.add_column(middle, |heights| {
                Block::along(from, to, thickness, heights.start, heights.end)
            });
            (from, from_t) = (to, to_t);
        }
    }

    /// Fills the notch on the outer side of a corner.
    fn add_joint(&mut self, corner: DVec2, [incoming, outgoing]: [DVec2; 2], travelled: f64) {
        let (half, bend) = (f64::from(self.wall.thickness) / 2.0, incoming.perp_dot(outgoing));
        if half == 0.0 || bend.abs() < 1e-6 {
            return;
        }
        let [before, after] =
            [incoming, outgoing].map(|direction| direction.perp() * -half.copysign(bend));
        let spread = 1.0 + incoming.dot(outgoing);
        let tip = if spread * MITRE_LIMIT * MITRE_LIMIT >= 2.0 {
            (before + after) / spread
        } else {
            after
        };
        let outline = [corner, corner + before, corner + tip, corner + after];
        self.add_column(travelled, |heights| Block::prism(outline, heights.start, heights.end));
    }

    /// Adds a block for each stretch of height that the openings leave at that distance along the wall.
    fn add_column(&mut self, along: f64, block: impl Fn(Range<f64>) -> Block) {
        let mut holes: Vec<Range<f64>> =
            self.holes().filter(|(across, _)| across.contains(&along)).map(|(_, up)| up).collect();
        holes.sort_by(|a, b| a.start.total_cmp(&b.start));
        let purpose = if holes.is_empty() { Purpose::Main } else { Purpose::Surround };
        let (mut bottom, height) = (0.0, f64::from(self.wall.height));
        for hole in holes.into_iter().chain(std::iter::once(height..height)) {
            let top = hole.start.min(height);
            if top > bottom {
                self.parts.push(Part {
                    segment: Some(self.segment),
                    ..Part::block(block(bottom..top), purpose)
                });
            }
            bottom = hole.end.max(bottom);
        }
    }
}

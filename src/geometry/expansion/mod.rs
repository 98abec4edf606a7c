//! Visibility among fixed line segments, by expanding a wedge through their triangulation.
//!
//! The work is in proportion to what is seen, however many segments lie behind.

mod walk;

use glam::DVec2;
use spade::handles::{DirectedEdgeHandle, FixedVertexHandle};
use spade::{CdtEdge, ConstrainedDelaunayTriangulation, Point2, Triangulation as _};

use super::SKIN;
use super::polygon::{from_spade, to_spade};
pub use walk::Walk;

/// The tag of an edge that is no segment, and of an edge of the frame round them all.
const OPEN: u32 = u32::MAX;
const OUTSIDE: u32 = u32::MAX - 1;
/// The frame's corners are this far out, beyond any segment or eye.
const FRAME: f64 = 1e7;

/// An edge as one is about to cross it.
#[derive(Clone, Copy, Debug, Default)]
struct Link {
    /// The place in `crossings` of what lies behind it.
    behind: u32,
    tag: u32,
}

/// The triangle behind an edge: its far corner, and the edges to the right and left of that.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
struct Crossing {
    apex: DVec2,
    right: Link,
    left: Link,
}

/// Segments as the constrained edges of a triangulation.
#[derive(Clone, Debug)]
pub struct Triangulation {
    /// Three for each triangle, in counter-clockwise order of their apexes.
    crossings: Vec<Crossing>,
    /// For each cell of a square grid, a triangle near it.
    hints: Vec<u32>,
    hint_origin: DVec2,
    hint_scale: DVec2,
    hint_side: usize,
}

/// An eye that is well inside a triangle.
#[derive(Clone, Copy, Debug)]
pub struct Outlook {
    eye: DVec2,
    facing: DVec2,
    triangle: usize,
}

type Edge<'a> = DirectedEdgeHandle<'a, Point2<f64>, (), CdtEdge<()>, ()>;

impl Triangulation {
    /// Takes segments with their tags, and says which it holds: not those that cross, overlap or
    /// run through the end of another.
    pub fn new(segments: &[([DVec2; 2], u32)]) -> Option<(Self, Vec<bool>)> {
        let order = |a: &DVec2, b: &DVec2| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y));
        // Adding zero makes −0 the same corner as 0.
        let tidy = |point: DVec2| from_spade(to_spade(point)) + 0.0;
        let mut corners: Vec<DVec2> =
            segments.iter().flat_map(|(ends, _)| ends.map(tidy)).collect();
        let (min, max) = corners
            .iter()
            .fold((DVec2::MAX, DVec2::MIN), |(min, max), &c| (min.min(c), max.max(c)));
        corners.extend(
            [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
                .map(|corner| DVec2::from(corner) * FRAME),
        );
        corners.sort_unstable_by(order);
        corners.dedup();
        let place =
            |end: DVec2| corners.partition_point(|corner| order(corner, &tidy(end)).is_lt());
        let edges: Vec<[usize; 2]> = segments.iter().map(|(ends, _)| ends.map(place)).collect();
        let constraints = edges.iter().copied().filter(|[from, to]| from != to).collect();
        let points = corners.iter().copied().map(to_spade).collect();
        let mesh = ConstrainedDelaunayTriangulation::<Point2<f64>>::try_bulk_load_cdt(
            points,
            constraints,
            |_| (),
        )
        .ok()?;

        let mut tags = vec![OPEN; mesh.num_undirected_edges()];
        let mut claim = |(ends, &(_, tag)): (&[usize; 2], &([DVec2; 2], u32))| {
            let [from, to] = ends.map(FixedVertexHandle::from_index);
            let free =
                mesh.get_edge_from_neighbors(from, to).map(|edge| edge.as_undirected().index());
            free.filter(|&edge| tags[edge] == OPEN).map(|edge| tags[edge] = tag).is_some()
        };
        let held = edges.iter().zip(segments).map(&mut claim).collect();

        let mut places = vec![0; mesh.num_directed_edges()];
        let sides: Vec<Edge> = mesh.inner_faces().flat_map(|face| face.adjacent_edges()).collect();
        sides.iter().zip(0..).for_each(|(side, place)| places[side.index()] = place);
        let link = |side: Edge| Link {
            behind: places[side.rev().index()],
            tag: if side.rev().is_outer_edge() {
                OUTSIDE
            } else {
                tags[side.as_undirected().index()]
            },
        };
        let crossing = |side: &Edge| Crossing {
            apex: from_spade(side.next().to().position()),
            right: link(side.next()),
            left: link(side.prev()),
        };
        let hint_side = (corners.len() * 8).isqrt();
        let mut triangulation = Self {
            crossings: sides.iter().map(crossing).collect(),
            hints: Vec::new(),
            hint_origin: min,
            hint_scale: hint_side as f64 / (max - min).max(DVec2::ONE),
            hint_side,
        };
        triangulation.fill_hints();
        Some((triangulation, held))
    }

    fn fill_hints(&mut self) {
        for cell in 0..self.hint_side * self.hint_side {
            let (row, column) = (cell / self.hint_side, cell % self.hint_side);
            let middle =
                self.hint_origin + (DVec2::new(column as f64, row as f64) + 0.5) / self.hint_scale;
            let neighbour = cell.checked_sub(if column == 0 { self.hint_side } else { 1 });
            let start = neighbour.map_or(0, |neighbour| self.hints[neighbour] as usize);
            self.hints.push(self.walk_to(middle, start).unwrap_or(start) as u32);
        }
    }

    /// Each side of a triangle, counter-clockwise: its two ends as seen from `origin`, and the way out over it.
    #[inline]
    fn sides(&self, triangle: usize, origin: DVec2) -> [(DVec2, DVec2, Link); 3] {
        let corners = &self.crossings[triangle * 3..][..3];
        let side = |from: usize, to: usize| {
            (corners[from].apex - origin, corners[to].apex - origin, corners[from].left)
        };
        [side(0, 1), side(1, 2), side(2, 0)]
    }

    fn walk_to(&self, point: DVec2, mut triangle: usize) -> Option<usize> {
        // A walk can circle in a constrained triangulation, so it changes its preference and may give up.
        for step in 0..1000 {
            let sides = self.sides(triangle, point);
            let exit = (0..3)
                .map(|side| sides[(side + step * step / 5) % 3])
                .find(|(from, to, _)| from.perp_dot(*to) < 0.0);
            match exit {
                None => return Some(triangle),
                Some((.., Link { tag: OUTSIDE, .. })) => return None,
                Some((.., link)) => triangle = link.behind as usize / 3,
            }
        }
        None
    }

    /// Finds the eye, which faces along a unit vector. `None` if it is on an edge or a corner.
    pub fn outlook(&self, eye: DVec2, facing: DVec2) -> Option<Outlook> {
        let cell = ((eye - self.hint_origin) * self.hint_scale)
            .to_array()
            .map(|at| (at as usize).min(self.hint_side - 1));
        let triangle =
            self.walk_to(eye, self.hints[cell[1] * self.hint_side + cell[0]] as usize)?;
        let is_clear = |(from, to, _): &(DVec2, DVec2, Link)| {
            from.perp_dot(*to).powi(2) > SKIN * SKIN * from.distance_squared(*to)
        };
        self.sides(triangle, eye).iter().all(is_clear).then_some(Outlook { eye, facing, triangle })
    }
}

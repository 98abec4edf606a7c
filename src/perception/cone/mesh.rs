use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec2;

use super::Cone;

/// A cone as a fan of triangles, in the form that engines take.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ConeMesh {
    /// In world space. The first is the eye.
    pub positions: Vec<[f32; 3]>,
    /// The up of the viewer's plane, for each position.
    pub normals: Vec<[f32; 3]>,
    /// The eye is at (0.5, 0.5) and its reach is 0.5 from there; u runs to its right and v ahead.
    pub uvs: Vec<[f32; 2]>,
    /// Three for each triangle, counter-clockwise as seen from above.
    pub indices: Vec<u32>,
}

impl Cone {
    /// Its triangles, within the sight's `max_triangles` if that is set.
    pub fn mesh(&self) -> ConeMesh {
        let mut mesh = ConeMesh::default();
        self.write_mesh(&mut mesh);
        mesh
    }

    /// Like [`mesh`](Self::mesh), reusing the memory of an earlier one.
    pub fn write_mesh(&self, mesh: &mut ConeMesh) {
        match self
            .max_triangles
            .map(|most| most as usize)
            .filter(|&most| triangles(&self.boundary).count() > most)
        {
            Some(most) => super::with_scratch(|scratch| {
                self.write_fan(scratch.thinner.thin(&self.boundary, most), mesh)
            }),
            None => self.write_fan(&self.boundary, mesh),
        }
    }

    fn write_fan(&self, boundary: &[DVec2], mesh: &mut ConeMesh) {
        let points = || std::iter::once(DVec2::ZERO).chain(boundary.iter().copied());
        let scale = 0.5 / self.reach.max(f64::MIN_POSITIVE);
        refill(
            &mut mesh.positions,
            points().map(|point| self.frame.to_world(point).as_vec3().into()),
        );
        refill(&mut mesh.normals, points().map(|_| self.frame.up.as_vec3().into()));
        refill(&mut mesh.uvs, points().map(|point| (point.perp() * scale + 0.5).as_vec2().into()));
        refill(&mut mesh.indices, triangles(boundary).flat_map(|first| [0, first + 1, first + 2]));
    }
}

fn refill<T>(list: &mut Vec<T>, items: impl Iterator<Item = T>) {
    list.clear();
    list.extend(items);
}

/// An edge that points at the eye is the side of a shadow, and makes no triangle.
fn makes_triangle(a: DVec2, b: DVec2) -> bool {
    a.perp_dot(b) > 1e-9 * a.dot(b).abs()
}

/// The place in the boundary of each triangle's first point.
fn triangles(boundary: &[DVec2]) -> impl Iterator<Item = u32> {
    boundary
        .windows(2)
        .zip(0..)
        .filter(|(pair, _)| makes_triangle(pair[0], pair[1]))
        .map(|(_, index)| index)
}

/// Drops the points of a boundary that matter least to its shape.
#[derive(Default)]
pub struct Thinner {
    /// The points before and after each one that is left.
    neighbours: Vec<Option<[usize; 2]>>,
    /// The bits of the area that a point's loss would change, the point, and its neighbours at that time.
    queue: BinaryHeap<Reverse<(u64, usize, [usize; 2])>>,
    kept: Vec<DVec2>,
}

impl Thinner {
    fn thin(&mut self, boundary: &[DVec2], most: usize) -> &[DVec2] {
        let last = boundary.len() - 1;
        refill(
            &mut self.neighbours,
            (0..=last).map(|index| Some([index.saturating_sub(1), last.min(index + 1)])),
        );
        self.queue.clear();
        (1..last).for_each(|index| self.offer(boundary, index));
        let count = |a: usize, b: usize| usize::from(makes_triangle(boundary[a], boundary[b]));
        let mut left = triangles(boundary).count();
        while left > most
            && let Some(Reverse((_, index, [before, after]))) = self.queue.pop()
        {
            if self.neighbours[index] != Some([before, after]) {
                continue;
            }
            left = left + count(before, after) - count(before, index) - count(index, after);
            self.neighbours[index] = None;
            for (point, side, beyond) in [(before, 1, after), (after, 0, before)] {
                self.neighbours[point].iter_mut().for_each(|neighbours| neighbours[side] = beyond);
                self.offer(boundary, point);
            }
        }
        refill(
            &mut self.kept,
            boundary.iter().zip(&self.neighbours).filter_map(|(&point, left)| left.map(|_| point)),
        );
        &self.kept
    }

    fn offer(&mut self, boundary: &[DVec2], index: usize) {
        let Some([before, after]) = self.neighbours[index].filter(|pair| !pair.contains(&index))
        else {
            return;
        };
        let (a, point, b) = (boundary[before], boundary[index], boundary[after]);
        // A triangle of the fan cannot span half a turn, so such a point goes last of all.
        let area = if a.perp_dot(b) <= 0.0 && a.dot(b) < 0.0 {
            f64::MAX
        } else {
            (a - point).perp_dot(b - point).abs()
        };
        self.queue.push(Reverse((area.to_bits(), index, [before, after])));
    }
}

//! Solids as triangles, for drawing.

use foldhash::HashMap;
use glam::{Vec2, Vec3, vec2};

use super::{Block, Solid, angle};

/// Triangles that turn counter-clockwise as seen from outside.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Surface {
    pub positions: Vec<Vec3>,
    /// A unit vector for each position.
    pub normals: Vec<Vec3>,
    /// Three for each triangle.
    pub indices: Vec<u32>,
}

impl Surface {
    /// A round solid gets that many `sides`. A mesh gets flat faces.
    pub fn of(solid: &Solid, sides: u32) -> Self {
        let mut surface = Self::default();
        let place = |radius: f64, height: f64| vec2(radius as f32, height as f32);
        let mut lathe = |profile: &[(Vec2, Vec2)]| surface.add_lathed(profile, sides);
        match *solid {
            Solid::Capsule { low, high, radius } => {
                let steps = ((sides + 1) / 4).max(1) as i32;
                let ring = |step: i32, centre: f64| {
                    let (sin, cos) = angle::sin_cos(90.0 * f64::from(step) / f64::from(steps));
                    (place(radius * cos, centre + radius * sin), place(cos, sin))
                };
                let upper = (i32::from(low == high)..=steps).map(|step| ring(step, high));
                lathe(&(-steps..=0).map(|step| ring(step, low)).chain(upper).collect::<Vec<_>>());
            }
            Solid::Cylinder { bottom, top, radius } => {
                lathe(&[(place(0.0, bottom), Vec2::NEG_Y), (place(radius, bottom), Vec2::NEG_Y)]);
                lathe(&[(place(radius, bottom), Vec2::X), (place(radius, top), Vec2::X)]);
                lathe(&[(place(radius, top), Vec2::Y), (place(0.0, top), Vec2::Y)]);
            }
            Solid::Cone { bottom, top, radius } => {
                let normal = place(top - bottom, radius).normalize();
                lathe(&[(place(0.0, bottom), Vec2::NEG_Y), (place(radius, bottom), Vec2::NEG_Y)]);
                lathe(&[(place(radius, bottom), normal), (place(0.0, top), normal)]);
            }
            Solid::Block(ref block) => surface.add_block(block),
            Solid::Mesh(ref mesh) => {
                mesh.triangles().iter().for_each(|triangle| surface.add_face(triangle))
            }
        }
        surface
    }

    /// Triangles joined at the corners that they share, each with the mean normal of its faces.
    pub fn welded(triangles: &[[Vec3; 3]]) -> Self {
        let (mut surface, mut known) = (Self::default(), HashMap::<[u32; 3], u32>::default());
        for &[a, b, c] in triangles {
            for corner in [a, b, c] {
                let index = *known
                    .entry(corner.to_array().map(f32::to_bits))
                    .or_insert_with(|| surface.add_vertex(corner, Vec3::ZERO));
                surface.normals[index as usize] += (b - a).cross(c - a);
                surface.indices.push(index);
            }
        }
        surface.normals.iter_mut().for_each(|normal| *normal = normal.normalize_or(Vec3::Y));
        surface
    }

    fn add_vertex(&mut self, position: Vec3, normal: Vec3) -> u32 {
        self.positions.push(position);
        self.normals.push(normal);
        self.positions.len() as u32 - 1
    }

    /// A triangle or a quadrilateral; nothing, if it has no area.
    fn add_face(&mut self, corners: &[Vec3]) {
        let across = corners[corners.len() - 1] - corners[1];
        let Some(normal) = (corners[2] - corners[0]).cross(across).try_normalize() else { return };
        let first = self.positions.len() as u32;
        corners.iter().for_each(|&corner| _ = self.add_vertex(corner, normal));
        self.indices.extend(
            (2..corners.len() as u32)
                .flat_map(|corner| [first, first + corner - 1, first + corner]),
        );
    }

    fn add_block(&mut self, block: &Block) {
        let corners = block.corners().map(|corner| corner.as_vec3());
        let sides = (0..4).map(|at| [at, at + 4, (at + 1) % 4 + 4, (at + 1) % 4]);
        for face in sides.chain([[0, 1, 2, 3], [7, 6, 5, 4]]) {
            self.add_face(&face.map(|corner| corners[corner]));
        }
    }

    /// Turns a profile about the Y axis. Each point of it is a (radius, height) with its normal, from the bottom up.
    fn add_lathed(&mut self, profile: &[(Vec2, Vec2)], sides: u32) {
        let first = self.positions.len() as u32;
        for &(point, normal) in profile {
            for side in 0..sides {
                let (sin, cos) = angle::sin_cos(360.0 * f64::from(side) / f64::from(sides));
                let turned =
                    |flat: Vec2| Vec3::new(flat.x * cos as f32, flat.y, flat.x * sin as f32);
                self.add_vertex(turned(point), turned(normal));
            }
        }
        for (pair, ring) in profile.windows(2).zip(0..) {
            for side in 0..sides {
                let [a, b] = [side, (side + 1) % sides].map(|side| first + ring * sides + side);
                self.indices
                    .extend((pair[0].0.x > 0.0).then_some([a, a + sides, b]).into_iter().flatten());
                self.indices.extend(
                    (pair[1].0.x > 0.0).then_some([b, a + sides, b + sides]).into_iter().flatten(),
                );
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::PI;

    use glam::DVec3;

    use super::*;

    #[test]
    fn a_surface_faces_outwards_and_encloses_its_solid() {
        let solids = [
            (Solid::Capsule { low: 1.0, high: 1.0, radius: 1.0 }, PI * 4.0 / 3.0),
            (Solid::Capsule { low: 1.0, high: 3.0, radius: 1.0 }, PI * 10.0 / 3.0),
            (Solid::Cylinder { bottom: 1.0, top: 3.0, radius: 1.0 }, PI * 2.0),
            (Solid::Cone { bottom: 1.0, top: 4.0, radius: 1.0 }, PI),
            (Solid::Block(Box::new(Block::wedge(DVec3::new(2.0, 3.0, 4.0)))), 12.0),
        ];
        for (solid, expected) in solids {
            let surface = Surface::of(&solid, 96);
            let mut volume = 0.0;
            for triangle in surface.indices.as_chunks::<3>().0 {
                let [a, b, c] = triangle.map(|index| surface.positions[index as usize]);
                assert!((b - a).cross(c - a).dot(surface.normals[triangle[0] as usize]) >= 0.0);
                volume += a.dot(b.cross(c)) / 6.0;
            }
            assert!((volume / expected - 1.0).abs() < 0.005, "{solid:?} encloses {volume}");
        }
    }
}

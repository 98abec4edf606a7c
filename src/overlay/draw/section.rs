//! The walls of meshes, which a plan would otherwise show edge on or under their roofs.

use std::ops::ControlFlow;

use glam::{DVec3, Vec3};

use crate::geometry::{Around, Bounds, Dimension, Solid};
use crate::overlay::{Drawing, Ink, Material, Stroke};
use crate::perception::model::Body;
use crate::perception::{Handle, World};

/// Metres over the floor at which a plan cuts: through windows, and over most furniture.
const CUT: f64 = 1.2;
const MOST_SEGMENTS: usize = 300_000;

impl Drawing {
    /// Where the meshes cut the air over a floor. The lines lie on top of each body.
    pub fn sections(&mut self, world: &World, meshes: impl Iterator<Item = Handle>, floor: f32) {
        let mut segments = Vec::new();
        let _ = meshes
            .filter_map(|mesh| world.body(mesh))
            .try_for_each(|body| section(&body, f64::from(floor) + CUT, &mut segments));
        self.segments(segments, Stroke::new(Ink::Body(Material::Wall), 1.4));
    }
}

/// Breaks once there are too many segments.
fn section(body: &Body, height: f64, segments: &mut Vec<[Vec3; 2]>) -> ControlFlow<()> {
    let (bounds, placement) = (body.bounds(), &body.placement);
    let Some(Solid::Mesh(mesh)) = body
        .parts
        .first()
        .map(|part| &part.solid)
        .filter(|_| (bounds.min.y..bounds.max.y).contains(&height))
    else {
        return ControlFlow::Continue(());
    };
    let plane =
        Bounds::of(bounds.corners().map(|corner| placement.to_local(corner.with_y(height))))
            .grown(1e-3);
    mesh.search(&Around::new(&plane, Dimension::Whole), |triangle| {
        let [a, b, c] = triangle.map(|corner| placement.to_world(corner));
        let crossing = |[from, to]: [DVec3; 2]| {
            let crosses = (from.y < height) != (to.y < height);
            crosses.then(|| {
                from.lerp(to, (height - from.y) / (to.y - from.y)).with_y(bounds.max.y).as_vec3()
            })
        };
        let mut ends = [[a, b], [b, c], [c, a]].into_iter().filter_map(crossing);
        segments.extend(ends.next().zip(ends.next()).map(<[Vec3; 2]>::from));
        if segments.len() < MOST_SEGMENTS {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Level;
    use crate::overlay::Mark;

    #[test]
    fn an_upright_triangle_is_cut_at_the_height_of_a_window() {
        let level = Level::from_ron(
            r#"Level(
                version: 1,
                meshes: {"sail.glb": (vertices: [(0.0, 0.0, 0.0), (4.0, 0.0, 0.0), (0.0, 2.4, 0.0)], indices: [(0, 1, 2)])},
                entities: [(name: "sail", at: (1.0, 0.0, 5.0), kind: Prop(Mesh(file: "sail.glb")))],
            )"#,
        );
        let (world, mut drawing) = (World::new(&level.unwrap()).unwrap(), Drawing::default());
        drawing.sections(&world, world.entities(), 3.0);
        assert!(drawing.marks.is_empty());
        drawing.sections(&world, world.entities(), 0.0);
        let [Mark::Lines { segments, .. }] = &drawing.marks[..] else { panic!("{drawing:?}") };
        assert!(
            segments.len() == 1 && (segments[0][0].distance(segments[0][1]) - 2.0).abs() < 1e-4
        );
    }
}

//! Handles on the sides and tops of props, ramps and walls.

use glam::Vec3;

use super::{Grip, Grips, Subject};
use crate::editor::document::tidy;
use crate::editor::tools::sketch::metres;
use crate::editor::tools::{Knob, outline};
use crate::level::{Kind, Ramp, Shape};

/// Screen points from the middle within which a handle would be in the way of dragging the thing itself.
const CLEARANCE: f32 = 20.0;

/// The number that sets a body's extent along one of its axes, and what it is multiplied by to give that.
fn extent(kind: &mut Kind, axis: usize) -> Option<(&mut f32, f32)> {
    match (kind, axis) {
        (Kind::Prop(Shape::Box { size }) | Kind::Ramp(Ramp { size }), _) => {
            Some((&mut size[axis], 1.0))
        }
        (Kind::Prop(Shape::Cylinder { height, .. } | Shape::Cone { height, .. }), 1) => {
            Some((height, 1.0))
        }
        (
            Kind::Prop(
                Shape::Cylinder { radius, .. }
                | Shape::Cone { radius, .. }
                | Shape::Sphere { radius },
            ),
            0,
        ) => Some((radius, 2.0)),
        (Kind::Wall(wall), 1) => Some((&mut wall.height, 1.0)),
        _ => None,
    }
}

pub fn add(subject: &Subject, grips: &mut Grips) {
    let entity = subject.entity;
    if !matches!(entity.kind, Kind::Prop(_) | Kind::Ramp(_) | Kind::Wall(_)) {
        return;
    }
    let (axes, mut kind) = (entity.pose().rotation().as_mat3(), entity.kind.clone());
    let foot = outline::corners(entity).next().unwrap_or(entity.at);
    for (axis, side) in [(0, -1.0), (0, 1.0), (1, 1.0), (2, -1.0), (2, 1.0)] {
        let Some((size, factor)) =
            extent(&mut kind, axis).map(|(value, factor)| (*value * factor * entity.scale, factor))
        else {
            continue;
        };
        let outward = axes.col(axis) * side;
        let at = foot + outward * if axis == 1 { size } else { size / 2.0 };
        if !subject
            .projector
            .line(foot, at)
            .is_some_and(|[from, to]| from.distance(to) >= CLEARANCE)
        {
            continue;
        }
        grips.all.push(Grip::reshape(
            at,
            Knob::Diamond,
            ["Resize", "Drag to change this size."],
            move |pull| {
                // A round thing grows about its middle; a box keeps its opposite side.
                let resized = pull.snap.size(size + pull.along_line(at, outward)? * factor);
                let shift = if axis == 1 || factor != 1.0 {
                    Vec3::ZERO
                } else {
                    outward * (resized - size) / 2.0
                };
                let outcome = pull.changed(|entity| {
                    entity.at = (entity.at + shift).map(tidy);
                    if let Some((value, _)) = extent(&mut entity.kind, axis) {
                        *value = tidy(resized / factor / entity.scale);
                    }
                });
                Some((outcome, metres(resized)))
            },
        ));
    }
}

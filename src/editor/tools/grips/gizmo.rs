//! Arrows to move, rings to turn and a square to scale, of one size on the screen.

use glam::Vec3;

use super::{Act, Grip, Grips};
use crate::editor::tools::moving::heading;
use crate::editor::tools::sketch::{arc, degrees, level_circle};
use crate::editor::tools::transform::Manner;
use crate::editor::tools::{Ink, Knob, Pivot};
use crate::editor::{Editor, Projector};
use crate::level::{Camera, Entity, Follow, Kind, Pose, Space};

/// Screen points from the middle to the ring, and to the tips of the arrows.
pub const RING: f32 = 44.0;
const ARROW: f32 = 74.0;

pub fn add(editor: &Editor, only: Option<&Entity>, projector: &Projector, grips: &mut Grips) {
    let Some(Pivot { at: centre, .. }) = Pivot::of_selection(editor) else { return };
    let point = projector.metres_per_point(centre);
    let is_spatial = projector.is_perspective() && editor.document.level().space == Space::ThreeD;
    let is_camera = only.is_some_and(|entity| matches!(entity.kind, Kind::Camera(_)));
    let hints = ["Drag to move along X.", "Drag to raise or lower.", "Drag to move along Z."];
    for axis in
        (0..3).filter(|&axis| axis != 1 || is_spatial || (is_camera && projector.is_perspective()))
    {
        let [tail, tip] = [18.0, ARROW].map(|points| centre + Vec3::AXES[axis] * points * point);
        let arrow =
            Grip::new(tip, Knob::Arrow(tail), hints[axis], Act::Transform(Manner::Axis(axis)));
        grips.all.push(Grip { ink: Ink::Axis(axis), line: vec![tail, tip], ..arrow });
    }
    if !only.is_some_and(is_turned_by_itself) {
        let facing = Pose::new(centre, only.map_or(0.0, |entity| entity.yaw)).forward();
        let ring = Grip::new(
            centre + facing * RING * point,
            Knob::Round,
            "Drag to turn.",
            Act::Transform(Manner::Turn),
        );
        grips.all.push(Grip { ink: Ink::Accent, line: level_circle(centre, RING * point), ..ring });
        if let Some(entity) =
            only.filter(|_| is_spatial || (is_camera && projector.is_perspective()))
        {
            tilts(entity, (RING + 14.0) * point, grips);
        }
    }
    if !only.is_some_and(|entity| matches!(entity.kind, Kind::Camera(_) | Kind::Marker)) {
        let corner = centre + (Vec3::Z - Vec3::X) * RING * point;
        grips.all.push(Grip::new(
            corner,
            Knob::Square,
            "Drag away from the middle to scale.",
            Act::Transform(Manner::Scale),
        ));
    }
}

/// Whether a patrol or a focus decides where it faces.
fn is_turned_by_itself(entity: &Entity) -> bool {
    entity.patrol.as_ref().is_some_and(|patrol| !patrol.points.is_empty())
        || matches!(
            entity.kind,
            Kind::Camera(Camera { focus: Some(_), follow: Some(Follow::Look), .. })
        )
}

fn tilts(entity: &Entity, radius: f32, grips: &mut Grips) {
    let (centre, is_free) = (entity.at, matches!(entity.kind, Kind::Prop(_) | Kind::Camera(_)));
    let mut tilt = |axes: [Vec3; 2], now: f32, words, ink, set: fn(&mut Entity, f32)| {
        let line = arc(centre, axes.map(|axis| axis * radius), now - 30.0, now + 30.0);
        let grip = Grip::reshape(line[line.len() / 2], Knob::Round, words, move |pull| {
            let angle = heading(pull.snap.degrees(pull.bearing(centre, axes)?));
            Some((pull.changed(|entity| set(entity, angle)), degrees(angle)))
        });
        grips.all.push(Grip { ink, line, ..grip });
    };
    if is_free || entity.sight.is_some() {
        let ahead = Pose::new(centre, entity.yaw).forward();
        tilt(
            [ahead, Vec3::Y],
            entity.pitch,
            ["Pitch", "Drag to tilt up or down."],
            Ink::Axis(0),
            |entity, angle| entity.pitch = angle,
        );
    }
    if is_free {
        let axes = Pose { roll: 0.0, ..entity.pose() }.rotation().as_mat3();
        tilt(
            [-axes.x_axis, -axes.y_axis],
            entity.roll,
            ["Roll", "Drag to roll."],
            Ink::Axis(2),
            |entity, angle| entity.roll = angle,
        );
    }
}

//! Handles on a viewer's cone and a camera's frustum. They change the profile, for all who share it.

use glam::Vec3;

use super::{Grip, Grips, Outcome, Subject};
use crate::editor::document::free_name;
use crate::editor::tools::sketch::{arc, degrees, metres};
use crate::editor::tools::{Ink, Knob};
use crate::geometry::angle;
use crate::level::{Kind, Lens, Name, Pose, Sight, Space};

/// Metres ahead of a camera with no focus at which its width is shown.
const USUAL_DEPTH: f32 = 10.0;

pub fn add(subject: &Subject, grips: &mut Grips) {
    cone(subject, grips);
    frustum(subject, grips);
}

fn cone(subject: &Subject, grips: &mut Grips) -> Option<()> {
    let world = subject.editor.document.world();
    let (eye, name, pose) =
        (world.eye(subject.handle)?, subject.entity.sight.clone()?, world.pose(subject.handle)?);
    let pose = if world.space() == Space::TwoD { Pose::new(pose.at, pose.yaw) } else { pose };
    let (origin, axes, sight) =
        (eye.position(), [eye.forward(), -pose.rotation().x_axis.as_vec3()], eye.sight().clone());
    let rim = arc(origin, axes.map(|axis| axis * sight.range), -sight.fov / 2.0, sight.fov / 2.0);
    for edge in [rim[0], rim[rim.len() - 1]] {
        let (name, sight) = (name.clone(), sight.clone());
        let words =
            ["Change field of view", "Drag to change the angle, for every viewer with this sight."];
        grips.all.push(Grip::reshape(edge, Knob::Diamond, words, move |pull| {
            let fov = pull.snap.degrees(2.0 * pull.bearing(origin, axes)?.abs()).clamp(1.0, 360.0);
            Some((
                Outcome::Sight(name.clone(), Sight { fov, ..sight.clone() }),
                format!("{name}: {}", degrees(fov)),
            ))
        }));
    }
    grips.guides.dashes([origin].into_iter().chain(rim).chain([origin]), Ink::Handle);
    let words = ["Change range", "Drag to change the range, for every viewer with this sight."];
    grips.all.push(Grip::reshape(
        origin + axes[0] * sight.range,
        Knob::Round,
        words,
        move |pull| {
            let range = pull.snap.size(pull.along_line(origin, axes[0])?);
            Some((
                Outcome::Sight(name.clone(), Sight { range, ..sight.clone() }),
                format!("{name}: {}", metres(range)),
            ))
        },
    ));
    Some(())
}

fn frustum(subject: &Subject, grips: &mut Grips) -> Option<()> {
    let document = &subject.editor.document;
    let (view, Kind::Camera(camera)) =
        (document.world().view(subject.handle)?, &subject.entity.kind)
    else {
        return None;
    };
    let own_name = || {
        let lenses = document.level().profiles().lenses;
        free_name(&subject.entity.name, |name| lenses.contains_key(name))
    };
    let (name, lens, pose): (Name, _, _) =
        (camera.lens.clone().unwrap_or_else(own_name), view.lens().clone(), view.rest_pose());
    let (origin, axes) = (pose.at, pose.rotation().as_mat3());
    let to_focus = view
        .focus()
        .and_then(|focus| document.world().centre(focus))
        .map(|centre| centre.distance(origin));
    let depth = to_focus.unwrap_or(USUAL_DEPTH).max(1.0).min(lens.far);
    let (sin, cos) = angle::sin_cos(f64::from(lens.fov_y) / 2.0);
    let half_height = lens.ortho.map_or(depth * (sin / cos) as f32, |height| height / 2.0);
    let middle = origin - axes.z_axis * depth;
    let corner = |(right, up): (f32, f32)| {
        middle + (axes.x_axis * right * lens.aspect + axes.y_axis * up) * half_height
    };
    grips.guides.dashes(
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)].map(corner),
        Ink::Handle,
    );
    for side in [-1.0, 1.0] {
        let (name, lens) = (name.clone(), lens.clone());
        let words = [
            "Change lens",
            "Drag to widen or narrow the picture, for every camera with this lens.",
        ];
        grips.all.push(Grip::reshape(corner((side, 0.0)), Knob::Diamond, words, move |pull| {
            let half_height = pull.along_line(middle, axes.x_axis)?.abs() / lens.aspect;
            let mut lens = lens.clone();
            if let Some(height) = &mut lens.ortho {
                *height = pull.snap.size(2.0 * half_height);
            } else {
                lens.fov_y = pull
                    .snap
                    .degrees(2.0 * angle::atan2(half_height.into(), depth.into()) as f32)
                    .clamp(1.0, 170.0);
            }
            let readout = format!("{name}: {}", lens.ortho.map_or(degrees(lens.fov_y), metres));
            Some((Outcome::Lens(name.clone(), lens), readout))
        }));
    }
    let forward: Vec3 = -axes.z_axis;
    if subject.projector.is_perspective() || forward.y.abs() < 0.99 {
        let words = [
            "Change far plane",
            "Drag to change how far it draws, for every camera with this lens.",
        ];
        grips.all.push(Grip::reshape(
            origin + forward * lens.far,
            Knob::Round,
            words,
            move |pull| {
                let far = pull.snap.size(pull.along_line(origin, forward)?).max(lens.near + 0.5);
                Some((
                    Outcome::Lens(name.clone(), Lens { far, ..lens.clone() }),
                    format!("{name}: {}", metres(far)),
                ))
            },
        ));
    }
    Some(())
}

//! An eye or a camera inside a body, or under the ground.

use glam::Vec3;

use super::{Finding, Fix, Lint, Subject, nearby};
use crate::geometry::{Bounds, Dimension, SKIN};
use crate::level::Pose;
use crate::perception::{Blocker, Eye, Handle, World};
use crate::review::words;

/// Metres that a fix leaves between the point and the body.
const ROOM: f32 = 0.05;

pub(super) fn find(subject: &Subject) -> Vec<Finding> {
    let world = subject.world;
    let eyes = world.viewers().filter_map(|viewer| {
        let eye = world.eye(viewer)?;
        let holder_at = |pose| holding_eye(&eye.clone().posed(pose));
        report(subject, viewer, "the eye of", eye.position(), holder_at)
    });
    let cameras = world.cameras().filter_map(|camera| {
        let view = world.view(camera)?;
        let holder_at =
            |pose| holding_point(world, view.clone().posed(pose).ok()?.pose().at, view.focus());
        report(subject, camera, "the camera", view.pose().at, holder_at)
    });
    eyes.chain(cameras).collect()
}

pub(super) fn holding_eye(eye: &Eye) -> Option<Blocker> {
    eye.first_hit(eye.position(), None).map(|hit| hit.by)
}

/// A camera inside its own focus is a first-person one.
fn holding_point(world: &World, point: Vec3, focus: Option<Handle>) -> Option<Blocker> {
    let (point, mut holders) = (point.as_dvec3(), Vec::new());
    world.parts_near(&Bounds::point(point), Dimension::Whole, |entity, placement, part| {
        let holds =
            part.solid.holds(placement.to_local(point), SKIN / placement.scale, Dimension::Whole);
        holders.extend((holds && Some(entity) != focus).then_some(Blocker::Entity(entity)));
    });
    holders.into_iter().min().or((world.has_ground() && point.y < -SKIN).then_some(Blocker::Ground))
}

fn report(
    subject: &Subject,
    culprit: Handle,
    what: &str,
    point: Vec3,
    holder_at: impl Fn(Pose) -> Option<Blocker>,
) -> Option<Finding> {
    let entity = subject.entity(culprit);
    let pose = entity.pose();
    let holder = holder_at(pose)?;
    let has_room = |at: &Vec3| {
        let around = [Vec3::ZERO, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z];
        around.into_iter().all(|side| holder_at(Pose { at: at + side * ROOM, ..pose }).is_none())
    };
    let (place, free, other) = match holder {
        Blocker::Ground => {
            ("under the ground".into(), Some(pose.at + Vec3::Y * (ROOM - point.y)), None)
        }
        Blocker::Entity(body) => {
            let name = subject.entity(body).name.clone();
            (format!("inside `{name}`"), nearby::places(pose).find(has_room), Some(name))
        }
    };
    let mut finding = subject.finding(
        Lint::InsideBody,
        culprit,
        point,
        format!("{what} `{}` is {place}", entity.name),
    );
    finding.entities.extend(other);
    finding.fix = free.map(|at| {
        let label = format!("Move it out by {}", words::length(at.distance(pose.at)));
        Fix::edit(label, subject.level, culprit.index(), |entity| entity.at = at)
    });
    Some(finding)
}

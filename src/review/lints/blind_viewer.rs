//! A viewer that could never see a target, wherever that stood.

use glam::{DVec3, Vec3};

use super::inside_body::holding_eye;
use super::{Change, Finding, Fix, Lint, Subject};
use crate::geometry::angle;
use crate::level::{Detect, Entity, Figure, Pose, Role, Sight, Space};
use crate::perception::{Eye, Handle, World};
use crate::review::words;

/// A view that ends within this many metres all over has no room for a target.
const WALLED_IN: f32 = 1.0;
/// The rays tried on each side of the facing, across and upwards.
const RAYS: i32 = 6;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Prospect {
    WalledIn,
    /// It sees only air that nobody standing on a floor reaches into.
    Overhead,
    Open,
}

pub(super) fn find(subject: &Subject) -> Vec<Finding> {
    let eyes =
        subject.world.viewers().filter_map(|viewer| Some((viewer, subject.world.eye(viewer)?)));
    eyes.filter_map(|(viewer, eye)| {
        by_settings(subject, viewer, &eye).or_else(|| by_place(subject, viewer, &eye))
    })
    .collect()
}

fn by_settings(subject: &Subject, viewer: Handle, eye: &Eye) -> Option<Finding> {
    let (mut mended, usual) = (eye.sight().clone(), Sight::default());
    // A sight of no width still catches a body, as a tripwire does.
    let has_no_width = mended.fov == 0.0 && mended.close.is_none() && mended.peripheral.is_none();
    let (fault, label) = if eye.reach() == 0.0 {
        mended.range = usual.range;
        ("has a range of 0", format!("Set the range to {} m", usual.range))
    } else if has_no_width && mended.detect == Detect::Centre {
        mended.fov = usual.fov;
        ("has an angle of 0", format!("Set the angle to {}°", usual.fov))
    } else if mended.targets.is_empty() {
        mended.targets = usual.targets;
        ("has no `targets`", "Look for players".into())
    } else {
        return None;
    };
    let entity = subject.entity(viewer);
    let sight = entity.sight.clone()?;
    let message = format!("`{}` can see nothing: its sight `{sight}` {fault}", entity.name);
    let fix = Some(Fix::new(label, Change::SetSight(sight, Box::new(mended))));
    Some(Finding { fix, ..subject.finding(Lint::BlindViewer, viewer, eye.position(), message) })
}

fn by_place(subject: &Subject, viewer: Handle, eye: &Eye) -> Option<Finding> {
    let (entity, world) = (subject.entity(viewer), subject.world);
    // Whoever walks gets other views, and an eye inside a body has a finding of its own.
    if entity.patrol.is_some() || entity.kind.role() == Role::Player || holding_eye(eye).is_some() {
        return None;
    }
    let eye = eye.clone().past_targets();
    let prospect_at = |pose: Pose| prospect(world, &eye.clone().posed(pose), pose);
    let mut best = Prospect::WalledIn;
    for pose in headings(entity) {
        best = best.max(prospect_at(pose));
        if best == Prospect::Open {
            return None;
        }
    }
    if eye.targets().any(|target| eye.sees(target))
        || (best == Prospect::Overhead && has_flying_target(world, &eye))
    {
        return None;
    }
    let ahead = eye
        .first_hit(eye.position() + eye.forward() * WALLED_IN, None)
        .filter(|_| best == Prospect::WalledIn);
    let why = match ahead {
        Some(hit) => format!(
            "{} is {} in front of its eye",
            words::blocker(hit.by, world),
            words::length(hit.at.distance(eye.position()))
        ),
        None => "its view reaches no place where anyone could stand".into(),
    };
    let message = format!("`{}` can see nothing: {why}", entity.name);
    let turns = [180.0, 90.0, -90.0, 135.0, -135.0, 45.0, -45.0].map(|turn| (turn, entity.pitch));
    let tilts = [0.0, -30.0, -60.0].map(|pitch| (0.0, pitch));
    let turned = |(turn, pitch)| Pose {
        yaw: angle::wrap(f64::from(entity.yaw) + turn) as f32,
        pitch,
        ..entity.pose()
    };
    let better = tilts
        .into_iter()
        .chain(turns)
        .map(turned)
        .find(|&pose| prospect_at(pose) == Prospect::Open);
    let fix = better.map(|pose| {
        Fix::edit("Turn it to open ground", subject.level, viewer.index(), |entity| {
            entity.set_pose(pose)
        })
    });
    Some(Finding { fix, ..subject.finding(Lint::BlindViewer, viewer, eye.position(), message) })
}

/// Its pose, and others all through its sweep.
fn headings(entity: &Entity) -> impl Iterator<Item = Pose> {
    let (pose, half) = (entity.pose(), entity.sweep.map_or(0.0, |sweep| sweep.arc / 2.0));
    let count = (half / 2.0).ceil().max(1.0);
    let turns =
        (1..=count as u32).map(move |turn| half * turn as f32 / count).filter(|&turn| turn > 0.0);
    [0.0]
        .into_iter()
        .chain(turns.flat_map(|turn| [turn, -turn]))
        .map(move |turn| Pose { yaw: pose.yaw + turn, ..pose })
}

fn prospect(world: &World, eye: &Eye, pose: Pose) -> Prospect {
    let (from, sight, room) = (eye.position(), eye.sight(), WALLED_IN.min(eye.reach() / 2.0));
    let is_flat = world.space() == Space::TwoD;
    // The exact cone finds a slit that the rays pass by.
    let through_slit = || {
        eye.cone()
            .outline()
            .iter()
            .map(|point| point - from)
            .filter(|ray| ray.length() > room)
            .collect::<Vec<_>>()
    };
    if is_flat {
        return if through_slit().is_empty() && sight.fov > 0.0 {
            Prospect::WalledIn
        } else {
            Prospect::Open
        };
    }
    let widest = if sight.close.is_some() {
        360.0
    } else {
        sight.peripheral.map_or(0.0, |zone| zone.fov).max(sight.fov)
    };
    let tallest = sight.fov_vertical.filter(|_| sight.close.is_none()).unwrap_or(widest.min(180.0));
    let shares = || {
        (0..=RAYS)
            .flat_map(|ray| [ray, -ray])
            .skip(1)
            .map(|ray| f64::from(ray) / f64::from(RAYS) * 0.499)
    };
    let rotation = pose.rotation();
    let rays =
        shares().flat_map(|across| shares().map(move |up| (across, up))).map(|(across, up)| {
            let turn = angle::rotation(across * f64::from(widest), up * f64::from(tallest), 0.0);
            (rotation * turn * DVec3::NEG_Z).as_vec3() * eye.reach()
        });
    let mut best = Prospect::WalledIn;
    for ray in rays.chain(std::iter::once_with(through_slit).flatten()) {
        let ray = eye.first_hit(from + ray, None).map_or(ray, |hit| hit.at - from);
        let is_roomy = |share: &f32| (ray * *share).length() > room * 0.99;
        for point in
            [0.99, 0.5, 0.25, 0.1].into_iter().filter(is_roomy).map(|share| from + ray * share)
        {
            if eye.sees_point(point) {
                best = Prospect::Overhead;
                if world
                    .floor_below(point)
                    .is_none_or(|floor| point.y - floor < Figure::default().height)
                {
                    return Prospect::Open;
                }
            }
        }
    }
    best
}

fn has_flying_target(world: &World, eye: &Eye) -> bool {
    let is_aloft =
        |at: Vec3| world.floor_below(at + Vec3::Y * 0.1).is_none_or(|floor| at.y - floor > 0.5);
    eye.targets().filter_map(|target| world.pose(target)).any(|pose| is_aloft(pose.at))
}

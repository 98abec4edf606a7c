//! What goes wrong for a camera with its focus at one place.

use glam::{DVec3, Vec3};

use super::Rig;
use super::methods::meets_frustum;
use crate::geometry::{Bounds, Dimension, Segment};
use crate::level::{Kind, Response};
use crate::perception::{DrawList, Handle, Occluder, Stance, View, World};
use crate::review::study::{Canvas, Floors, Progress, Stage, Stopped};

/// The focus counts as hidden while less than this share of it shows.
const LEAST_SHOWING: f32 = 0.5;
/// Seconds between looks at the occluders of a walking focus, and how many are taken each way.
const TICK: f32 = 0.05;
const MOST_TICKS: i32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// Less than half of the focus shows past what has not faded.
    Hidden,
    /// The focus is outside the picture.
    OffScreen,
    /// The camera is inside a body, or under the ground.
    CameraInside,
    /// As the focus walks through, something starts to fade and stops, or to come back and stops.
    Flicker,
    /// A turret outside the picture has the focus in its sights at some time.
    ShotFromOffScreen,
}

impl Fault {
    /// The gravest first.
    pub const ALL: [Self; 5] =
        [Self::CameraInside, Self::Hidden, Self::ShotFromOffScreen, Self::Flicker, Self::OffScreen];

    pub fn title(self) -> &'static str {
        match self {
            Self::Hidden => "Player hidden",
            Self::OffScreen => "Player off screen",
            Self::CameraInside => "Camera inside a body",
            Self::Flicker => "Fades flicker",
            Self::ShotFromOffScreen => "Shot from off screen",
        }
    }

    pub fn key(self) -> &'static str {
        match self {
            Self::Hidden => "hidden",
            Self::OffScreen => "off_screen",
            Self::CameraInside => "camera_inside",
            Self::Flicker => "flicker",
            Self::ShotFromOffScreen => "shot_from_off_screen",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub feet: Vec3,
    /// How many entities the lens draws.
    pub drawn: u32,
    faults: [bool; Fault::ALL.len()],
}

impl Place {
    pub fn has(&self, fault: Fault) -> bool {
        self.faults[fault as usize]
    }
}

impl Canvas for Place {
    fn feet(&self) -> Vec3 {
        self.feet
    }
}

pub(super) fn survey(
    rig: &Rig,
    stage: &Stage,
    spots: &Floors<Vec3>,
    speed: f32,
    share: f32,
    progress: &Progress,
) -> Result<Floors<Place>, Stopped> {
    let place = |copy: &mut World, &feet: &Vec3| {
        let mut place = Place { feet, drawn: 0, faults: Default::default() };
        place.faults[Fault::Flicker as usize] = [Vec3::X, Vec3::Z]
            .into_iter()
            .any(|way| flickers(rig, stage, copy, feet, way * speed * TICK));
        if let Some((world, view)) = rig.view_of(copy, feet) {
            let is_on_screen = meets_frustum(world, &view.frustum(), rig.focus);
            let mut drawn = DrawList::default();
            view.cull_into(&mut drawn);
            place.drawn = drawn.len() as u32;
            place.faults[Fault::OffScreen as usize] = !is_on_screen;
            place.faults[Fault::Hidden as usize] =
                is_on_screen && showing(world, &view, rig.focus) < LEAST_SHOWING;
            place.faults[Fault::CameraInside as usize] =
                is_inside(world, view.pose().at.as_dvec3(), rig.focus);
            place.faults[Fault::ShotFromOffScreen as usize] =
                is_on_screen && is_shot_from_off_screen(stage, world, &view, feet);
        }
        place
    };
    Ok(spots.holding(rig.map(&spots.items, share, progress, place)?))
}

/// The share of some points, spread over the focus, that nothing opaque hides.
fn showing(world: &World, view: &View, focus: Handle) -> f32 {
    let Some(body) = world.body(focus) else { return 1.0 };
    let (camera, half) = (view.pose().at.as_dvec3(), body.bounds().half());
    let faded: Vec<Occluder> =
        if view.lens().response.opacity() < 1.0 { view.occluders() } else { Vec::new() };
    let is_opaque =
        |entity: Handle| entity != focus && !faded.iter().any(|occluder| occluder.entity == entity);
    let aside = (body.centre - camera).cross(DVec3::Y).normalize_or(DVec3::X) * half.x.min(half.z);
    let points = [-0.6, 0.0, 0.6].map(|across| {
        [-0.6, 0.0, 0.6].map(|up| body.centre + aside * across + DVec3::Y * half.y * up)
    });
    let shows = |&&point: &&DVec3| world.pick(&Segment::new(camera, point), is_opaque).is_none();
    points.as_flattened().iter().filter(shows).count() as f32 / 9.0
}

fn is_inside(world: &World, camera: DVec3, focus: Handle) -> bool {
    let is_terrain = |entity: Handle| matches!(world.kind(entity), Some(Kind::Terrain(_)));
    let mut inside = (world.has_ground() && camera.y < 0.0)
        || world.pick(&Segment::new(camera, camera + DVec3::Y * 1e4), is_terrain).is_some();
    world.entities_near(&Bounds::point(camera), Dimension::Whole, |entity| {
        let holds = |body: crate::perception::model::Body| {
            body.parts.iter().any(|part| {
                part.solid.holds(body.placement.to_local(camera), 0.0, Dimension::Whole)
            })
        };
        inside = inside || (entity != focus && world.body(entity).is_some_and(holds));
    });
    inside
}

fn is_shot_from_off_screen(stage: &Stage, world: &World, view: &View, feet: Vec3) -> bool {
    let (frustum, figure) = (view.frustum(), &stage.subject.figure);
    stage.watchers.iter().filter(|watcher| watcher.may_reach(feet, figure)).any(|watcher| {
        let shoots = matches!(world.kind(watcher.handle), Some(Kind::Turret(turret)) if turret.fire_rate > 0.0);
        if !shoots || watcher.motion.pose_at(0.0).at != watcher.motion.pose_at(watcher.period / 3.0).at {
            // One that patrols is on screen or not where it is when it sees the focus.
            let is_away = |time: f64| !frustum.meets_sphere(watcher.motion.pose_at(time).at.as_dvec3(), world.body(watcher.handle).map_or(0.0, |body| body.radius));
            return shoots && watcher.times(&stage.world, feet, figure, Stance::Standing).iter().any(|span| is_away(span.from) || is_away(span.to));
        }
        !meets_frustum(world, &frustum, watcher.handle) && watcher.ever_sees(&stage.world, feet, figure, Stance::Standing)
    })
}

/// Whether, on a walk through the place by that stride a tick, an occluder has a short spell there:
/// in the way too briefly to fade out, or clear long enough to start coming back but not to finish.
fn flickers(rig: &Rig, stage: &Stage, copy: &mut World, feet: Vec3, stride: Vec3) -> bool {
    let Some(lens) = rig.world.view(rig.camera).map(|view| view.lens()) else { return false };
    let (briefest, gaps) = match lens.response {
        Response::PullIn => (0.25, 0.0..0.25),
        _ => (
            lens.fade_out.max(3.0 * TICK),
            lens.fade_hold..lens.fade_hold + lens.fade_in.max(3.0 * TICK),
        ),
    };
    let ticks = ((gaps.end.max(briefest) / TICK).ceil() as i32).min(MOST_TICKS);
    let mut occluders_at =
        |feet: Vec3| rig.view_of(copy, feet).map_or(Vec::new(), |(_, view)| view.occluders());
    let here = occluders_at(feet);
    let [back, ahead] = [-stride, stride].map(|stride| {
        let onwards = |&from: &Vec3| {
            let to = from + stride;
            let to = if stage.has_relief {
                to.with_y(stage.world.floor_below(to + Vec3::Y * crate::perception::STEP_HEIGHT)?)
            } else {
                to
            };
            stage
                .world
                .obstacle_between(from, to, &stage.subject.figure, None)
                .is_none()
                .then_some(to)
        };
        std::iter::successors(Some(feet), onwards)
            .skip(1)
            .take(ticks as usize)
            .map(&mut occluders_at)
            .collect::<Vec<_>>()
    });
    back.iter().flatten().chain(&here).any(|occluder| {
        let is_in_the_way = here.contains(occluder);
        let change = |side: &[Vec<Occluder>]| {
            side.iter().position(|occluders| occluders.contains(occluder) != is_in_the_way)
        };
        let spell =
            change(&back).zip(change(&ahead)).map(|(back, ahead)| (back + ahead + 1) as f32 * TICK);
        spell.is_some_and(|seconds| {
            if is_in_the_way {
                seconds <= briefest
            } else {
                seconds > gaps.start && seconds < gaps.end
            }
        })
    })
}

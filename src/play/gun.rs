//! How a turret tracks and shoots.

use glam::{DVec2, Vec3};

use super::clock::STEP;
use super::{Contact, Event, EventKind, Schedule, seconds_at};
use crate::geometry::angle;
use crate::level::{Pose, Space, Turret};
use crate::perception::{Handle, World};

/// Degrees by which a turret may miss even the smallest target and still shoot.
const ON_TARGET: f64 = 2.0;

#[derive(Clone, Copy, Debug)]
pub struct Gun {
    settings: Turret,
    pub target: Option<Handle>,
    /// While it is off its sweep: its yaw from that of its mount, and its pitch.
    aim: Option<DVec2>,
    /// Seconds until it can shoot again.
    reload: f64,
}

impl Gun {
    pub fn new(settings: Turret) -> Self {
        Self { settings, target: None, aim: None, reload: 0.0 }
    }

    pub fn inherit(&mut self, earlier: Self) {
        *self =
            Self { settings: self.settings, aim: earlier.aim.filter(|_| self.tracks()), ..earlier };
    }

    pub fn tracks(&self) -> bool {
        self.settings.turn_rate > 0.0
    }

    /// Turns for one step: towards its target, or without one back to its sweep.
    pub fn turn(
        &mut self,
        turret: Handle,
        schedule: &Schedule,
        contacts: &[Contact],
        world: &World,
        step: u64,
    ) {
        let contact = contacts.iter().find(|contact| Some(contact.target) == self.target);
        if !self.tracks() || (contact.is_none() && self.aim.is_none()) {
            return;
        }
        let mount = schedule.patrol_pose_at(seconds_at(step));
        let swept = |step: u64| {
            DVec2::new(schedule.swing_at(seconds_at(step)), angle::wrap(mount.pitch.into()))
        };
        let aim = self.aim.unwrap_or_else(|| swept(step.saturating_sub(1)));
        let bearing = contact.and_then(|contact| self.bearing(turret, mount, contact, world));
        let mut way = bearing.unwrap_or_else(|| swept(step)) - aim;
        if self.settings.traverse >= 360.0 {
            way.x = angle::wrap(way.x);
        }
        let stride = f64::from(self.settings.turn_rate) * STEP;
        let rejoins = bearing.is_none() && way.length() <= stride + schedule.sweep_speed() * STEP;
        self.aim = (!rejoins).then(|| aim + way.clamp_length_max(stride));
    }

    /// The aim, within its limits, at the middle of a target where that was last seen.
    fn bearing(
        &self,
        turret: Handle,
        mount: Pose,
        contact: &Contact,
        world: &World,
    ) -> Option<DVec2> {
        let eye = world.eye(turret)?;
        let pivot = mount.at + Vec3::Y * (eye.sight().eye + eye.sight().offset.y);
        let middle = world.centre(contact.target)? - world.pose(contact.target)?.at;
        let facing = Pose { at: pivot, ..mount }.looking_at(contact.last_known + middle);
        let (aside, tilt) =
            (f64::from(self.settings.traverse) / 2.0, f64::from(self.settings.elevation));
        let yaw = angle::wrap(f64::from(facing.yaw) - f64::from(mount.yaw)).clamp(-aside, aside);
        let pitch = match world.space() {
            Space::TwoD => angle::wrap(mount.pitch.into()),
            Space::ThreeD => f64::from(facing.pitch).clamp(-tilt, tilt),
        };
        Some(DVec2::new(yaw, pitch))
    }

    /// Its pose, while it is off its sweep.
    pub fn pose(&self, schedule: &Schedule, step: u64) -> Option<Pose> {
        let aim = self.aim?;
        let mount = schedule.patrol_pose_at(seconds_at(step));
        Some(Pose {
            yaw: angle::wrap(f64::from(mount.yaw) + aim.x) as f32,
            pitch: aim.y as f32,
            ..mount
        })
    }

    /// Keeps its target while that is found, unless it hides while another shows; else takes the nearest.
    pub fn acquire(&mut self, turret: Handle, contacts: &[Contact], world: &World) {
        let rank = |contact: &Contact| {
            let distance =
                world.pose(turret).map_or(0.0, |pose| pose.at.distance_squared(contact.last_known));
            (!contact.seen, Some(contact.target) != self.target, distance.to_bits())
        };
        let found = contacts.iter().filter(|contact| contact.found);
        self.target = found.min_by_key(|contact| rank(contact)).map(|contact| contact.target);
    }

    /// Shoots if it is loaded, and has its target in its sights with nothing in the way.
    pub fn fire(
        &mut self,
        turret: Handle,
        contacts: &mut [Contact],
        world: &World,
        step: u64,
    ) -> Option<Event> {
        // Up to a step is carried over, so that a rate between two whole numbers of steps holds.
        self.reload = if self.reload > 1e-9 { self.reload - STEP } else { 0.0 };
        if self.reload > 1e-9 || self.settings.fire_rate <= 0.0 {
            return None;
        }
        let contact = contacts
            .iter_mut()
            .find(|contact| contact.seen && Some(contact.target) == self.target)?;
        let eye = world.eye(turret)?.keeping();
        let verdict = eye.verdict(contact.target).filter(|verdict| verdict.is_seen())?;
        let width = angle::atan2(world.body(contact.target)?.radius, verdict.distance.into());
        if self.tracks() && f64::from(verdict.angle) > width.max(ON_TARGET) {
            return None;
        }
        self.reload += f64::from(self.settings.fire_rate).recip();
        contact.shots = contact.shots.saturating_add(1);
        Some(Event { at: verdict.point, ..contact.event(EventKind::Shot, turret, step) })
    }
}

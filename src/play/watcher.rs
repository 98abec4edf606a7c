//! What a viewer has noticed.

use glam::Vec3;

use super::clock::share_of;
use super::gun::Gun;
use super::{Event, EventKind};
use crate::level::{Entity, Kind, Pose, Sight};
use crate::perception::{Handle, Reason, Stamp, Verdict, World, Zone};

/// What is left of the rate at which awareness fills, at the end of the range and at the edge of the angle.
const AT_THE_RIM: f32 = 0.5;
/// What is left of it when next to nothing of a body shows.
const BARELY_EXPOSED: f32 = 0.25;

/// What a viewer knows of a target that it has seen at some time.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// Whom this is about.
    pub target: Handle,
    /// Whether it is in sight. For a found target that reaches out to `keep_range`.
    pub seen: bool,
    /// From 0 to 1. The target is found at 1, and lost again at 0.
    pub awareness: f32,
    /// Whether it has been found and not lost since.
    pub found: bool,
    /// Where it stood when it was last seen.
    pub last_known: Vec3,
    /// How many shots have been fired at it.
    pub shots: u32,
    /// The share of the full rate at which awareness fills.
    strength: f32,
}

impl Contact {
    pub(super) fn event(&self, kind: EventKind, viewer: Handle, step: u64) -> Event {
        Event { kind, viewer, target: self.target, at: self.last_known, step }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Watcher {
    /// In the order of their targets.
    pub contacts: Vec<Contact>,
    pub gun: Option<Gun>,
    /// The step of its last turn to look.
    pub looked_at: u64,
    /// Its pose and the world when it last looked, while that look still stands.
    basis: Option<(Pose, Stamp)>,
}

impl Watcher {
    pub fn new(entity: &Entity) -> Self {
        let gun =
            if let Kind::Turret(turret) = entity.kind { Some(Gun::new(turret)) } else { None };
        Self { gun, ..Self::default() }
    }

    /// Takes over what the viewer knew before it was changed.
    pub fn inherit(&mut self, earlier: Self) {
        self.contacts = earlier.contacts;
        if let (Some(gun), Some(earlier)) = (&mut self.gun, earlier.gun) {
            gun.inherit(earlier);
        }
    }

    pub fn contact(&self, target: Handle) -> Option<&Contact> {
        Some(&self.contacts[self.place_of(target).ok()?])
    }

    fn place_of(&self, target: Handle) -> Result<usize, usize> {
        self.contacts.binary_search_by_key(&target, |contact| contact.target)
    }

    /// Whether what it notices can move it.
    pub fn tracks(&self) -> bool {
        self.gun.as_ref().is_some_and(Gun::tracks)
    }

    /// Makes its next look a fresh one.
    pub fn blink(&mut self) {
        self.basis = None;
    }

    /// Finds out which targets are in sight. `near` is room to work in.
    pub fn look(
        &mut self,
        viewer: Handle,
        world: &World,
        step: u64,
        near: &mut Vec<Handle>,
        events: &mut Vec<Event>,
    ) {
        self.looked_at = step;
        let now = world.pose(viewer).map(|pose| (pose, world.stamp()));
        let then = std::mem::replace(&mut self.basis, now);
        if then == now {
            return;
        }
        near.clear();
        let eyes = world.eye(viewer).map(|eye| (eye.clone().keeping(), eye));
        if let Some((keeping, _)) = &eyes {
            keeping.each_near_target(|target| near.push(target));
        }
        near.extend(
            self.contacts.iter().filter(|contact| contact.seen).map(|contact| contact.target),
        );
        near.sort_unstable();
        near.dedup();
        // The world keeps no note of where things without a body have moved.
        let has_body =
            |&target: &Handle| world.model(target).is_some_and(|model| !model.parts.is_empty());
        if let (Some((before, stamp)), Some((keeping, _))) = (then, &eyes)
            && !near.is_empty()
            && world.pose(viewer) == Some(before)
            && near.iter().all(has_body)
            && !world.changed_since(stamp, |place| keeping.reaches(place))
        {
            return;
        }
        for &target in &*near {
            let found = self.contact(target).is_some_and(|contact| contact.found);
            let eyes = eyes.as_ref().filter(|(_, eye)| eye.looks_for(target));
            let strength = eyes.and_then(|(keeping, finding)| match found {
                true => keeping.sees(target).then_some(1.0),
                false if finding.sees(target) => {
                    strength(finding.sight(), &finding.verdict(target)?)
                }
                false => None,
            });
            let sighting = strength.zip(world.pose(target).map(|pose| pose.at));
            events.extend(
                self.note(target, sighting)
                    .map(|(kind, contact)| contact.event(kind, viewer, step)),
            );
        }
    }

    /// Notes how strongly and where a target shows, and returns the change if there is one.
    fn note(
        &mut self,
        target: Handle,
        sighting: Option<(f32, Vec3)>,
    ) -> Option<(EventKind, &Contact)> {
        let place = match self.place_of(target) {
            Ok(place) => place,
            Err(place) => {
                let (strength, last_known) = sighting?;
                let contact = Contact {
                    target,
                    seen: false,
                    awareness: 0.0,
                    found: false,
                    last_known,
                    shots: 0,
                    strength,
                };
                self.contacts.insert(place, contact);
                place
            }
        };
        let contact = &mut self.contacts[place];
        (contact.strength, contact.last_known) = sighting.unwrap_or((0.0, contact.last_known));
        let kind = if sighting.is_some() { EventKind::Sighted } else { EventKind::Hidden };
        let was_seen = std::mem::replace(&mut contact.seen, sighting.is_some());
        (was_seen != contact.seen).then_some((kind, contact))
    }

    /// Fills and drains awareness for `elapsed` seconds.
    pub fn ponder(
        &mut self,
        viewer: Handle,
        world: &World,
        step: u64,
        elapsed: f64,
        events: &mut Vec<Event>,
    ) {
        if self.contacts.iter().all(|contact| !contact.seen && contact.awareness == 0.0) {
            return;
        }
        let rates = world.eye(viewer).map(|eye| eye.sight().awareness);
        let (fill, drain) = rates.map_or((0.0, 0.0), |rates| (rates.fill, rates.drain));
        for contact in &mut self.contacts {
            let change = match contact.seen {
                true if contact.found || (fill == 0.0 && contact.strength > 0.0) => 1.0,
                true => share_of(fill, elapsed) * contact.strength,
                false => -share_of(drain, elapsed),
            };
            contact.awareness = (contact.awareness + change).clamp(0.0, 1.0);
            if contact.awareness == if contact.found { 0.0 } else { 1.0 } {
                contact.found = !contact.found;
                let kind = if contact.found { EventKind::Found } else { EventKind::Lost };
                events.push(contact.event(kind, viewer, step));
                self.basis = None;
            }
        }
    }

    /// Drops a target that has left the world.
    pub fn forget(&mut self, viewer: Handle, target: Handle, step: u64, events: &mut Vec<Event>) {
        let Ok(place) = self.place_of(target) else { return };
        let contact = self.contacts.remove(place);
        let ends = [(contact.seen, EventKind::Hidden), (contact.found, EventKind::Lost)];
        events
            .extend(ends.iter().filter(|end| end.0).map(|end| contact.event(end.1, viewer, step)));
    }
}

/// The share of the full rate at which a seen target fills awareness.
fn strength(sight: &Sight, verdict: &Verdict) -> Option<f32> {
    let Reason::Seen(zone) = verdict.reason else { return None };
    let towards_rim = |value: f32, rim: f32| {
        if value < rim { 1.0 - (1.0 - AT_THE_RIM) * value / rim } else { AT_THE_RIM }
    };
    let within = |range: f32, fov: f32| {
        towards_rim(verdict.distance, range) * towards_rim(verdict.angle, fov / 2.0)
    };
    let is_close =
        zone == Zone::Close || sight.close.is_some_and(|close| verdict.distance <= close);
    let placing = match sight.peripheral {
        _ if is_close => 1.0,
        Some(side) if zone == Zone::Peripheral => {
            side.strength * AT_THE_RIM * towards_rim(verdict.distance, side.range)
        }
        _ => within(sight.range, sight.fov),
    };
    Some(placing * (BARELY_EXPOSED + (1.0 - BARELY_EXPOSED) * verdict.exposure))
}

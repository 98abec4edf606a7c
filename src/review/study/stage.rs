use std::collections::BTreeMap;

use glam::{DVec3, Vec3, Vec3Swizzles};
use rayon::prelude::*;

use super::{Motion, Stopped, Watcher, common_period};
use crate::geometry::{Bounds, Dimension, Placement, Solid, gjk};
use crate::level::{Entity, Figure, Kind, Level, Name, Pose, Role, Space, nearest};
use crate::perception::World;
use crate::perception::model::{Model, Part, Purpose};
use crate::play::{Schedule, Simulation, step_at};

/// Whom an analysis is about.
#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    /// `None` in a level without a player.
    pub name: Option<Name>,
    /// With the entity's scale applied.
    pub figure: Figure,
    pub layer: Name,
}

impl Subject {
    /// The entity of that name, or else the level's first player, or else a player with every default.
    pub fn of(level: &Level, name: Option<&str>) -> Result<Self, Stopped> {
        let entity = match name {
            Some(name) => Some(Self::entity(level, name)?),
            None => level.entities.iter().find(|entity| entity.kind.role() == Role::Player),
        };
        let Some(entity) = entity else {
            return Ok(Self {
                name: None,
                figure: Figure::default(),
                layer: Role::Player.name().into(),
            });
        };
        let (Kind::Player(figure) | Kind::Guard(figure)) = entity.kind else {
            return Err(Stopped::CannotWalk(entity.name.clone()));
        };
        Ok(Self {
            name: Some(entity.name.clone()),
            figure: Figure {
                radius: figure.radius * entity.scale,
                height: figure.height * entity.scale,
                ..figure
            },
            layer: entity.layer_name().into(),
        })
    }

    /// The entity of a name that somebody typed.
    pub fn entity<'a>(level: &'a Level, name: &str) -> Result<&'a Entity, Stopped> {
        level.entity(name).ok_or_else(|| {
            let names = level.entities.iter().map(|entity| entity.name.as_str());
            let like = nearest(name, names).map(Name::from);
            Stopped::Unknown { name: name.into(), like }
        })
    }

    pub fn is(&self, entity: &Entity) -> bool {
        self.name.as_ref() == Some(&entity.name)
    }
}

/// A body that does not stay in one place.
#[derive(Clone, Debug)]
pub struct Mover {
    pub entity: Entity,
    pub motion: Motion,
    /// The radius of an upright cylinder round its position that always holds its body.
    pub girth: f64,
    model: Model,
}

impl Mover {
    /// Whether a figure there would overlap it in that pose.
    pub fn meets(&self, pose: Pose, feet: Vec3, figure: &Figure, space: Space) -> bool {
        let radius = f64::from(figure.radius);
        if f64::from(pose.at.xz().distance(feet.xz())) > self.girth + radius {
            return false;
        }
        let (dimension, turned) = match space {
            Space::TwoD => (Dimension::Footprint, Pose::new(pose.at, pose.yaw)),
            Space::ThreeD if is_round(&self.entity) => (Dimension::Whole, Pose::default()),
            Space::ThreeD => (Dimension::Whole, pose),
        };
        let placement = Placement {
            origin: pose.at.as_dvec3(),
            rotation: turned.rotation(),
            scale: self.entity.scale.into(),
        };
        let own = Part::figure(figure, figure.height.into(), dimension).solid.bounds();
        let radius = own.max.x;
        let axis = [own.min.y + radius, own.max.y - radius].map(|y| feet.as_dvec3() + DVec3::Y * y);
        let mut parts = self.model.parts.iter().filter(|part| part.counts_in(dimension));
        parts.any(|part| placement.comes_within(&part.solid, &gjk::hull(&axis), radius, dimension))
    }
}

/// These stay upright, and are the same from every side.
fn is_round(entity: &Entity) -> bool {
    matches!(entity.kind.role(), Role::Player | Role::Guard | Role::Turret)
}

/// A level made ready for questions about any place at any time.
#[derive(Clone, Debug)]
pub struct Stage {
    /// Without the bodies of the subject and of whatever moves. Viewers keep their sights.
    pub world: World,
    pub subject: Subject,
    pub watchers: Vec<Watcher>,
    pub movers: Vec<Mover>,
    /// Holds every body that stays, and the position of everything but cameras.
    pub extent: Bounds,
    /// Seconds in which everything goes through its movements.
    pub cycle: f64,
    /// Whether anything but flat ground can be stood on.
    pub has_relief: bool,
}

impl Stage {
    /// The stage with no player on it, over so many seconds or else the whole cycle.
    pub fn empty(level: &Level, subject: Subject, seconds: Option<f64>) -> Self {
        let is_player = |entity: &Entity| entity.kind.role() == Role::Player;
        Self::new(level, subject, is_player, seconds, BTreeMap::new())
    }

    /// The stage with everybody but the subject on it, for up to so many seconds.
    pub fn peopled(level: &Level, subject: Subject, seconds: f64) -> Self {
        let distractions = distractions(level, &subject, seconds);
        Self::new(level, subject, |_| false, None, distractions)
    }

    fn new(
        level: &Level,
        subject: Subject,
        is_away: impl Fn(&Entity) -> bool,
        seconds: Option<f64>,
        mut recorded: BTreeMap<Name, Motion>,
    ) -> Self {
        let mut world = World::lenient(level);
        let (mut viewers, mut movers, mut bodiless, mut extent) =
            (Vec::new(), Vec::new(), Vec::new(), Bounds::EMPTY);
        let mut has_relief = false;
        for (entity, handle) in level.entities.iter().zip(world.entities()) {
            let Some(body) = world.body(handle) else { continue };
            if entity.kind.role() != Role::Camera {
                let route = entity
                    .patrol
                    .iter()
                    .flat_map(|patrol| &patrol.points)
                    .map(|point| point.as_dvec3());
                extent = extent.union(body.bounds()).union(Bounds::of(route));
            }
            has_relief |= body.parts.iter().any(|part| {
                part.purpose == Purpose::Underfoot || matches!(part.solid, Solid::Mesh(_))
            });
            if subject.is(entity) || is_away(entity) {
                bodiless.push((handle, entity));
                continue;
            }
            let motion = || Motion::Scheduled(Schedule::of(entity, &world));
            if world.eye(handle).is_some_and(|eye| eye.sight().targets.contains(&subject.layer)) {
                viewers.push((entity, recorded.remove(&entity.name).unwrap_or_else(motion)));
            }
            let may_move = entity.patrol.is_some() || (entity.sweep.is_some() && !is_round(entity));
            if may_move && !body.parts.is_empty() && motion().periods().next().is_some() {
                let bounds = body.bounds();
                let girth = if is_round(entity) {
                    bounds.half().x
                } else {
                    (bounds.centre() - body.placement.origin).xz().length()
                        + bounds.half().xz().length()
                };
                let model = world.model(handle).cloned().unwrap_or_default();
                movers.push(Mover { entity: entity.clone(), motion: motion(), girth, model });
                bodiless.push((handle, entity));
            }
        }
        for (handle, entity) in bodiless {
            world.replace_leniently(handle, &Entity { kind: Kind::Marker, ..entity.clone() });
        }
        let motions = viewers
            .iter()
            .map(|(_, motion)| motion)
            .chain(movers.iter().map(|mover| &mover.motion));
        let cycle =
            seconds.or_else(|| common_period(motions.flat_map(Motion::periods))).unwrap_or(1.0);
        let watchers: Vec<Watcher> = viewers
            .into_par_iter()
            .filter_map(|(entity, motion)| Watcher::new(entity, motion, &world, seconds))
            .collect();
        has_relief &= world.space() == Space::ThreeD;
        Self { world, subject, watchers, movers, extent, cycle, has_relief }
    }

    pub fn is_still(&self) -> bool {
        self.movers.is_empty()
            && self.watchers.iter().all(|watcher| watcher.motion.periods().next().is_none())
    }

    /// Holds the extent, and all that any watcher has in range.
    pub fn reach(&self) -> Bounds {
        let margin = f64::from(self.subject.figure.radius);
        self.watchers
            .iter()
            .map(|watcher| watcher.reach.grown(margin))
            .fold(self.extent, Bounds::union)
    }

    /// A copy of the world with the movers' bodies in it, to be [`pose`](Self::pose)d.
    pub fn world_with_movers(&self) -> World {
        let mut world = self.world.clone();
        for mover in &self.movers {
            if let Some(handle) = world.find(&mover.entity.name) {
                world.replace_leniently(handle, &mover.entity);
            }
        }
        world
    }

    pub fn pose(&self, world: &mut World, seconds: f64) {
        for mover in &self.movers {
            if let Some(handle) = world.find(&mover.entity.name) {
                // Refused only beyond the limits of a level, where it then waits.
                world.set_pose(handle, mover.motion.pose_at(seconds)).ok();
            }
        }
    }
}

/// How the turrets move that somebody other than the subject draws off their sweeps.
fn distractions(level: &Level, subject: &Subject, seconds: f64) -> BTreeMap<Name, Motion> {
    let sights = level.profiles().sights;
    let has_other_target = |turret: &Entity| {
        let targets = turret
            .sight
            .as_ref()
            .and_then(|sight| sights.get(sight))
            .map_or(&[][..], |sight| &sight.targets);
        let is_target = |other: &Entity| targets.iter().any(|layer| layer == other.layer_name());
        level
            .entities
            .iter()
            .any(|other| is_target(other) && !subject.is(other) && other.name != turret.name)
    };
    let tracks =
        |entity: &&Entity| matches!(entity.kind, Kind::Turret(turret) if turret.turn_rate > 0.0);
    let turrets: Vec<&Entity> =
        level.entities.iter().filter(tracks).filter(|turret| has_other_target(turret)).collect();
    if turrets.is_empty() {
        return BTreeMap::new();
    }
    let mut world = World::lenient(level);
    if let Some(handle) = subject.name.as_ref().and_then(|name| world.find(name)) {
        world.remove(handle).ok();
    }
    let mut simulation = Simulation::staged(world, &level.entities, &[], 0);
    let mut poses = vec![Vec::new(); turrets.len()];
    for step in 0..=step_at(seconds) {
        simulation.skip_to(step);
        let world = simulation.world();
        for (turret, poses) in turrets.iter().zip(&mut poses) {
            poses.extend(world.find(&turret.name).and_then(|handle| world.pose(handle)));
        }
    }
    let strays = |(turret, poses): &(&Entity, Vec<Pose>)| {
        let schedule = Schedule::of(turret, simulation.world());
        (0..)
            .zip(poses)
            .any(|(step, pose)| *pose != schedule.pose_at(crate::play::seconds_at(step)))
    };
    let strayed = turrets.into_iter().zip(poses).filter(strays);
    strayed.map(|(turret, poses)| (turret.name.clone(), Motion::Recorded(poses.into()))).collect()
}

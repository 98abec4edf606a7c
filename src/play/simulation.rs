use std::collections::BTreeMap;
use std::path::Path;

use super::clock::{Metronome, STEP};
use super::drive::Touches;
use super::fades::Fades;
use super::mover::Mover;
use super::seek::Checkpoints;
use super::watcher::Watcher;
use super::{Budget, Contact, Event, Schedule, seconds_at, step_at};
use crate::level::{self, Entity, Kind, Level, Pixels, Track};
use crate::perception::{Handle, Occluder, Projection, View, World};

/// A level in motion: what a game loads, moves things in, steps and asks.
///
/// ```
/// use viewcone::level::Pose;
/// use viewcone::play::{EventKind, Simulation};
///
/// let mut game = Simulation::from_ron(r#"Level(
///     version: 1,
///     perception: (sights: {"sentry": (fov: 90.0, range: 12.0)}),
///     entities: [
///         (name: "gate", sight: "sentry", kind: Turret()),
///         (name: "hero", at: (0.0, 0.0, 6.0), kind: Player()),
///     ],
/// )"#)?;
/// let hero = game.world().find("hero").unwrap();
/// game.set_pose(hero, Pose::new([0.0, 0.0, -4.0], 0.0))?;
/// game.advance(1.0);
/// assert!(game.events().iter().any(|event| event.kind == EventKind::Found));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Simulation {
    pub(super) world: World,
    pub(super) movers: BTreeMap<Handle, Mover>,
    pub(super) now: Moment,
    /// The step from which things are noticed.
    pub(super) start: u64,
    /// The step from which the last frame set out.
    pub(super) frame_start: u64,
    pub(super) checkpoints: Checkpoints,
    pub(super) touches: Touches,
    pub(super) projections: BTreeMap<Handle, Projection>,
    pub(super) pixels: Option<Pixels>,
    pub(super) budget: Option<Budget>,
    pub(super) metronome: Metronome,
    /// What has happened since the last step, to be told with the next.
    pub(super) untold: Vec<Event>,
    near: Vec<Handle>,
    lookers: Vec<(Handle, u64)>,
}

/// All that depends on what went before. Poses follow from it.
#[derive(Clone, Debug, Default)]
pub(super) struct Moment {
    pub step: u64,
    pub watchers: BTreeMap<Handle, Watcher>,
    pub cameras: BTreeMap<Handle, Fades>,
    pub events: Vec<Event>,
    /// The least that any step so far has worked out.
    pub detail: Detail,
}

/// How much of a step is worked out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Detail {
    #[default]
    Everything,
    /// Only what can move something.
    Poses,
    /// Only what has no need of a past.
    Schedules,
}

impl Simulation {
    /// A level at time 0. Refuses values out of range, broken references and missing files.
    pub fn new(level: &Level) -> Result<Self, level::Error> {
        Ok(Self::over(World::new(level)?, level))
    }

    /// Reads a level file, with the files that it refers to.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, level::Error> {
        Level::load(path).map(|level| Self::over(World::lenient(&level), &level))
    }

    /// Reads a level that refers to no other file, such as an export.
    pub fn from_ron(text: &str) -> Result<Self, level::Error> {
        Self::new(&Level::from_ron(text)?)
    }

    /// Sets a world in motion that has been made from that level.
    #[doc(hidden)]
    pub fn over(world: World, level: &Level) -> Self {
        Self::of_level(world, level).started()
    }

    pub(super) fn of_level(world: World, level: &Level) -> Self {
        let scene = level.scene.as_ref();
        let (tracks, start) =
            scene.map_or((&[][..], 0), |scene| (&scene.tracks, step_at(scene.start)));
        Self { pixels: level.pixels, ..Self::unstarted(world, &level.entities, tracks, start) }
    }

    pub(super) fn unstarted<'a>(
        world: World,
        cast: impl IntoIterator<Item = &'a Entity>,
        tracks: &[Track],
        start: u64,
    ) -> Self {
        let mut simulation = Self {
            world,
            movers: BTreeMap::new(),
            now: Moment::default(),
            start,
            frame_start: 0,
            checkpoints: Checkpoints::default(),
            touches: Touches::default(),
            projections: BTreeMap::new(),
            pixels: None,
            budget: None,
            metronome: Metronome::default(),
            untold: Vec::new(),
            near: Vec::new(),
            lookers: Vec::new(),
        };
        let tracks: BTreeMap<_, _> =
            tracks.iter().map(|track| (&track.entity, &track.keys)).collect();
        for entity in cast {
            let keys = tracks.get(&entity.name);
            if (keys.is_some() || is_active(entity))
                && let Some(handle) = simulation.world.find(&entity.name)
            {
                simulation.enlist(handle, entity);
                if let Some(&keys) = keys {
                    simulation.mover_for(handle, entity).replay(entity, keys.clone());
                }
            }
        }
        simulation
    }

    /// Gives an entity the parts that it plays.
    pub(super) fn enlist(&mut self, handle: Handle, entity: &Entity) {
        let watcher = entity.sight.is_some().then(|| Watcher::new(entity));
        if entity.sweep.is_some()
            || entity.patrol.is_some()
            || watcher.as_ref().is_some_and(Watcher::tracks)
        {
            self.mover_for(handle, entity);
        }
        self.now.watchers.extend(watcher.map(|watcher| (handle, watcher)));
        if matches!(entity.kind, Kind::Camera(_)) {
            self.now.cameras.insert(handle, Fades::default());
        }
    }

    pub(super) fn mover_for(&mut self, handle: Handle, entity: &Entity) -> &mut Mover {
        self.movers.entry(handle).or_insert_with(|| Mover::new(entity, &self.world))
    }

    /// Runs as many steps as fit into a frame of that many seconds, and carries the rest over to
    /// the next. Of a frame longer than 5 s, only that much is run.
    pub fn advance(&mut self, seconds: f32) {
        let steps = self.metronome.steps_in(seconds);
        self.run(steps);
    }

    /// Runs one step of 1/60 s.
    pub fn step(&mut self) {
        self.run(1);
    }

    fn run(&mut self, steps: u64) {
        self.frame_start = self.now.step;
        self.now.events.clear();
        if steps > 0 {
            self.now.events.append(&mut self.untold);
        }
        (0..steps).for_each(|_| self.tick(Detail::Everything));
    }

    pub(super) fn tick(&mut self, detail: Detail) {
        self.now.step += 1;
        let step = self.now.step;
        self.place_with(|entity, watcher, schedule, world| {
            watcher
                .gun
                .iter_mut()
                .for_each(|gun| gun.turn(entity, schedule, &watcher.contacts, world, step));
        });
        self.notice(detail);
    }

    /// Puts everything where it is in the present step.
    pub(super) fn place(&mut self) {
        self.place_with(|_, _, _, _| {});
    }

    fn place_with(&mut self, turn: impl Fn(Handle, &mut Watcher, &Schedule, &World)) {
        let step = self.now.step;
        // Cameras come last, since their focus drags them along.
        for carried in [false, true] {
            for (&entity, mover) in
                self.movers.iter_mut().filter(|(_, mover)| mover.carried.is_some() == carried)
            {
                mover.place(entity, step, &mut self.world, |schedule, world| {
                    let watcher = self.now.watchers.get_mut(&entity)?;
                    turn(entity, watcher, schedule, world);
                    watcher.gun.as_ref()?.pose(schedule, step)
                });
            }
        }
    }

    /// Lets viewers and cameras take in the present step.
    pub(super) fn notice(&mut self, detail: Detail) {
        let (step, world, events) = (self.now.step, &self.world, &mut self.now.events);
        if step < self.start {
            return;
        }
        let budget = self.budget.filter(|_| detail == Detail::Everything);
        if let Some(budget) = budget {
            self.lookers.clear();
            self.lookers.extend(
                self.now.watchers.iter().map(|(&viewer, watcher)| (viewer, watcher.looked_at)),
            );
            budget.choose(&mut self.lookers, world);
        }
        let elapsed = if step == self.start { 0.0 } else { STEP };
        for (&viewer, watcher) in &mut self.now.watchers {
            if detail == Detail::Poses && !watcher.tracks() {
                continue;
            }
            if budget.is_none()
                || self.lookers.binary_search_by_key(&viewer, |looker| looker.0).is_ok()
            {
                watcher.look(viewer, world, step, &mut self.near, events);
            }
            watcher.ponder(viewer, world, step, elapsed, events);
            if let Some(gun) = &mut watcher.gun {
                gun.acquire(viewer, &watcher.contacts, world);
                if detail == Detail::Everything {
                    events.extend(gun.fire(viewer, &mut watcher.contacts, world, step));
                }
            }
        }
        if detail == Detail::Everything {
            self.now.cameras.iter_mut().for_each(|(&camera, fades)| fades.update(camera, world));
        }
    }

    /// Everything as it stands now: for verdicts, cones, aim assist, names and poses.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// How many steps have been run.
    pub fn steps(&self) -> u64 {
        self.now.step
    }

    /// Seconds that have been run.
    pub fn time(&self) -> f64 {
        seconds_at(self.now.step)
    }

    /// What happened in the last call of [`advance`](Self::advance) or [`step`](Self::step), in
    /// order. What holds from the very start is told with the first step.
    pub fn events(&self) -> &[Event] {
        &self.now.events
    }

    /// The entities that a step may move: those that sweep, patrol or track, and the cameras.
    pub fn moving(&self) -> impl Iterator<Item = Handle> {
        let cameras = self.now.cameras.keys().filter(|camera| !self.movers.contains_key(camera));
        self.movers.keys().chain(cameras).copied()
    }

    /// What a viewer knows of each target that it has ever seen.
    pub fn contacts(&self, viewer: Handle) -> &[Contact] {
        self.now.watchers.get(&viewer).map_or(&[], |watcher| &watcher.contacts)
    }

    /// What a viewer knows of a target. `None` if it has never seen it.
    pub fn contact(&self, viewer: Handle, target: Handle) -> Option<&Contact> {
        self.now.watchers.get(&viewer)?.contact(target)
    }

    /// How aware a viewer is of a target, from 0 to 1.
    pub fn awareness(&self, viewer: Handle, target: Handle) -> f32 {
        self.contact(viewer, target).map_or(0.0, |contact| contact.awareness)
    }

    /// Whom a turret is after.
    pub fn target(&self, turret: Handle) -> Option<Handle> {
        self.now.watchers.get(&turret)?.gun?.target
    }

    /// A camera with its live projection: for its draw list and its pulled-in pose.
    pub fn view(&self, camera: Handle) -> Option<View<'_>> {
        let view = self.world.view(camera)?;
        match self.projections.get(&camera) {
            Some(&projection) => view.with_projection(projection).ok(),
            None => Some(view),
        }
    }

    /// Whatever is not opaque for a camera, in order, with its opacity.
    pub fn fades(&self, camera: Handle) -> impl Iterator<Item = (Occluder, f32)> {
        self.now.cameras.get(&camera).into_iter().flat_map(Fades::iter)
    }

    /// An entity's opacity for a camera, from 0 to 1. For a wall, that of its most faded segment.
    pub fn opacity(&self, camera: Handle, entity: Handle) -> f32 {
        let own = self.fades(camera).filter(|(occluder, _)| occluder.entity == entity);
        own.map(|(_, opacity)| opacity).fold(1.0, f32::min)
    }

    /// Caps how many viewers look in a step, or lifts the cap.
    pub fn set_budget(&mut self, budget: Option<Budget>) {
        self.budget = budget;
    }

    /// Steps since a viewer last looked: 0, unless there is a [`Budget`].
    pub fn answer_age(&self, viewer: Handle) -> Option<u64> {
        Some(self.now.step - self.now.watchers.get(&viewer)?.looked_at.min(self.now.step))
    }
}

/// Whether time can matter to it.
fn is_active(entity: &Entity) -> bool {
    entity.sight.is_some()
        || entity.sweep.is_some()
        || entity.patrol.is_some()
        || matches!(entity.kind, Kind::Camera(_))
}

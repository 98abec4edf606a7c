//! How well each camera's culling and fading do across a level, and what the classic shortcuts lose.

mod drawing;
mod fans;
mod methods;
mod places;
mod sheets;
#[cfg(test)]
mod tests;
mod tune;

use glam::Vec3;

use super::study::{Floors, Grid, Progress, Stage, Stopped, Subject};
use crate::level::{Entity, Kind, Level, Name, Pose};
use crate::perception::{Handle, View, World};
pub use drawing::Map;
pub use fans::{Fan, FanAudit, GOOD_FAN};
pub use methods::{Comparison, CullScore, FadeScore};
pub use places::{Fault, Place};
pub use sheets::Sheet;
pub use tune::{Change, Reach, Tuning};

/// Metres between the places that the focus is put at, unless the level is too large for that.
const USUAL_CELL: f64 = 0.25;
const USUAL_CELLS: usize = 30_000;
const PREVIEW_CELLS: usize = 1_200;
/// Each has a copy of the world to move the focus in.
const BATCHES: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// Default every camera that has a focus.
    pub camera: Option<Name>,
    /// Metres a second at which the focus walks, for flicker.
    pub speed: f32,
    /// Whether a few places will do.
    pub is_preview: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { camera: None, speed: 3.0, is_preview: false }
    }
}

#[derive(Clone, Debug)]
pub struct Audit {
    pub cameras: Vec<CameraAudit>,
    /// One for each sight that is in use.
    pub fans: Vec<FanAudit>,
}

#[derive(Clone, Debug)]
pub struct CameraAudit {
    pub name: Name,
    pub focus: Name,
    pub lens: Option<Name>,
    pub places: Floors<Place>,
    pub comparison: Comparison,
}

impl Audit {
    pub fn of(level: &Level, options: &Options, progress: &Progress) -> Result<Self, Stopped> {
        let focus_of = |entity: &Entity| match &entity.kind {
            Kind::Camera(camera) => camera
                .focus
                .as_deref()
                .and_then(|focus| level.entity(focus))
                .map(|focus| (camera.lens.clone(), focus)),
            _ => None,
        };
        let chosen =
            options.camera.as_deref().map(|name| Subject::entity(level, name)).transpose()?;
        if let Some(entity) = chosen.filter(|entity| focus_of(entity).is_none()) {
            return Err(Stopped::NoFocus(entity.name.clone()));
        }
        let wanted = level
            .entities
            .iter()
            .filter(|entity| chosen.is_none_or(|chosen| chosen.name == entity.name));
        let cameras: Vec<_> =
            wanted.filter_map(|entity| Some((entity, focus_of(entity)?))).collect();
        let (world, mut audits) = (World::lenient(level), Vec::new());
        for (done, (camera, (lens, focus))) in cameras.iter().enumerate() {
            let Some(rig) = Rig::new(&world, camera, focus) else { continue };
            // A focus that is no figure goes wherever a player can.
            let subject = Subject::of(level, Some(&focus.name)).unwrap_or_else(|_| Subject {
                name: Some(focus.name.clone()),
                figure: Default::default(),
                layer: focus.layer_name().into(),
            });
            let stage = Stage::empty(level, subject, None);
            let share = 0.9 / (cameras.len() - done) as f32;
            let places = places::survey(
                &rig,
                &stage,
                &spots(&rig, &stage, options, progress)?,
                options.speed,
                share * 0.7,
                progress,
            )?;
            let comparison =
                methods::compare(&rig, &places.items, options.is_preview, share * 0.7, progress)?;
            audits.push(CameraAudit {
                name: camera.name.clone(),
                focus: focus.name.clone(),
                lens: lens.clone(),
                places,
                comparison,
            });
        }
        Ok(Self {
            cameras: audits,
            fans: fans::audit(level, &world, options.is_preview, progress)?,
        })
    }
}

/// Wherever the focus fits, within the level's extent.
fn spots(
    rig: &Rig,
    stage: &Stage,
    options: &Options,
    progress: &Progress,
) -> Result<Floors<Vec3>, Stopped> {
    let most = if options.is_preview { PREVIEW_CELLS } else { USUAL_CELLS };
    let grid = Grid::fitting(&stage.extent.grown(1.0), USUAL_CELL, most);
    let fits = |feet: &Vec3| {
        rig.world.obstacle_between(*feet, *feet, &stage.subject.figure, Some(rig.focus)).is_none()
    };
    Ok(Floors::new(
        grid,
        progress
            .map(0.02, grid.len(), |cell| stage.floors(grid.centre(cell)).filter(fits).collect())?,
    ))
}

impl CameraAudit {
    /// Square metres that the focus was walked over.
    pub fn area(&self) -> f64 {
        self.places.items.len() as f64 * self.places.grid.cell.powi(2)
    }

    pub fn area_with(&self, fault: Fault) -> f64 {
        self.places.items.iter().filter(|place| place.has(fault)).count() as f64
            * self.places.grid.cell.powi(2)
    }

    /// A place with the fault, among as many others as can be.
    pub fn example_of(&self, fault: Fault) -> Option<&Place> {
        let (places, grid) = (&self.places, self.places.grid);
        let company = |place: &&Place| {
            let near =
                grid.around(glam::Vec2::new(place.feet.x, place.feet.z), 2.0 * grid.cell as f32);
            near.flat_map(|cell| places.column(cell)).filter(|other| other.has(fault)).count()
        };
        places.items.iter().filter(|place| place.has(fault)).max_by_key(company)
    }

    pub fn mean_drawn(&self) -> f64 {
        self.places.items.iter().map(|place| f64::from(place.drawn)).sum::<f64>()
            / self.places.items.len().max(1) as f64
    }

    pub fn busiest(&self) -> Option<&Place> {
        self.places.items.iter().max_by_key(|place| place.drawn)
    }
}

/// A camera and its focus, in a world that is never changed itself.
#[derive(Clone, Copy)]
struct Rig<'w> {
    world: &'w World,
    camera: Handle,
    focus: Handle,
}

impl<'w> Rig<'w> {
    fn new(world: &'w World, camera: &Entity, focus: &Entity) -> Option<Self> {
        let camera = world.find(&camera.name).filter(|&camera| world.view(camera).is_some())?;
        Some(Self { world, camera, focus: world.find(&focus.name)? })
    }

    /// The camera once its focus has been put there, in a copy of the world.
    fn view_of<'a>(&self, copy: &'a mut World, feet: Vec3) -> Option<(&'a World, View<'a>)> {
        copy.set_pose(self.focus, Pose { at: feet, ..self.world.pose(self.focus)? }).ok()?;
        Some((copy, copy.view(self.camera)?))
    }

    /// Works on each item with a copy of the world, on all cores. The results come in order.
    fn map<T: Sync, R: Send>(
        &self,
        items: &[T],
        share: f32,
        progress: &Progress,
        work: impl Fn(&mut World, &T) -> R + Sync,
    ) -> Result<Vec<R>, Stopped> {
        // Copying a huge world costs more than evening out the work saves.
        let batches =
            if self.world.entity_count() > 50_000 { rayon::current_num_threads() } else { BATCHES };
        let batches: Vec<&[T]> = items.chunks(items.len().div_ceil(batches).max(1)).collect();
        let results = progress.map(share, batches.len(), |batch| {
            let mut copy = self.world.clone();
            batches[batch]
                .iter()
                .map_while(|item| progress.check().ok().map(|()| work(&mut copy, item)))
                .collect::<Vec<R>>()
        })?;
        progress.check()?;
        Ok(results.into_iter().flatten().collect())
    }
}

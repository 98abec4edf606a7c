//! The races, one module for each kind of question.

mod cameras;
mod cones;
mod frame;
mod load;
mod sight;
mod town;

use std::path::Path;

use fastrand::Rng;
use serde::Serialize;
use viewcone::glam::Vec3;
use viewcone::level::{Camera, Entity, Figure, Kind, Lens, Level, Pose, Sight};
use viewcone::perception::World;

use crate::forest::{between, half_side, spot};

const TREES: usize = 5_700;
const EYE: f32 = 1.6;

#[derive(Clone, Copy, Debug, Serialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
#[value(rename_all = "snake_case")]
pub enum Work {
    ConeMaps,
    ConeForest,
    SightForest,
    SightMesh,
    Cull,
    OccludersRay,
    OccludersSilhouette,
    Frame,
    Load,
}

#[derive(Serialize)]
pub struct Row {
    pub work: Work,
    pub case: String,
    pub peer: &'static str,
    pub speedup: f64,
    pub target: f64,
    pub peer_us: f64,
    pub viewcone_us: f64,
}

impl Work {
    pub fn run(self, maps: &Path) -> Vec<Row> {
        use viewcone::level::Occluders;
        let rng = &mut Rng::with_seed(self as u64);
        let (target, outcomes) = match self {
            Self::ConeMaps => (18.0, cones::on_maps(maps, rng)),
            Self::ConeForest => (5.0, vec![cones::in_forest(rng)]),
            Self::SightForest => (2.0, sight::in_forest(rng)),
            Self::SightMesh => (0.7, vec![sight::in_town(rng)]),
            Self::Cull => (4.0, vec![cameras::cull(TREES, rng), cameras::cull(TREES * 100, rng)]),
            Self::OccludersRay => (2.0, vec![cameras::occluders(Occluders::Ray, rng)]),
            Self::OccludersSilhouette => {
                (1.0, vec![cameras::occluders(Occluders::Silhouette, rng)])
            }
            Self::Frame => (3.0, vec![frame::run(rng)]),
            Self::Load => (0.5, vec![load::run(rng)]),
        };
        let row = |crate::race::Outcome { case, peer, peer_us, viewcone_us }| Row {
            work: self,
            case,
            peer,
            speedup: peer_us / viewcone_us,
            target,
            peer_us,
            viewcone_us,
        };
        outcomes.into_iter().map(row).collect()
    }
}

/// Adds a viewer named `viewer` with the sight `sight`.
fn with_viewer(mut level: Level, sight: Sight) -> Level {
    level.perception.sights.insert("sight".into(), sight);
    level.entities.push(Entity::new("viewer", Kind::Marker).with_sight("sight"));
    level
}

/// Adds a player, and a camera with that player as its focus.
fn add_camera(level: &mut Level, lens: Lens, number: usize) {
    level.perception.lenses.insert("lens".into(), lens);
    let hero = Entity::new(format!("hero_{number}"), Kind::Player(Figure::default()));
    let camera = Camera { lens: Some("lens".into()), focus: Some(hero.name.clone()), follow: None };
    level.entities.extend([hero, Entity::new(format!("camera_{number}"), Kind::Camera(camera))]);
}

/// A pose on the ground of the forest with its eye outside every tree, where Embree's surfaces and Viewcone's solids agree.
fn clearing(world: &World, rng: &mut Rng) -> Pose {
    let is_free = |at: &Vec3| world.line_is_clear(at.with_y(EYE), at.with_y(EYE));
    let at = std::iter::repeat_with(|| spot(rng, half_side(TREES)))
        .find(is_free)
        .expect("the search has no end");
    Pose::new(at, between(rng, 0.0, 360.0))
}

/// A third-person camera 17 m from the centre of a player who has that pose.
fn camera_behind(player: Pose) -> Pose {
    let pose = Pose { pitch: -30.0, ..player };
    Pose { at: player.at + Vec3::Y * 0.9 - pose.forward() * 17.0, ..pose }
}

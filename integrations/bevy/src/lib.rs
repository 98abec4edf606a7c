//! Viewcone levels in Bevy.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_viewcone::{ActiveLevel, Driven, Found, LevelEntity, ViewconePlugin};
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, ViewconePlugin))
//!     .add_systems(Startup, |mut commands: Commands, assets: Res<AssetServer>| {
//!         commands.insert_resource(ActiveLevel(assets.load("courtyard.ron")));
//!     })
//!     .add_systems(Update, (take_the_hero, raise_the_alarm))
//!     .run();
//!
//! fn take_the_hero(mut commands: Commands, new: Query<(Entity, &Name), Added<LevelEntity>>) {
//!     for (entity, _) in new.iter().filter(|(_, name)| name.as_str() == "hero") {
//!         commands.entity(entity).insert(Driven);
//!     }
//! }
//!
//! fn raise_the_alarm(mut found: MessageReader<Found>) {
//!     found.read().for_each(|found| info!("{} has found {}", found.viewer, found.target));
//! }
//! ```

mod asset;
mod cameras;
mod cones;
mod gizmos;
#[cfg(feature = "render")]
mod greybox;
mod level;
#[cfg(feature = "render")]
mod materials;
mod poses;
mod senses;

use bevy::asset::AssetEventSystems;
use bevy::prelude::*;

pub use asset::{LevelAsset, LoadError};
pub use cameras::{CullWithViewcone, Faded, LevelOfDetail, Segment};
pub use cones::ConeOf;
pub use gizmos::{ViewconeGizmos, ViewconeGizmosPlugin};
#[cfg(feature = "render")]
pub use greybox::GreyboxPlugin;
pub use level::{ActiveLevel, JoinLevel, LevelEntity, LevelLoaded, Viewcone};
pub use poses::{Crouching, Driven, Open};
pub use senses::{Awareness, Found, Lost, Recording, Shot};
pub use viewcone;

/// Loads the [`ActiveLevel`], gives each of its entities a Bevy entity, and keeps the two in step.
pub struct ViewconePlugin;

/// The plugin's systems. They run in `PostUpdate`, before transforms are propagated.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ViewconeSystems {
    /// Takes up a loaded or reloaded level.
    Load,
    /// Passes on what the game has changed, and advances the simulation.
    Step,
    /// Writes transforms, awareness, fades, cones and messages.
    Report,
}

impl Plugin for ViewconePlugin {
    fn build(&self, app: &mut App) {
        use ViewconeSystems::{Load, Report, Step};
        let is_loaded = resource_exists::<Viewcone>;
        let sets = (Load, Step.run_if(is_loaded), Report.run_if(is_loaded)).chain();
        let step = (level::join, poses::push, cameras::push_projections, senses::advance).chain();
        let report = (poses::pull, senses::report, cameras::fade, cameras::cull, cones::update);
        app.init_asset::<LevelAsset>()
            .register_asset_loader(asset::Loader)
            .add_message::<LevelLoaded>()
            .add_message::<Found>()
            .add_message::<Lost>()
            .add_message::<Shot>()
            .add_observer(level::leave)
            .configure_sets(
                PostUpdate,
                sets.before(TransformSystems::Propagate).before(AssetEventSystems),
            )
            .add_systems(
                PostUpdate,
                (level::load.in_set(Load), step.in_set(Step), report.in_set(Report)),
            );
        #[cfg(feature = "render")]
        app.add_systems(PostUpdate, materials::fade.in_set(Report).after(cameras::fade));
    }
}

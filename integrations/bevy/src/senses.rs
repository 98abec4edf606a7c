//! Time, awareness and what viewers notice.

use bevy::prelude::*;
use viewcone::{EventKind, Recorder};

use crate::{LevelEntity, Viewcone, poses};

/// A viewer's highest awareness of any target, from 0 to 1.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref)]
pub struct Awareness(f32);

/// While it is there, the run is recorded with it.
#[derive(Resource, Debug, Deref, DerefMut)]
pub struct Recording(pub Recorder);

/// A viewer's awareness of a target has filled.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Found {
    /// Who found.
    pub viewer: Entity,
    /// Whom.
    pub target: Entity,
}

/// A viewer's awareness of a found target has drained away.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Lost {
    /// Who lost.
    pub viewer: Entity,
    /// Whom, unless it has been despawned.
    pub target: Option<Entity>,
    /// Where it was last seen.
    pub last_known: Vec3,
}

/// A turret has shot.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    /// Who shot.
    pub turret: Entity,
    /// At whom.
    pub target: Entity,
    /// The point of it that the turret had a clear line to.
    pub at: Vec3,
}

pub fn advance(time: Res<Time>, mut game: ResMut<Viewcone>, recording: Option<ResMut<Recording>>) {
    game.advance(time.delta_secs());
    if let Some(Err(error)) = recording.map(|mut recording| recording.record(&game)) {
        error!("the recording has stopped: {error}");
    }
}

pub fn report(
    game: Res<Viewcone>,
    mut viewers: Query<(&LevelEntity, &mut Awareness)>,
    (mut found, mut lost, mut shot): (
        MessageWriter<Found>,
        MessageWriter<Lost>,
        MessageWriter<Shot>,
    ),
) {
    for (viewer, mut awareness) in &mut viewers {
        let highest =
            game.contacts(**viewer).iter().map(|contact| contact.awareness).fold(0.0, f32::max);
        awareness.set_if_neq(Awareness(highest));
    }
    for event in game.events() {
        let (Some(viewer), at) = (game.entity(event.viewer), poses::vector(event.at)) else {
            continue;
        };
        match (event.kind, game.entity(event.target)) {
            (EventKind::Found, Some(target)) => _ = found.write(Found { viewer, target }),
            (EventKind::Lost, target) => _ = lost.write(Lost { viewer, target, last_known: at }),
            (EventKind::Shot, Some(target)) => _ = shot.write(Shot { turret: viewer, target, at }),
            _ => {}
        }
    }
}

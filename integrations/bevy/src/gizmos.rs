//! Debug drawing.

use bevy::color::palettes::css::{GRAY, ORANGE, RED};
use bevy::prelude::*;
use viewcone::Handle;

use crate::poses::vector;
use crate::{Viewcone, ViewconeSystems};

/// Draws each viewer's cone, its sight lines to the targets in range, and last known positions.
pub struct ViewconeGizmosPlugin;

/// The group by which those gizmos are switched and styled.
#[derive(GizmoConfigGroup, Reflect, Default)]
pub struct ViewconeGizmos;

impl Plugin for ViewconeGizmosPlugin {
    fn build(&self, app: &mut App) {
        app.init_gizmo_group::<ViewconeGizmos>()
            .add_systems(PostUpdate, draw.in_set(ViewconeSystems::Report));
    }
}

fn draw(game: Res<Viewcone>, mut gizmos: Gizmos<ViewconeGizmos>) {
    if gizmos.config.enabled {
        game.world().viewers().for_each(|viewer| draw_viewer(&game, viewer, &mut gizmos));
    }
}

fn draw_viewer(game: &Viewcone, viewer: Handle, gizmos: &mut Gizmos<ViewconeGizmos>) {
    let Some(eye) = game.world().eye(viewer) else { return };
    let [red, green, blue] = eye.sight().cone.colour;
    gizmos.lineloop(
        eye.cone().outline().iter().copied().map(vector),
        Color::srgb_u8(red, green, blue),
    );
    eye.each_near_target(|target| {
        if let Some(verdict) =
            eye.verdict(target).filter(|verdict| verdict.is_seen() || verdict.blocker().is_some())
        {
            gizmos.line(
                vector(eye.position()),
                vector(verdict.line_end),
                if verdict.is_seen() { RED } else { GRAY },
            );
        }
    });
    for contact in game.contacts(viewer).iter().filter(|contact| contact.found && !contact.seen) {
        gizmos.sphere(vector(contact.last_known), 0.3, ORANGE);
    }
}

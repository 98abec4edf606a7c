//! The opacity of what hides a camera's focus.

use glam::Vec3;

use super::clock::{STEP, share_of};
use super::step_at;
use crate::perception::{Handle, Occluder, Stamp, World};

/// A camera or focus that moves more metres than this in one step has been teleported.
const TELEPORT: f32 = 2.0;

#[derive(Clone, Copy, Debug)]
struct Fade {
    occluder: Occluder,
    /// From 0, untouched, to 1, at the lens's opacity.
    depth: f32,
    /// Steps since it was last in the way.
    clear_for: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Fades {
    /// In the order of their occluders.
    fades: Vec<Fade>,
    occluders: Vec<Occluder>,
    /// The opacity at which an occluder comes to rest.
    floor: f32,
    /// The places of the camera and its focus in the last step, and the world then.
    basis: Option<([Vec3; 2], Stamp)>,
}

impl Fades {
    pub fn update(&mut self, camera: Handle, world: &World) {
        let view = world.view(camera);
        let focus = view.as_ref().and_then(|view| world.pose(view.focus()?));
        let (Some(view), Some(focus)) = (view, focus) else {
            self.fades.clear();
            self.basis = None;
            return;
        };
        let (places, lens) = ([view.rest_pose().at, focus.at], view.lens());
        let before = self.basis.replace((places, world.stamp()));
        if before != self.basis {
            view.occluders_into(&mut self.occluders);
        }
        self.floor = lens.response.opacity();
        let is_cut = before.is_none_or(|(before, _)| {
            before.iter().zip(places).any(|(before, now)| before.distance(now) > TELEPORT)
        });
        if is_cut {
            self.fades.clear();
        }
        self.fades.iter_mut().for_each(|fade| fade.clear_for += 1);
        for &occluder in &self.occluders {
            match self.fades.binary_search_by_key(&occluder, |fade| fade.occluder) {
                Ok(place) => self.fades[place].clear_for = 0,
                Err(place) => {
                    self.fades.insert(place, Fade { occluder, depth: is_cut.into(), clear_for: 0 })
                }
            }
        }
        let hold = step_at(lens.fade_hold);
        self.fades.retain_mut(|fade| {
            // It goes on fading through the hold, so that a flickering edge fades as a steady one does.
            let is_held = fade.clear_for <= hold;
            let change =
                if is_held { share_of(lens.fade_out, STEP) } else { -share_of(lens.fade_in, STEP) };
            fade.depth = (fade.depth + change).min(1.0);
            fade.depth > 0.0
        });
    }

    /// Each occluder that is not opaque, with its opacity.
    pub fn iter(&self) -> impl Iterator<Item = (Occluder, f32)> {
        let opacity = |depth: f32| (1.0 - depth) + depth * self.floor;
        self.fades
            .iter()
            .map(move |fade| (fade.occluder, opacity(fade.depth)))
            .filter(|fade| fade.1 < 1.0)
    }
}

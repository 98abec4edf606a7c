use super::{Counts, Timings, timed};
use crate::level::{Lens, Pose, Response};
use crate::perception::{DrawList, Handle, Occluder, View, World};

/// What one camera draws, and what hides its focus.
#[derive(Debug)]
pub struct Shot {
    pub camera: Handle,
    pub lens: Lens,
    /// The pose that it culls from, after any pull-in.
    pub pose: Pose,
    /// Whether that is the pose of an earlier moment.
    pub frozen: bool,
    pub drawn: DrawList,
    /// How many entities with a body are not drawn.
    pub culled: usize,
    pub occluders: Vec<Occluder>,
    is_answered: bool,
}

impl Shot {
    /// It has no answers until its first update.
    pub(super) fn new(camera: Handle, view: &View) -> Self {
        let (lens, pose) = (view.lens().clone(), view.pose());
        Self {
            camera,
            lens,
            pose,
            frozen: false,
            drawn: DrawList::default(),
            culled: 0,
            occluders: Vec::new(),
            is_answered: false,
        }
    }

    pub(super) fn is_for(&self, camera: Handle, view: &View, frozen: bool) -> bool {
        self.is_answered
            && (self.camera, self.frozen) == (camera, frozen)
            && self.lens == *view.lens()
    }

    pub(super) fn update(
        &mut self,
        camera: Handle,
        view: View,
        frozen: bool,
        bodies: usize,
        timings: &mut Timings,
    ) {
        let mut spent = Timings::default();
        let pose = timed(&mut spent.occlusion, || {
            view.occluders_into(&mut self.occluders);
            view.pose()
        });
        if !frozen || camera != self.camera {
            self.pose = pose;
        }
        if self.lens != *view.lens() {
            self.lens = view.lens().clone();
        }
        (self.camera, self.frozen) = (camera, frozen);
        timed(&mut spent.cull, || view.held_at(self.pose).cull_into(&mut self.drawn));
        self.culled = bodies.saturating_sub(self.drawn.len());
        self.is_answered = true;
        *timings = Timings { cull: spent.cull, occlusion: spent.occlusion, ..*timings };
    }

    /// The view that it culls with.
    pub fn view<'w>(&self, world: &'w World) -> Option<View<'w>> {
        Some(world.view(self.camera)?.held_at(self.pose))
    }

    /// Each occluder with the opacity at which it comes to rest.
    pub fn fades(&self) -> impl Iterator<Item = (Occluder, f32)> {
        self.occluders.iter().map(|&occluder| (occluder, self.lens.response.opacity()))
    }

    pub fn counts(&self) -> Counts {
        let occluding = self.occluders.chunk_by(|a, b| a.entity == b.entity).count();
        let faded = if self.lens.response == Response::PullIn { 0 } else { occluding };
        Counts { drawn: self.drawn.len(), culled: self.culled, faded }
    }
}

use glam::DVec3;

use super::View;
use super::occlusion::overlaps;
use crate::geometry::{Around, Bounds, Dimension, Segment, gjk};
use crate::level::Pose;
use crate::perception::model::{Body, Part};
use crate::perception::world::Slot;

/// Metres to within which the pulled-in position is found.
const PRECISION: f64 = 1e-3;
/// The most places that are tried for the near plane.
const MOST_STEPS: f64 = 400.0;

impl View<'_> {
    /// The pose nearest to its own, on the way to the focus's centre, from which the focus is clear
    /// and the near plane is outside every body.
    pub(super) fn pulled_in(&self) -> Pose {
        let Some(focus) = self.focus_body() else { return self.rest };
        let way = Segment::new(self.rest.at.as_dvec3(), focus.centre);
        let pose = |t: f64| Pose { at: way.at(t).as_vec3(), ..self.rest };
        let length = way.along.length().max(PRECISION);
        // Moving in only ever shrinks the silhouette's hull, so once the focus is clear it stays so.
        let is_clear = |t: f64| self.is_clear_from(pose(t).at.as_dvec3(), &focus);
        let clear = if is_clear(0.0) { 0.0 } else { first_where(0.0, 1.0, length, is_clear) };

        let has_room = |t: f64| self.near_plane_has_room(pose(t));
        let step = (0.05 / length).max(MOST_STEPS.recip());
        let steps = (0..).map(|count| clear + step * f64::from(count)).take_while(|&t| t <= 1.0);
        match steps.into_iter().find(|&t| has_room(t)) {
            Some(t) if t > clear => pose(first_where(t - step, t, length, has_room)),
            _ => pose(clear),
        }
    }

    fn is_clear_from(&self, camera: DVec3, focus: &Body) -> bool {
        // What overlaps the focus never leaves its silhouette, so it need only leave the line to its centre.
        let can_be_cleared = |slot: &Slot, part: &Part| {
            let placement = slot.placement(Dimension::Whole);
            let line = placement.segment_to_local(&Segment::new(camera, focus.centre));
            !overlaps(&placement, part, focus)
                || (part.solid.touches(&line, 0.0, Dimension::Whole)
                    && !part.solid.holds(line.end(), 0.0, Dimension::Whole))
        };
        let mut clear = true;
        self.each_in_the_way(camera, focus, can_be_cleared, |_| clear = false);
        clear
    }

    /// Whether the pyramid from the camera to its near plane meets neither the ground nor any body but the focus.
    fn near_plane_has_room(&self, pose: Pose) -> bool {
        let [a, b, c, d, ..] = *self.frustum_at(pose).corners();
        let pyramid = [pose.at.as_dvec3(), a, b, c, d];
        let bounds = Bounds::of(pyramid);
        let mut room = !self.world.has_ground() || bounds.min.y > 0.0;
        self.world.each_part(&Around::new(&bounds, Dimension::Whole), |slot, part| {
            let meets = || {
                slot.placement(Dimension::Whole).comes_within(
                    &part.solid,
                    &gjk::hull(&pyramid),
                    0.0,
                    Dimension::Whole,
                )
            };
            room = room && (Some(slot.handle) == self.focus || !meets());
        });
        room
    }
}

/// Narrows down where `holds` turns true between two shares of a way that is `length` metres long.
fn first_where(mut before: f64, mut after: f64, length: f64, holds: impl Fn(f64) -> bool) -> f64 {
    while (after - before) * length > PRECISION {
        let middle = before.midpoint(after);
        if holds(middle) { after = middle } else { before = middle }
    }
    after
}

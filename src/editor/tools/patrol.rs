//! A patrol's points and waits, which are two lists kept in step.

use glam::Vec3;

use crate::level::Patrol;

impl Patrol {
    /// Adds a point with no wait. The later waits, and the last one at the start, keep their places.
    pub(crate) fn insert_stop(&mut self, index: usize, point: Vec3) {
        self.points.insert(index, point);
        if index < self.waits.len() {
            self.waits.insert(index, 0.0);
        }
    }

    /// Takes out the point, if there is one, with its wait.
    pub(crate) fn remove_stop(&mut self, index: usize) {
        if index < self.points.len() {
            self.points.remove(index);
            if index < self.waits.len() {
                self.waits.remove(index);
            }
        }
    }
}

//! Where the editor's own views look. None of this is saved with the level.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Optics;
use crate::geometry::Bounds;
use crate::level::{Pose, limits};

/// Half the width, in metres, of the least that framing shows.
const LEAST_FRAMED: f64 = 5.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cameras {
    pub top: TopCamera,
    pub orbit: Orbit,
    /// Half the extent that the top view is to fit, once it knows its size.
    to_fit: Option<Vec2>,
    top_is_shared: Option<bool>,
    /// By how much the orbit has backed away to suit a tall view.
    backed_away: Option<f32>,
}

impl Cameras {
    pub fn frame(&mut self, bounds: Bounds) {
        let (centre, half) = (
            bounds.centre().as_vec3(),
            bounds.half().max(glam::DVec3::new(LEAST_FRAMED, 0.0, LEAST_FRAMED)).as_vec3(),
        );
        (self.top.centre, self.to_fit) = (centre.xz(), Some(half.xz()));
        (self.orbit.target, self.orbit.distance) = (centre, half.length() * 2.2);
        self.backed_away = None;
    }

    /// Finishes framing for a top view of that many points.
    pub fn fit_top(&mut self, size: Vec2) {
        if let Some(half) = self.to_fit.take() {
            self.top.points_per_metre = 1.0;
            self.top.zoom(Vec2::ZERO, (size * 0.44 / half).min_element());
        }
    }

    /// Keeps in sight what was, when the top view gets a narrower or wider share of the window.
    pub fn share_top(&mut self, is_shared: bool) {
        if let Some(was_shared) = self.top_is_shared.replace(is_shared)
            && was_shared != is_shared
            && self.to_fit.is_none()
        {
            self.top.zoom(Vec2::ZERO, if is_shared { 0.5 } else { 2.0 });
        }
    }

    /// Keeps as much in sight sideways in a 3D view that is taller than it is wide.
    pub fn fit_orbit(&mut self, aspect: f32) {
        let factor = aspect.recip().clamp(1.0, 3.0);
        self.orbit.distance *= factor / self.backed_away.replace(factor).unwrap_or(1.0);
    }

    /// Puts the top view exactly there, in place of any framing that is under way.
    pub fn set_top(&mut self, top: TopCamera) {
        (self.top, self.to_fit) = (top, None);
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TopCamera {
    /// The (x, z) in the middle of the view.
    pub centre: Vec2,
    pub points_per_metre: f32,
}

impl Default for TopCamera {
    fn default() -> Self {
        Self { centre: Vec2::ZERO, points_per_metre: 20.0 }
    }
}

impl TopCamera {
    /// Straight down from above anything that a level can hold.
    pub fn pose(&self) -> Pose {
        Pose {
            at: Vec3::new(self.centre.x, 2.0 * limits::COORDINATE, self.centre.y),
            pitch: -90.0,
            ..Pose::default()
        }
    }

    pub fn optics(&self, height_in_points: f32) -> Optics {
        Optics::Orthographic { height: height_in_points.max(1.0) / self.points_per_metre }
    }

    /// Moves the picture by that many points.
    pub fn pan(&mut self, by: Vec2) {
        let limit = Vec2::splat(limits::COORDINATE);
        self.centre = (self.centre - by / self.points_per_metre).clamp(-limit, limit);
    }

    /// Magnifies about a point that is given from the middle of the view.
    pub fn zoom(&mut self, about: Vec2, factor: f32) {
        self.pan(-about);
        self.points_per_metre = (self.points_per_metre * factor).clamp(0.002, 4000.0);
        self.pan(about);
    }
}

/// The 3D view's eye, which circles a target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    pub target: Vec3,
    pub yaw: f32,
    pub pitch: f32,
    pub distance: f32,
}

impl Default for Orbit {
    fn default() -> Self {
        Self { target: Vec3::ZERO, yaw: 25.0, pitch: -42.0, distance: 40.0 }
    }
}

impl Orbit {
    pub const OPTICS: Optics = Optics::Perspective { fov_y: 50.0 };

    pub fn pose(&self) -> Pose {
        let turned = Pose { yaw: self.yaw, pitch: self.pitch, ..Pose::default() };
        Pose { at: self.target - turned.forward() * self.distance, ..turned }
    }
}

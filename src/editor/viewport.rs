use egui::{Pos2, Rect};
use glam::{Vec2, Vec3};

use super::{Optics, Projector};
use crate::geometry::Segment;
use crate::level::Pose;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ViewKind {
    Top,
    /// The free 3D view.
    Scene,
    /// Through a camera or a viewer's eye.
    Camera,
}

/// A view as it lies on the screen this frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub kind: ViewKind,
    pub rect: Rect,
    pub projector: Projector,
}

impl Viewport {
    pub fn new(kind: ViewKind, rect: Rect, pose: Pose, optics: Optics) -> Self {
        Self {
            kind,
            rect,
            projector: Projector::new(pose, optics, from_pos(rect.center()), rect.height()),
        }
    }

    /// `None` behind the eye.
    pub fn pos(&self, point: Vec3) -> Option<Pos2> {
        self.projector.to_screen(point).map(to_pos)
    }

    /// The part of a line that is in front of the eye.
    pub fn line(&self, from: Vec3, to: Vec3) -> Option<[Pos2; 2]> {
        self.projector.line(from, to).map(|ends| ends.map(to_pos))
    }

    pub fn ray(&self, pos: Pos2) -> Segment {
        self.projector.ray(from_pos(pos))
    }

    /// Where the ray under a screen point meets the level plane at that height.
    pub fn on_plane(&self, pos: Pos2, y: f32) -> Option<Vec3> {
        self.projector.on_plane(from_pos(pos), y)
    }
}

pub fn to_pos(point: Vec2) -> Pos2 {
    Pos2::new(point.x, point.y)
}

pub fn from_pos(pos: Pos2) -> Vec2 {
    Vec2::new(pos.x, pos.y)
}

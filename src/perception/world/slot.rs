use std::sync::Arc;

use glam::DMat3;

use super::Handle;
use super::index::Listing;
use crate::geometry::{Bounds, Dimension, Placement};
use crate::level::{Kind, Name, Pose};
use crate::perception::model::{Archetype, Body, Model};

/// A layer's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layer(pub u32);

/// What the world keeps of an entity. What a sight line reads comes first.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Slot {
    pub archetype: Arc<Archetype>,
    pub pose: Pose,
    pub scale: f32,
    pub layer: Layer,
    pub handle: Handle,
    /// Whether it is crouching, or open.
    pub lowered: bool,
    /// Whether it is still in the world.
    pub alive: bool,
    /// How its body is turned.
    pub rotation: DMat3,
    pub listing: Listing,
    /// The number of its sight profile.
    pub sight: Option<u32>,
    pub name: Name,
}

impl Slot {
    #[inline]
    pub fn kind(&self) -> &Kind {
        &self.archetype.kind
    }

    #[inline]
    pub fn model(&self) -> &Model {
        if self.lowered { &self.archetype.lowered } else { &self.archetype.usual }
    }

    pub fn set_pose(&mut self, pose: Pose) {
        self.pose = pose;
        // These are round and stay upright, however they aim.
        if !matches!(self.kind(), Kind::Player(_) | Kind::Guard(_) | Kind::Turret(_)) {
            self.rotation = pose.rotation();
        }
    }

    #[inline]
    pub fn is_tilted(&self) -> bool {
        (self.pose.pitch != 0.0 || self.pose.roll != 0.0) && self.rotation != DMat3::IDENTITY
    }

    /// Where its body is for a query of that dimension: a footprint takes no pitch or roll.
    #[inline]
    pub fn placement(&self, dimension: Dimension) -> Placement {
        let levelled = dimension == Dimension::Footprint && self.is_tilted();
        let rotation = if levelled {
            Pose::new(self.pose.at, self.pose.yaw).rotation()
        } else {
            self.rotation
        };
        Placement { origin: self.pose.at.as_dvec3(), rotation, scale: self.scale.into() }
    }

    #[inline]
    pub fn body(&self, dimension: Dimension) -> Body<'_> {
        Body::new(self.model(), self.placement(dimension))
    }

    pub fn bounds(&self) -> Bounds {
        self.body(Dimension::Whole).bounds()
    }
}

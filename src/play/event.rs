use glam::Vec3;

use crate::perception::Handle;

/// Something that happened between a viewer and a target.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// Who saw, found, lost or shot.
    pub viewer: Handle,
    /// Whom. It may have been removed since.
    pub target: Handle,
    /// The point that was shot at; otherwise the target's last known position.
    pub at: Vec3,
    /// The step in which it happened.
    pub step: u64,
}

/// What an [`Event`] tells of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// The target came into sight.
    Sighted,
    /// The target went out of sight.
    Hidden,
    /// Awareness of the target filled.
    Found,
    /// Awareness of a found target drained away.
    Lost,
    /// A turret shot at the target.
    Shot,
}

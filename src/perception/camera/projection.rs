use glam::DVec2;

use crate::geometry::{Volume, angle};
use crate::level::{Invalid, Lens};

/// Stands in for a far plane at infinity: nothing in a level is farther.
const FARTHEST: f32 = 4e5;

/// The shape of a camera's frustum. The fields mean what those of a [`Lens`] do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection {
    /// The full vertical angle in degrees.
    pub fov_y: f32,
    /// The picture's height in metres. With it, the projection is orthographic.
    pub ortho: Option<f32>,
    /// Width over height.
    pub aspect: f32,
    /// Metres to the near plane.
    pub near: f32,
    /// Metres to the far plane; may be infinite.
    pub far: f32,
}

impl Projection {
    /// The projection that a lens was saved with.
    pub fn of(lens: &Lens) -> Self {
        Self {
            fov_y: lens.fov_y,
            ortho: lens.ortho,
            aspect: lens.aspect,
            near: lens.near,
            far: lens.far,
        }
    }

    pub(super) fn checked(self) -> Result<Self, Invalid> {
        let Self { fov_y, ortho, aspect, near, far } = self;
        let far = if far > FARTHEST { FARTHEST } else { far };
        Lens { fov_y, ortho, aspect, near, far, ..Lens::default() }.validate()?;
        Ok(Self { far, ..self })
    }

    /// Half the width and height of the picture at a depth of one metre, were it a perspective one.
    pub(super) fn spread(&self) -> DVec2 {
        let (sin, cos) = angle::sin_cos(f64::from(self.fov_y) / 2.0);
        DVec2::new(self.aspect.into(), 1.0) * (sin / cos)
    }

    pub(super) fn volume(&self) -> Volume {
        let (base, spread) = match self.ortho {
            Some(height) => {
                (DVec2::new(self.aspect.into(), 1.0) * f64::from(height) / 2.0, DVec2::ZERO)
            }
            None => (DVec2::ZERO, self.spread()),
        };
        Volume { base, spread, near: self.near.into(), far: self.far.min(FARTHEST).into() }
    }
}

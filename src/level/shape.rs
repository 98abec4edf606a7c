use glam::{Mat3, Vec3};
use serde::{Deserialize, Serialize};

use super::Name;

/// A body that stands on its entity's position. Sizes are in metres and positive.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs, reason = "the fields are plain sizes")]
pub enum Shape {
    /// A cuboid.
    Box { size: Vec3 },
    /// An upright cylinder.
    Cylinder { radius: f32, height: f32 },
    /// A ball.
    Sphere { radius: f32 },
    /// An upright cone with its tip at the top.
    Cone { radius: f32, height: f32 },
    /// A two-sided surface whose own origin is at the entity's position.
    Mesh(MeshRef),
}

/// A use of a mesh that instances share.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MeshRef {
    /// A glTF or GLB file, relative to the level: its whole scene, or with `#2` added, that one mesh.
    pub file: Name,
    /// A factor for each axis; a negative one mirrors. Default (1, 1, 1).
    #[serde(default = "unstretched")]
    pub stretch: Vec3,
    /// How far x moves with y, x with z, and y with z. Default (0, 0, 0).
    #[serde(default)]
    pub shear: Vec3,
}

fn unstretched() -> Vec3 {
    Vec3::ONE
}

impl MeshRef {
    /// The mesh as its file has it.
    pub fn new(file: impl Into<Name>) -> Self {
        Self { file: file.into(), stretch: unstretched(), shear: Vec3::ZERO }
    }

    /// The stretch and shear as one upper triangular matrix.
    pub fn distortion(&self) -> Mat3 {
        let (stretch, shear) = (self.stretch, self.shear);
        Mat3::from_cols(
            Vec3::new(stretch.x, 0.0, 0.0),
            Vec3::new(shear.x, stretch.y, 0.0),
            Vec3::new(shear.y, shear.z, stretch.z),
        )
    }
}

/// A kind of tree.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Species {
    /// Stands on the tree's position. In a 2D level it alone blocks sight.
    pub trunk: Option<Shape>,
    /// Stands `crown_base` above the tree's position.
    pub crown: Option<Shape>,
    /// Metres. Default 0.
    pub crown_base: f32,
}

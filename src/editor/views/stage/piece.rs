//! Instances of meshes.

use bytemuck::{Pod, Zeroable};
use glam::{DAffine3, DMat2, DMat3, DVec2, DVec3, Vec2};

use super::shelf::{MeshId, Shelf, Unit};
use crate::geometry::{Block, Placement, Solid};
use crate::level::{Pose, Role};
use crate::overlay::Material;
use crate::perception::model::Part;
use crate::perception::{Handle, World};

/// Metres. A wall or floor of no thickness is drawn with this much.
const THINNEST: f64 = 0.01;
const FADE_SHIFT: u32 = 22;
const DROPPED: u32 = 1 << 30;
const HIDDEN: u32 = 1 << 31;

/// A mesh where it stands, laid out as in `pieces.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Piece {
    rows: [[f32; 4]; 3],
    far_corner: Vec2,
    mesh: u32,
    entity: u32,
}

impl Piece {
    pub const NONE: Self = Self { rows: [[0.0; 4]; 3], far_corner: Vec2::ZERO, mesh: 0, entity: 0 };

    fn new(mesh: MeshId, material: Material, placement: &Placement, own: DAffine3) -> Self {
        let (axes, origin) = (
            placement.rotation * own.matrix3 * placement.scale,
            placement.to_world(own.translation),
        );
        let rows = std::array::from_fn(|row| axes.row(row).extend(origin[row]).as_vec4().into());
        Self { rows, far_corner: Vec2::ONE, mesh: mesh.0 | (material as u32) << 24, entity: 0 }
    }

    pub(super) fn of(self, entity: Handle, is_hidden: bool) -> Self {
        Self { entity: entity.index() as u32 | if is_hidden { HIDDEN } else { 0 }, ..self }
    }

    pub(super) fn mesh(&self) -> MeshId {
        MeshId(self.mesh & 0xff_ffff)
    }

    /// Neither faded nor dropped.
    pub(super) fn plain(self) -> Self {
        Self { entity: self.entity & (HIDDEN | Handle::INDEX), ..self }
    }

    pub(super) fn faded(self, opacity: f32) -> Self {
        let fade = u32::from(((1.0 - opacity) * 255.0).round() as u8);
        Self { entity: self.entity & !(255 << FADE_SHIFT) | fade << FADE_SHIFT, ..self }
    }

    /// A terrain chunk that is culled, though its terrain may be drawn.
    pub(super) fn dropped(self) -> Self {
        Self { entity: self.entity | DROPPED, ..self }
    }
}

/// A tree or a figure is one piece; anything else has one for each of its parts.
pub fn pieces_of(world: &World, entity: Handle, shelf: &mut Shelf) -> Vec<Piece> {
    let (Some(body), Some(kind), Some(layer), Some(pose)) =
        (world.body(entity), world.kind(entity), world.layer(entity), world.pose(entity))
    else {
        return Vec::new();
    };
    let material = |part: &Part| Material::of(kind.role(), layer, part);
    match (kind, body.parts) {
        (crate::level::Kind::Tree(species), parts @ [first, ..]) => {
            vec![Piece::new(
                shelf.tree(species, parts),
                material(first),
                &body.placement,
                DAffine3::IDENTITY,
            )]
        }
        (_, [only]) if matches!(kind.role(), Role::Player | Role::Guard | Role::Turret) => {
            let facing =
                Placement { rotation: Pose::new(pose.at, pose.yaw).rotation(), ..body.placement };
            vec![Piece::new(shelf.figure(&only.solid), material(only), &facing, DAffine3::IDENTITY)]
        }
        (_, parts) => parts
            .iter()
            .map(|part| solid(&part.solid, material(part), &body.placement, shelf))
            .collect(),
    }
}

fn solid(solid: &Solid, material: Material, placement: &Placement, shelf: &mut Shelf) -> Piece {
    let unit = match solid {
        Solid::Mesh(mesh) => {
            return Piece::new(
                shelf.surface(mesh, material),
                material,
                placement,
                DAffine3::IDENTITY,
            );
        }
        Solid::Block(block) if block.has_flat_top() => return prism(block, material, placement),
        Solid::Block(_) => Unit::Wedge,
        Solid::Capsule { .. } => Unit::Sphere,
        Solid::Cylinder { .. } => Unit::Cylinder,
        Solid::Cone { .. } => Unit::Cone,
    };
    let bounds = solid.bounds();
    let foot = bounds.centre().with_y(bounds.min.y);
    Piece::new(
        unit.mesh(),
        material,
        placement,
        DAffine3::from_mat3_translation(DMat3::from_diagonal(bounds.half() * 2.0), foot),
    )
}

/// The unit cube, spanned from the block's roomiest corner, with the opposite corner moved to fit.
fn prism(block: &Block, material: Material, placement: &Placement) -> Piece {
    let outline = match block.sheet() {
        Some([start, end]) => *Block::along(start, end, THINNEST, 0.0, 0.0).outline(),
        None => *block.outline(),
    };
    let sides = |at: usize| {
        DMat2::from_cols(outline[(at + 1) % 4] - outline[at], outline[(at + 3) % 4] - outline[at])
    };
    let at = (0..4)
        .max_by(|&a, &b| sides(a).determinant().total_cmp(&sides(b).determinant()))
        .unwrap_or(0);
    if sides(at).determinant() <= 0.0 {
        return Piece::NONE;
    }
    let (top, lifted) =
        (block.top_at(DVec2::ZERO), |flat: DVec2, y: f64| DVec3::new(flat.x, y, flat.y));
    let height = (top - block.bottom()).max(THINNEST);
    let own = DAffine3::from_cols(
        lifted(sides(at).x_axis, 0.0),
        DVec3::Y * height,
        lifted(sides(at).y_axis, 0.0),
        lifted(outline[at], top - height),
    );
    let far_corner = (sides(at).inverse() * (outline[(at + 2) % 4] - outline[at])).as_vec2();
    Piece { far_corner, ..Piece::new(Unit::Block.mesh(), material, placement, own) }
}

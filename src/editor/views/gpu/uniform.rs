//! How a view is drawn, and the same as the shaders take it.

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Mat4, UVec2, Vec2, Vec3, Vec3Swizzles, Vec4};

use super::bodies::Counts;
use crate::editor::Optics;
use crate::level::Pose;
use crate::overlay::{Ink, Material, Overlay, Palette, Rgb, Storey, Switches, Theme, mix};
use crate::perception::Handle;

/// As in `common.wgsl`.
const PERSPECTIVE: u32 = 1;
const PLAN: u32 = 2;
const GAME: u32 = 4;
const GROUND: u32 = 8;
const GRID: u32 = 16;
const GREY_CULLED: u32 = 32;
const TINT_DETAIL: u32 = 64;
const FADES: u32 = 128;
const SHADOWS: u32 = 256;
const CASTING: u32 = 512;

/// Towards the sun, which stands over the left shoulder of the usual 3D view.
const SUN: Vec3 = Vec3::new(-0.48, 0.8, 0.36);
/// Metres from the middle of the shadow map to its edge, at the least and at the most.
const SHADOW_REACH: [f32; 2] = [12.0, 320.0];

/// Where a view looks, and onto how many pixels.
#[derive(Clone, Copy, Debug)]
pub struct Framing {
    pub pose: Pose,
    pub optics: Optics,
    /// Metres to the near and far planes.
    pub depths: [f32; 2],
    /// Metres to what it looks at.
    pub distance: f32,
    pub pixels: UVec2,
    pub pixels_per_point: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    /// The top view.
    Plan,
    Scene,
    /// Just what the active camera's game would draw.
    Game,
    /// What a viewer has before it, out to that many metres.
    Eye {
        viewer: Handle,
        reach: f32,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub framing: Framing,
    pub purpose: Purpose,
    pub palette: &'static Palette,
    pub switches: Switches,
    pub storey: Storey,
    pub has_ground: bool,
    pub hovered: Option<Handle>,
}

/// `View` in `common.wgsl`, which explains the fields.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Uniform {
    clip_from_world: Mat4,
    shadow_from_world: Mat4,
    eye: Vec3,
    flags: u32,
    right: Vec3,
    pixels_per_metre: f32,
    up: Vec3,
    pixels_per_point: f32,
    forward: Vec3,
    distance: f32,
    sun: Vec3,
    shadow_texel: f32,
    size: Vec2,
    grid_phase: Vec2,
    grid_cell: f32,
    floor: f32,
    upstairs: f32,
    cut: f32,
    reach: f32,
    speck: f32,
    piece_count: u32,
    generation: u32,
    hovered: u32,
    left_out: u32,
    drawn_count: u32,
    haze: f32,
    ground: Vec4,
    sky: [Vec4; 2],
    grid: Vec4,
    culled: Vec4,
    accent: Vec4,
    details: [Vec4; 4],
    materials: [Vec4; Material::ALL.len()],
}

impl Uniform {
    pub fn new(look: &Look, speck: f32, shadow_side: u32) -> Self {
        let (framing, palette, size) = (&look.framing, look.palette, look.framing.pixels.as_vec2());
        let (axes, half) = (framing.pose.rotation().as_mat3(), framing.half_extent());
        let pixels_per_metre = size.y / (2.0 * half.y);
        let points_per_metre = pixels_per_metre
            / framing.pixels_per_point
            / if framing.is_perspective() { framing.distance } else { 1.0 };
        let grid_cell = 10.0_f32.powf(
            (if framing.is_perspective() { 1.0 } else { 4.0 } / points_per_metre).log10().ceil(),
        );
        let grid_cell = if framing.is_perspective() { grid_cell.max(1.0) } else { grid_cell };
        let (shadow_from_world, shadow_texel) = framing.shadow(shadow_side);
        let colour = |rgb: Rgb| Vec3::from(rgb.map(f32::from)).extend(255.0) / 255.0;
        let index =
            |entity: Option<Handle>| entity.map_or(u32::MAX, |entity| entity.index() as u32);
        let (viewer, reach) = if let Purpose::Eye { viewer, reach } = look.purpose {
            (Some(viewer), reach)
        } else {
            (None, f32::MAX)
        };
        Self {
            clip_from_world: framing.projection() * Mat4::from_mat3(axes.transpose()),
            shadow_from_world,
            eye: framing.pose.at,
            flags: look.flags(),
            right: axes.x_axis * half.x,
            pixels_per_metre,
            up: axes.y_axis * half.y,
            pixels_per_point: framing.pixels_per_point,
            forward: -axes.z_axis,
            distance: framing.distance,
            sun: SUN,
            shadow_texel,
            size,
            grid_phase: framing
                .pose
                .at
                .xz()
                .as_dvec2()
                .rem_euclid(glam::DVec2::splat(f64::from(grid_cell) * 100.0))
                .as_vec2(),
            grid_cell,
            floor: look.storey.floor,
            upstairs: look.storey.upstairs().unwrap_or(f32::MAX),
            cut: look.storey.cut_height().unwrap_or(f32::MAX),
            reach,
            speck,
            hovered: index(look.hovered),
            left_out: index(viewer),
            haze: 220.0 + 4.0 * framing.distance,
            ground: colour(look.ground()),
            sky: palette.sky.map(colour),
            grid: colour(palette.grid),
            culled: colour(palette.culled),
            accent: colour(palette.ink(Ink::Accent)),
            details: [0, 1, 2, 3].map(|level| colour(palette.ink(Ink::Detail(level)))),
            materials: Material::ALL.map(|material| colour(look.colour_of(material))),
            ..Self::zeroed()
        }
    }

    pub fn with_counts(self, counts: Counts) -> Self {
        Self {
            piece_count: counts.pieces,
            drawn_count: counts.drawn,
            generation: counts.generation,
            ..self
        }
    }

    /// The same view from the sun, if it has shadows.
    pub fn casting(&self) -> Option<Self> {
        (self.flags & SHADOWS != 0).then_some(Self {
            clip_from_world: self.shadow_from_world,
            flags: self.flags | CASTING,
            ..*self
        })
    }
}

impl Look {
    /// In 3D it is nearer to a middle grey, on which both shadows and lit faces show.
    fn ground(&self) -> Rgb {
        let share = if self.palette.theme == Theme::Dark { 0.17 } else { 0.09 };
        mix(
            self.palette.ground,
            self.palette.grid,
            if self.purpose == Purpose::Plan { 0.0 } else { share },
        )
    }

    /// A plan's colours are inks on paper. In 3D, those that would be too dark in the shade are lighter.
    fn colour_of(&self, material: Material) -> Rgb {
        let ink = |material| self.palette.ink(Ink::Body(material));
        let (towards, share) = match (material, self.palette.theme) {
            _ if self.purpose == Purpose::Plan => return ink(material),
            (Material::Terrain, _) => (ink(Material::Crown), 0.25),
            (Material::Floor | Material::Ramp, Theme::Dark) => (self.palette.grid, 0.25),
            (Material::Wall | Material::Sill | Material::Lintel, Theme::Light) => {
                (self.palette.halo, 0.55)
            }
            (_, Theme::Light) => (self.palette.halo, 0.15),
            (_, Theme::Dark) => return ink(material),
        };
        mix(ink(material), towards, share)
    }

    fn flags(&self) -> u32 {
        let is_editing = matches!(self.purpose, Purpose::Plan | Purpose::Scene);
        let shows = |overlay| is_editing && self.switches.has(overlay);
        let flags = [
            (PERSPECTIVE, self.framing.is_perspective()),
            (PLAN, self.purpose == Purpose::Plan),
            (GAME, self.purpose == Purpose::Game),
            (GROUND, self.has_ground),
            (GRID, shows(Overlay::Grid)),
            (GREY_CULLED, shows(Overlay::Culled)),
            (TINT_DETAIL, shows(Overlay::Detail)),
            (FADES, shows(Overlay::Occluders) || self.purpose == Purpose::Game),
            (
                SHADOWS,
                self.purpose != Purpose::Plan && self.framing.distance < 3.0 * SHADOW_REACH[1],
            ),
        ];
        flags.into_iter().filter(|&(_, on)| on).map(|(flag, _)| flag).sum()
    }
}

impl Framing {
    fn is_perspective(&self) -> bool {
        matches!(self.optics, Optics::Perspective { .. })
    }

    /// Half the picture's width and height in metres; in perspective, one metre ahead.
    fn half_extent(&self) -> Vec2 {
        let half = match self.optics {
            Optics::Perspective { fov_y } => (fov_y.to_radians() / 2.0).tan(),
            Optics::Orthographic { height } => height / 2.0,
        };
        self.pixels.as_vec2() / self.pixels.y as f32 * half
    }

    /// The near plane is at depth 1 and the far one at 0.
    fn projection(&self) -> Mat4 {
        let (scale, [near, far]) = (self.half_extent().recip(), self.depths);
        let (z, w) = if self.is_perspective() {
            (Vec4::new(0.0, 0.0, near / (far - near), -1.0), Vec4::Z * near * far / (far - near))
        } else {
            (Vec4::Z / (far - near), Vec4::new(0.0, 0.0, far / (far - near), 1.0))
        };
        Mat4::from_cols(Vec4::X * scale.x, Vec4::Y * scale.y, z, w)
    }

    /// The sun's view of what this one looks at, and the metres across one of its texels.
    fn shadow(&self, side: u32) -> (Mat4, f32) {
        let wanted = if self.is_perspective() {
            self.distance * 1.25
        } else {
            self.half_extent().length() * 1.5
        };
        // Both the reach and the middle move in steps, so that shadows do not crawl.
        let reach = 1.25_f32.powf(wanted.log(1.25).ceil()).clamp(SHADOW_REACH[0], SHADOW_REACH[1]);
        let texel = 2.0 * reach / side as f32;
        let across = Vec3::Y.cross(SUN).normalize();
        let to_sun = Mat3::from_cols(across, SUN.cross(across), SUN).transpose();
        let eye = to_sun.as_dmat3() * self.pose.at.as_dvec3();
        let middle = eye + (to_sun * self.pose.forward() * self.distance * 1.1).as_dvec3();
        let offset = (eye - (middle / f64::from(texel)).round() * f64::from(texel)).as_vec3();
        let to_clip = Mat4::from_translation(Vec3::Z * 0.5)
            * Mat4::from_scale(Vec3::new(1.0, 1.0, 0.2) / reach);
        (to_clip * Mat4::from_translation(offset) * Mat4::from_mat3(to_sun), texel)
    }
}

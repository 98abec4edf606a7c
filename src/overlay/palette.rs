//! The colours of levels and their overlays.

use crate::geometry::Solid;
use crate::level::Role;
use crate::perception::model::{Part, Purpose};

/// In sRGB.
pub type Rgb = [u8; 3];
/// In sRGB, with straight alpha.
pub type Rgba = [u8; 4];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Theme {
    #[default]
    Dark,
    Light,
}

/// A colour by its meaning, so that it suits either theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Seen,
    Unseen,
    Warning,
    Good,
    Camera,
    Occluder,
    Accent,
    Text,
    Muted,
    Body(Material),
    /// That level of detail.
    Detail(u32),
    Rgb(Rgb),
}

/// What a part of a body looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Material {
    Wall,
    /// The wall under a window.
    Sill,
    /// The wall over an opening, which a plan leaves out.
    Lintel,
    Glass,
    Door,
    Prop,
    Floor,
    Ramp,
    Terrain,
    Trunk,
    Crown,
    Player,
    Guard,
    Turret,
}

impl Material {
    pub const ALL: [Self; 14] = {
        use Material::*;
        [
            Wall, Sill, Lintel, Glass, Door, Prop, Floor, Ramp, Terrain, Trunk, Crown, Player,
            Guard, Turret,
        ]
    };

    pub fn of(role: Role, layer: &str, part: &Part) -> Self {
        let is_raised = matches!(&part.solid, Solid::Block(block) if block.bottom() > 0.0);
        match (role, part.purpose) {
            (_, Purpose::Trunk) => Self::Trunk,
            (_, Purpose::Crown) => Self::Crown,
            (_, Purpose::Surround) if is_raised => Self::Lintel,
            _ if layer == "glass" => Self::Glass,
            (_, Purpose::Surround) => Self::Sill,
            (Role::Wall, _) => Self::Wall,
            (Role::Door, _) => Self::Door,
            (Role::Floor, _) => Self::Floor,
            (Role::Ramp, _) => Self::Ramp,
            (Role::Terrain, _) => Self::Terrain,
            (Role::Player, _) => Self::Player,
            (Role::Guard, _) => Self::Guard,
            (Role::Turret, _) => Self::Turret,
            (Role::Prop | Role::Tree | Role::Marker | Role::Camera, _) => Self::Prop,
        }
    }
}

/// Every colour of one theme.
#[derive(Debug, PartialEq, Eq)]
pub struct Palette {
    pub theme: Theme,
    pub ground: Rgb,
    /// The sky at the horizon, and overhead.
    pub sky: [Rgb; 2],
    pub grid: Rgb,
    /// Behind labels and round symbols.
    pub halo: Rgb,
    /// What culled bodies turn to.
    pub culled: Rgb,
}

impl Palette {
    pub const DARK: Self = Self {
        theme: Theme::Dark,
        ground: [27, 31, 38],
        sky: [[40, 47, 60], [15, 18, 25]],
        grid: [150, 168, 200],
        halo: [14, 16, 21],
        culled: [104, 108, 116],
    };
    pub const LIGHT: Self = Self {
        theme: Theme::Light,
        ground: [243, 243, 240],
        sky: [[236, 240, 245], [188, 208, 234]],
        grid: [60, 72, 96],
        halo: [255, 255, 255],
        culled: [172, 174, 179],
    };

    pub fn of(theme: Theme) -> &'static Self {
        match theme {
            Theme::Dark => &Self::DARK,
            Theme::Light => &Self::LIGHT,
        }
    }

    pub fn ink(&self, ink: Ink) -> Rgb {
        let [dark, light] = match ink {
            Ink::Seen => [[255, 92, 100], [214, 32, 52]],
            Ink::Unseen => [[158, 172, 194], [88, 100, 122]],
            Ink::Warning => [[255, 190, 70], [190, 116, 0]],
            Ink::Good => [[88, 216, 148], [16, 140, 82]],
            Ink::Camera => [[176, 150, 255], [112, 72, 220]],
            Ink::Occluder => [[250, 130, 214], [196, 44, 150]],
            Ink::Accent => [[86, 164, 255], [16, 108, 232]],
            Ink::Text => [[230, 234, 242], [28, 33, 44]],
            Ink::Muted => [[140, 149, 165], [106, 114, 128]],
            Ink::Body(material) => material_colours(material),
            Ink::Detail(0) => [[96, 214, 140], [40, 160, 92]],
            Ink::Detail(1) => [[236, 208, 84], [204, 160, 16]],
            Ink::Detail(2) => [[244, 140, 76], [220, 104, 32]],
            Ink::Detail(_) => [[226, 92, 136], [192, 52, 104]],
            // A designer's colours are chosen to glow on a dark floor, and wash out on a light one.
            Ink::Rgb(own) => [own, own.map(|channel| (u16::from(channel) * 7 / 8) as u8)],
        };
        if self.theme == Theme::Dark { dark } else { light }
    }
}

/// In the dark theme, and in the light one.
fn material_colours(material: Material) -> [Rgb; 2] {
    match material {
        Material::Wall | Material::Sill | Material::Lintel => [[176, 185, 202], [112, 122, 142]],
        Material::Glass => [[126, 214, 236], [70, 170, 206]],
        Material::Door => [[214, 150, 88], [190, 120, 56]],
        Material::Prop => [[150, 136, 122], [190, 170, 146]],
        Material::Floor => [[48, 54, 66], [222, 220, 213]],
        Material::Ramp => [[76, 85, 102], [200, 199, 194]],
        Material::Terrain => [[56, 70, 62], [204, 216, 188]],
        Material::Trunk => [[156, 118, 88], [126, 92, 64]],
        Material::Crown => [[76, 156, 112], [92, 168, 112]],
        Material::Player => [[72, 222, 190], [0, 160, 136]],
        Material::Guard => [[255, 146, 84], [228, 104, 32]],
        Material::Turret => [[240, 204, 110], [184, 134, 16]],
    }
}

pub fn translucent([red, green, blue]: Rgb, opacity: f32) -> Rgba {
    [red, green, blue, (opacity * 255.0).round() as u8]
}

/// The colour that lies that share of the way from one to another.
pub fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    std::array::from_fn(|channel| {
        (f32::from(from[channel]) * (1.0 - share) + f32::from(to[channel]) * share).round() as u8
    })
}

/// A colour for a share from 0 to 1. It rises in lightness, so it reads without colour too.
pub fn heat(share: f32) -> Rgb {
    const STOPS: [Rgb; 5] =
        [[72, 44, 140], [150, 52, 150], [222, 78, 104], [250, 150, 60], [252, 232, 120]];
    let place = share.clamp(0.0, 1.0) * (STOPS.len() - 1) as f32;
    let index = (place as usize).min(STOPS.len() - 2);
    mix(STOPS[index], STOPS[index + 1], place - index as f32)
}

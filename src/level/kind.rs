use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{Name, Shape};

/// What an entity is, with the settings particular to that.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    /// A named place with no body.
    Marker,
    /// Whom viewers look for.
    Player(Figure),
    /// A player's body on a layer of its own.
    Guard(Figure),
    /// A cylinder that tracks and shoots at what its sight finds.
    Turret(Turret),
    /// A lens with no body.
    Camera(Camera),
    /// An instance of the named species.
    Tree(Name),
    /// A single shape.
    Prop(Shape),
    /// An upright run of segments.
    Wall(Wall),
    /// A panel that is in the way only while closed.
    Door(Door),
    /// A slab to stand on.
    Floor(Floor),
    /// A wedge to walk up.
    Ramp(Ramp),
    /// A height field.
    Terrain(Terrain),
}

/// A [`Kind`] without its settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "each stands for the kind of the same name")]
pub enum Role {
    Marker,
    Player,
    Guard,
    Turret,
    Camera,
    Tree,
    Prop,
    Wall,
    Door,
    Floor,
    Ramp,
    Terrain,
}

impl Kind {
    /// Which kind this is.
    pub fn role(&self) -> Role {
        match self {
            Self::Marker => Role::Marker,
            Self::Player(_) => Role::Player,
            Self::Guard(_) => Role::Guard,
            Self::Turret(_) => Role::Turret,
            Self::Camera(_) => Role::Camera,
            Self::Tree(_) => Role::Tree,
            Self::Prop(_) => Role::Prop,
            Self::Wall(_) => Role::Wall,
            Self::Door(_) => Role::Door,
            Self::Floor(_) => Role::Floor,
            Self::Ramp(_) => Role::Ramp,
            Self::Terrain(_) => Role::Terrain,
        }
    }
}

impl Role {
    /// Every role, in order of declaration.
    pub const ALL: [Self; 12] = [
        Self::Marker,
        Self::Player,
        Self::Guard,
        Self::Turret,
        Self::Camera,
        Self::Tree,
        Self::Prop,
        Self::Wall,
        Self::Door,
        Self::Floor,
        Self::Ramp,
        Self::Terrain,
    ];

    /// The name in lower case, which is also the default layer.
    pub fn name(self) -> &'static str {
        match self {
            Self::Marker => "marker",
            Self::Player => "player",
            Self::Guard => "guard",
            Self::Turret => "turret",
            Self::Camera => "camera",
            Self::Tree => "tree",
            Self::Prop => "prop",
            Self::Wall => "wall",
            Self::Door => "door",
            Self::Floor => "floor",
            Self::Ramp => "ramp",
            Self::Terrain => "terrain",
        }
    }
}

/// An upright capsule, whatever the entity's pitch and roll.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Figure {
    /// Metres; positive. Default 0.4.
    pub radius: f32,
    /// Total height in metres; positive. Default 1.8.
    pub height: f32,
    /// The share of its height that is left when it crouches; above 0, up to 1. Default 0.5.
    pub crouch: f32,
}

impl Default for Figure {
    fn default() -> Self {
        Self { radius: 0.4, height: 1.8, crouch: 0.5 }
    }
}

/// A turret's body and gun.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Turret {
    /// The radius of its upright cylinder in metres; positive. Default 0.4.
    pub radius: f32,
    /// The cylinder's height in metres; positive. Default 1.2.
    pub height: f32,
    /// Degrees a second at which it tracks what it has found. Default 0: it keeps to its sweep.
    pub turn_rate: f32,
    /// The full angle about its yaw that it can turn through, 0 to 360. Default 360.
    pub traverse: f32,
    /// Degrees that it can tilt above or below level, 0 to 90. Default 60.
    pub elevation: f32,
    /// Shots a second; 0 never shoots. Default 2.
    pub fire_rate: f32,
}

impl Default for Turret {
    fn default() -> Self {
        Self {
            radius: 0.4,
            height: 1.2,
            turn_rate: 0.0,
            traverse: 360.0,
            elevation: 60.0,
            fire_rate: 2.0,
        }
    }
}

/// A camera's lens and focus.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Camera {
    /// The lens profile. Default a lens with every field at its default.
    pub lens: Option<Name>,
    /// The entity that nothing may hide.
    pub focus: Option<Name>,
    /// How the focus moves the camera. Default not at all.
    pub follow: Option<Follow>,
}

/// How a camera follows its focus.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Follow {
    /// It stays in place and faces the focus's centre.
    Look,
    /// It keeps its angles and its offset from the focus.
    Offset,
}

/// An upright run of segments, mitred where they meet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Wall {
    /// At least two (x, z) pairs, relative to the entity.
    pub points: Vec<Vec2>,
    /// Metres; positive. Default 3.
    pub height: f32,
    /// Metres; may be 0. Default 0.2.
    pub thickness: f32,
    /// Whether the last point joins the first. Default false.
    pub closed: bool,
    /// Windows and doorways.
    pub openings: Vec<Opening>,
}

impl Default for Wall {
    fn default() -> Self {
        Self {
            points: Vec::new(),
            height: 3.0,
            thickness: 0.2,
            closed: false,
            openings: Vec::new(),
        }
    }
}

impl Wall {
    /// Its segments in order, the closing one last.
    pub fn segments(&self) -> impl Iterator<Item = [Vec2; 2]> + '_ {
        let count = self.points.len();
        let closes = self.closed && count > 2;
        (0..count.saturating_sub(usize::from(!closes)))
            .map(move |index| [self.points[index], self.points[(index + 1) % count]])
    }
}

/// A rectangular hole in a wall. In a 2D level it is a gap, whatever its heights.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Opening {
    /// Metres along the wall from its first point to the middle of the hole.
    pub along: f32,
    /// Metres; positive. Default 1.
    pub width: f32,
    /// Metres from the foot of the wall to the hole; 0 makes a doorway. Default 0.
    pub sill: f32,
    /// Metres; positive. Default 2.1.
    pub height: f32,
}

impl Default for Opening {
    fn default() -> Self {
        Self { along: 0.0, width: 1.0, sill: 0.0, height: 2.1 }
    }
}

/// A panel along the entity's X axis, centred on it. While open it has no body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Door {
    /// Metres; positive. Default 1.
    pub width: f32,
    /// Metres; positive. Default 2.1.
    pub height: f32,
    /// Metres; may be 0. Default 0.1.
    pub thickness: f32,
    /// Default false.
    pub open: bool,
}

impl Default for Door {
    fn default() -> Self {
        Self { width: 1.0, height: 2.1, thickness: 0.1, open: false }
    }
}

/// A slab whose top is at the entity's height. It does not block sight in a 2D level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Floor {
    /// The outline: at least three (x, z) pairs, relative to the entity.
    pub points: Vec<Vec2>,
    /// The outlines of its holes.
    pub holes: Vec<Vec<Vec2>>,
    /// Metres downwards from the top; may be 0. Default 0.2.
    pub thickness: f32,
}

impl Default for Floor {
    fn default() -> Self {
        Self { points: Vec::new(), holes: Vec::new(), thickness: 0.2 }
    }
}

/// A solid wedge, centred on the entity, that rises the way it faces. It does not block sight in a 2D level.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ramp {
    /// Width, rise and length in metres; positive. Default (2, 3, 6).
    pub size: Vec3,
}

impl Default for Ramp {
    fn default() -> Self {
        Self { size: Vec3::new(2.0, 3.0, 6.0) }
    }
}

/// A height field centred on the entity. It does not block sight in a 2D level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terrain {
    /// A greyscale PNG, relative to the level. Its top row lies at −Z.
    pub file: Name,
    /// The extent along X, the height of white, and the extent along Z, in metres; positive.
    pub size: Vec3,
}

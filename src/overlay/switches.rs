//! The overlays that can be switched on and off.

use serde::{Deserialize, Serialize};

use crate::level::Space;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    Cones,
    SeenGround,
    SightLines,
    AimAssist,
    Frustums,
    Culled,
    Bounds,
    Detail,
    Occluders,
    Names,
    Grid,
    Legend,
}

impl Overlay {
    pub const ALL: [Self; 12] = {
        use Overlay::*;
        [
            Cones, SeenGround, SightLines, AimAssist, Frustums, Culled, Bounds, Detail, Occluders,
            Names, Grid, Legend,
        ]
    };

    pub const fn title(self) -> &'static str {
        match self {
            Self::Cones => "Cones",
            Self::SeenGround => "Seen ground",
            Self::SightLines => "Sight lines",
            Self::AimAssist => "Aim assist",
            Self::Frustums => "Frustums",
            Self::Culled => "Culled things",
            Self::Bounds => "Bounds",
            Self::Detail => "Levels of detail",
            Self::Occluders => "Occluders",
            Self::Names => "Names",
            Self::Grid => "Grid",
            Self::Legend => "Legend",
        }
    }

    /// Its name on the command line.
    pub const fn word(self) -> &'static str {
        match self {
            Self::Cones => "cones",
            Self::SeenGround => "seen-ground",
            Self::SightLines => "sight-lines",
            Self::AimAssist => "aim-assist",
            Self::Frustums => "frustums",
            Self::Culled => "culled",
            Self::Bounds => "bounds",
            Self::Detail => "detail",
            Self::Occluders => "occluders",
            Self::Names => "names",
            Self::Grid => "grid",
            Self::Legend => "legend",
        }
    }

    pub const fn help(self) -> &'static str {
        match self {
            Self::Cones => "What each viewer sees within its own plane",
            Self::SeenGround => {
                "Where a player is seen: solid even crouching, hatched only standing"
            }
            Self::SightLines => "A line to each target in view, which ends at its blocker",
            Self::AimAssist => {
                "The angle within which aim assist acts, and the target that it picks"
            }
            Self::Frustums => "What each camera can show",
            Self::Culled => "Greys what the active camera does not draw",
            Self::Bounds => "The boxes or spheres by which the active camera culls",
            Self::Detail => "The distances at which the active camera changes the level of detail",
            Self::Occluders => "Fades what hides the active camera's focus",
            Self::Names => "The names of players, viewers, cameras and markers",
            Self::Grid => "Lines on the floor, a power of ten metres apart",
            Self::Legend => "What the marks mean",
        }
    }
}

/// Which overlays are on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Switches(u16);

impl Switches {
    pub const NONE: Self = Self(0);

    /// In 2D the cone already says where a player is seen, so seen ground starts off.
    pub fn usual(space: Space) -> Self {
        Self::default().with(Overlay::SeenGround, space == Space::ThreeD)
    }

    #[must_use]
    pub const fn with(self, overlay: Overlay, on: bool) -> Self {
        let bit = 1 << overlay as u16;
        Self(if on { self.0 | bit } else { self.0 & !bit })
    }

    pub const fn has(self, overlay: Overlay) -> bool {
        self.0 & (1 << overlay as u16) != 0
    }
}

impl Default for Switches {
    fn default() -> Self {
        let is_usual =
            |overlay| !matches!(overlay, Overlay::AimAssist | Overlay::Bounds | Overlay::Detail);
        Overlay::ALL
            .into_iter()
            .fold(Self::NONE, |switches, overlay| switches.with(overlay, is_usual(overlay)))
    }
}

//! CGAL and Embree, through the wrappers in `native/`. They are loaded at run time, so that this
//! package can be checked without them. What they allocate lives until the process ends.

use std::ffi::c_void;
use std::path::Path;
use std::sync::OnceLock;

use libloading::Library;
use viewcone::glam::Vec3;
use viewcone::level::{Level, Triangles};

use crate::forest::{CROWN_BASE, CROWN_RADIUS, TRUNK_HEIGHT, TRUNK_RADIUS};

static LIBRARIES: OnceLock<[Library; 2]> = OnceLock::new();

pub fn load(folder: &Path) {
    // Embree goes first, since it may bring a newer C++ library than the system's.
    // SAFETY: these are the two libraries that `run` has just built from `native/`.
    LIBRARIES.get_or_init(|| {
        ["embree.so", "cgal.so"]
            .map(|name| unsafe { Library::new(folder.join(name)) }.expect("`run` builds it"))
    });
}

/// Calls a wrapper, looking it up the first time.
macro_rules! call {
    ($name:ident($($value:expr => $type:ty),*) $(-> $result:ty)?) => {{
        type Function = unsafe extern "C" fn($($type),*) $(-> $result)?;
        static FUNCTION: OnceLock<Function> = OnceLock::new();
        // SAFETY: each signature is that of the C++ function, and each pointer goes with its slice's length.
        let find = |library: &Library| unsafe { library.get::<Function>(stringify!($name).as_bytes()) }.ok().map(|found| *found);
        let function = FUNCTION.get_or_init(|| LIBRARIES.wait().iter().find_map(find).expect("the wrapper exports it"));
        unsafe { function($($value),*) }
    }};
}

type Pointer = *mut c_void;

pub struct CgalMap(Pointer);

impl CgalMap {
    pub fn new(segments: &[[f32; 4]]) -> Self {
        Self(
            call!(map_new(segments.as_ptr() => *const [f32; 4], segments.len() => usize) -> Pointer),
        )
    }

    pub fn areas(&self, eyes: &[[f32; 2]], areas: &mut [f32]) {
        assert_eq!(eyes.len(), areas.len());
        call!(map_areas(self.0 => Pointer, eyes.as_ptr() => *const [f32; 2], eyes.len() => usize, areas.as_mut_ptr() => *mut f32));
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Motion {
    Still,
    Moving,
}

/// Two ends of x, y, z and radius.
pub type Capsule = [f32; 8];
pub type Fan = [[f32; 3]; 80];

pub fn upright_capsule(foot: Vec3, [low, high]: [f32; 2], radius: f32) -> Capsule {
    [foot.x, foot.y + low, foot.z, radius, foot.x, foot.y + high, foot.z, radius]
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Scene(Pointer);

impl Scene {
    pub fn new(motion: Motion) -> Self {
        Self(call!(scene_new(motion == Motion::Moving => bool) -> Pointer))
    }

    /// A trunk is a round linear curve; its caps are hidden in the ground and the crown.
    pub fn with_forest(self, level: &Level) -> Self {
        let trees = || {
            level
                .entities
                .iter()
                .filter(|entity| entity.layer_name() == "tree")
                .map(|tree| (tree.at, tree.scale))
        };
        let trunks: Vec<Capsule> = trees()
            .map(|(at, scale)| {
                upright_capsule(at, [0.0, TRUNK_HEIGHT * scale], TRUNK_RADIUS * scale)
            })
            .collect();
        let crowns: Vec<[f32; 4]> = trees()
            .map(|(at, scale)| {
                [at.x, (CROWN_BASE + CROWN_RADIUS) * scale, at.z, CROWN_RADIUS * scale]
            })
            .collect();
        let _never_moved = self.add_capsules(&trunks, Motion::Still);
        call!(add_spheres(self => Scene, crowns.as_ptr() => *const [f32; 4], crowns.len() => usize));
        self.committed()
    }

    pub fn with_mesh(self, Triangles { vertices, indices }: &Triangles) -> Self {
        call!(add_triangles(self => Scene, vertices.as_ptr() => *const Vec3, vertices.len() => usize,
            indices.as_ptr() => *const [u32; 3], indices.len() => usize));
        self.committed()
    }

    /// Returns what moves them, which takes as many again.
    pub fn add_capsules(self, capsules: &[Capsule], motion: Motion) -> impl Fn(&[Capsule]) + use<> {
        let count = capsules.len();
        let id = call!(add_capsules(self => Scene, capsules.as_ptr() => *const Capsule, count => usize, motion == Motion::Moving => bool) -> u32);
        move |capsules| call!(move_capsules(self => Scene, id => u32, capsules[..count].as_ptr() => *const Capsule, count => usize))
    }

    fn committed(self) -> Self {
        call!(scene_commit(self => Scene));
        self
    }
}

pub fn lines_are_clear(scenes: &[Scene], lines: &[[Vec3; 2]], clear: &mut Vec<bool>) {
    clear.resize(lines.len(), false);
    call!(lines_are_clear(scenes.as_ptr() => *const Scene, scenes.len() => usize, lines.as_ptr() => *const [Vec3; 2],
        lines.len() => usize, clear.as_mut_ptr() => *mut bool));
}

/// Each eye is x, y, z and yaw in radians.
pub fn fans(
    scenes: &[Scene],
    eyes: &[[f32; 4]],
    range: f32,
    outlines: &mut [Fan],
    areas: &mut [f32],
) {
    assert!(outlines.len() >= eyes.len() && areas.len() >= eyes.len());
    call!(fans(scenes.as_ptr() => *const Scene, scenes.len() => usize, eyes.as_ptr() => *const [f32; 4], eyes.len() => usize,
        range => f32, outlines.as_mut_ptr() => *mut Fan, areas.as_mut_ptr() => *mut f32));
}

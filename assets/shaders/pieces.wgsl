// The level's bodies, as instances of shared meshes.

struct Piece {
    // The rows of its transform.
    rows: array<vec4f, 3>,
    // Where a block's far corner lies, in units of its two sides.
    far_corner: vec2f,
    // Its mesh, and above that its material.
    mesh: u32,
    // Its entity's index, and above that its fade and flags.
    entity: u32,
}

struct Mesh {
    centre: vec3f,
    radius: f32,
    first_batch: u32,
    batch_count: u32,
    // The radii of a round tree's crown and trunk.
    discs: vec2f,
}

// One level of detail of one mesh.
struct Batch {
    first_listed: u32,
    draw: u32,
}

@group(0) @binding(1) var<storage> pieces: array<Piece>;
@group(0) @binding(2) var<storage> meshes: array<Mesh>;
@group(0) @binding(3) var<storage> batches: array<Batch>;

const LOW_24 = 0xffffffu;
const ENTITY_INDEX = 0x3fffffu;
const DROPPED = 0x40000000u;
const HIDDEN = 0x80000000u;

// What a list entry adds to a piece's index.
const IS_CULLED = 0x1000000u;
const IS_SELECTED = 0x2000000u;
const IS_HOVERED = 0x4000000u;
const DETAIL_SHIFT = 28u;

const NO_MESH = 0u;
const BLOCK_MESH = 1u;
const DISC_BATCH = 0u;

const WALL = 0u;
const SILL = 1u;
const LINTEL = 2u;
const GLASS = 3u;
const DOOR = 4u;
const PROP = 5u;
const FLOOR = 6u;
const RAMP = 7u;
const TERRAIN = 8u;
const TRUNK = 9u;
const CROWN = 10u;

fn axes_of(piece: Piece) -> mat3x3f {
    return transpose(mat3x3f(piece.rows[0].xyz, piece.rows[1].xyz, piece.rows[2].xyz));
}

fn origin_of(piece: Piece) -> vec3f {
    return vec3f(piece.rows[0].w, piece.rows[1].w, piece.rows[2].w) - view.eye;
}

fn is_tree(material: u32) -> bool {
    return material == TRUNK || material == CROWN;
}

fn opacity_of(piece: Piece) -> f32 {
    let opacity = 1.0 - f32((piece.entity >> 22u) & 255u) / 255.0;
    // Outside the game's own picture, what is hidden leaves a trace.
    return select(1.0, select(max(opacity, 0.15), opacity, has(GAME)), has(FADES));
}

// From 0 to 1.
fn scatter(seed: u32) -> f32 {
    var bits = seed * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15u)) * 0x85ebca6bu;
    return f32((bits ^ (bits >> 13u)) >> 8u) / 16777216.0;
}

// In a vast forest, of trees too small to make out one in n² is drawn, n times as large.
fn speck_growth(piece: Piece, mesh: Mesh) -> f32 {
    let pixels = mesh.radius * length(axes_of(piece)[0]) * pixels_per_metre_at(origin_of(piece));
    return select(1.0, max(1.0, view.speck / pixels), is_tree(piece.mesh >> 24u) && !has(GAME) && view.piece_count > 30000u);
}

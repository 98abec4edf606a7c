// What every shader shares. Positions are relative to `view.eye`, so that they stay exact far from the origin.

struct View {
    clip_from_world: mat4x4f,
    shadow_from_world: mat4x4f,
    eye: vec3f,
    flags: u32,
    // `right` and `up` reach to the picture's edges: in perspective, one metre ahead.
    right: vec3f,
    // In perspective, one metre ahead.
    pixels_per_metre: f32,
    up: vec3f,
    pixels_per_point: f32,
    forward: vec3f,
    // Metres to what the view looks at.
    distance: f32,
    sun: vec3f,
    // Metres across one texel of the shadow map.
    shadow_texel: f32,
    size: vec2f,
    grid_phase: vec2f,
    grid_cell: f32,
    floor: f32,
    upstairs: f32,
    cut: f32,
    // Metres beyond which a viewer sees nothing.
    reach: f32,
    // The radius in pixels below which trees are thinned out.
    speck: f32,
    piece_count: u32,
    // Marks the entries of `details` that the latest culling wrote.
    generation: u32,
    hovered: u32,
    left_out: u32,
    drawn_count: u32,
    // Metres at which the haze is thick.
    haze: f32,
    ground: vec4f,
    horizon: vec4f,
    zenith: vec4f,
    grid: vec4f,
    culled: vec4f,
    accent: vec4f,
    details: array<vec4f, 4>,
    materials: array<vec4f, 14>,
}

@group(0) @binding(0) var<uniform> view: View;

const PERSPECTIVE = 1u;
const PLAN = 2u;
const GAME = 4u;
const GROUND = 8u;
const GRID = 16u;
const GREY_CULLED = 32u;
const TINT_DETAIL = 64u;
const FADES = 128u;
const SHADOWS = 256u;
const CASTING = 512u;

const PATTERN_PERIOD = 8.0;

fn has(flag: u32) -> bool {
    return (view.flags & flag) != 0u;
}

fn pixels_per_metre_at(point: vec3f) -> f32 {
    return view.pixels_per_metre / select(1.0, max(length(point), 0.01), has(PERSPECTIVE));
}

fn to_clip(point: vec3f) -> vec4f {
    var clip = view.clip_from_world * vec4f(point, 1.0);
    if has(PLAN) {
        clip.z = clamp(clip.z, 0.001, 0.999);
    }
    return clip;
}

// How much of a pixel a line covers, of a family that repeats along `across`.
fn stripe(across: f32) -> f32 {
    let gap = abs(fract(across / (view.pixels_per_point * PATTERN_PERIOD)) - 0.5) * PATTERN_PERIOD * 0.7071;
    return clamp((0.7 - gap) * view.pixels_per_point + 0.5, 0.0, 1.0);
}

fn crosshatch(pixel: vec2f) -> f32 {
    return max(stripe(pixel.x + pixel.y), stripe(pixel.x - pixel.y));
}

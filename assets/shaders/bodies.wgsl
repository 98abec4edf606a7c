// Lit bodies with dithered fades, their shadows, and the discs that stand for trees in a plan.

@group(0) @binding(4) var<storage> listed: array<u32>;

// The material of a vertex that takes its piece's.
const INHERITED = 255u;
// In place of a material: the piece is a two-sided surface.
const SURFACE = 254u;

struct Vertex {
    @location(0) position: vec3f,
    // A zero normal asks for flat faces. The last number shades the colour.
    @location(1) normal: vec4f,
    // Its batch, and above that its material.
    @location(2) batch: u32,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) point: vec3f,
    @location(1) normal: vec3f,
    @location(2) colour: vec4f,
    // Where it lies in a block, from 0 to 1; otherwise in the middle.
    @location(3) local: vec3f,
    // Its material, with the list entry's flags.
    @location(4) @interpolate(flat) look: u32,
    @location(5) @interpolate(flat) cut: f32,
}

fn tinted(material: u32, entry: u32, entity: u32) -> vec3f {
    var colour = view.materials[material].rgb;
    let is_underfoot = material >= FLOOR && material <= TERRAIN;
    if material == CROWN {
        colour *= vec3f(0.84, 0.92, 0.9) + vec3f(0.42, 0.18, 0.1) * scatter(~entity & ENTITY_INDEX);
    }
    if (entry & IS_CULLED) != 0u {
        let grey = select(view.culled.rgb, vec3f(dot(colour, vec3f(0.31))), is_underfoot);
        colour = mix(colour, grey, select(0.0, 0.72, has(GREY_CULLED)));
    } else if has(TINT_DETAIL) && !is_underfoot {
        colour = mix(colour, view.details[entry >> DETAIL_SHIFT].rgb, 0.85);
    }
    let accent = select(0.0, 0.2, (entry & IS_HOVERED) != 0u) + select(0.0, 0.45, (entry & IS_SELECTED) != 0u);
    return mix(colour, view.accent.rgb, accent * select(1.0, 0.2, is_underfoot));
}

fn placed(position: vec3f, piece: Piece) -> vec3f {
    let axes = axes_of(piece);
    var local = position;
    if (piece.mesh & LOW_24) == BLOCK_MESH {
        var flat = select(position.xz, piece.far_corner, position.x * position.z > 0.5);
        // However far out the plan is zoomed, a wall is a line.
        if has(PLAN) && piece.mesh >> 24u != FLOOR {
            let pixels = vec2f(length(axes[0]), length(axes[2])) * view.pixels_per_metre;
            flat = 0.5 + (flat - 0.5) * max(vec2f(1.0), 1.6 * view.pixels_per_point / pixels);
        }
        local = vec3f(flat.x, position.y, flat.y);
    }
    return origin_of(piece) + axes * local * speck_growth(piece, meshes[piece.mesh & LOW_24]);
}

fn entry_of(batch: u32, instance: u32) -> u32 {
    return listed[batches[batch & LOW_24].first_listed + instance];
}

@vertex
fn cast_shadow(in: Vertex, @builtin(instance_index) instance: u32) -> @builtin(position) vec4f {
    var clip = to_clip(placed(in.position, pieces[entry_of(in.batch, instance) & LOW_24]));
    clip.z = min(clip.z, 1.0);
    return clip;
}

@vertex
fn vertex(in: Vertex, @builtin(instance_index) instance: u32) -> Fragment {
    let entry = entry_of(in.batch, instance);
    let piece = pieces[entry & LOW_24];
    let material = select(in.batch >> 24u, piece.mesh >> 24u, in.batch >> 24u >= SURFACE);
    let axes = axes_of(piece);
    let point = placed(in.position, piece);
    let normal = mat3x3f(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])) * in.normal.xyz;

    var colour = tinted(material, entry, piece.entity) * (1.0 + in.normal.w);
    if has(PLAN) && (material == SILL || material == GLASS) {
        colour = mix(view.ground.rgb, colour, select(0.42, 0.8, material == GLASS));
    }
    // In a plan, low cover is fainter than what stands tall.
    if has(PLAN) && (material == WALL || material == PROP) && in.batch >> 24u != SURFACE {
        let top = piece.rows[1].w + piece.rows[1].y - view.floor;
        colour = mix(view.ground.rgb, colour, mix(0.5, 1.0, saturate(top / 2.4)));
    }
    let opacity = opacity_of(piece) * select(1.0, 0.3, material == GLASS && !has(PLAN));
    let has_edges = (piece.mesh & LOW_24) == BLOCK_MESH && material >= GLASS && material <= PROP;
    let local = select(vec3f(0.5), in.position, has_edges);
    let cut = select(3e38, view.cut - view.eye.y, has(PLAN) && in.batch >> 24u == SURFACE && material == PROP);
    return Fragment(to_clip(point), point, normal / max(length(normal), 1e-20), vec4f(colour, opacity), local, material | (entry & ~LOW_24), cut);
}

struct Dithered {
    @location(0) colour: vec4f,
    @builtin(sample_mask) samples: u32,
}

// Covers a share of the pixel's four samples, and spreads the remainder over a 2 by 2 pattern.
fn dither(opacity: f32, pixel: vec2u) -> u32 {
    let threshold = f32(((pixel.x ^ pixel.y) & 1u) * 2u + (pixel.y & 1u)) / 4.0 + 0.125;
    return (1u << u32(opacity * 4.0 + threshold)) - 1u;
}

@fragment
fn fragment(in: Fragment) -> Dithered {
    let material = in.look & LOW_24;
    let across = dpdx(in.point);
    let down = dpdy(in.point);
    let to_edge = min(in.local, 1.0 - in.local) / max(fwidth(in.local), vec3f(1e-6));
    var normal = normalize(cross(down, across));
    if dot(in.normal, in.normal) > 0.01 {
        normal = normalize(in.normal);
    }

    var colour = in.colour.rgb;
    let height = in.point.y + view.eye.y;
    if has(PLAN) {
        colour *= 1.0 + (dot(normal, vec3f(-0.5, 0.7, -0.5)) - 0.7) * select(0.35, 0.7, material == TERRAIN);
    } else {
        colour = lit(colour, in.point, normal);
    }
    if material == FLOOR && normal.y > 0.9 {
        colour = gridded(colour, in.point.xz, max(abs(across.xz) + abs(down.xz), vec2f(1e-7)));
    } else if (material == TERRAIN || material == RAMP) && has(GRID) {
        let interval = select(1.0, 0.25, material == RAMP);
        let rise = max(abs(across.y) + abs(down.y), 1e-6) / interval;
        let contour = saturate(1.0 - abs(fract(height / interval) - 0.5) / rise) * smoothstep(0.3, 0.08, rise);
        colour = mix(colour, view.grid.rgb, 0.14 * contour);
    }

    // On a face, one of the three distances is zero all over.
    let nearest_edge = max(min(to_edge.x, to_edge.y), min(max(to_edge.x, to_edge.y), to_edge.z));
    let edge = saturate(1.3 * view.pixels_per_point - nearest_edge);
    colour = mix(colour, in.colour.rgb * 1.22, edge * 0.7);
    if has(GREY_CULLED) && (in.look & IS_CULLED) != 0u && !is_tree(material) {
        let is_underfoot = material >= FLOOR && material <= TERRAIN;
        colour = mix(colour, view.ground.rgb, select(0.3, 0.16, is_underfoot) * crosshatch(in.clip.xy));
    }

    let is_buried = has(GROUND) && !has(PLAN) && height < -0.002 && view.eye.y > 0.0;
    let opacity = select(in.colour.a, max(in.colour.a, edge), material == GLASS);
    let samples = select(dither(opacity, vec2u(in.clip.xy)), 0u, is_buried || in.point.y > in.cut);
    return Dithered(vec4f(hazy(colour, in.point), 1.0), samples);
}

struct Disc {
    @builtin(position) clip: vec4f,
    // In pixels from the trunk.
    @location(0) offset: vec2f,
    @location(1) @interpolate(flat) radii: vec2f,
    // Its last number is the opacity of the rim and the trunk.
    @location(2) @interpolate(flat) crown: vec4f,
    // Its last number is the opacity within the crown.
    @location(3) @interpolate(flat) trunk: vec4f,
}

@vertex
fn disc_vertex(in: Vertex, @builtin(instance_index) instance: u32) -> Disc {
    let entry = entry_of(in.batch, instance);
    let piece = pieces[entry & LOW_24];
    let mesh = meshes[piece.mesh & LOW_24];
    let radii = mesh.discs * length(axes_of(piece)[0]) * speck_growth(piece, mesh) * view.pixels_per_metre;
    let offset = in.position.xz * (max(radii.x, radii.y) + view.pixels_per_point);
    let is_hollow = has(GREY_CULLED) && (entry & IS_CULLED) != 0u;
    let opacity = opacity_of(piece);
    let crown = vec4f(tinted(CROWN, entry, piece.entity), mix(0.5, 1.0, opacity));
    let trunk = vec4f(tinted(TRUNK, entry, piece.entity), select(0.36, 0.06, is_hollow) * opacity);
    let point = origin_of(piece) + vec3f(offset.x, 0.0, offset.y) / view.pixels_per_metre;
    return Disc(to_clip(point), offset, radii, crown, trunk);
}

@fragment
fn disc_fragment(in: Disc) -> @location(0) vec4f {
    let inside = in.radii - length(in.offset);
    let covered = saturate(inside + 0.5) * saturate(in.radii);
    let rim = saturate(view.pixels_per_point + 0.5 - inside.x);
    // A rim round a speck is mere noise.
    let ringed = smoothstep(3.0, 9.0, in.radii.x / view.pixels_per_point);
    let crown = covered.x * mix(0.32 + in.trunk.a, mix(in.trunk.a, 0.62 * in.crown.a, rim), ringed);
    return mix(vec4f(in.crown.rgb, 1.0) * crown, vec4f(in.trunk.rgb, 1.0), covered.y * in.crown.a);
}

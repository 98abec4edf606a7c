// Overlay marks: images on the floor, patterned areas and lines.

@group(0) @binding(11) var image: texture_2d<f32>;
@group(0) @binding(12) var image_sampler: sampler;

const HATCHED = 1u;
const CROSSED = 2u;
const DOTTED = 3u;

// Moves a point towards the eye, so that it shows over the surface that it lies on.
fn raised(position: vec3f, metres: f32) -> vec3f {
    let point = position - view.eye;
    if has(PERSPECTIVE) {
        return point * max(0.998 - metres / max(length(point), 0.01), 0.5);
    }
    return point - view.forward * 2.0 * metres;
}

fn premultiplied(colour: vec3f, opacity: f32) -> vec4f {
    return vec4f(colour, 1.0) * opacity;
}

struct Textured {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn raster_vertex(@location(0) position: vec3f, @location(1) uv: vec2f) -> Textured {
    return Textured(to_clip(raised(position, 0.12)), uv);
}

@fragment
fn raster_fragment(in: Textured) -> @location(0) vec4f {
    return textureSample(image, image_sampler, in.uv);
}

struct Patterned {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat) colour: vec4f,
    // The opacity on the pattern's lines, and the pattern.
    @location(1) @interpolate(flat) pattern: vec4u,
}

@vertex
fn area_vertex(@location(0) position: vec3f, @location(1) colour: vec4f, @location(2) pattern: vec4u) -> Patterned {
    return Patterned(to_clip(raised(position, 0.12)), colour, pattern);
}

@fragment
fn area_fragment(in: Patterned) -> @location(0) vec4f {
    let pixel = in.clip.xy;
    var on_pattern = 0.0;
    if in.pattern.y == HATCHED {
        on_pattern = stripe(pixel.x + pixel.y);
    } else if in.pattern.y == CROSSED {
        on_pattern = crosshatch(pixel);
    } else if in.pattern.y == DOTTED {
        on_pattern = min(stripe(pixel.x + pixel.y), stripe(pixel.x - pixel.y));
    }
    return premultiplied(in.colour.rgb, mix(in.colour.a, f32(in.pattern.x) / 255.0, on_pattern));
}

struct Line {
    @location(0) start: vec3f,
    @location(1) end: vec3f,
    // In points: its width, a dash and a gap. Then the metres of line before it.
    @location(2) measures: vec4f,
    @location(3) colour: vec4f,
}

struct Stroked {
    @builtin(position) clip: vec4f,
    // In pixels from its middle.
    @location(0) @interpolate(linear) aside: f32,
    // In points from the start of its dashes.
    @location(1) along: f32,
    @location(2) @interpolate(flat) measures: vec3f,
    @location(3) @interpolate(flat) colour: vec4f,
}

@vertex
fn line_vertex(line: Line, @builtin(vertex_index) index: u32) -> Stroked {
    let ends = array(to_clip(raised(line.start, 0.14)), to_clip(raised(line.end, 0.14)));
    // Only the part in front of the near plane has a direction on the screen.
    let ahead = vec2f(ends[0].w - ends[0].z, ends[1].w - ends[1].z) - 1e-4;
    let crossing = saturate(ahead.x / select(ahead.x - ahead.y, 1.0, ahead.x == ahead.y));
    let shares = select(vec2f(0.0, 1.0), vec2f(crossing), ahead < vec2f(0.0));
    let clipped = array(mix(ends[0], ends[1], shares.x), mix(ends[0], ends[1], shares.y));
    let run = (clipped[1].xy / clipped[1].w - clipped[0].xy / clipped[0].w) * view.size;
    let normal = vec2f(-run.y, run.x) / max(length(run), 1e-6);

    let aside = (f32(index & 1u) * 2.0 - 1.0) * (line.measures.x * view.pixels_per_point / 2.0 + 0.5);
    var clip = clipped[index >> 1u];
    clip += vec4f(normal * aside * 2.0 / view.size * clip.w, 0.0, 0.0);
    let metres = line.measures.w + distance(line.start, line.end) * shares[index >> 1u];
    let along = metres * pixels_per_metre_at(view.forward * view.distance) / view.pixels_per_point;
    return Stroked(clip, aside, along, line.measures.xyz, line.colour);
}

fn stroked(in: Stroked) -> vec4f {
    let across = saturate(in.measures.x * view.pixels_per_point / 2.0 + 0.5 - abs(in.aside));
    let period = in.measures.y + in.measures.z;
    let off_dash = abs(fract(in.along / period) - 0.5) * period - in.measures.y / 2.0;
    return premultiplied(in.colour.rgb, in.colour.a * across * select(1.0, saturate(0.5 - off_dash), in.measures.z > 0.0));
}

@fragment
fn line_fragment(in: Stroked) -> @location(0) vec4f {
    return stroked(in);
}

@fragment
fn hidden_line_fragment(in: Stroked) -> @location(0) vec4f {
    return stroked(in) * 0.2;
}

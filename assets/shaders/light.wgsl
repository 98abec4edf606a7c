// Sun, shadow, haze and the grid.

@group(0) @binding(9) var shadow_map: texture_depth_2d;
@group(0) @binding(10) var shadow_sampler: sampler_comparison;

// How much of the sun reaches a point, from 0 to 1.
fn sunlight(point: vec3f, normal: vec3f) -> f32 {
    if !has(SHADOWS) {
        return 1.0;
    }
    let clip = (view.shadow_from_world * vec4f(point + (normal * 1.6 + view.sun) * view.shadow_texel, 1.0)).xyz;
    let uv = clip.xy * vec2f(0.5, -0.5) + 0.5;
    let step = vec2f(0.6, 0.25) / f32(textureDimensions(shadow_map).x);
    let lit = textureSampleCompareLevel(shadow_map, shadow_sampler, uv + step, clip.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, uv - step, clip.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, uv + vec2f(-step.y, step.x), clip.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, uv + vec2f(step.y, -step.x), clip.z);
    return mix(lit / 4.0, 1.0, smoothstep(0.8, 1.0, length(clip.xy)));
}

// A level surface in the sun keeps its colour.
fn lit(colour: vec3f, point: vec3f, normal: vec3f) -> vec3f {
    let sky = mix(vec3f(0.43, 0.44, 0.50), vec3f(0.68, 0.70, 0.77), normal.y * 0.5 + 0.5) + 0.05 * normal.x;
    let sun = max(dot(normal, view.sun), 0.0) / view.sun.y * sunlight(point, normal);
    return colour * (sky + vec3f(0.32, 0.30, 0.23) * sun);
}

fn hazy(colour: vec3f, point: vec3f) -> vec3f {
    let distance = length(point);
    let in_reach = mix(colour, mix(view.horizon.rgb, view.zenith.rgb, 0.6), 0.62 * step(view.reach, distance));
    let thickness = distance / view.haze;
    return mix(view.horizon.rgb, in_reach, select(1.0, exp(-thickness * thickness), has(PERSPECTIVE)));
}

// `spread` is the metres that one pixel spans along x and z.
fn gridded(colour: vec3f, point: vec2f, spread: vec2f) -> vec3f {
    if !has(GRID) {
        return colour;
    }
    var strength = 0.0;
    var cell = view.grid_cell;
    for (var tier = 0; tier < 3; tier++) {
        let pixels_off = abs(fract((point + view.grid_phase) / cell + 0.5) - 0.5) * cell / spread;
        let points_apart = cell / max(spread.x, spread.y) / view.pixels_per_point;
        let weight = 0.075 * smoothstep(4.0, 24.0, points_apart) + 0.06 * smoothstep(40.0, 240.0, points_apart);
        strength = max(strength, weight * saturate(1.0 - min(pixels_off.x, pixels_off.y) / view.pixels_per_point));
        cell *= 10.0;
    }
    let off_axes = abs(point + view.eye.xz) / spread;
    strength = max(strength, 0.2 * saturate(1.0 - min(off_axes.x, off_axes.y) / view.pixels_per_point));
    return mix(colour, view.grid.rgb, strength);
}

// The sky and the endless floor, as one triangle over the whole picture.

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) screen: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    let screen = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    return Corner(vec4f(screen, 0.0, 1.0), screen);
}

@fragment
fn fragment(in: Corner) -> @location(0) vec4f {
    let aside = view.right * in.screen.x + view.up * in.screen.y;
    let start = select(aside, vec3f(0.0), has(PERSPECTIVE));
    let direction = normalize(view.forward + aside - start);
    let drop = select(view.floor, 0.0, has(GROUND)) - view.eye.y - start.y;
    let point = start + direction * drop / select(direction.y, -1e-6, abs(direction.y) < 1e-6);
    let spread = max(abs(dpdx(point.xz)) + abs(dpdy(point.xz)), vec2f(1e-7));
    if has(PLAN) {
        return vec4f(gridded(view.ground.rgb, point.xz, spread), 1.0);
    }
    let sky = mix(view.horizon.rgb, view.zenith.rgb, smoothstep(0.0, 0.5, direction.y));
    if drop * direction.y <= 0.0 {
        return vec4f(sky, 1.0);
    }
    let floor = select(sky, lit(view.ground.rgb, point, vec3f(0.0, 1.0, 0.0)), has(GROUND));
    return vec4f(hazy(gridded(floor, point.xz, spread), point), 1.0);
}

// Sorts the pieces that a view shows into one list for each batch, so that the CPU never walks them.

struct Draw {
    index_count: u32,
    instance_count: atomic<u32>,
    first_index: u32,
    base_vertex: i32,
    first_instance: u32,
}

@group(0) @binding(4) var<storage, read_write> listed: array<u32>;
@group(0) @binding(5) var<storage, read_write> draws: array<Draw>;
// For each entity: the generation in which the active camera last drew it, and its level of detail.
@group(0) @binding(6) var<storage, read_write> details: array<u32>;
@group(0) @binding(7) var<storage> selection: array<u32>;
// The active camera's draw list: each entity's index, and above that its level of detail.
@group(0) @binding(8) var<storage> drawn: array<u32>;

@compute @workgroup_size(256)
fn mark_drawn(@builtin(global_invocation_id) id: vec3u) {
    if id.x < view.drawn_count {
        details[drawn[id.x] & ENTITY_INDEX] = (view.generation << 2u) | (drawn[id.x] >> 24u);
    }
}

fn is_in_view(centre: vec3f, radius: f32) -> bool {
    let rows = transpose(view.clip_from_world);
    let planes = array(rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1]);
    var inside = true;
    for (var side = 0; side < 4; side++) {
        inside &= dot(planes[side], vec4f(centre, 1.0)) >= -radius * length(planes[side].xyz);
    }
    return inside;
}

fn is_shown(piece: Piece, is_culled: bool) -> bool {
    let material = piece.mesh >> 24u;
    let height = piece.rows[1].w + select(0.0, piece.rows[1].y, material == FLOOR);
    return (piece.entity & ENTITY_INDEX) != view.left_out
        && select((piece.entity & HIDDEN) == 0u, !is_culled, has(GAME))
        && !(has(PLAN) && (material == LINTEL || height >= view.upstairs))
        && !(has(CASTING) && material == GLASS);
}

@compute @workgroup_size(256)
fn list_pieces(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= view.piece_count {
        return;
    }
    let piece = pieces[id.x];
    let mesh = meshes[piece.mesh & LOW_24];
    let axes = axes_of(piece);
    let sides = vec3f(length(axes[0]), length(axes[1]), length(axes[2]));
    let centre = origin_of(piece) + axes * mesh.centre;
    let growth = speck_growth(piece, mesh);
    var radius = mesh.radius * max(sides.x, max(sides.y, sides.z)) * growth;
    if (piece.mesh & LOW_24) == BLOCK_MESH {
        radius = dot(sides, max(vec3f(piece.far_corner.x, 1.0, piece.far_corner.y), vec3f(1.0)) - 0.5);
    }
    if (piece.mesh & LOW_24) == NO_MESH || !is_in_view(centre, radius) {
        return;
    }

    let entity = piece.entity & ENTITY_INDEX;
    let game_detail = details[entity] & 3u;
    let is_culled = details[entity] >> 2u != view.generation || (piece.entity & DROPPED) != 0u;
    if !is_shown(piece, is_culled) || scatter(entity) * growth * growth >= 1.0 {
        return;
    }

    let pixels = radius * pixels_per_metre_at(centre);
    let own_detail = u32(pixels < 24.0 * view.speck) + u32(pixels < 7.0 * view.speck) + u32(pixels < 2.5 * view.speck);
    let detail = select(own_detail, game_detail, has(GAME));
    let is_disc = has(PLAN) && any(mesh.discs > vec2f(0.0)) && axes[1].y > 0.999 * sides.y;
    let batch = batches[select(mesh.first_batch + min(detail, mesh.batch_count - 1u), DISC_BATCH, is_disc)];

    let is_selected = ((selection[entity / 32u] >> (entity % 32u)) & 1u) != 0u && !has(GAME);
    let state = select(0u, IS_CULLED, is_culled) | select(0u, IS_SELECTED, is_selected) | select(0u, IS_HOVERED, entity == view.hovered);
    listed[batch.first_listed + atomicAdd(&draws[batch.draw].instance_count, 1u)] = id.x | state | (game_detail << DETAIL_SHIFT);
}

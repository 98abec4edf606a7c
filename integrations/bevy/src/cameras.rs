//! Projections, fades and culling.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use viewcone::perception::{self, DrawList};

use crate::{LevelEntity, Viewcone};

/// Present on an entity of the level while it is not opaque for the camera.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Faded(Vec<(Option<u32>, f32)>);

impl Faded {
    /// The opacity of one segment of a wall. Without one, that of the most faded part.
    pub fn opacity(&self, segment: Option<Segment>) -> f32 {
        let applies =
            |part: Option<u32>| part.zip(segment).is_none_or(|(part, wanted)| part == wanted.0);
        self.0.iter().filter(|fade| applies(fade.0)).map(|fade| fade.1).fold(1.0, f32::min)
    }
}

/// On a mesh below a wall: the segment that it shows, counted from 0, which fades on its own.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segment(pub u32);

/// On a camera of the level: its draw list, in place of Bevy's culling alone, decides the
/// `Visibility` and [`LevelOfDetail`] of every entity with a body.
#[derive(Component, Debug, Default)]
pub struct CullWithViewcone {
    list: DrawList,
}

/// How many of the lens's `lod` distances a drawn entity is beyond.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct LevelOfDetail(pub u32);

pub fn push_projections(mut game: ResMut<Viewcone>, cameras: Query<(&LevelEntity, &Projection)>) {
    for (camera, projection) in &cameras {
        let Some(saved) = game.view(**camera).map(|view| view.projection()) else { continue };
        let live = match projection {
            Projection::Perspective(lens) => {
                let PerspectiveProjection { fov, aspect_ratio: aspect, near, far, .. } = *lens;
                perception::Projection { fov_y: fov.to_degrees(), ortho: None, aspect, near, far }
            }
            Projection::Orthographic(lens) => {
                let (size, near) = (lens.area.size(), lens.near.max(0.0));
                perception::Projection {
                    ortho: Some(size.y),
                    aspect: size.x / size.y,
                    near,
                    far: lens.far,
                    ..saved
                }
            }
            Projection::Custom(_) => continue,
        };
        // A minimised window has no aspect, and keeps the last one.
        game.set_projection(**camera, live).ok();
    }
}

pub fn fade(
    mut commands: Commands,
    game: Res<Viewcone>,
    cameras: Query<(&LevelEntity, &Camera)>,
    mut faded: Query<(Entity, &mut Faded)>,
) {
    let active =
        cameras.iter().filter(|(_, camera)| camera.is_active).map(|(camera, _)| **camera).min();
    let mut now = EntityHashMap::<Faded>::default();
    for (occluder, opacity) in
        active.or(game.world().cameras().next()).into_iter().flat_map(|camera| game.fades(camera))
    {
        if let Some(entity) = game.entity(occluder.entity) {
            now.entry(entity).or_default().0.push((occluder.segment, opacity));
        }
    }
    for (entity, mut held) in &mut faded {
        match now.remove(&entity) {
            Some(fades) => _ = held.set_if_neq(fades),
            None => _ = commands.entity(entity).try_remove::<Faded>(),
        }
    }
    commands.try_insert_batch(now.into_iter().collect::<Vec<_>>());
}

pub fn cull(
    mut commands: Commands,
    game: Res<Viewcone>,
    mut cameras: Query<(&LevelEntity, &mut CullWithViewcone)>,
    mut entities: Query<(Entity, &LevelEntity, &mut Visibility, Option<&LevelOfDetail>)>,
    mut was_culling: Local<bool>,
) {
    let is_culling = !cameras.is_empty();
    if !std::mem::replace(&mut *was_culling, is_culling) && !is_culling {
        return;
    }
    let mut drawn = EntityHashMap::default();
    for (camera, mut culling) in &mut cameras {
        game.view(**camera).inspect(|view| view.cull_into(&mut culling.list));
        drawn.extend(
            culling
                .list
                .iter()
                .filter_map(|(handle, detail)| Some((game.entity(handle)?, LevelOfDetail(detail)))),
        );
    }
    for (entity, handle, mut visibility, detail) in &mut entities {
        if game.world().model(**handle).is_some_and(|model| !model.parts.is_empty()) {
            let now = drawn.get(&entity);
            visibility.set_if_neq(if now.is_some() || !is_culling {
                Visibility::Inherited
            } else {
                Visibility::Hidden
            });
            now.filter(|&now| Some(now) != detail)
                .map(|&now| commands.entity(entity).try_insert(now).id());
        }
    }
}

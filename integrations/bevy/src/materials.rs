//! Fades, applied to standard materials.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;

use crate::{Faded, Segment};

type Material = MeshMaterial3d<StandardMaterial>;

/// The material that a mesh had before it was given a see-through copy.
#[derive(Component)]
pub struct Unfaded(Handle<StandardMaterial>);

pub fn fade(
    mut commands: Commands,
    faded: Query<(Entity, &Faded)>,
    children: Query<&Children>,
    mut meshes: Query<(&mut Material, Option<&Segment>, Option<&Unfaded>)>,
    copied: Query<Entity, With<Unfaded>>,
    materials: Option<ResMut<Assets<StandardMaterial>>>,
) {
    let Some(mut materials) = materials else { return };
    let mut opacities: EntityHashMap<f32> = copied.iter().map(|entity| (entity, 1.0)).collect();
    for (root, fades) in &faded {
        for entity in children.iter_descendants(root).chain([root]) {
            opacities.extend(
                meshes.get(entity).map(|(_, segment, _)| (entity, fades.opacity(segment.copied()))),
            );
        }
    }
    for (entity, opacity) in opacities {
        let Ok((mut material, _, unfaded)) = meshes.get_mut(entity) else { continue };
        let original = unfaded.map_or(&material.0, |unfaded| &unfaded.0).clone();
        let Some(mut copy) = materials.get(&original).cloned() else { continue };
        copy.base_color.set_alpha(copy.base_color.alpha() * opacity);
        copy.alpha_mode = AlphaMode::Blend;
        match (opacity < 1.0, unfaded) {
            (true, None) => {
                material.0 = materials.add(copy);
                commands.entity(entity).try_insert(Unfaded(original));
            }
            (true, Some(_))
                if materials
                    .get(&material.0)
                    .is_some_and(|held| held.base_color != copy.base_color) =>
            {
                materials.insert(&material.0, copy).ok();
            }
            (false, Some(_)) => {
                material.0 = original;
                commands.entity(entity).try_remove::<Unfaded>();
            }
            _ => {}
        }
    }
}

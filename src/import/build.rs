//! Applies the designer's choices to a source: scale, heights and what blocks.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};

use super::names::Names;
use super::object::{PLAIN_TREE, wall};
use super::outline::{self, Line, Ring};
use super::{Layer, Source};
use crate::level::{
    Entity, Import, Kind, Lens, Level, Name, Pixels, Role, Shape, Sight, Species, Underlay, YAxis,
};

/// The lens of a map's cameras.
const TOP_DOWN: &str = "top_down";
/// Metres from the top of the walls up to a map's cameras.
const CAMERA_CLEARANCE: f32 = 15.0;

impl Source {
    /// The entities that the choices give, in metres, with no `source` yet.
    pub(super) fn entities(&self, choices: &Import) -> Vec<Entity> {
        let mut entities = self.outlines(choices);
        for layer in &self.layers {
            for entity in &layer.entities {
                let mut entity = entity.clone();
                if !layer.blocks_with(choices) {
                    unblock(&mut entity);
                }
                entities.push(self.fitted(entity, layer, choices));
            }
        }
        let player = entities.iter().find(|entity| entity.kind.role() == Role::Player);
        let player = player.map(|player| player.name.clone());
        for entity in &mut entities {
            match &mut entity.kind {
                Kind::Guard(_) | Kind::Turret(_) => {
                    entity.sight = Some(entity.kind.role().name().into())
                }
                Kind::Camera(camera) => {
                    camera.focus.clone_from(&player);
                    if self.format.is_map() {
                        camera.lens = Some(TOP_DOWN.into());
                        entity.at.y = choices.height + CAMERA_CLEARANCE;
                        (entity.yaw, entity.pitch) = (0.0, -90.0);
                    }
                }
                _ => {}
            }
        }
        entities
    }

    /// The walls that have no name in the file. Parts of one layer merge if they are equally tall.
    fn outlines(&self, choices: &Import) -> Vec<Entity> {
        let mut names = self.names.clone();
        let mut walls = Vec::new();
        let mut add = |names: &mut Names, layer: &Layer, prefix: &str, line: &Line| {
            // Named by where it starts, so that an edit elsewhere on the map leaves its name alone.
            let corner = line.points[0].round().as_i64vec2();
            let name = names.claim(&format!("{prefix}_{}_{}", corner.x, corner.y));
            walls.push(self.fitted(Entity { name, ..wall(line) }, layer, choices));
        };
        let mut unions: BTreeMap<_, (&Layer, Vec<&Ring>)> = BTreeMap::new();
        for layer in self.layers.iter().filter(|layer| layer.blocks_with(choices)) {
            layer.lines.iter().for_each(|line| add(&mut names, layer, &layer.group, line));
            for (region, rings) in &layer.solids {
                let key = (region, &layer.group, layer.height_with(choices).to_bits());
                unions.entry(key).or_insert((layer, Vec::new())).1.extend(rings);
            }
        }
        for ((region, ..), (layer, rings)) in unions {
            outline::merge(rings).iter().for_each(|line| add(&mut names, layer, region, line));
        }
        walls
    }

    fn fitted(&self, mut entity: Entity, layer: &Layer, choices: &Import) -> Entity {
        let metres = |cells: f32| tidy(f64::from(cells) * f64::from(choices.scale));
        let tall = layer.height_with(choices);
        entity.at = entity.at.map(metres);
        match &mut entity.kind {
            Kind::Wall(wall) => {
                wall.points.iter_mut().for_each(|point| *point = point.map(metres));
                wall.height = tall;
            }
            Kind::Door(door) => {
                (door.width, door.thickness) = (metres(door.width), metres(door.thickness));
                door.height = tall;
            }
            Kind::Prop(Shape::Box { size }) => *size = size.map(metres).with_y(tall),
            Kind::Prop(Shape::Cylinder { radius, height }) => {
                (*radius, *height) = (metres(*radius), tall)
            }
            Kind::Prop(_) => entity.scale *= choices.scale,
            Kind::Tree(species) if species != PLAIN_TREE => entity.scale *= choices.scale,
            _ => {}
        }
        // On a layer called "player" a wall would be what every viewer looks for.
        let is_taken = Role::ALL.iter().any(|role| role.name() == layer.group);
        if self.format.is_map() && matches!(entity.kind, Kind::Wall(_) | Kind::Prop(_)) && !is_taken
        {
            entity.layer = Some(layer.group.clone());
        }
        entity
    }

    /// Gives the level the lenses, species, meshes, pixels and picture that the file has.
    pub(super) fn furnish(&self, level: &mut Level, choices: &Import) {
        let file = &choices.file;
        for (name, lens) in &self.lenses {
            let kept = level.perception.lenses.entry(name.clone()).or_default();
            (kept.fov_y, kept.aspect) = (lens.fov_y, lens.aspect);
            (kept.near, kept.far) = (lens.near * choices.scale, lens.far * choices.scale);
            kept.ortho = lens.ortho.map(|height| height * choices.scale);
        }
        for (name, species) in &self.species {
            let mut species = species.clone();
            species.trunk.iter_mut().for_each(|shape| locate_mesh(shape, file));
            level.species.insert(name.clone(), species);
        }
        for (number, mesh) in &self.meshes {
            let reference = Name::from(format!("{file}{number}"));
            level.meshes.remove(&reference);
            level.assets.failures.remove(&reference);
            level.assets.meshes.insert(reference, mesh.clone());
        }
        let scale = f64::from(choices.scale);
        let is_only_import = level.imports.len() == 1;
        if let Some(per_cell) = self.pixels_per_cell
            && (level.pixels.is_none() || is_only_import)
        {
            let y = level.pixels.map_or(YAxis::Down, |pixels| pixels.y);
            level.pixels = Some(Pixels { per_metre: (per_cell / scale) as f32, y });
        }
        if level.underlay.as_ref().is_none_or(|underlay| underlay.file == *file) {
            level.underlay = self.picture.bounds().map(|[low, high]| {
                let metres = |cells: glam::DVec2| Vec2::from((cells * scale).to_array().map(tidy));
                Underlay { file: file.clone(), corner: metres(low), size: metres(high - low) }
            });
        }
    }
}

/// Adds the profiles and the species that an imported entity starts with, unless the level has them.
pub(super) fn add_defaults(level: &mut Level, entity: &Entity) {
    let shared = &level.assets.config;
    let name = entity.kind.role().name();
    let own_sight = entity.sight.as_deref() == Some(name) && !shared.sights.contains_key(name);
    let sights = &mut level.perception.sights;
    match &entity.kind {
        Kind::Guard(_) if own_sight => {
            let guard = || Sight { fov: 100.0, range: 10.0, ..Sight::default() };
            sights.entry(name.into()).or_insert_with(guard);
        }
        Kind::Turret(_) if own_sight => {
            let turret = || Sight { fov: 60.0, range: 14.0, eye: 1.3, ..Sight::default() };
            sights.entry(name.into()).or_insert_with(turret);
        }
        Kind::Camera(camera)
            if camera.lens.as_deref() == Some(TOP_DOWN)
                && !shared.lenses.contains_key(TOP_DOWN) =>
        {
            let top_down = || Lens { ortho: Some(16.0), ..Lens::default() };
            level.perception.lenses.entry(TOP_DOWN.into()).or_insert_with(top_down);
        }
        Kind::Tree(species) if species == PLAIN_TREE => {
            level.species.entry(species.clone()).or_insert_with(|| Species {
                trunk: Some(Shape::Cylinder { radius: 0.3, height: 2.5 }),
                crown: Some(Shape::Sphere { radius: 1.2 }),
                crown_base: 2.2,
            });
        }
        _ => {}
    }
}

/// Puts the file's path before a mesh's `#` and number.
pub(super) fn locate_mesh(shape: &mut Shape, file: &str) {
    if let Shape::Mesh(mesh) = shape {
        mesh.file = format!("{file}{}", mesh.file).into();
    }
}

/// Leaves an object's name, place and fields, and nothing that blocks.
fn unblock(entity: &mut Entity) {
    match &mut entity.kind {
        Kind::Door(door) => door.open = true,
        Kind::Prop(_) => entity.kind = Kind::Marker,
        Kind::Wall(wall) => {
            let centre = wall.points.iter().sum::<Vec2>() / wall.points.len() as f32;
            let place = if wall.closed { centre } else { wall.points[0] };
            entity.at = Vec3::new(place.x, 0.0, place.y);
            entity.kind = Kind::Marker;
        }
        _ => {}
    }
}

/// Rounds to millionths, so that the file shows 2.2 where arithmetic left 2.2000000477.
pub(super) fn tidy(number: f64) -> f32 {
    ((number * 1e6).round() / 1e6 + 0.0) as f32
}

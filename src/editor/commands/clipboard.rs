//! Copies of entities. The clipboard holds a small level, with the profiles that they need.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use glam::{Vec3, Vec3Swizzles};

use crate::editor::document::free_name;
use crate::editor::tools::{self, Motion};
use crate::editor::{Document, Edit, EditError, Editor};
use crate::geometry::Bounds;
use crate::level::{self, Entity, Kind, Level, Name, Referent, paths};

/// Metres along X and Z between an entity and its duplicate.
const ASIDE: f32 = 1.0;

/// The selection in the level's order, with the doors of its walls.
fn selected(document: &Document) -> Vec<Entity> {
    let handles = tools::with_doors(document, document.selection().iter());
    let places: BTreeSet<usize> =
        handles.into_iter().filter_map(|entity| document.place_of(entity)).collect();
    // A copy was not imported, so importing again must not replace it.
    places
        .into_iter()
        .map(|place| Entity { source: None, ..document.level().entities[place].clone() })
        .collect()
}

/// The selection as RON. Its paths are absolute, so that they hold in any level.
pub fn copy(document: &Document) -> String {
    let (level, profiles) = (document.level(), document.level().profiles());
    let mut clip = Level { space: level.space, entities: selected(document), ..Level::default() };
    // Twice, since a species may bring a mesh.
    for _ in 0..2 {
        let mut needed = BTreeSet::new();
        clip.visit_references(|_, referent, name| _ = needed.insert((referent, name.clone())));
        for (referent, name) in needed {
            match referent {
                Referent::Sight => bring(&profiles.sights, &mut clip.perception.sights, name),
                Referent::Lens => bring(&profiles.lenses, &mut clip.perception.lenses, name),
                Referent::Species => bring(&level.species, &mut clip.species, name),
                Referent::Mesh => bring(&level.meshes, &mut clip.meshes, name),
                Referent::Heights => bring(&level.heights, &mut clip.heights, name),
                _ => {}
            }
        }
    }
    let folder = std::path::absolute(document.file().folder()).unwrap_or_default();
    change_paths(&mut clip, |path| paths::resolve(&folder, path).to_string_lossy().into());
    clip.to_ron()
}

fn bring<T: Clone>(from: &BTreeMap<Name, T>, to: &mut BTreeMap<Name, T>, name: Name) {
    to.extend(from.get(&name).map(|value| (name, value.clone())));
}

fn change_paths(clip: &mut Level, change: impl Fn(&str) -> Name) {
    let embedded = clip.meshes.keys().chain(clip.heights.keys());
    let mut changed: HashMap<Name, Name> =
        embedded.map(|name| (name.clone(), name.clone())).collect();
    clip.visit_references_mut(|_, referent, path| {
        if matches!(referent, Referent::Mesh | Referent::Heights) {
            *path = changed.entry(path.clone()).or_insert_with(|| change(path)).clone();
        }
    });
}

/// Takes a whole level, or entities as they stand in a level's list.
fn read(text: &str) -> Result<Level, level::Error> {
    if level::text::may_be_level(text) {
        return Level::from_ron(text);
    }
    Ok(Level { entities: level::text::parse(&format!("[{text}\n]"))?, ..Level::default() })
}

/// Pastes round `at`; with none given, where the entities were.
pub fn paste(editor: &mut Editor, text: &str, at: Option<Vec3>) {
    let mut clip = match read(text) {
        Ok(clip) if !clip.entities.is_empty() => clip,
        Ok(_) => return editor.warn("Paste: the clipboard holds no entities"),
        Err(error) => {
            return editor
                .warn(format!("Paste: the clipboard does not hold entities as RON ({error})"));
        }
    };
    let folder = editor.document.file().folder();
    change_paths(&mut clip, |path| {
        if Path::new(path).is_absolute() {
            paths::relative(&folder, Path::new(path))
        } else {
            path.into()
        }
    });
    if let Some(at) = at {
        let extent = clip.entities.iter().map(tools::extent_of).fold(Bounds::EMPTY, Bounds::union);
        let across =
            (at - extent.centre().as_vec3()).xz().map(|metres| editor.tools.snap.length(metres));
        let standing =
            clip.entities.iter().filter(|entity| !matches!(entity.kind, Kind::Camera(_)));
        let lowest = standing.map(|entity| entity.at.y).reduce(f32::min).unwrap_or(at.y);
        shift(editor, &mut clip.entities, Vec3::new(across.x, at.y - lowest, across.y));
    }
    let count = clip.entities.len();
    let pasted = editor.edit("Paste", |edit| {
        adopt_profiles(edit, &mut clip)?;
        add_all(edit, clip.entities)
    });
    if pasted.is_some() {
        editor.say(format!("Pasted {}", super::entities_text(count)));
    }
}

pub fn duplicate(editor: &mut Editor) {
    let mut copies = selected(&editor.document);
    shift(editor, &mut copies, Vec3::new(ASIDE, 0.0, ASIDE));
    editor.edit("Duplicate", |edit| add_all(edit, copies));
}

/// What rested on a floor or on the terrain does so again, unless the copies bring their own.
fn shift(editor: &Editor, entities: &mut [Entity], by: Vec3) {
    let (motion, bring_floors) =
        (Motion::shift(by), entities.iter().any(|entity| tools::carries(&entity.kind)));
    for entity in entities {
        let settles = !bring_floors && tools::settles(&editor.document, entity);
        entity.at = motion.of(entity.at);
        if settles {
            entity.at =
                tools::settled(&editor.document, tools::storey_of(editor, entity.at.y), entity.at);
        }
        entity
            .patrol
            .iter_mut()
            .flat_map(|patrol| &mut patrol.points)
            .for_each(|point| *point = motion.of(*point));
    }
}

/// A profile that the level has under the same name, with other values, comes in under a new name.
fn adopt_profiles(edit: &mut Edit, clip: &mut Level) -> Result<(), EditError> {
    fn sort_out<T: PartialEq>(
        clip: &mut Level,
        referent: Referent,
        map: fn(&mut Level) -> &mut BTreeMap<Name, T>,
        own: &BTreeMap<Name, T>,
    ) {
        let incoming = std::mem::take(map(clip));
        let names: BTreeSet<Name> = incoming.keys().cloned().collect();
        let mut renamed = HashMap::new();
        for (old, value) in incoming {
            let is_other = |name: &str| {
                own.get(name).is_some_and(|held| *held != value)
                    || (name != old && names.contains(name))
            };
            let new = free_name(&old, |name| {
                is_other(name) || renamed.values().any(|taken: &Name| taken == name)
            });
            if !own.contains_key(&new) {
                map(clip).insert(new.clone(), value);
            }
            renamed.insert(old, new);
        }
        clip.visit_references_mut(|_, found, name| {
            if let Some(new) = renamed.get(name).filter(|_| found == referent) {
                *name = new.clone();
            }
        });
    }
    let (level, profiles) = (edit.level(), edit.level().profiles());
    let (mut meshes, mut heights) = (level.assets.meshes.clone(), level.assets.heights.clone());
    meshes.extend(level.meshes.clone());
    heights.extend(level.heights.clone());
    sort_out(clip, Referent::Mesh, |clip| &mut clip.meshes, &meshes);
    sort_out(clip, Referent::Heights, |clip| &mut clip.heights, &heights);
    sort_out(clip, Referent::Species, |clip| &mut clip.species, &level.species);
    sort_out(clip, Referent::Sight, |clip| &mut clip.perception.sights, &profiles.sights);
    sort_out(clip, Referent::Lens, |clip| &mut clip.perception.lenses, &profiles.lenses);
    edit.settings(|level| {
        level.meshes.append(&mut clip.meshes);
        level.heights.append(&mut clip.heights);
        level.species.append(&mut clip.species);
        level.perception.sights.append(&mut clip.perception.sights);
        level.perception.lenses.append(&mut clip.perception.lenses);
    })
}

/// Adds and selects them. A camera that is copied with its focus looks at the copy.
fn add_all(edit: &mut Edit, entities: Vec<Entity>) -> Result<(), EditError> {
    let (mut added, mut copies, mut cameras) = (Vec::new(), HashMap::new(), Vec::new());
    for entity in entities {
        let (name, is_camera) = (entity.name.clone(), matches!(entity.kind, Kind::Camera(_)));
        let handle = edit.add(Entity { source: None, ..entity })?;
        added.push(handle);
        copies.insert(name, handle);
        cameras.extend(is_camera.then_some(handle));
    }
    for handle in cameras {
        let Some(Kind::Camera(level::Camera { focus: Some(focus), .. })) =
            edit.world().kind(handle)
        else {
            continue;
        };
        let focus = copies
            .get(focus)
            .copied()
            .or(edit.world().find(focus))
            .and_then(|focus| edit.world().name(focus))
            .map(Name::from);
        edit.entity(handle, |entity| match (&mut entity.kind, focus) {
            (Kind::Camera(camera), focus @ Some(_)) => camera.focus = focus,
            _ => super::drop_focus(entity),
        })?;
    }
    edit.select(added);
    Ok(())
}

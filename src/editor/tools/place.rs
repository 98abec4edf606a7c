//! Putting down one thing, with the profiles that it needs.

use std::collections::BTreeSet;

use glam::Vec3;

use super::moving::{heading, yaw_of};
use super::sketch::{degrees, level_circle};
use super::{Drag, Ink, Knob, Options, Pointer, Sketch, Tool, snap};
use crate::editor::document::{free_name, tidy};
use crate::editor::{Document, Edit, EditError, Editor, Projector, presets};
use crate::level::{Camera, Entity, Figure, Follow, Kind, Name, Pose, Role, Shape, Space, Turret};
use crate::perception::Handle;

/// Metres above the floor for a new camera, and the most that its focus may be away from it.
const CAMERA_HEIGHT: f32 = 8.0;
const FARTHEST_FOCUS: f32 = 40.0;
/// Metres above the ground for a camera that looks straight down.
const OVERHEAD_HEIGHT: f32 = 20.0;
/// Degrees a second at which a new turret tracks.
const TURN_RATE: f32 = 90.0;

pub fn click(editor: &mut Editor, role: Role, pointer: &Pointer) {
    if let Some(at) = snap::on_floor(editor, pointer) {
        place(editor, role, at);
    }
}

/// Adds one of the kinds that need no drawing, and selects it.
pub fn place(editor: &mut Editor, role: Role, at: Vec3) {
    let options = editor.tools.options.clone();
    editor.edit(&format!("Place {}", role.name()), |edit| add(edit, role, at, &options));
    if let Some(camera) = editor.document.selection().only().filter(|_| role == Role::Camera) {
        editor.set_active_camera(camera);
    }
}

fn add(edit: &mut Edit, role: Role, at: Vec3, options: &Options) -> Result<(), EditError> {
    let plain = |kind| Entity::new(role.name(), kind).with_pose(Pose::new(at, 0.0));
    let entity = match role {
        Role::Player => plain(Kind::Player(Figure::default())),
        Role::Guard => plain(Kind::Guard(Figure::default())).with_sight(sight_for(edit, role)?),
        Role::Turret => plain(Kind::Turret(Turret { turn_rate: TURN_RATE, ..Turret::default() }))
            .with_sight(sight_for(edit, role)?),
        Role::Camera => camera(edit, at)?,
        Role::Tree => Entity {
            name: options.species.clone(),
            ..plain(Kind::Tree(adopt_species(edit, &options.species)?))
        },
        Role::Prop => {
            Entity { name: options.prop.name().into(), ..plain(Kind::Prop(options.prop.shape())) }
        }
        _ => plain(Kind::Marker),
    };
    add_selected(edit, entity).map(drop)
}

/// Adds the entity with a number to its name.
pub fn add_numbered(edit: &mut Edit, entity: Entity) -> Result<Handle, EditError> {
    let name = free_name(&format!("{}_1", entity.name), |name| edit.world().find(name).is_some());
    edit.add(Entity { name, ..entity })
}

pub fn add_selected(edit: &mut Edit, entity: Entity) -> Result<Handle, EditError> {
    let handle = add_numbered(edit, entity)?;
    edit.select([handle]);
    Ok(handle)
}

/// The sight of the level's last viewer of that role; or else the preset named after the role.
fn sight_for(edit: &mut Edit, role: Role) -> Result<Name, EditError> {
    let alike = edit
        .world()
        .viewers()
        .filter_map(|viewer| Document::entity(edit, viewer))
        .filter(|viewer| viewer.kind.role() == role);
    let sights = edit.level().profiles().sights;
    if let Some(sight) = alike
        .filter_map(|viewer| viewer.sight.clone())
        .filter(|sight| sights.contains_key(sight))
        .last()
    {
        return Ok(sight);
    }
    let name = Name::from(role.name());
    if !sights.contains_key(&name) {
        edit.settings(|level| {
            drop(level.perception.sights.insert(name.clone(), presets::sights()[&name].clone()))
        })?;
    }
    Ok(name)
}

fn camera(edit: &mut Edit, floor: Vec3) -> Result<Entity, EditError> {
    let overhead = edit.level().space == Space::TwoD;
    let preset = if overhead { "top-down" } else { "third-person" };
    let lenses = edit.level().profiles().lenses;
    let lens = free_name(preset, |name| {
        lenses.get(name).is_some_and(|lens| lens.ortho.is_some() != overhead)
    });
    if !lenses.contains_key(&lens) {
        edit.settings(|level| {
            drop(level.perception.lenses.insert(lens.clone(), presets::lenses()[preset].clone()))
        })?;
    }
    let world = edit.world();
    let players = world
        .on_layer(Role::Player.name())
        .filter_map(|player| Some((world.name(player)?, world.centre(player)?)));
    let focus = players.min_by(|a, b| a.1.distance(floor).total_cmp(&b.1.distance(floor)));
    let focus = focus.filter(|(_, centre)| centre.distance(floor) <= FARTHEST_FOCUS);
    let pose = if overhead {
        Pose { at: floor + Vec3::Y * OVERHEAD_HEIGHT, pitch: -90.0, ..Pose::default() }
    } else {
        let raised = Pose { at: floor + Vec3::Y * CAMERA_HEIGHT, pitch: -35.0, ..Pose::default() };
        let aimed = focus.map_or(raised, |(_, centre)| raised.looking_at(centre));
        Pose { yaw: tidy(aimed.yaw.round()), pitch: tidy(aimed.pitch.round()), ..aimed }
    };
    let camera = Camera {
        lens: Some(lens),
        focus: focus.map(|(name, _)| name.into()),
        follow: focus.map(|_| Follow::Offset),
    };
    Ok(Entity::new(Role::Camera.name(), Kind::Camera(camera)).with_pose(pose))
}

/// The level's species and the presets.
pub fn species_names(document: &Document) -> BTreeSet<Name> {
    document.level().species.keys().chain(presets::species().keys()).cloned().collect()
}

/// Gives the level that species, from the presets, if it lacks it.
pub fn adopt_species(edit: &mut Edit, name: &Name) -> Result<Name, EditError> {
    if !edit.level().species.contains_key(name) {
        let preset =
            presets::species().get(name).ok_or_else(|| EditError::Undefined(name.clone()))?;
        edit.settings(|level| drop(level.species.insert(name.clone(), preset.clone())))?;
    }
    Ok(name.clone())
}

pub fn sketch(editor: &Editor, pointer: &Pointer, sketch: &mut Sketch) {
    let Some(at) = snap::on_floor(editor, pointer) else { return };
    let options = &editor.tools.options;
    let species = editor
        .document
        .level()
        .species
        .get(&options.species)
        .or(presets::species().get(&options.species));
    let shape = match editor.tools.tool {
        Tool::Place(Role::Prop) => Some(options.prop.shape()),
        Tool::Place(Role::Tree) => {
            species.and_then(|species| species.crown.clone().or(species.trunk.clone()))
        }
        Tool::Place(Role::Player | Role::Guard | Role::Turret) => {
            Some(Shape::Sphere { radius: Figure::default().radius })
        }
        _ => None,
    };
    match shape {
        Some(Shape::Box { size }) => {
            let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5)];
            sketch.line(corners.map(|(x, z)| at + size * Vec3::new(x, 0.0, z)), Ink::Accent);
        }
        Some(
            Shape::Cylinder { radius, .. } | Shape::Cone { radius, .. } | Shape::Sphere { radius },
        ) => {
            sketch.line(level_circle(at, radius), Ink::Accent);
        }
        Some(Shape::Mesh(_)) | None => {}
    }
    sketch.knob(at, Knob::Target, Ink::Accent);
}

pub fn drag(editor: &Editor, role: Role, start: &Pointer) -> Option<Box<dyn Drag>> {
    let at = snap::on_floor(editor, start)?;
    Some(Box::new(Aim { role, at, towards: at, yaw: 0.0, placed: false }))
}

/// Places where the drag began, facing where it goes.
struct Aim {
    role: Role,
    at: Vec3,
    towards: Vec3,
    yaw: f32,
    placed: bool,
}

impl Drag for Aim {
    fn label(&self) -> &'static str {
        "Place"
    }

    fn update(&mut self, editor: &mut Editor, pointer: &Pointer) -> Result<(), EditError> {
        if !self.placed {
            let options = editor.tools.options.clone();
            editor.document.edit(self.label(), |edit| add(edit, self.role, self.at, &options))?;
            self.placed = true;
        }
        self.towards = pointer.projector.on_plane(pointer.at, self.at.y).unwrap_or(self.towards);
        self.yaw =
            heading(editor.tools.snap.under(pointer).degrees(yaw_of(self.towards - self.at)));
        let entity = editor.document.selection().only().ok_or(EditError::Removed)?;
        editor
            .document
            .edit(self.label(), |edit| edit.entity(entity, |entity| entity.yaw = self.yaw))
    }

    fn sketch(&self, _: &Projector, sketch: &mut Sketch) {
        let tip = self.at + Pose::new(self.at, self.yaw).forward() * self.at.distance(self.towards);
        sketch.dashes([self.at, tip], Ink::Accent);
        sketch.knob(tip, Knob::Arrow(self.at), Ink::Accent);
    }

    fn readout(&self) -> String {
        degrees(self.yaw)
    }
}

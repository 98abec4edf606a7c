//! Scattering and erasing trees.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::sketch::level_circle;
use super::{Drag, Ink, Options, Pointer, Scope, Sketch, floor_point, floors, pick, place};
use crate::editor::document::tidy;
use crate::editor::{Edit, EditError, Editor, Storey};
use crate::level::{Entity, Figure, Kind, Pose};
use crate::perception::World;

/// Places that are tried for each square of the spacing, at each dab.
const TRIES_PER_CELL: f32 = 3.0;
const MOST_TRIES: f32 = 3000.0;
/// Dabs between two positions of the pointer.
const MOST_DABS: f32 = 16.0;
/// The room that a trunk needs beside walls and props.
const TRUNK: Figure = Figure { radius: 0.45, height: 1.0, crouch: 1.0 };

pub fn drag() -> Box<dyn Drag> {
    Box::new(Stroke { last: None })
}

pub fn sketch(editor: &Editor, sketch: &mut Sketch) {
    let Some(pointer) = &editor.tools.pointer else { return };
    if let Some(centre) = floor_point(editor, pointer) {
        let circle = level_circle(centre, editor.tools.options.brush_radius);
        if erases(editor, pointer) {
            sketch.dashes(circle, Ink::Warning)
        } else {
            sketch.line(circle, Ink::Accent)
        }
    }
}

fn erases(editor: &Editor, pointer: &Pointer) -> bool {
    editor.tools.options.brush_erases != pointer.shift
}

struct Stroke {
    last: Option<Vec3>,
}

impl Drag for Stroke {
    fn label(&self) -> &'static str {
        "Brush trees"
    }

    fn update(&mut self, editor: &mut Editor, pointer: &Pointer) -> Result<(), EditError> {
        let Some(to) = floor_point(editor, pointer) else { return Ok(()) };
        let (options, from) = (editor.tools.options.clone(), self.last.unwrap_or(to));
        let strides = from.distance(to) / (options.brush_radius / 3.0);
        if self.last.is_some() && strides < 1.0 {
            return Ok(());
        }
        self.last = Some(to);
        let count = strides.floor().clamp(1.0, MOST_DABS);
        let dabs = (1..=count as u32).map(|dab| from.lerp(to, dab as f32 / count));
        if erases(editor, pointer) {
            let world = editor.document.world();
            let trees = dabs.flat_map(|centre| trees_within(world, centre, options.brush_radius));
            let trees: Vec<_> = trees
                .filter(|&tree| Scope::of_view(editor, &pointer.projector).reaches(tree))
                .collect();
            return editor.document.edit(self.label(), |edit| edit.remove(&trees));
        }
        let (storey, random) = (floors::storey_for(editor, pointer, to), &mut editor.tools.random);
        editor.document.edit(self.label(), |edit| {
            place::adopt_species(edit, &options.species)?;
            dabs.into_iter().try_for_each(|centre| scatter(edit, &options, storey, centre, random))
        })
    }
}

fn trees_within(
    world: &World,
    centre: Vec3,
    radius: f32,
) -> impl Iterator<Item = crate::perception::Handle> {
    pick::within(world, centre, radius).into_iter().filter(move |&entity| {
        matches!(world.kind(entity), Some(Kind::Tree(_)))
            && world.pose(entity).is_some_and(|pose| pose.at.xz().distance(centre.xz()) < radius)
    })
}

fn scatter(
    edit: &mut Edit,
    options: &Options,
    storey: Storey,
    centre: Vec3,
    random: &mut fastrand::Rng,
) -> Result<(), EditError> {
    let cells = (2.0 * options.brush_radius / options.brush_spacing).powi(2);
    for _ in 0..(cells * TRIES_PER_CELL).clamp(4.0, MOST_TRIES) as u32 {
        let mut signed = || random.f32() * 2.0 - 1.0;
        let offset = Vec2::new(signed(), signed());
        let (turn, size) = (signed(), signed());
        let spot = (centre.xz() + offset * options.brush_radius)
            .map(|value| tidy((value * 100.0).round() / 100.0));
        let spot = Vec3::new(spot.x, centre.y, spot.y);
        if offset.length() > 1.0
            || trees_within(edit.world(), spot, options.brush_spacing).next().is_some()
        {
            continue;
        }
        let at = floors::settled(edit, storey, spot);
        let obstacle = edit
            .world()
            .obstacle_between(at, at, &TRUNK, None)
            .and_then(|entity| edit.world().kind(entity));
        if obstacle.is_none_or(|kind| matches!(kind, Kind::Terrain(_) | Kind::Tree(_))) {
            let tree = Entity::new(options.species.clone(), Kind::Tree(options.species.clone()));
            let scale =
                tidy(((1.0 + size * options.brush_variety) * 100.0).round() / 100.0).max(0.05);
            place::add_numbered(
                edit,
                Entity { scale, ..tree.with_pose(Pose::new(at, tidy((turn * 180.0).round()))) },
            )?;
        }
    }
    Ok(())
}

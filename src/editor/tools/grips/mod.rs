//! The things to pull on a selection: its gizmo, and the handles of a lone entity.

mod gizmo;
mod motion;
mod optics;
mod points;
mod sizes;

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};

use super::transform::{Manner, Transform};
use super::{Drag, Ink, Knob, Mark, Pointer, Scope, Seats, Sketch, Snap};
use crate::editor::{Edit, EditError, Editor, Projector};
use crate::level::{Entity, Lens, Name, Sight};
use crate::perception::Handle;
pub use gizmo::RING;
pub use motion::patrol_routes;
pub use points::{Removable, remove_point};

/// Screen points within which a knob, or a line, is under the pointer.
const KNOB_REACH: f32 = 9.0;
const LINE_REACH: f32 = 5.0;

pub struct Grip {
    at: Vec3,
    knob: Knob,
    ink: Ink,
    /// A line that can be pulled as well.
    line: Vec<Vec3>,
    pub hint: &'static str,
    act: Act,
    removable: Option<Removable>,
}

enum Act {
    Transform(Manner),
    /// With the label of its undo step.
    Reshape(&'static str, Reshape),
}

/// Gives what the entity or its profile becomes, and words for that.
type Reshape = Box<dyn Fn(&Pull) -> Option<(Outcome, String)>>;

/// The entity that handles are wanted for.
struct Subject<'a> {
    editor: &'a Editor,
    handle: Handle,
    entity: &'a Entity,
    projector: &'a Projector,
}

/// A handle being pulled.
struct Pull<'a> {
    editor: &'a Editor,
    handle: Handle,
    /// As it was before.
    entity: &'a Entity,
    /// Moved so that it began exactly on the handle.
    pointer: Pointer,
    snap: Snap,
}

enum Outcome {
    Entity(Box<Entity>),
    Sight(Name, Sight),
    Lens(Name, Lens),
}

#[derive(Default)]
struct Grips {
    all: Vec<Grip>,
    /// Lines that show what the handles mean.
    guides: Sketch,
}

impl Pull<'_> {
    fn changed(&self, change: impl FnOnce(&mut Entity)) -> Outcome {
        let mut entity = Box::new(self.entity.clone());
        change(&mut entity);
        Outcome::Entity(entity)
    }

    fn along_line(&self, through: Vec3, direction: Vec3) -> Option<f32> {
        self.pointer.projector.along_line(self.pointer.at, through, direction)
    }

    /// Degrees round a centre from the first unit axis towards the second.
    fn bearing(&self, centre: Vec3, [first, second]: [Vec3; 2]) -> Option<f32> {
        let offset =
            self.pointer.projector.on_slope(self.pointer.at, centre, first.cross(second))? - centre;
        Some(crate::geometry::angle::atan2(offset.dot(second).into(), offset.dot(first).into())
            as f32)
    }
}

impl Grip {
    fn new(at: Vec3, knob: Knob, hint: &'static str, act: Act) -> Self {
        Self { at, knob, ink: Ink::Handle, line: Vec::new(), hint, act, removable: None }
    }

    fn reshape(
        at: Vec3,
        knob: Knob,
        [label, hint]: [&'static str; 2],
        pull: impl Fn(&Pull) -> Option<(Outcome, String)> + 'static,
    ) -> Self {
        Self::new(at, knob, hint, Act::Reshape(label, Box::new(pull)))
    }

    /// Screen points from the pointer. Any knob in reach is nearer than any line.
    fn distance(&self, pointer: &Pointer) -> Option<f32> {
        let to_knob = pointer.projector.to_screen(self.at).map(|at| at.distance(pointer.at));
        let to_line = || {
            let pieces =
                self.line.windows(2).filter_map(|ends| pointer.projector.line(ends[0], ends[1]));
            let nearest = pieces.map(|ends| distance_to_line(ends, pointer.at)).reduce(f32::min)?;
            (nearest <= LINE_REACH).then_some(KNOB_REACH + 1.0 + nearest)
        };
        to_knob.filter(|&distance| distance <= KNOB_REACH).or_else(to_line)
    }

    pub fn begin(self, editor: &Editor, start: &Pointer) -> Option<Box<dyn Drag>> {
        self.begin_on(editor, editor.document.selection().primary()?, start)
    }

    fn begin_on(self, editor: &Editor, handle: Handle, start: &Pointer) -> Option<Box<dyn Drag>> {
        match self.act {
            Act::Transform(manner) => Transform::begin(editor, manner, start),
            Act::Reshape(label, reshape) => {
                let on_knob = start.projector.to_screen(self.at)?;
                Some(Box::new(Pulling {
                    label,
                    reshape,
                    handle,
                    entity: editor.document.entity(handle)?.clone(),
                    seats: Seats::of(&editor.document, handle),
                    offset: on_knob - start.at,
                    readout: String::new(),
                }))
            }
        }
    }
}

fn distance_to_line([from, to]: [Vec2; 2], point: Vec2) -> f32 {
    let along = (point - from).dot(to - from) / from.distance_squared(to).max(1e-6);
    from.lerp(to, along.clamp(0.0, 1.0)).distance(point)
}

fn collect(editor: &Editor, projector: &Projector) -> Grips {
    let (document, mut grips) = (&editor.document, Grips::default());
    let Some(handle) = document
        .selection()
        .primary()
        .filter(|&handle| Scope::of_view(editor, projector).reaches(handle))
    else {
        return grips;
    };
    let only = document.entity(handle).filter(|_| document.selection().len() == 1);
    if let Some(entity) = only {
        let subject = Subject { editor, handle, entity, projector };
        for add in [points::add, sizes::add, optics::add, motion::add] {
            add(&subject, &mut grips);
        }
    }
    gizmo::add(editor, only, projector, &mut grips);
    grips
}

fn nearest(grips: &[Grip], pointer: &Pointer) -> Option<(usize, f32)> {
    let distances =
        grips.iter().enumerate().filter_map(|(index, grip)| Some((index, grip.distance(pointer)?)));
    distances.min_by(|a, b| a.1.total_cmp(&b.1))
}

pub fn under(editor: &Editor, pointer: &Pointer) -> Option<Grip> {
    let mut grips = collect(editor, &pointer.projector).all;
    nearest(&grips, pointer).map(|(index, _)| grips.swap_remove(index))
}

/// A click there keeps the selection. One on a grip's line goes to whatever is beneath.
pub fn is_on_knob(editor: &Editor, pointer: &Pointer) -> bool {
    nearest(&collect(editor, &pointer.projector).all, pointer)
        .is_some_and(|(_, distance)| distance <= KNOB_REACH)
}

/// The point of a wall, floor or patrol, or the opening, that is under the pointer.
pub fn removable_point(editor: &Editor, pointer: &Pointer) -> Option<Removable> {
    under(editor, pointer).filter(|_| editor.tools.tool == super::Tool::Select)?.removable
}

pub fn slide_opening(
    editor: &Editor,
    wall: Handle,
    opening: usize,
    start: &Pointer,
) -> Option<Box<dyn Drag>> {
    points::opening_slider(editor.document.entity(wall)?, opening)?.begin_on(editor, wall, start)
}

pub fn sketch(
    editor: &Editor,
    projector: &Projector,
    pointer: Option<&Pointer>,
    sketch: &mut Sketch,
) {
    let Grips { all, guides } = collect(editor, projector);
    sketch.marks.extend(guides.marks);
    let dragging = editor.tools.is_dragging();
    let hot = pointer
        .filter(|_| !dragging)
        .and_then(|pointer| nearest(&all, pointer))
        .map(|(index, _)| index);
    sketch.on_grip = hot.is_some();
    let mut knobs = Vec::new();
    for (index, grip) in all.into_iter().enumerate().filter(|(_, grip)| {
        !dragging || grip.line.is_empty() && matches!(grip.act, Act::Reshape(..))
    }) {
        let lit = hot == Some(index);
        sketch.marks.push(Mark::Line {
            points: grip.line,
            ink: grip.ink,
            width: if lit { 3.0 } else { 1.5 },
        });
        knobs.push(Mark::Knob { at: grip.at, knob: grip.knob, ink: grip.ink, lit });
    }
    sketch.marks.extend(knobs);
}

struct Pulling {
    label: &'static str,
    reshape: Reshape,
    handle: Handle,
    entity: Entity,
    seats: Seats,
    offset: Vec2,
    readout: String,
}

impl Pulling {
    fn apply(&self, edit: &mut Edit, outcome: Outcome) -> Result<(), EditError> {
        match outcome {
            Outcome::Entity(changed) => {
                edit.entity(self.handle, |entity| *entity = *changed)?;
                self.seats.refit(edit)
            }
            Outcome::Sight(name, sight) => edit.settings(|level| {
                store(&mut level.perception.sights, &mut level.assets.config.sights, name, sight)
            }),
            Outcome::Lens(name, lens) => {
                edit.settings(|level| {
                    store(
                        &mut level.perception.lenses,
                        &mut level.assets.config.lenses,
                        name.clone(),
                        lens,
                    )
                })?;
                edit.entity(self.handle, |entity| {
                    if let crate::level::Kind::Camera(camera) = &mut entity.kind {
                        camera.lens = Some(name);
                    }
                })
            }
        }
    }
}

/// A shared profile stays shared: a copy in the level would hide every later change to the config.
fn store<P>(own: &mut BTreeMap<Name, P>, shared: &mut BTreeMap<Name, P>, name: Name, profile: P) {
    let is_shared = shared.contains_key(&name) && !own.contains_key(&name);
    if is_shared { shared } else { own }.insert(name, profile);
}

impl Drag for Pulling {
    fn label(&self) -> &'static str {
        self.label
    }

    fn update(&mut self, editor: &mut Editor, pointer: &Pointer) -> Result<(), EditError> {
        let (snap, pointer) = (
            editor.tools.snap.under(pointer),
            Pointer { at: pointer.at + self.offset, ..*pointer },
        );
        let Some((outcome, readout)) = (self.reshape)(&Pull {
            editor,
            handle: self.handle,
            entity: &self.entity,
            pointer,
            snap,
        }) else {
            return Ok(());
        };
        self.readout = readout;
        editor.document.edit(self.label, |edit| self.apply(edit, outcome))
    }

    fn readout(&self) -> String {
        self.readout.clone()
    }
}

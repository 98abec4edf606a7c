//! Dragging the whole selection.

use glam::Vec3;

use super::moving::{heading, yaw_of};
use super::sketch::{self, degrees, metres};
use super::{Drag, Ink, Knob, Motion, Moving, Pivot, Pointer, Sketch, snap};
use crate::editor::{EditError, Editor, Projector};
use crate::level::Pose;

/// A larger selection is dragged as an outline, and moved on release.
const MOST_LIVE: usize = 6000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Manner {
    /// Over the level plane of the point that was grabbed, snapping the anchor.
    Slide {
        grabbed: Vec3,
        anchor: Vec3,
    },
    Axis(usize),
    Turn,
    Scale,
}

/// A drag of the whole selection.
pub struct Transform {
    manner: Manner,
    start: Pointer,
    pivot: Pivot,
    /// `None` for a selection too large to move at every frame.
    moving: Option<Moving>,
    /// The yaw and scale that snap: those of a lone entity.
    from: (f32, f32),
    motion: Motion,
}

impl Transform {
    pub fn begin(editor: &Editor, manner: Manner, start: &Pointer) -> Option<Box<dyn Drag>> {
        let selection = editor.document.selection();
        let only = selection.only().and_then(|entity| editor.document.entity(entity));
        Some(Box::new(Self {
            manner,
            start: *start,
            pivot: Pivot::of_selection(editor)?,
            moving: (selection.len() <= MOST_LIVE).then(|| Moving::of(editor, selection.iter())),
            from: only.map_or((0.0, 1.0), |entity| (entity.yaw, entity.scale)),
            motion: Motion::NONE,
        }))
    }

    fn motion(&self, editor: &Editor, pointer: &Pointer) -> Option<Motion> {
        let (snap, about, (yaw, scale)) =
            (editor.tools.snap.under(pointer), self.pivot.at, self.from);
        Some(match self.manner {
            Manner::Slide { grabbed, anchor } => {
                let on_plane =
                    |pointer: &Pointer| pointer.projector.on_plane(pointer.at, grabbed.y);
                let travel = on_plane(pointer)? - on_plane(&self.start)?;
                let snapped = snap::point(editor, pointer, anchor + travel, |entity| {
                    editor.document.selection().contains(entity)
                });
                let main_axis = if travel.x.abs() >= travel.z.abs() { Vec3::X } else { Vec3::Z };
                Motion::shift(
                    (snapped - anchor) * if pointer.shift { main_axis } else { Vec3::ONE },
                )
            }
            Manner::Axis(axis) => {
                let along = |pointer: &Pointer| {
                    pointer.projector.along_line(pointer.at, about, Vec3::AXES[axis])
                };
                let low = self.pivot.extent.min[axis] as f32;
                Motion::shift(
                    Vec3::AXES[axis]
                        * (snap.length(low + along(pointer)? - along(&self.start)?) - low),
                )
            }
            Manner::Turn => {
                let bearing = |pointer: &Pointer| {
                    Some(yaw_of(pointer.projector.on_plane(pointer.at, about.y)? - about))
                };
                let turn = snap.degrees(yaw + bearing(pointer)? - bearing(&self.start)?) - yaw;
                Motion { about, turn: heading(turn), ..Motion::NONE }
            }
            Manner::Scale => {
                let reach = |pointer: &Pointer| {
                    Some(pointer.projector.to_screen(about)?.distance(pointer.at).max(1.0))
                };
                let step = if snap.to_grid { 0.05 } else { 0.001 };
                let scaled =
                    snap::nearest_multiple(scale * reach(pointer)? / reach(&self.start)?, step)
                        .max(step);
                Motion { about, scale: scaled / scale, ..Motion::NONE }
            }
        })
    }
}

impl Drag for Transform {
    fn label(&self) -> &'static str {
        match self.manner {
            Manner::Slide { .. } | Manner::Axis(_) => "Move",
            Manner::Turn => "Turn",
            Manner::Scale => "Scale",
        }
    }

    fn update(&mut self, editor: &mut Editor, pointer: &Pointer) -> Result<(), EditError> {
        let Some(motion) = self.motion(editor, pointer).filter(|&motion| motion != self.motion)
        else {
            return Ok(());
        };
        if let Some(moving) = &self.moving {
            editor.document.edit(self.label(), |edit| moving.apply(edit, motion))?;
        }
        self.motion = motion;
        Ok(())
    }

    fn finish(&mut self, editor: &mut Editor) -> Result<(), EditError> {
        if self.moving.is_some() {
            return Ok(());
        }
        let moving = Moving::of(editor, editor.document.selection().iter());
        editor.document.edit(self.label(), |edit| moving.apply(edit, self.motion))
    }

    fn sketch(&self, projector: &Projector, sketch: &mut Sketch) {
        let about = self.pivot.at;
        let point = projector.metres_per_point(about);
        match self.manner {
            Manner::Slide { anchor, .. } => {
                sketch.dashes([anchor, anchor + self.motion.shift], Ink::Handle);
                sketch.knob(anchor + self.motion.shift, Knob::Target, Ink::Accent);
            }
            Manner::Axis(axis) => sketch.dashes(
                [-900.0, 900.0].map(|end| about + Vec3::AXES[axis] * end * point),
                Ink::Axis(axis),
            ),
            Manner::Turn => {
                let facing = |turn: f32| {
                    Pose::new(about, self.from.0 + turn).forward() * super::grips::RING * point
                };
                sketch.dashes(sketch::level_circle(about, super::grips::RING * point), Ink::Handle);
                sketch.line(
                    [about + facing(0.0), about, about + facing(self.motion.turn)],
                    Ink::Accent,
                );
            }
            Manner::Scale => sketch.knob(about, Knob::Target, Ink::Accent),
        }
        if self.moving.is_none() {
            let corners = self.pivot.extent.corners();
            sketch.line(
                [0, 1, 5, 4, 0].map(|corner| self.motion.of(corners[corner].as_vec3())),
                Ink::Accent,
            );
        }
    }

    fn readout(&self) -> String {
        let shift = self.motion.shift;
        match self.manner {
            Manner::Slide { .. } => format!("x {}   z {}", metres(shift.x), metres(shift.z)),
            Manner::Axis(axis) => format!("{} {}", ["x", "y", "z"][axis], metres(shift[axis])),
            Manner::Turn => degrees(heading(self.from.0 + self.motion.turn)),
            Manner::Scale => format!("× {:.2}", self.from.1 * self.motion.scale),
        }
    }
}

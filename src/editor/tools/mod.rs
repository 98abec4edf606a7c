//! What the pointer does in the top and 3D views. Input comes in, and sketches go out, as plain data.

mod brush;
mod doors;
mod draw;
mod floors;
mod grips;
mod moving;
mod openings;
mod options;
mod outline;
mod patrol;
mod pick;
mod place;
mod ruler;
mod select;
mod sketch;
mod snap;
mod transform;

use glam::{Vec2, Vec3};

use super::{EditError, Editor, Projector};
use crate::level::Role;
pub use doors::{Seats, change_with_doors, toggle_doors, with_doors};
pub use draw::finish as finish_drawing;
pub use floors::{carries, floor_point, settled, settles, storey_of};
pub use grips::{Removable, removable_point, remove_point};
pub use moving::{Motion, Moving, Pivot, extent_of};
pub use options::{Gap, Options, PropShape};
pub use pick::{Scope, pick};
pub use place::{place, species_names};
pub use sketch::{Ink, Knob, Mark, Sketch};
pub use snap::{Snap, on_grid};

/// Points that the pointer travels before a press becomes a drag.
const DRAG_THRESHOLD: f32 = 4.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Select,
    Place(Role),
    Draw(Outline),
    Door,
    Opening,
    Brush,
    Ruler,
}

/// What is drawn on the floor, point by point or corner to corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outline {
    Wall,
    Room,
    Floor,
    Hole,
    Ramp,
}

/// The pointer in a view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointer {
    pub projector: Projector,
    pub at: Vec2,
    pub shift: bool,
    /// Ctrl, which suspends snapping.
    pub free: bool,
}

/// What happens between a press and its release. Its edits make one undo step.
trait Drag {
    fn label(&self) -> &'static str;

    fn update(&mut self, editor: &mut Editor, pointer: &Pointer) -> Result<(), EditError>;

    fn finish(&mut self, _: &mut Editor) -> Result<(), EditError> {
        Ok(())
    }

    fn sketch(&self, _: &Projector, _: &mut Sketch) {}

    /// Shown beside the pointer.
    fn readout(&self) -> String {
        String::new()
    }
}

#[derive(Default)]
enum Button {
    #[default]
    Up,
    Pressed(Pointer),
    /// With the revision of the world whose handles the drag holds.
    Dragging(Box<dyn Drag>, u64),
}

pub struct Tools {
    pub snap: Snap,
    pub options: Options,
    tool: Tool,
    button: Button,
    pointer: Option<Pointer>,
    /// The points so far of what is being drawn.
    chain: Vec<Vec3>,
    ruler: Option<[Vec3; 2]>,
    pivot: moving::PivotCache,
    random: fastrand::Rng,
}

impl Default for Tools {
    fn default() -> Self {
        Self {
            snap: Snap::default(),
            options: Options::default(),
            tool: Tool::default(),
            button: Button::default(),
            pointer: None,
            chain: Vec::new(),
            ruler: None,
            pivot: moving::PivotCache::default(),
            random: fastrand::Rng::with_seed(0),
        }
    }
}

impl Tools {
    pub fn tool(&self) -> Tool {
        self.tool
    }

    /// The pointer, while it is over a view or dragging in one.
    pub fn pointer(&self) -> Option<Pointer> {
        self.pointer
    }

    pub fn is_pressed(&self) -> bool {
        !matches!(self.button, Button::Up)
    }

    pub fn is_dragging(&self) -> bool {
        matches!(self.button, Button::Dragging(..))
    }

    pub fn is_drawing(&self) -> bool {
        !self.chain.is_empty()
    }

    pub fn drop_last_point(&mut self) {
        self.chain.pop();
    }

    /// Forgets whatever belonged to the last level.
    pub fn reset(&mut self) {
        *self = Self { snap: self.snap, options: self.options.clone(), ..Self::default() };
    }
}

pub fn choose(editor: &mut Editor, tool: Tool) {
    cancel_drag(editor);
    finish_drawing(editor);
    // The new tool's hint is shown in the same place.
    editor.messages.drop_remark();
    (editor.tools.tool, editor.tools.ruler) = (tool, None);
}

pub fn press(editor: &mut Editor, pointer: Pointer) {
    cancel_drag(editor);
    (editor.tools.pointer, editor.tools.button) = (Some(pointer), Button::Pressed(pointer));
    if matches!(editor.tools.tool, Tool::Brush) {
        start_drag(editor, &pointer);
        move_to(editor, pointer);
    }
}

pub fn move_to(editor: &mut Editor, pointer: Pointer) {
    editor.tools.pointer = Some(pointer);
    if let Button::Pressed(start) = editor.tools.button
        && start.at.distance(pointer.at) > DRAG_THRESHOLD
    {
        start_drag(editor, &start);
    }
    match std::mem::take(&mut editor.tools.button) {
        // Something else, such as a save, has ended the gesture.
        Button::Dragging(..) if !editor.document.in_gesture() => {}
        // The world has been built anew, which voids the handles.
        Button::Dragging(_, world) if world != editor.document.world_revision() => {
            editor.document.cancel_gesture()
        }
        Button::Dragging(mut drag, _) => {
            let outcome = drag.update(editor, &pointer);
            editor.report(drag.label(), outcome);
            editor.tools.button = Button::Dragging(drag, editor.document.world_revision());
        }
        other => editor.tools.button = other,
    }
}

pub fn leave(editor: &mut Editor) {
    editor.tools.pointer = None;
}

fn start_drag(editor: &mut Editor, start: &Pointer) {
    let drag = match editor.tools.tool {
        Tool::Select => select::drag(editor, start),
        Tool::Place(role) => place::drag(editor, role, start),
        Tool::Draw(outline) => draw::drag(editor, outline, start),
        Tool::Door | Tool::Opening => openings::drag(editor, start),
        Tool::Brush => Some(brush::drag()),
        Tool::Ruler => ruler::drag(editor, start),
    };
    drag.iter().for_each(|drag| editor.document.begin_gesture(drag.label()));
    editor.tools.button =
        drag.map_or(Button::Up, |drag| Button::Dragging(drag, editor.document.world_revision()));
}

pub fn release(editor: &mut Editor) {
    match std::mem::take(&mut editor.tools.button) {
        Button::Up => {}
        Button::Pressed(pointer) => match editor.tools.tool {
            Tool::Select => select::click(editor, &pointer),
            Tool::Place(role) => place::click(editor, role, &pointer),
            Tool::Draw(outline) => draw::click(editor, outline, &pointer),
            Tool::Door | Tool::Opening => openings::click(editor, &pointer),
            Tool::Brush | Tool::Ruler => editor.tools.ruler = None,
        },
        Button::Dragging(mut drag, _) => {
            if editor.document.in_gesture() {
                let outcome = drag.finish(editor);
                editor.report(drag.label(), outcome);
                editor.document.end_gesture();
            }
        }
    }
}

/// Follows the second click's [`release`].
pub fn double_click(editor: &mut Editor, pointer: &Pointer) {
    if editor.tools.tool == Tool::Select {
        select::double_click(editor, pointer);
    }
}

/// Whether there was a press to cancel.
pub fn cancel_drag(editor: &mut Editor) -> bool {
    let button = std::mem::take(&mut editor.tools.button);
    if matches!(button, Button::Dragging(..)) {
        editor.document.cancel_gesture();
        editor.tools.ruler = None;
    }
    !matches!(button, Button::Up)
}

/// Backs out of one thing: the drag, the drawing, the tool, or else the selection.
pub fn escape(editor: &mut Editor) {
    if cancel_drag(editor) {
    } else if editor.tools.is_drawing() {
        finish_drawing(editor);
    } else if editor.tools.tool != Tool::Select {
        choose(editor, Tool::Select);
    } else {
        editor.document.select([]);
        editor.sight_line = None;
    }
}

/// What to draw over a view. `pointer` is given for the view that it is in.
pub fn sketch(editor: &Editor, projector: &Projector, pointer: Option<&Pointer>) -> Sketch {
    let mut sketch = Sketch::default();
    grips::patrol_routes(editor, projector, &mut sketch);
    if let Button::Dragging(drag, _) = &editor.tools.button {
        drag.sketch(projector, &mut sketch);
        sketch.readout = drag.readout();
    }
    // A preview shows in every view, wherever the pointer is.
    let anywhere = editor.tools.pointer.as_ref().filter(|_| !editor.tools.is_dragging());
    match (editor.tools.tool, anywhere) {
        (Tool::Select, _) => grips::sketch(editor, projector, pointer, &mut sketch),
        (Tool::Place(_), Some(pointer)) => place::sketch(editor, pointer, &mut sketch),
        (Tool::Draw(outline), _) => draw::sketch(editor, outline, anywhere, &mut sketch),
        (Tool::Door | Tool::Opening, Some(pointer)) => {
            openings::sketch(editor, pointer, &mut sketch)
        }
        (Tool::Brush, _) => brush::sketch(editor, &mut sketch),
        (Tool::Ruler, _) => ruler::sketch(editor, anywhere, &mut sketch),
        _ => {}
    }
    sketch
}

/// What the pointer and keys would do now.
pub fn hint(editor: &Editor) -> &'static str {
    let tools = &editor.tools;
    match tools.tool {
        Tool::Select if tools.is_dragging() => "Hold Ctrl to go without snapping. Escape cancels.",
        Tool::Select => select::hint(editor),
        Tool::Place(_) => {
            "Click to place, or drag to place and aim. Escape goes back to selecting."
        }
        Tool::Draw(outline) => draw::hint(outline, tools.is_drawing()),
        Tool::Door => {
            "Click a wall to cut a doorway and hang a door in it. Double-click a door with Select to open it."
        }
        Tool::Opening => "Click a wall to cut an opening, or drag along it to set the width.",
        Tool::Brush => "Drag to scatter trees. Hold Shift to erase them.",
        Tool::Ruler => "Drag to measure.",
    }
}

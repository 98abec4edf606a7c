//! Measuring. The line stays until the next one, or another tool.

use glam::Vec3Swizzles;

use super::moving::{heading, yaw_of};
use super::sketch::{degrees, metres};
use super::{Drag, Ink, Knob, Pointer, Sketch, snap};
use crate::editor::{EditError, Editor};

pub fn drag(editor: &mut Editor, start: &Pointer) -> Option<Box<dyn Drag>> {
    editor.tools.ruler = Some([snap::on_floor(editor, start)?; 2]);
    Some(Box::new(Measure))
}

struct Measure;

impl Drag for Measure {
    fn label(&self) -> &'static str {
        "Measure"
    }

    fn update(&mut self, editor: &mut Editor, pointer: &Pointer) -> Result<(), EditError> {
        if let (Some(end), Some(ruler)) = (snap::on_floor(editor, pointer), &mut editor.tools.ruler)
        {
            ruler[1] = end;
        }
        Ok(())
    }
}

pub fn sketch(editor: &Editor, pointer: Option<&Pointer>, sketch: &mut Sketch) {
    let ends = editor
        .tools
        .ruler
        .into_iter()
        .flatten()
        .chain(pointer.and_then(|pointer| snap::on_floor(editor, pointer)));
    ends.for_each(|end| sketch.knob(end, Knob::Target, Ink::Accent));
    let Some([from, to]) = editor.tools.ruler else { return };
    let span = to - from;
    let mut text = format!("{}   yaw {}", metres(span.length()), degrees(heading(yaw_of(span))));
    if span.y != 0.0 {
        text += &format!("   rise {} over {}", metres(span.y), metres(span.xz().length()));
    }
    if let Some(pixels) = editor.document.level().pixels {
        text += &format!("   {:.0} px", span.length() * pixels.per_metre);
    }
    sketch.line([from, to], Ink::Accent);
    sketch.label(from.midpoint(to), text);
}

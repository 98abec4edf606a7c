//! A drag in the whole editor with no window, for timing a frame up to the point of painting.

use egui::{Context, Event, Modifiers, PointerButton, Pos2, RawInput, Rect, Vec2};
use glam::Vec3Swizzles;

use super::{Document, Editor, TopCamera, ViewKind, shell, theme};
use crate::level::{Level, LevelFile};

const WINDOW: Vec2 = Vec2::new(1920.0, 1080.0);
/// Screen points from where the drag began to the circle that the pointer then follows.
const RADIUS: f32 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zoom {
    /// The whole level is in view.
    Out,
    /// 20 points to the metre, round the dragged entity.
    In,
}

pub struct Dragging {
    pub editor: Editor,
    ctx: Context,
    origin: Pos2,
    frames: u32,
}

impl Dragging {
    /// Opens the level in the top view and takes hold of the entity, with snapping off.
    ///
    /// # Panics
    /// If the pointer fails to get hold of it.
    pub fn new(level: Level, entity: &str, zoom: Zoom) -> Self {
        let at = level.entity(entity).expect("the level has that entity").at;
        let mut drag = Self {
            editor: Editor::default(),
            ctx: Context::default(),
            origin: Pos2::ZERO,
            frames: 0,
        };
        theme::install(&drag.ctx);
        drag.editor.open(Document::new(LevelFile::default(), level));
        drag.editor.tools.snap.to_grid = false;
        if zoom == Zoom::In {
            drag.editor.cameras.set_top(TopCamera { centre: at.xz(), ..TopCamera::default() });
        }
        (0..3).for_each(|_| _ = drag.run(None));
        let viewport =
            shell::last_viewport(&drag.ctx, ViewKind::Top).expect("the top view is open");
        drag.origin = viewport.pos(at).expect("the top view has no behind");
        drag.run(Some(Event::PointerMoved(drag.origin)));
        let (pos, button) = (drag.origin, PointerButton::Primary);
        drag.run(Some(Event::PointerButton {
            pos,
            button,
            pressed: true,
            modifiers: Modifiers::NONE,
        }));
        drag.frame();
        assert_ne!(
            drag.editor.document.level().entity(entity).map(|moved| moved.at),
            Some(at),
            "the drag missed"
        );
        drag
    }

    /// Moves the pointer a little, and runs one frame. Gives the number of shapes to paint.
    pub fn frame(&mut self) -> usize {
        self.run(Some(Event::PointerMoved(
            self.origin + Vec2::angled(self.frames as f32 * 0.05) * RADIUS,
        )))
    }

    fn run(&mut self, event: Option<Event>) -> usize {
        self.frames += 1;
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, WINDOW)),
            time: Some(f64::from(self.frames) / 60.0),
            events: event.into_iter().collect(),
            ..RawInput::default()
        };
        let mut output = self.ctx.run_ui(input, |ui| shell::show(&mut self.editor, ui));
        output.textures_delta.clear();
        output.shapes.len()
    }
}

#[test]
fn every_frame_moves_the_entity() {
    for zoom in [Zoom::Out, Zoom::In] {
        let mut drag = Dragging::new(Document::sample().level().clone(), "hero", zoom);
        let before = drag.editor.document.revision();
        assert!(drag.frame() > 0 && drag.editor.document.revision() > before);
    }
}

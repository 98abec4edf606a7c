//! What the views show.

mod cached;
mod controls;
mod gpu;
mod legend;
mod marks;
mod navigate;
mod signs;
mod stage;
#[cfg(test)]
mod tests;
mod through;

use std::sync::Arc;
use std::time::Duration;

use egui::{Color32, Context, Rect, Ui};
use glam::UVec2;

use super::{Editor, Feature, ViewKind, Viewport};
use crate::level::{Pose, Space};
use crate::overlay::{Drawing, Image, Live, Overlay, Pace, Palette, Request, Switches};
use crate::perception::{Handle, Occluder, Stamp};
pub use cached::Cached;
pub use controls::header;
pub use gpu::configuration;
use gpu::{Framing, Look, Purpose, Renderer};
use marks::OwnMarks;
pub use navigate::navigate;
use stage::Stage;
pub use through::paint_camera;

const SETTINGS_KEY: &str = "views";
/// How long the level must rest before seen ground is made exact.
const SETTLING: Duration = Duration::from_millis(250);
/// Metres above and below the active storey within which the top view tells heights apart.
const PLAN_DEPTH: f32 = 2000.0;

pub const FEATURE: Feature = Feature {
    actions: controls::ACTIONS,
    update: |editor, _| editor.views.begin_frame(),
    context_menu: |editor, spot, ui| controls::context_menu(editor, spot.entity, ui),
    restore: |editor, storage| {
        editor.views.settings = eframe::get_value(storage, SETTINGS_KEY).unwrap_or_default()
    },
    remember: |editor, storage| eframe::set_value(storage, SETTINGS_KEY, &editor.views.settings),
    ..Feature::NONE
};

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
struct Settings {
    /// For 2D levels, and for 3D ones.
    switches: [Switches; 2],
    inset: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { switches: [Space::TwoD, Space::ThreeD].map(Switches::usual), inset: true }
    }
}

#[derive(Default)]
pub struct State {
    settings: Settings,
    /// The document's world in which culling was frozen, so that another level begins unfrozen.
    frozen_in: Option<u64>,
    live: Live,
    /// There is none before the first frame.
    stage: Option<Stage>,
    renderer: Option<Renderer>,
    own_marks: OwnMarks,
    underlay: Option<Arc<Image>>,
    /// What other features show this frame.
    guests: Vec<Arc<Drawing>>,
    timed_fades: Option<(Handle, Vec<(Occluder, f32)>)>,
    /// The state of the world that this frame's answers are for.
    refreshed: Option<Stamp>,
    /// The world's latest change, and the second at which it came.
    changed: (Stamp, f64),
    /// What the stage was last told of the selection and of the active camera.
    staged_selection: Option<(u64, usize)>,
    staged_shot: Option<(u64, Vec<(Occluder, f32)>)>,
}

impl State {
    /// Shows marks in the top and 3D views for this frame. Keep the `Arc` for as long as they stay the same.
    pub fn show(&mut self, drawing: Arc<Drawing>) {
        self.guests.push(drawing);
    }

    /// Replaces a camera's instant fades for this frame.
    pub fn set_fades(&mut self, camera: Handle, fades: impl IntoIterator<Item = (Occluder, f32)>) {
        self.timed_fades = Some((camera, fades.into_iter().collect()));
    }

    /// The pixels of the level's underlay.
    pub fn set_underlay(&mut self, image: Option<Arc<Image>>) {
        self.underlay = image;
    }

    /// The answers that the views show, with the handles of the shown world.
    pub fn live(&self) -> &Live {
        &self.live
    }

    /// Switches an overlay off in 2D and 3D levels alike.
    #[cfg(test)]
    pub fn hide(&mut self, overlay: Overlay) {
        self.settings.switches =
            self.settings.switches.map(|switches| switches.with(overlay, false));
    }

    fn begin_frame(&mut self) {
        self.guests.clear();
        (self.timed_fades, self.refreshed) = (None, None);
    }
}

impl Editor {
    fn switches(&self) -> Switches {
        self.views.settings.switches[self.document.level().space as usize]
    }

    fn is_frozen(&self) -> bool {
        self.views.frozen_in == Some(self.document.world_revision())
    }

    fn switch(&mut self, overlay: Overlay) {
        let switches = &mut self.views.settings.switches[self.document.level().space as usize];
        *switches = switches.with(overlay, !switches.has(overlay));
    }

    /// Whether the view is the one that carries the legend, the inset and the switches.
    fn leads(&self, kind: ViewKind) -> bool {
        self.layout.views.kinds().first() == Some(&kind)
    }
}

/// Brings the answers and the stage up to date, unless that has been done for this frame.
fn refresh(editor: &mut Editor, ctx: &Context) {
    let stamp = editor.shown_world().stamp();
    if editor.views.refreshed.replace(stamp) == Some(stamp) {
        return;
    }
    let (now, is_pressed) = ctx.input(|input| (input.time, input.pointer.primary_down()));
    if editor.views.changed.0 != stamp {
        editor.views.changed = (stamp, now);
    }
    let unrest =
        SETTLING.saturating_sub(Duration::from_secs_f64((now - editor.views.changed.1).max(0.0)));
    let request = Request {
        switches: editor.switches(),
        storey: editor.storey,
        camera: editor.active_camera().and_then(|camera| editor.to_shown(camera)),
        frozen: editor.is_frozen(),
        pace: if is_pressed || !unrest.is_zero() { Pace::Moving } else { Pace::Resting },
    };
    let (mut live, mut stage) = (std::mem::take(&mut editor.views.live), editor.views.stage.take());
    live.update(editor.shown_world(), &request);
    editor.views.live = live;
    restage(editor, stage.get_or_insert_default());
    editor.views.stage = stage;
    if editor.views.live.is_catching_up() {
        ctx.request_repaint();
    } else if request.switches.has(Overlay::SeenGround) && !unrest.is_zero() {
        ctx.request_repaint_after(unrest);
    }
}

fn restage(editor: &mut Editor, stage: &mut Stage) {
    stage.follow(editor.shown_world(), &editor.layers.hidden);
    let (is_new, selection) = (stage.changes.everything, editor.document.selection());
    let selected = Some((selection.revision(), stage.entity_room()));
    if std::mem::replace(&mut editor.views.staged_selection, selected) != selected || is_new {
        stage.select(selection.iter().filter_map(|entity| editor.to_shown(entity)));
    }
    let shot = editor.views.live.camera();
    let fades = match &editor.views.timed_fades {
        Some((camera, fades)) if shot.is_some_and(|shot| shot.camera == *camera) => fades.clone(),
        _ => shot.iter().flat_map(|shot| shot.fades()).collect(),
    };
    let filmed = (editor.views.live.revision(), fades);
    if editor.views.staged_shot.as_ref() != Some(&filmed)
        || is_new
        || !stage.changes.pieces.is_empty()
    {
        stage.film(editor.shown_world(), shot, &filmed.1);
        editor.views.staged_shot = Some(filmed);
    }
}

pub fn paint_top(editor: &mut Editor, viewport: &Viewport, ui: &mut Ui) {
    let pose = viewport.projector.pose;
    let pose = Pose { at: pose.at.with_y(editor.storey.floor), ..pose };
    let framing = Framing { pose, ..framing(viewport, ui, [-PLAN_DEPTH, PLAN_DEPTH], 1.0) };
    paint_editing(editor, viewport, ui, framing, Purpose::Plan);
    legend::scale_bar(viewport, ui);
}

pub fn paint_scene(editor: &mut Editor, viewport: &Viewport, ui: &mut Ui) {
    let framing = framing(viewport, ui, [0.05, 1e6], editor.cameras.orbit.distance);
    paint_editing(editor, viewport, ui, framing, Purpose::Scene);
}

fn paint_editing(
    editor: &mut Editor,
    viewport: &Viewport,
    ui: &mut Ui,
    framing: Framing,
    purpose: Purpose,
) {
    refresh(editor, ui.ctx());
    let drawings = marks::for_view(editor, viewport);
    paint_picture(editor, viewport, ui, framing, purpose, drawings.clone());
    signs::paint(&drawings, viewport, ui);
}

/// The legend and the inset, which lie over everything that belongs to the level.
pub fn paint_corners(editor: &mut Editor, viewport: &Viewport, ui: &mut Ui) {
    if editor.leads(viewport.kind) {
        if editor.switches().has(Overlay::Legend) {
            legend::paint(editor, viewport.rect, ui);
        }
        through::inset(editor, viewport.rect, ui);
    }
}

fn framing(viewport: &Viewport, ui: &Ui, depths: [f32; 2], distance: f32) -> Framing {
    let (pose, optics, pixels_per_point) =
        (viewport.projector.pose, viewport.projector.optics, ui.pixels_per_point());
    let size = (viewport.rect.size() * pixels_per_point).round();
    Framing {
        pose,
        optics,
        depths,
        distance,
        pixels: UVec2::new(size.x as u32, size.y as u32).max(UVec2::ONE),
        pixels_per_point,
    }
}

fn paint_picture(
    editor: &mut Editor,
    viewport: &Viewport,
    ui: &Ui,
    framing: Framing,
    purpose: Purpose,
    drawings: Vec<Arc<Drawing>>,
) {
    let mut switches = editor.switches();
    if editor.views.live.camera().is_none() {
        switches = switches.with(Overlay::Culled, false).with(Overlay::Detail, false);
    }
    let hovered = editor
        .hovered
        .and_then(|entity| editor.to_shown(entity))
        .filter(|_| viewport.kind != ViewKind::Camera);
    let has_ground = editor.shown_world().has_ground();
    let look = Look {
        framing,
        purpose,
        palette: palette(ui),
        switches,
        storey: editor.storey,
        has_ground,
        hovered,
    };
    let (Some(gpu), Some(stage)) = (&editor.gpu, &mut editor.views.stage) else { return };
    let texture = editor.views.renderer.get_or_insert_with(|| Renderer::new(gpu)).picture(
        viewport.kind,
        &look,
        stage,
        drawings,
    );
    ui.painter().image(
        texture,
        viewport.rect,
        Rect::from_min_size(egui::Pos2::ZERO, egui::Vec2::ONE),
        Color32::WHITE,
    );
}

fn palette(ui: &Ui) -> &'static Palette {
    if ui.visuals().dark_mode { &Palette::DARK } else { &Palette::LIGHT }
}

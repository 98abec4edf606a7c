//! The picture through a camera or a viewer's eye, as a view and as an inset.

use std::sync::Arc;

use egui::{Align2, FontId, Id, Rect, Sense, StrokeKind, Ui, UiBuilder, vec2};
use glam::{Quat, Vec3};

use super::gpu::Purpose;
use super::legend::MARGIN;
use super::{framing, paint_picture, refresh, signs};
use crate::editor::shell::Arrangement;
use crate::editor::theme::{self, Icon};
use crate::editor::{Editor, Optics, ViewKind, Viewport, widgets};
use crate::level::{Pose, Sight, Space};
use crate::overlay::{Drawing, Ink, Symbol};
use crate::perception::{Eye, Handle, World};

/// The inset's share of its view's width, and the least and the most points that it is wide.
const INSET_SHARE: f32 = 0.27;
const INSET_WIDTHS: [f32; 2] = [150.0, 420.0];
/// Degrees across an eye's picture, at the least and at the most.
const EYE_ANGLES: [f32; 2] = [10.0, 130.0];
const EYE_ASPECT: f32 = 16.0 / 9.0;

/// What is looked through, in the shown world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Through {
    Camera(Handle),
    Eye(Handle),
}

impl Through {
    pub fn of(editor: &Editor) -> Option<Self> {
        let world = editor.shown_world();
        let viewer = editor
            .through
            .as_ref()
            .and_then(|name| world.find(name))
            .filter(|&viewer| world.eye(viewer).is_some());
        let camera = editor
            .active_camera()
            .and_then(|camera| editor.to_shown(camera))
            .filter(|&camera| world.view(camera).is_some());
        viewer.map(Self::Eye).or(camera.map(Self::Camera))
    }

    pub fn entity(self) -> Handle {
        let (Self::Camera(entity) | Self::Eye(entity)) = self;
        entity
    }

    fn aspect(self, world: &World) -> f32 {
        match self {
            Self::Camera(camera) => {
                world.view(camera).map_or(EYE_ASPECT, |view| view.lens().aspect)
            }
            Self::Eye(_) => EYE_ASPECT,
        }
    }
}

pub fn paint_camera(editor: &mut Editor, rect: Rect, ui: &mut Ui) {
    refresh(editor, ui.ctx());
    let Some(through) = Through::of(editor) else {
        let hint = "Place a camera, or choose a viewer above to look through its eye.";
        return widgets::empty_state(ui, Icon::Video, "No camera", hint);
    };
    let rect = match through {
        Through::Camera(_) => Rect::from_center_size(
            rect.center(),
            fitted(through.aspect(editor.shown_world()), rect.size()),
        ),
        Through::Eye(_) => rect,
    };
    paint(editor, through, rect, ui);
}

/// A small picture in a corner of a view, unless the camera has a view of its own.
pub fn inset(editor: &mut Editor, view: Rect, ui: &mut Ui) {
    let is_wanted = editor.views.settings.inset
        && editor.gpu.is_some()
        && !editor.layout.views.kinds().contains(&ViewKind::Camera);
    let Some(through) = Through::of(editor).filter(|_| is_wanted) else { return };
    let width = (view.width() * INSET_SHARE).clamp(INSET_WIDTHS[0], INSET_WIDTHS[1]);
    let size = fitted(through.aspect(editor.shown_world()), vec2(width, view.height() * 0.4));
    let rect = Align2::RIGHT_TOP.align_size_within_rect(size, view.shrink(MARGIN));
    ui.painter().add(ui.visuals().popup_shadow.as_shape(rect, 0));
    let inner = &mut ui.new_child(UiBuilder::new().id_salt("inset").max_rect(rect));
    inner.set_clip_rect(rect);
    paint(editor, through, rect, inner);

    let colours = theme::colours(ui);
    let name = editor.shown_world().name(through.entity()).unwrap_or_default();
    let caption =
        inner.painter().layout_no_wrap(name.into(), FontId::proportional(11.0), colours.text);
    inner.painter().rect_filled(
        Rect::from_min_size(rect.min, caption.size() + vec2(12.0, 5.0)),
        0,
        colours.floating.gamma_multiply(0.85),
    );
    inner.painter().galley(rect.min + vec2(6.0, 2.0), caption, colours.text);
    let response = ui
        .interact(rect, Id::unique("inset"), Sense::CLICK | Sense::DRAG)
        .accessible_name("Camera inset");
    let border = if response.hovered() { colours.accent } else { colours.pressed };
    ui.painter().rect_stroke(rect, 0, egui::Stroke::new(1.0, border), StrokeKind::Outside);
    if response.on_hover_text("Click to give it a view of its own").clicked() {
        editor.layout.views =
            if editor.leads(ViewKind::Top) && editor.layout.views.kinds().len() == 1 {
                Arrangement::TopAndCamera
            } else {
                Arrangement::All
            };
    }
}

fn fitted(aspect: f32, room: egui::Vec2) -> egui::Vec2 {
    let height = room.y.min(room.x / aspect);
    vec2(height * aspect, height).round().max(egui::Vec2::ONE)
}

fn paint(editor: &mut Editor, through: Through, rect: Rect, ui: &mut Ui) {
    let (world, rect) = (editor.shown_world(), Rect::from_min_size(rect.min.round(), rect.size()));
    match through {
        Through::Camera(camera) => {
            let Some(view) = world.view(camera) else { return };
            let (lens, pose) = (view.lens(), view.pose());
            let optics = lens.ortho.map_or(Optics::Perspective { fov_y: lens.fov_y }, |height| {
                Optics::Orthographic { height }
            });
            let viewport = Viewport::new(ViewKind::Camera, rect, pose, optics);
            let distance = view
                .focus()
                .and_then(|focus| world.centre(focus))
                .map_or(30.0, |focus| focus.distance(pose.at).max(16.0));
            let near = lens.near.max(1e-3);
            let framing = framing(
                &viewport,
                ui,
                [near, lens.far.clamp(2.0 * near, 1e6_f32.max(2.0 * near))],
                distance,
            );
            paint_picture(editor, &viewport, ui, framing, Purpose::Game, Vec::new());
        }
        Through::Eye(viewer) => {
            let (Some(eye), Some(pose)) = (world.eye(viewer), world.pose(viewer)) else { return };
            let pose = if world.space() == Space::TwoD {
                Pose::new(eye.position(), pose.yaw)
            } else {
                Pose { at: eye.position(), ..pose }
            };
            let half_width = ((eye.sight().fov * 1.15).clamp(EYE_ANGLES[0], EYE_ANGLES[1]) / 2.0)
                .to_radians()
                .tan();
            let fov_y = 2.0
                * (half_width / rect.aspect_ratio()).atan().to_degrees().min(EYE_ANGLES[1] / 2.0);
            let viewport =
                Viewport::new(ViewKind::Camera, rect, pose, Optics::Perspective { fov_y });
            let (framing, reach) = (
                framing(&viewport, ui, [0.05, 1e6], eye.reach().clamp(8.0, 40.0) * 0.6),
                eye.reach(),
            );
            let (limits, verdicts) =
                (field_limits(eye.sight(), &pose), Arc::new(verdicts(editor, viewer, &eye)));
            paint_picture(
                editor,
                &viewport,
                ui,
                framing,
                Purpose::Eye { viewer, reach },
                Vec::new(),
            );
            let colour = theme::level_colour(super::palette(ui).ink(Ink::Text), 0.7);
            for ends in
                limits.windows(2).step_by(2).filter_map(|pair| viewport.line(pair[0], pair[1]))
            {
                ui.painter().line_segment(ends, egui::Stroke::new(1.2, colour));
            }
            signs::paint(&[verdicts], &viewport, ui);
        }
    }
}

/// Points round the edge of the field of view, ten metres from the eye.
fn field_limits(sight: &Sight, pose: &Pose) -> Vec<Vec3> {
    let (half, steps) = (sight.fov.to_radians() / 2.0, 240_u16);
    let direction = |step: u16| {
        let turn = std::f32::consts::TAU * f32::from(step) / f32::from(steps);
        let Some(vertical) = sight.fov_vertical else {
            return Quat::from_rotation_z(turn) * Quat::from_rotation_y(half) * Vec3::NEG_Z;
        };
        let on_square =
            glam::Vec2::from_angle(turn) / glam::Vec2::from_angle(turn).abs().max_element();
        Quat::from_rotation_y(on_square.x * half)
            * Quat::from_rotation_x(on_square.y * vertical.to_radians() / 2.0)
            * Vec3::NEG_Z
    };
    (0..=steps).map(|step| pose.at + pose.rotation().as_mat3() * direction(step) * 10.0).collect()
}

/// Each near target, with the reason that it is seen or not.
fn verdicts(editor: &Editor, viewer: Handle, eye: &Eye) -> Drawing {
    let (world, mut drawing) = (eye.world(), Drawing::default());
    let watch = editor.views.live.viewers().find(|watch| watch.viewer == viewer);
    for (target, verdict) in watch.iter().flat_map(|watch| &watch.verdicts) {
        let (symbol, ink) = if verdict.is_seen() {
            (Symbol::Target, Ink::Seen)
        } else {
            (Symbol::Cross, Ink::Text)
        };
        drawing.symbol(verdict.point, symbol, ink);
        drawing.label(
            verdict.point,
            format!("{}: {}", world.name(*target).unwrap_or_default(), verdict.explain(world)),
            ink,
        );
    }
    drawing
}

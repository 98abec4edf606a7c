//! Orbiting, panning, zooming and flying in the 3D view.

use egui::{CursorIcon, Id, InputState, Key, PointerButton, Response};
use glam::{Vec2, Vec3};

use crate::editor::viewport::from_pos;
use crate::editor::{Editor, Orbit, ViewKind, Viewport};
use crate::level::limits;

const DEGREES_PER_POINT: f32 = 0.3;
/// Points of scrolling that bring the target e times nearer.
const SCROLL_PER_ZOOM: f32 = 260.0;
/// Metres from the eye to its target, at the least and at the most.
const DISTANCES: [f32; 2] = [0.5, 2.0 * limits::COORDINATE];
/// Each key with the way that it flies: right, up and back.
const FLY_KEYS: [(Key, Vec3); 6] = [
    (Key::W, Vec3::NEG_Z),
    (Key::S, Vec3::Z),
    (Key::A, Vec3::NEG_X),
    (Key::D, Vec3::X),
    (Key::Q, Vec3::NEG_Y),
    (Key::E, Vec3::Y),
];

pub fn navigate(editor: &mut Editor, response: &Response) {
    let ctx = &response.ctx;
    let is_held =
        response.is_pointer_button_down_on() && ctx.input(|input| input.pointer.secondary_down());
    let steering = if is_held { ctx.input(steering) } else { Vec3::ZERO };
    // Once a key has been pressed, the rest of the drag turns the head and leaves the eye in place.
    let is_flying = ctx.data_mut(|data| {
        let is_flying = data.get_temp_mut_or_default::<bool>(Id::unique("flying"));
        *is_flying = is_held && (*is_flying || steering != Vec3::ZERO);
        *is_flying
    });
    if is_held {
        editor.claim_keyboard();
    }

    let (modifiers, scroll, pinch, seconds) = ctx.input(|input| {
        (input.modifiers, input.smooth_scroll_delta(), input.zoom_delta(), input.stable_dt)
    });
    let turns = response.dragged_by(PointerButton::Secondary)
        || (modifiers.alt
            && response.dragged_by(PointerButton::Primary)
            && !editor.document.in_gesture());
    let pans =
        response.dragged_by(PointerButton::Middle) || (turns && modifiers.shift && !is_flying);
    let (orbit, drag) = (&mut editor.cameras.orbit, from_pos(response.drag_delta().to_pos2()));
    let viewport = Viewport::new(ViewKind::Scene, response.rect, orbit.pose(), Orbit::OPTICS);
    if pans {
        orbit.pan(drag * viewport.projector.metres_per_point(orbit.target));
        ctx.set_cursor_icon(CursorIcon::Grabbing);
    } else if turns {
        orbit
            .turn(drag * DEGREES_PER_POINT, if is_flying { orbit.pose().at } else { orbit.target });
    }
    if steering != Vec3::ZERO {
        let speed = (orbit.distance * 0.6).max(4.0) * if modifiers.shift { 4.0 } else { 1.0 };
        let way = orbit.pose().rotation().as_mat3() * steering.with_y(0.0) + Vec3::Y * steering.y;
        orbit.target += way * speed * seconds.min(0.1);
        ctx.request_repaint();
    }
    if let Some(pointer) = response.hover_pos().filter(|_| scroll.y != 0.0 || pinch != 1.0) {
        let about = viewport
            .on_plane(pointer, orbit.target.y)
            .filter(|point| point.distance(orbit.target) < 3.0 * orbit.distance);
        orbit.zoom(about.unwrap_or(orbit.target), pinch * (scroll.y / SCROLL_PER_ZOOM).exp());
    }
    orbit.target =
        orbit.target.clamp(Vec3::splat(-limits::COORDINATE), Vec3::splat(limits::COORDINATE));
}

fn steering(input: &InputState) -> Vec3 {
    FLY_KEYS.into_iter().filter(|&(key, _)| input.key_down(key)).map(|(_, way)| way).sum()
}

impl Orbit {
    /// Turns by a drag, in degrees, about its target or about the eye.
    fn turn(&mut self, by: Vec2, pivot: Vec3) {
        let arm = self.target.distance(pivot);
        self.yaw = (self.yaw - by.x).rem_euclid(360.0);
        self.pitch = (self.pitch - by.y).clamp(-89.5, 89.5);
        self.target = pivot + self.pose().forward() * arm;
    }

    /// Slides over the floor, so that the picture moves by that many metres at the target.
    fn pan(&mut self, by: Vec2) {
        let axes = self.pose().rotation().as_mat3();
        let steepness = axes.z_axis.y;
        let upwards = if steepness > 0.3 {
            axes.y_axis.with_y(0.0).normalize_or_zero() / steepness
        } else {
            axes.y_axis
        };
        self.target += upwards * by.y - axes.x_axis * by.x;
    }

    /// Comes `factor` times nearer to a point, which keeps its place in the picture.
    fn zoom(&mut self, about: Vec3, factor: f32) {
        let distance = (self.distance / factor).clamp(DISTANCES[0], DISTANCES[1]);
        self.target = about.lerp(self.target, distance / self.distance);
        self.distance = distance;
    }
}

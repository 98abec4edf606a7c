//! From keys and the pointer to steering.

use egui::{Context, Key, Ui};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::driver::{Aiming, Steering};
use crate::editor::{Editor, ViewKind, Viewport};
use crate::level::Pose;

/// The keys that steer, and what they do.
pub const KEYS: [(&str, &str); 5] =
    [("WASD", "walk"), ("C", "crouch"), ("Shift", "aim"), ("Q E", "turn"), ("Esc", "let go")];

/// The view that the pointer was last in.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bearings {
    /// The yaw that is up on the screen.
    yaw: f32,
    pointer: Option<Vec3>,
}

pub fn take_bearings(editor: &mut Editor, viewport: &Viewport, ui: &mut Ui) {
    let Some(session) = &editor.play.session else { return };
    let (Some(driver), world) = (&session.driver, session.simulation.world()) else { return };
    if let Some(pos) =
        ui.input(|input| input.pointer.hover_pos()).filter(|&pos| viewport.rect.contains(pos))
    {
        let height = world
            .find(&driver.player)
            .and_then(|player| world.centre(player))
            .unwrap_or_default()
            .y;
        let yaw = if viewport.kind == ViewKind::Top { 0.0 } else { viewport.projector.pose.yaw };
        editor.play.bearings = Bearings { yaw, pointer: viewport.on_plane(pos, height) };
    }
}

/// Reads the keyboard for the driver, if there is one.
pub fn steering(editor: &mut Editor, ctx: &Context) -> Steering {
    let Bearings { yaw, pointer } = editor.play.bearings;
    let Some(session) = &mut editor.play.session else { return Steering::default() };
    let Some(driver) = session.driver.as_mut().filter(|_| !ctx.text_edit_focused()) else {
        return Steering::default();
    };
    let (mut lets_go, mut pauses) = (false, false);
    let steering = ctx.input_mut(|input| {
        if input.modifiers.command {
            return Steering::default();
        }
        let tapped = |wanted: Key| {
            input.events.iter().any(|event| {
                matches!(event, egui::Event::Key { key, pressed: true, repeat: false, .. } if *key == wanted)
            })
        };
        driver.crouches ^= tapped(Key::C);
        (lets_go, pauses) = (tapped(Key::Escape), tapped(Key::Space));
        let held = |keys: &[Key]| f32::from(keys.iter().any(|&key| input.key_down(key)));
        let ahead = held(&[Key::W, Key::ArrowUp]) - held(&[Key::S, Key::ArrowDown]);
        let right = held(&[Key::D, Key::ArrowRight]) - held(&[Key::A, Key::ArrowLeft]);
        let turn = held(&[Key::Q]) - held(&[Key::E]);
        let forward: Vec2 = Pose::new(Vec3::ZERO, yaw).forward().xz();
        let aim = match pointer {
            _ if turn != 0.0 => Some(Aiming::Turning(turn)),
            Some(point) if input.modifiers.shift => Some(Aiming::At(point)),
            _ if input.modifiers.shift => Some(Aiming::Turning(0.0)),
            // An aim that the keys have set is held until the player walks on.
            _ => driver.aim.filter(|_| (ahead, right) == (0.0, 0.0)).map(|_| Aiming::Turning(0.0)),
        };
        Steering { walk: (forward * ahead + forward.perp() * right).normalize_or_zero(), aim }
    });
    editor.claim_keyboard();
    if lets_go || pauses {
        editor.play.pause();
    }
    steering
}

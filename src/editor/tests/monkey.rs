//! Random input, of the kinds that a user can give.

use egui::{Event, Key, Modifiers, PointerButton, pos2};

use super::Rig;
use crate::editor::commands::clipboard;
use crate::editor::document::tests::assert_in_step;
use crate::editor::{Action, Document, Menu, ViewKind, shell};

/// The others open files or dialogs for them, or start long work.
const EDITING: &[Menu] = &[Menu::Edit, Menu::Arrange, Menu::Tools, Menu::View];

fn random_action(rig: &mut Rig, menus: &[Menu], random: &mut fastrand::Rng) {
    let ctx = rig.harness.ctx.clone();
    let kinds = rig.editor().layout.views.kinds();
    let viewport = shell::last_viewport(&ctx, kinds[random.usize(..kinds.len())])
        .or(shell::last_viewport(&ctx, ViewKind::Top))
        .unwrap();
    let document = rig.document();
    // Mostly near something, where the handles are.
    let subject = document
        .selection()
        .primary()
        .filter(|_| random.bool())
        .or(document.handle_at(random.usize(..=document.handles().len())));
    let near = subject
        .and_then(|entity| viewport.pos(document.entity(entity)?.at))
        .filter(|&pos| viewport.rect.contains(pos));
    let spread = random.choice([0.0, 44.0, 74.0, 96.0, 200.0]).unwrap();
    let offset = egui::Vec2::angled(
        random.choice([0.0, 1.57, 2.36, 4.71, random.clone().f32() * 6.3]).unwrap(),
    ) * spread;
    let pos = viewport.rect.shrink(2.0).clamp(
        near.map_or(viewport.rect.lerp_inside([random.f32(), random.f32()]), |near| near + offset),
    );
    let modifiers = random
        .choice([
            Modifiers::NONE,
            Modifiers::NONE,
            Modifiers::NONE,
            Modifiers::SHIFT,
            Modifiers::COMMAND,
        ])
        .unwrap();
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers,
    };
    let events = match random.u8(..16) {
        0..=5 => {
            let actions: Vec<_> = Action::all()
                .filter(|action| menus.contains(&action.menu) && !action.label.ends_with('…'))
                .collect();
            random.choice(actions).unwrap().run(rig.editor_mut(), &ctx);
            vec![]
        }
        6 | 7 => vec![Event::PointerMoved(pos), button(pos, true), button(pos, false)],
        8..=12 => {
            let far = pos2(random.f32() * 1400.0 - 60.0, random.f32() * 900.0 - 50.0);
            let to = pos.lerp(far, random.choice([0.05, 0.2, 1.0]).unwrap());
            let mut drag = vec![
                Event::PointerMoved(pos),
                button(pos, true),
                Event::PointerMoved(to),
                button(to, false),
            ];
            if random.u8(..6) == 0 {
                drag.insert(
                    3,
                    Event::Key {
                        key: Key::Escape,
                        physical_key: None,
                        pressed: true,
                        repeat: false,
                        modifiers,
                    },
                );
            }
            drag
        }
        13 => vec![
            Event::PointerMoved(pos),
            Event::Zoom(random.choice([0.01, 0.5, 2.0, 100.0]).unwrap()),
        ],
        14 => vec![Event::Paste(clipboard::copy(document))],
        _ => vec![Event::Key {
            key: Key::V,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Modifiers::NONE,
        }],
    };
    events.into_iter().for_each(|event| rig.harness.event(event));
    rig.harness.step();
}

fn run(level: &str, menus: &[Menu], seed: u64, count: usize) {
    let path = format!("{}/levels/{level}.ron", env!("CARGO_MANIFEST_DIR"));
    let (mut rig, mut random) =
        (Rig::of(Document::open(&path).unwrap()), fastrand::Rng::with_seed(seed));
    for step in 0..count {
        // Duplicating everything again and again would only make it slow.
        if rig.document().handles().len() > 300 {
            rig.editor_mut().document.undo();
        }
        random_action(&mut rig, menus, &mut random);
        let editor = rig.editor();
        editor
            .document
            .level()
            .validate()
            .unwrap_or_else(|invalid| panic!("step {step}: {invalid}"));
        assert!(
            editor.cameras.top.pose().at.is_finite() && editor.cameras.orbit.pose().at.is_finite(),
            "step {step}"
        );
    }
    assert_in_step(rig.document());
    let document = &mut rig.editor_mut().document;
    document.end_gesture();
    let steps =
        std::iter::from_fn(|| document.undo_label().is_some().then(|| document.undo())).count();
    assert!(steps > count / 50, "only {steps} edits were made");
    assert_eq!(document.file().text(document.level()), std::fs::read_to_string(path).unwrap());
}

#[test]
fn random_actions_in_the_courtyard() {
    run("courtyard", EDITING, 1, 700);
}

#[test]
fn random_actions_on_two_storeys() {
    run("two_storeys", EDITING, 2, 700);
}

#[test]
fn random_actions_in_2d() {
    run("stealth_floor", EDITING, 3, 700);
}

/// Fewer, since each edit evaluates the run again.
#[test]
fn random_actions_while_playing() {
    run("stealth_floor", &[Menu::Play, Menu::Tools], 4, 100);
}

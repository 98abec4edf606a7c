use std::collections::HashMap;
use std::time::Duration;

use egui::{Key, Modifiers, ViewportId};
use egui_kittest::kittest::Queryable;

use super::{Rig, at};
use crate::editor::feature::FEATURES;
use crate::editor::shell::Arrangement;
use crate::editor::tools::Tool;
use crate::editor::{Editor, Menu};

/// Waits for work on other threads, which asks for a frame when it is done.
fn assert_goes_idle(rig: &mut Rig, state: &str) {
    let mut quiet_frames = 0;
    for _ in 0..2000 {
        rig.harness.step();
        let is_quiet =
            rig.harness.output().viewport_output[&ViewportId::ROOT].repaint_delay == Duration::MAX;
        quiet_frames = if is_quiet { quiet_frames + 1 } else { 0 };
        match quiet_frames {
            0 => std::thread::sleep(Duration::from_millis(10)),
            10 => return,
            _ => {}
        }
    }
    panic!("{state} keeps repainting: {:?}", rig.harness.ctx.repaint_causes());
}

#[test]
fn an_idle_window_does_not_repaint() {
    // Small, so that the work that some tabs start is soon done.
    let mut rig = Rig::new(
        r#"Level(version: 1, space: TwoD, perception: (sights: {"short": (range: 2.0)}), entities: [
            (name: "hero", at: (0, 0, -1.5), kind: Player()),
            (name: "guard", sight: "short", kind: Guard()),
            (name: "cam", at: (0, 6, 3), pitch: -60, kind: Camera(focus: "hero")),
        ])"#,
    );
    assert_goes_idle(&mut rig, "a new window");
    rig.act("All three views");
    rig.select(&["guard"]);
    rig.hover(rig.entity("hero").at);
    for tab in FEATURES.iter().flat_map(|feature| feature.tabs) {
        rig.editor_mut().layout.open_tab(tab.title);
        assert_goes_idle(&mut rig, tab.title);
    }
    rig.act("Draw wall");
    rig.click(at(0.0, 0.0));
    assert_goes_idle(&mut rig, "a wall under way");
}

#[test]
fn every_menu_opens_and_the_rail_chooses_tools() {
    let mut rig = Rig::sample();
    rig.harness.get_by_label("Ruler").click();
    rig.settle();
    assert_eq!(rig.editor().tools.tool(), Tool::Ruler);
    for menu in Menu::ALL {
        let Some(first) = crate::editor::Action::all()
            .find(|action| action.menu == menu && action.submenu.is_none())
        else {
            continue;
        };
        let count = |rig: &Rig| rig.harness.query_all_by_label(first.label).count();
        let before = count(&rig);
        rig.harness
            .get_all_by_label(&menu.title())
            .min_by(|a, b| a.rect().top().total_cmp(&b.rect().top()))
            .unwrap()
            .click();
        rig.settle();
        assert_eq!(count(&rig), before + 1, "{menu:?}");
        rig.key(Modifiers::NONE, Key::Escape);
    }
    assert_eq!(
        rig.editor().tools.tool(),
        Tool::Ruler,
        "Escape closes a menu and does nothing else"
    );
}

#[derive(Default)]
struct Memory(HashMap<String, String>);

impl eframe::Storage for Memory {
    fn get_string(&self, key: &str) -> Option<String> {
        self.0.get(key).cloned()
    }

    fn set_string(&mut self, key: &str, value: String) {
        self.0.insert(key.into(), value);
    }

    fn remove_string(&mut self, key: &str) {
        self.0.remove(key);
    }

    fn flush(&mut self) {}
}

#[test]
fn the_layout_and_snapping_are_remembered() {
    let (mut rig, mut memory, mut next) = (Rig::sample(), Memory::default(), Editor::default());
    rig.key(Modifiers::ALT, Key::Num4);
    rig.key(Modifiers::COMMAND, Key::B);
    rig.key(Modifiers::NONE, Key::X);
    eframe::App::save(rig.editor_mut(), &mut memory);
    [crate::editor::shell::FEATURE, crate::editor::controls::FEATURE]
        .iter()
        .for_each(|feature| (feature.restore)(&mut next, &memory));
    assert_eq!(
        (next.layout.views, next.layout.outliner, next.tools.snap.to_grid),
        (Arrangement::TopAndScene, false, false)
    );
}

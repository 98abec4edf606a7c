use egui::{Modifiers, Role};
use egui_kittest::kittest::Queryable;

use super::{YARD, tall};
use crate::editor::testing::Rig;
use crate::editor::widgets::testing::{Gestures, harness};
use crate::editor::{Document, Editor, panels};
use crate::level::{Entity, Kind, Level, LevelFile};

fn selected(editor: &Editor) -> Vec<&str> {
    editor
        .document
        .selection()
        .iter()
        .map(|entity| editor.document.world().name(entity).unwrap())
        .collect()
}

fn click(rig: &mut Rig, name: &str, modifiers: Modifiers) {
    rig.harness.get_by_role_and_label(Role::Row, name).click_modifiers(modifiers);
    rig.harness.run_steps(10);
}

#[test]
fn clicks_select_toggle_and_span() {
    let mut rig = tall(YARD, &[]);
    click(&mut rig, "oak_2", Modifiers::NONE);
    click(&mut rig, "gate", Modifiers::SHIFT);
    assert_eq!(selected(rig.editor()), ["oak_2", "oak_3", "gate"]);
    click(&mut rig, "oak_3", Modifiers::COMMAND);
    assert_eq!(selected(rig.editor()), ["oak_2", "gate"]);
}

#[test]
fn a_search_reads_names_kinds_and_profiles_and_enter_selects() {
    let mut rig = tall(YARD, &[]);
    for (query, expected) in
        [("OAK 2", &["oak_2"][..]), ("sentry", &["gate", "post"]), ("wall", &["north"])]
    {
        rig.harness.enter("Search", query);
        assert_eq!(selected(rig.editor()), expected);
        assert!(rig.harness.query_by_role_and_label(Role::Row, "hero").is_none());
    }
}

#[test]
fn a_long_list_lays_out_only_what_is_in_sight_and_follows_the_selection() {
    let entities =
        (0..20_000).map(|place| Entity::new(format!("m{place}"), Kind::Marker)).collect();
    let mut editor = Editor::default();
    editor.document = Document::new(LevelFile::default(), Level { entities, ..Level::default() });
    let mut window = harness([240.0, 600.0], editor, |ui, editor| panels::outliner(editor, ui));
    assert_eq!(window.query_all_by_role(Role::Row).count(), 1, "a large layer starts folded");
    let document = &mut window.state_mut().document;
    document.select(document.handle_at(17_654));
    window.run();
    assert!((0.0..600.0).contains(&window.middle_of("m17654").y));
    assert!(window.query_all_by_role(Role::Row).count() < 30);
}

#[test]
fn hiding_and_locking_a_layer_change_neither_the_level_nor_a_verdict() {
    let mut rig = tall(YARD, &[]);
    rig.harness.press("Layers");
    rig.harness.press("Hide player");
    rig.harness.press("Lock wall");
    let editor = rig.editor();
    assert!(editor.layers.hidden.iter().eq(["player"]) && editor.layers.locked.iter().eq(["wall"]));
    assert!(!editor.document.is_modified());
    assert!(
        editor
            .views
            .live()
            .viewers()
            .any(|watch| watch.verdicts.iter().any(|(_, verdict)| verdict.is_seen()))
    );
    rig.harness.press("Show player");
    assert!(rig.editor().layers.hidden.is_empty());
}

#[test]
fn a_renamed_layer_stays_hidden_and_is_still_looked_for() {
    let mut rig = tall(YARD, &[]);
    rig.harness.press("Layers");
    rig.harness.press("Hide player");
    rig.harness.get_by_role_and_label(Role::Row, "player").click_secondary();
    rig.settle();
    rig.harness.enter("Layer name", "intruders");
    assert!(rig.editor().layers.hidden.iter().eq(["intruders"]));
    assert!(
        rig.editor()
            .document
            .world()
            .eye(rig.handle("gate"))
            .unwrap()
            .looks_for(rig.handle("hero"))
    );
}

#[test]
fn a_right_click_acts_on_its_row() {
    let mut rig = tall(YARD, &["gate"]);
    rig.harness.get_by_role_and_label(Role::Row, "oak_2").click_secondary();
    rig.settle();
    rig.harness.press("Delete");
    let level = rig.editor().document.level();
    assert!(level.entity("oak_2").is_none() && level.entity("gate").is_some());
}

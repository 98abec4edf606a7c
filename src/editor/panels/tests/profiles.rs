use egui_kittest::kittest::{NodeT, Queryable};

use super::{YARD, tall, undo_all};
use crate::editor::presets;
use crate::editor::widgets::testing::Gestures;
use crate::level::{Kind, Occluders};

#[test]
fn a_viewers_sight_is_edited_in_place_and_changes_the_verdict() {
    let mut rig = tall(YARD, &["gate"]);
    let sees = |rig: &super::Rig| {
        rig.editor().document.world().eye(rig.handle("gate")).unwrap().sees(rig.handle("hero"))
    };
    assert!(sees(&rig));
    rig.harness.enter("Range", "3");
    assert!(!sees(&rig));
    rig.harness.press("Sees through");
    rig.harness.enter("Another layer", "smoke");
    assert_eq!(rig.editor().document.level().perception.sights["sentry"].ignore, ["smoke"]);
}

#[test]
fn a_preset_or_a_copy_is_added_and_given_in_one_step() {
    let mut rig = tall(YARD, &["post"]);
    rig.harness.press("Profile");
    rig.harness.press("A copy of its own");
    rig.harness.enter("Angle", "30");
    let sights = &rig.editor().document.level().perception.sights;
    assert_eq!([sights["sentry"].fov, sights["sentry_2"].fov], [90.0, 30.0]);
    rig.harness.press("Profile");
    rig.harness.press("New sniper");
    assert_eq!(rig.entity("post").sight.as_deref(), Some("sniper"));
    assert_eq!(
        rig.editor().document.level().perception.sights["sniper"],
        presets::sights()["sniper"]
    );
    assert_eq!(undo_all(&mut rig), 3);
}

#[test]
fn a_lens_stays_valid_whichever_plane_is_moved() {
    let mut rig = tall(YARD, &["eye"]);
    rig.harness.enter("Near plane", "500");
    rig.harness.enter("Detail 1 from", "900");
    rig.harness.press("Find by");
    rig.harness.press("Venn");
    rig.harness.enter("Venn scale", "0.8");
    let lens = &rig.editor().document.level().perception.lenses["follow"];
    assert!(lens.near == 500.0 && lens.far > 500.0);
    assert_eq!(
        (&lens.lod[..], lens.occluders),
        (&[100.0, 100.0][..], Occluders::Venn { scale: 0.8 })
    );
}

#[test]
fn the_library_renames_duplicates_and_deletes_only_what_is_unused() {
    let mut rig = tall(YARD, &[]);
    rig.harness.press("Profiles");
    rig.harness.press("oak");
    rig.harness.enter("Profile name", "elm");
    assert_eq!(rig.entity("oak_2").kind, Kind::Tree("elm".into()));
    rig.harness.press("More");
    assert!(rig.harness.get_by_label("Delete").accesskit_node().is_disabled());
    rig.harness.press("Duplicate");
    assert!(rig.editor().document.level().species.keys().eq(["elm", "elm_2"]));
    rig.harness.press("More");
    rig.harness.press("Delete");
    rig.harness.press("Add a species");
    rig.harness.press("New pine");
    assert!(rig.editor().document.level().species.keys().eq(["elm", "pine"]));
    rig.harness.press("elm");
    rig.harness.press("3 entities");
    assert_eq!(rig.editor().document.selection().len(), 3);
}

#[test]
fn a_missing_profile_is_named() {
    let rig = tall(
        r#"Level(version: 1, entities: [(name: "gate", sight: "gone", kind: Turret())])"#,
        &["gate"],
    );
    rig.harness.get_by_label("There is no sight called \"gone\".");
}

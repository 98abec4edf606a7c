use egui_kittest::kittest::Queryable;

use super::{YARD, tall};
use crate::editor::SightLine;
use crate::editor::widgets::testing::Gestures;

#[test]
fn the_table_gives_reasons_follows_edits_and_shows_a_sight_line() {
    let mut rig = tall(YARD, &["hero"]);
    rig.harness.press("Sightings tab");
    rig.harness.get_by_label("1 sighting");
    rig.harness.get_by_label_contains("outside the field of view");
    rig.harness.press("post and hero");
    assert_eq!(
        rig.editor().sight_line,
        Some(SightLine { viewer: "post".into(), target: "hero".into() })
    );
    rig.harness.press("Only seen");
    assert!(rig.harness.query_by_label("post and hero").is_none());
    rig.harness.press("All");
    rig.harness.enter("Position Z", "-10");
    rig.harness.get_by_label("blocked by north");
    rig.harness.get_by_label("Nobody is seen");
    rig.harness.get_by_label("post and hero").click_secondary();
    rig.settle();
    rig.harness.get_all_by_label_contains("Expect: ").nth(1).unwrap().click();
    rig.settle();
    assert_eq!(
        crate::level::text::line(&rig.editor().document.level().expect[1]),
        r#"Not(Sees("post", "hero"))"#
    );
}

#[test]
fn the_charts_show_the_cameras_counts_as_they_change() {
    let mut rig = tall(YARD, &["oak_3"]);
    rig.harness.press("Charts tab");
    let culled = rig.editor().views.live().counts().culled;
    rig.harness.get_by_label(&format!("Culled {culled}"));
    rig.harness.enter("Position Z", "-20");
    rig.harness.get_by_label(&format!("Culled {}", culled - 1));
    rig.harness.get_by_label_contains("Occlusion ");
    assert_eq!(rig.harness.shown("Frame budget"), "2 ms");
}

#[test]
fn an_idle_window_does_not_repaint_whichever_panel_is_open() {
    for (tab, page) in [("Sightings tab", "Layers"), ("Charts tab", "Profiles")] {
        let mut rig = tall(YARD, &["gate"]);
        [tab, page, "Name"].into_iter().for_each(|name| rig.harness.press(name));
        rig.harness.remove_cursor();
        while rig.editor().review.is_busy() {
            rig.settle();
        }
        rig.harness.run_steps(30);
        let delay = rig.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay;
        assert_eq!(delay, std::time::Duration::MAX, "{:?}", rig.harness.ctx.repaint_causes());
    }
}

#[test]
fn the_theme_can_be_switched() {
    let mut rig = tall(YARD, &[]);
    rig.act("Light theme");
    assert!(!rig.harness.ctx.global_style().visuals.dark_mode);
}

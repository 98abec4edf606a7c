//! What the built-in overlays' marks mean.

use super::{bodies, camera, viewer};
use crate::level::{ConeStyle, Occluders, Response, Space};
use crate::overlay::ground::Exposure;
use crate::overlay::{
    Drawing, Fill, Ink, LegendEntry, Live, Overlay, Pattern, Shot, Swatch, Switches, Symbol,
};
use crate::perception::World;

/// A row for each kind of mark that the overlays can show in this world.
pub fn legend(world: &World, live: &Live, switches: Switches) -> Vec<LegendEntry> {
    let mut rows = Drawing::default();
    let styles = || live.viewers().filter_map(|watch| Some(world.eye(watch.viewer)?.sight().cone));
    if let Some(first) = styles().next() {
        let style = ConeStyle { colour: first.colour, ..ConeStyle::default() };
        sight_rows(&mut rows, world.space(), live, switches, &style);
    }
    if switches.has(Overlay::Cones) && styles().any(|style| style.detail.is_some()) {
        rows.explain("Ray fan", Swatch::Stroke(viewer::FAN_LINE));
    }
    if switches.has(Overlay::Bounds) {
        rows.explain("Culling bounds", Swatch::Stroke(bodies::BOUNDS_LINE));
    }
    if let Some(shot) = live.camera() {
        camera_rows(&mut rows, shot, switches);
    }
    rows.legend
}

fn sight_rows(
    rows: &mut Drawing,
    space: Space,
    live: &Live,
    switches: Switches,
    style: &ConeStyle,
) {
    let swatch = |pattern| Swatch::Fill(viewer::fill(style, pattern));
    let has_stances = switches.has(Overlay::SeenGround) && space == Space::ThreeD;
    if has_stances {
        rows.explain("Seen even crouching", swatch(Pattern::Solid));
        rows.explain("Seen only standing", swatch(Pattern::Hatched));
        if live.viewers().any(|watch| watch.ground.patch(Exposure::Crouching).next().is_some()) {
            rows.explain("Seen only crouching", swatch(Pattern::Dotted));
        }
    } else if switches.has(Overlay::SeenGround) {
        rows.explain("Seen ground", swatch(Pattern::Solid));
    }
    if switches.has(Overlay::Cones) && has_stances {
        rows.explain("Cone at eye level", Swatch::Stroke(viewer::cone_outline_over_ground(style)));
    } else if switches.has(Overlay::Cones) {
        rows.explain("Cone", swatch(Pattern::Solid));
    }
    if switches.has(Overlay::SightLines) {
        rows.explain("Seen", Swatch::Symbol(Symbol::Alert, Ink::Seen));
        rows.explain("Blocked sight line", Swatch::Stroke(viewer::BLOCKED_LINE));
    }
    if switches.has(Overlay::AimAssist) {
        rows.explain("Aim assist", Swatch::Stroke(viewer::AIM_LINE));
    }
}

fn camera_rows(rows: &mut Drawing, shot: &Shot, switches: Switches) {
    let counts = shot.counts();
    if switches.has(Overlay::Frustums) {
        let title = if shot.frozen { "Frozen frustum" } else { "Frustum" };
        rows.explain(
            format!("{title}: {} drawn", counts.drawn),
            Swatch::Stroke(camera::FRUSTUM_LINE),
        );
    }
    if switches.has(Overlay::Culled) {
        rows.explain(
            format!("Culled: {}", counts.culled),
            Swatch::Fill(Fill::new(Ink::Muted, 0.25).pattern(Pattern::Crossed)),
        );
    }
    if switches.has(Overlay::Detail) {
        let starts = std::iter::once(&0.0).chain(&shot.lens.lod);
        for (start, level) in starts.zip(0..) {
            rows.explain(
                format!("Detail {level}, from {start} m"),
                Swatch::Stroke(camera::detail_line(level)),
            );
        }
    }
    if switches.has(Overlay::Occluders) {
        let text = match shot.lens.response {
            Response::Fade { .. } => format!("Faded: {}", counts.faded),
            Response::Hide => format!("Hidden: {}", counts.faded),
            Response::PullIn => "Pulls the camera in".into(),
        };
        rows.explain(text, Swatch::Symbol(Symbol::Ring, Ink::Occluder));
        if matches!(shot.lens.occluders, Occluders::Venn { .. }) {
            rows.explain("Venn circles", Swatch::Stroke(camera::VENN_LINE));
        }
    }
}

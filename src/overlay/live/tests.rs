use std::sync::Arc;

use glam::Vec3;

use crate::level::{Level, Pose};
use crate::overlay::{
    Counts, Dash, Drawing, Ink, Live, Mark, Overlay, Request, Switches, Symbol, legend,
};
use crate::perception::World;

const YARD: &str = r#"Level(
    version: 1,
    perception: (
        sights: {"sentry": (range: 9.0, detect: Centre, cone: (detail: 5))},
        lenses: {"venn": (occluders: Venn(), lod: [12.0])},
    ),
    entities: [
        (name: "gate", sight: "sentry", kind: Turret()),
        (name: "hero", at: (0.0, 0.0, -6.0), kind: Player()),
        (name: "north", kind: Wall(points: [(1.0, -3.0), (6.0, -3.0)], thickness: 0.0)),
        (name: "crate", at: (0.0, 0.0, -11.0), kind: Prop(Box(size: (1.0, 3.0, 1.0)))),
        (name: "shed", at: (0.0, 0.0, -40.0), kind: Prop(Box(size: (1.0, 1.0, 1.0)))),
        (name: "cam", at: (0.0, 4.0, -16.0), yaw: 180.0, pitch: -15.0, kind: Camera(lens: "venn", focus: "hero")),
    ],
)"#;

fn yard() -> (World, Request) {
    let world = World::new(&Level::from_ron(YARD).unwrap()).unwrap();
    let switches = Switches::default().with(Overlay::SeenGround, false);
    let request = Request { camera: world.find("cam"), switches, ..Request::default() };
    (world, request)
}

fn drawings(live: &Live) -> Vec<Arc<Drawing>> {
    live.drawings(|_| false, |_| false)
}

fn marks(live: &Live) -> Vec<Mark> {
    drawings(live).iter().flat_map(|drawing| drawing.marks.clone()).collect()
}

fn place_of(live: &Live, wanted: Symbol) -> Option<Vec3> {
    marks(live).into_iter().find_map(|mark| match mark {
        Mark::Symbol { at, symbol, .. } if symbol == wanted => Some(at),
        _ => None,
    })
}

fn put(world: &mut World, name: &str, pose: Pose) {
    world.set_pose(world.find(name).unwrap(), pose).unwrap();
}

#[test]
fn a_seen_player_is_marked_and_a_blocked_line_ends_at_its_blocker() {
    let ((mut world, request), mut live) = (yard(), Live::default());
    live.update(&world, &request);
    assert!(place_of(&live, Symbol::Alert).is_some() && place_of(&live, Symbol::Cross).is_none());
    put(&mut world, "hero", Pose::new([4.0, 0.0, -6.0], 0.0));
    live.update(&world, &request);
    assert!(place_of(&live, Symbol::Alert).is_none());
    assert!(
        place_of(&live, Symbol::Cross).unwrap().with_y(0.0).distance(Vec3::new(2.0, 0.0, -3.0))
            < 0.01
    );
}

#[test]
fn nothing_is_worked_out_or_drawn_again_while_nothing_changes() {
    let ((world, request), mut live) = (yard(), Live::default());
    let request = Request { switches: Switches::default(), ..request };
    live.update(&world, &request);
    let (revision, before) = (live.revision(), drawings(&live));
    live.update(&world, &request);
    assert_eq!(live.revision(), revision);
    assert!(
        before.len() == 3 && before.iter().zip(&drawings(&live)).all(|(a, b)| Arc::ptr_eq(a, b))
    );
}

#[test]
fn counts_follow_edits_and_frozen_culling_keeps_its_pose() {
    let ((mut world, request), mut live) = (yard(), Live::default());
    live.update(&world, &request);
    assert_eq!(live.counts(), Counts { drawn: 4, culled: 1, faded: 1 });
    put(&mut world, "cam", Pose::new([0.0, 4.0, -16.0], 0.0));
    live.update(&world, &Request { frozen: true, ..request });
    assert_eq!(live.counts().drawn, 4);
    world.remove(world.find("crate").unwrap()).unwrap();
    live.update(&world, &request);
    assert_eq!(live.counts(), Counts { drawn: 1, culled: 3, faded: 0 });
}

#[test]
fn the_venn_method_shows_its_two_circles() {
    let ((world, request), mut live) = (yard(), Live::default());
    live.update(
        &world,
        &Request { switches: Switches::NONE.with(Overlay::Occluders, true), ..request },
    );
    let circles = marks(&live).into_iter().find_map(|mark| match mark {
        Mark::Lines { segments, stroke }
            if stroke.ink == Ink::Occluder && stroke.dash == Dash::LongDashed =>
        {
            Some(segments)
        }
        _ => None,
    });
    let ends = [Vec3::new(0.0, 4.0, -16.0), Vec3::new(0.0, 0.9, -6.0)];
    let on_sphere = |end: Vec3| {
        circles
            .iter()
            .flatten()
            .filter(|[point, _]| (point.distance(end) - ends[0].distance(ends[1])).abs() < 1e-3)
            .count()
    };
    assert!(ends.into_iter().all(|end| on_sphere(end) >= 96));
}

#[test]
fn every_overlay_has_a_legend_and_goes_with_its_switch() {
    let (world, request) = yard();
    let shown = |switches| {
        let mut live = Live::default();
        live.update(&world, &Request { switches, ..request });
        (marks(&live).len(), legend(&world, &live, switches).len())
    };
    assert_eq!(shown(Switches::NONE), (0, 0));
    for overlay in &Overlay::ALL[..9] {
        let (marks, rows) = shown(Switches::NONE.with(*overlay, true));
        // These two are drawn on the bodies.
        assert!(
            rows > 0 && (marks > 0 || matches!(overlay, Overlay::Culled | Overlay::Bounds)),
            "{overlay:?}"
        );
    }
}

//! Frustums, levels of detail and occluders.

use glam::{DVec2, Vec3, Vec3Swizzles};

use crate::geometry::polygon;
use crate::level::{Occluders, Response};
use crate::overlay::{Drawing, Ink, Overlay, Shot, Stroke, Switches, Symbol};
use crate::perception::{Handle, View, World};

pub const FRUSTUM_LINE: Stroke = Stroke::new(Ink::Camera, 1.6);
pub const OCCLUDER_LINE: Stroke = Stroke::new(Ink::Occluder, 1.6);
pub const VENN_LINE: Stroke = Stroke::new(Ink::Occluder, 1.3).long_dashed();
const FOCUS_LINE: Stroke = Stroke::new(Ink::Occluder, 1.3).dotted();
/// Each pair of a frustum's corners that an edge joins.
const EDGES: [[usize; 2]; 12] = [
    [0, 1],
    [1, 2],
    [2, 3],
    [3, 0],
    [4, 5],
    [5, 6],
    [6, 7],
    [7, 4],
    [0, 4],
    [1, 5],
    [2, 6],
    [3, 7],
];
/// Metres of another camera's frustum that are drawn.
const STUB: f32 = 2.0;
/// More occluders than this fade without an outline.
const MOST_OUTLINED: usize = 64;

pub fn detail_line(level: u32) -> Stroke {
    Stroke::new(Ink::Detail(level), 2.6).dotted()
}

/// The first metres of the frustum of each camera but the active one.
pub fn stubs(world: &World, active: Option<Handle>, switches: Switches) -> Drawing {
    let mut drawing = Drawing::default();
    if switches.has(Overlay::Frustums) {
        let others = world.cameras().filter(|&camera| Some(camera) != active);
        others.filter_map(|camera| world.view(camera)).for_each(|view| drawing.stub(&view));
    }
    drawing
}

pub fn shot(world: &World, shot: Option<&Shot>, switches: Switches) -> Drawing {
    let mut drawing = Drawing::default();
    let Some((shot, view)) = shot.and_then(|shot| Some((shot, shot.view(world)?))) else {
        return drawing;
    };
    let floor = view.focus().and_then(|focus| world.pose(focus)).map_or(0.0, |focus| focus.at.y);
    if switches.has(Overlay::Frustums) {
        drawing.frustum(&view, floor);
        if shot.frozen {
            drawing.label(shot.pose.at, "frozen here", Ink::Camera);
        }
    }
    if switches.has(Overlay::Detail) {
        for (&distance, level) in shot.lens.lod.iter().zip(1..) {
            let Some(radius) =
                drawing.sphere_on_floor(shot.pose.at, distance, floor, detail_line(level))
            else {
                continue;
            };
            let ahead = shot.pose.forward().with_y(0.0).normalize_or(Vec3::NEG_Z);
            drawing.label(
                shot.pose.at.with_y(floor) + ahead * radius,
                format!("detail {level} from {distance} m"),
                Ink::Detail(level),
            );
        }
    }
    if switches.has(Overlay::Occluders) {
        drawing.occlusion(world, shot, floor);
    }
    drawing
}

impl Drawing {
    /// The edges that are above the floor, and the patch of floor that they enclose.
    fn frustum(&mut self, view: &View, floor: f32) {
        let corners = view.corners();
        let floor = if view.pose().at.y > floor { floor } else { f32::MIN };
        let (mut edges, mut patch) = (Vec::new(), Vec::<DVec2>::new());
        for ends in EDGES.map(|edge| edge.map(|corner| corners[corner])) {
            let [high, low] = if ends[0].y > ends[1].y { ends } else { [ends[1], ends[0]] };
            if low.y >= floor {
                edges.push(ends);
            } else if high.y > floor {
                let landing = high.lerp(low, (high.y - floor) / (high.y - low.y));
                edges.push([high, landing]);
                patch.push(landing.xz().as_dvec2());
            }
        }
        polygon::convex_hull(&mut patch);
        let edge_line = if patch.is_empty() {
            FRUSTUM_LINE
        } else {
            Stroke::new(Ink::Camera, 1.0).opacity(0.5)
        };
        self.segments(edges, edge_line);
        self.ring(
            patch.iter().map(|point| Vec3::new(point.x as f32, floor, point.y as f32)),
            FRUSTUM_LINE,
        );
    }

    fn stub(&mut self, view: &View) {
        let mut corners = view.corners();
        for near in 0..4 {
            corners[near + 4] = corners[near].move_towards(corners[near + 4], STUB);
        }
        let edges = EDGES.map(|edge| edge.map(|corner| corners[corner]));
        self.segments(edges.into(), Stroke::new(Ink::Camera, 1.0).opacity(0.7));
    }

    /// Returns the radius of the circle, unless the sphere does not reach the floor.
    fn sphere_on_floor(
        &mut self,
        centre: Vec3,
        radius: f32,
        floor: f32,
        stroke: Stroke,
    ) -> Option<f32> {
        let radius = Some(radius * radius - (centre.y - floor).powi(2))
            .filter(|&squared| squared > 0.0)?
            .sqrt();
        self.circle(centre.with_y(floor), radius, stroke);
        Some(radius)
    }

    fn occlusion(&mut self, world: &World, shot: &Shot, floor: f32) {
        let Some(view) = world.view(shot.camera) else { return };
        let Some(focus) = view.focus().and_then(|focus| world.centre(focus)) else { return };
        let rest = view.rest_pose().at;
        self.line([rest, focus], FOCUS_LINE);
        // The method measures to each entity's position, which is on the floor.
        if let Occluders::Venn { scale } = shot.lens.occluders {
            for centre in [rest, focus] {
                self.sphere_on_floor(centre, scale * rest.distance(focus), floor, VENN_LINE);
            }
        }
        for occluder in shot.occluders.iter().take(MOST_OUTLINED) {
            self.outline(world, occluder.entity, occluder.segment, OCCLUDER_LINE);
        }
        if shot.lens.response == Response::PullIn && view.pose().at != rest {
            self.symbol(view.pose().at, Symbol::Ring, Ink::Camera);
            self.label(
                view.pose().at,
                format!("pulled in {:.1} m", rest.distance(view.pose().at)),
                Ink::Camera,
            );
        }
    }
}

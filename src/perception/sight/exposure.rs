//! How much of a body shows: exactly in 2D, and by an even spread of rays in 3D.

use std::ops::ControlFlow;
use std::sync::LazyLock;

use glam::{DMat3, DVec3};

use super::{Eye, Zone};
use crate::geometry::{
    Bounds, Curve, Dimension, Enclosure, Ray, SKIN, Segment, Slicer, Solid, Turn, angle,
};
use crate::perception::Handle;
use crate::perception::cone::with_scratch;
use crate::perception::line::{Obstacle, Passes};
use crate::perception::model::Body;
use crate::perception::world::Parts;

/// The rays that meet a body in 3D. A tenth of any silhouette holds about sixteen of them.
const RAYS: u32 = 160;
/// How many are tried to get them, since a thin body fills little of its bounding sphere.
const MOST_TRIES: usize = 16_384;
/// Marks the target's own curves in an envelope.
const TARGET: u32 = 1;

/// Points that cover a disc evenly however many are taken: a share of its area, and a direction.
static SPREAD: LazyLock<Vec<[f64; 3]>> = LazyLock::new(|| {
    // The plastic number's two inverse powers leave the fewest gaps in two dimensions.
    let step = |index: usize, rate: f64| (0.5 + index as f64 * rate).fract();
    let point = |index| {
        let (sin, cos) = angle::sin_cos(360.0 * step(index, 0.569_840_290_998_053_2));
        [step(index, 0.754_877_666_246_692_7), cos, sin]
    };
    (0..MOST_TRIES).map(point).collect()
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thoroughness {
    /// Stop at the first point that shows.
    Glance,
    Measure,
}

/// What an eye gets of a body.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sighting {
    pub share: f64,
    /// A point that shows, in the strongest zone that has one.
    pub shown: Option<(DVec3, Zone)>,
    /// A point that is in view but behind something.
    pub hidden: Option<DVec3>,
}

/// Looks at points of one body, and keeps what it learns.
struct Survey<'a> {
    eye: &'a Eye<'a>,
    body: &'a Body<'a>,
    passes: Passes<'a>,
    sighting: Sighting,
    last_obstacle: Option<Obstacle<'a>>,
    /// Everything that comes near the lines to the body, once that is known to be little.
    nearby: Option<Nearby<'a>>,
}

/// The places in use come first.
type Nearby<'a> = [Option<Obstacle<'a>>; 6];

impl Eye<'_> {
    pub(super) fn sighting(
        &self,
        body: &Body,
        target: Option<Handle>,
        thoroughness: Thoroughness,
    ) -> Sighting {
        let passes = self.passes(target);
        let mut survey = Survey {
            eye: self,
            body,
            passes,
            sighting: Sighting::default(),
            last_obstacle: None,
            nearby: None,
        };
        if self.may_see(body) {
            survey.run(thoroughness);
        }
        let Sighting { share, shown, .. } = survey.sighting;
        // What shows only to a chosen ray is too little to measure, but is not nothing.
        Sighting { share: if shown.is_some() { share.max(1e-4) } else { 0.0 }, ..survey.sighting }
    }

    /// The first point of the body in a direction from the eye.
    #[inline]
    pub(in crate::perception) fn surface_along(
        &self,
        body: &Body,
        direction: DVec3,
    ) -> Option<DVec3> {
        let dimension = self.world.dimension;
        let length = self.offset_to(body.centre).length() + body.radius * 1.01;
        let segment = Segment { start: self.frame.origin, along: direction * length };
        let local = body.placement.segment_to_local(&segment);
        let parts = body.parts.iter().filter(|part| part.counts_in(dimension));
        parts
            .filter_map(|part| part.solid.touch(&local, 0.0, dimension))
            .reduce(f64::min)
            .map(|t| segment.at(t))
    }

    /// The last point of the body that a look meets as it turns from the centre towards a direction.
    pub(in crate::perception) fn edge_towards(
        &self,
        body: &Body,
        mut outside: DVec3,
    ) -> Option<DVec3> {
        let mut inside = self.offset_to(body.centre).try_normalize()?;
        let mut edge = self.surface_along(body, inside)?;
        for _ in 0..18 {
            let middle = (inside + outside).try_normalize().unwrap_or(self.frame.left);
            match self.surface_along(body, middle) {
                Some(point) => (inside, edge) = (middle, point),
                None => outside = middle,
            }
        }
        Some(edge)
    }
}

impl<'a> Survey<'a> {
    fn run(&mut self, thoroughness: Thoroughness) {
        let (eye, body) = (self.eye, self.body);
        let towards = eye.offset_to(body.centre).try_normalize().unwrap_or(eye.frame.forward);
        let front = eye.surface_along(body, towards);
        let is_enough =
            |survey: &Self| thoroughness == Thoroughness::Glance && survey.sighting.shown.is_some();
        // An eye within the body has all of it or, if something else holds the eye too, none.
        if front == Some(eye.frame.origin) {
            self.sighting.share = f64::from(self.look_at(eye.frame.origin));
            return;
        }
        let front_shows = front.is_some_and(|front| self.look_at(front));
        if is_enough(self) || (!front_shows && self.is_wholly_lost(towards)) {
            return;
        }
        let wholly_in_view = eye.field().holds_ball(eye.local(body.centre), body.radius);
        self.nearby = self.find_nearby();
        if front_shows && wholly_in_view && matches!(self.nearby, Some([None, ..])) {
            self.sighting.share = 1.0;
        } else if eye.world.dimension == Dimension::Footprint {
            with_scratch(|scratch| self.measure_arcs(&mut scratch.slicer));
        } else {
            self.cast_rays(towards, is_enough);
            if self.sighting.shown.is_none() {
                // A narrow cone can fall between the rays.
                let edge = || eye.edge_towards(body, eye.frame.forward).filter(|_| !wholly_in_view);
                if let Some(point) = eye.surface_along(body, eye.frame.forward).or_else(edge) {
                    self.look_at(point);
                }
            }
        }
    }

    /// Whether the point shows.
    #[inline]
    fn look_at(&mut self, point: DVec3) -> bool {
        let (eye, line) = (self.eye, self.eye.line_to(point));
        let Some(zone) = eye.field().zone(eye.local(point)) else { return false };
        let obstructs = |obstacle: &Obstacle| obstacle.obstructs(&line, eye.world.dimension);
        let obstacle = match &self.nearby {
            Some(nearby) => nearby.iter().map_while(|&obstacle| obstacle).find(obstructs),
            None => self
                .last_obstacle
                .filter(obstructs)
                .or_else(|| eye.world.obstacle(&line, &self.passes)),
        };
        if obstacle.is_some() {
            self.last_obstacle = obstacle;
            self.sighting.hidden.get_or_insert(point);
            return false;
        }
        if self.sighting.shown.is_none_or(|(_, strongest)| zone < strongest) {
            self.sighting.shown = Some((point, zone));
        }
        true
    }

    /// Whether it is plain, without a ray to each point, that nothing shows.
    fn is_wholly_lost(&self, towards: DVec3) -> bool {
        let (eye, frame) = (self.eye, &self.eye.frame);
        let extent =
            |direction: DVec3| (self.body.support(direction) - frame.origin).dot(direction);
        let Some(obstacle @ Obstacle::Part(_, part)) = self.last_obstacle else {
            let to_world =
                |local: DVec3| frame.forward * local.x + frame.left * local.y + frame.up * local.z;
            return eye
                .field()
                .excludes(eye.local(self.body.centre), |direction| extent(to_world(direction)));
        };
        // The shadow of a convex solid is convex, so it holds the body if it holds the corners of a box round it.
        let ahead = towards.with_y(0.0).normalize_or(DVec3::X);
        let axes = DMat3::from_cols(ahead, DVec3::Y, ahead.cross(DVec3::Y));
        let reach = |side: f64| {
            DVec3::new(
                extent(axes.x_axis * side),
                extent(axes.y_axis * side),
                extent(axes.z_axis * side),
            ) * side
        };
        let hides = |&corner: &DVec3| {
            obstacle.obstructs(
                &Segment { start: frame.origin, along: axes * corner },
                eye.world.dimension,
            )
        };
        !matches!(part.solid, Solid::Mesh(_))
            && Bounds { min: reach(-1.0), max: reach(1.0) }.corners().iter().all(hides)
    }

    fn corridor(&self) -> Ray {
        Ray::new(&self.eye.line_to(self.body.centre), self.body.radius, self.eye.world.dimension)
    }

    fn find_nearby(&self) -> Option<Nearby<'a>> {
        let (world, body, line) = (self.eye.world, self.body, self.eye.line_to(self.body.centre));
        let is_sunk =
            world.ground_blocks() && line.start.y.min(body.support(DVec3::NEG_Y).y) < -SKIN;
        let mut nearby: Nearby = Default::default();
        let mut places = nearby.iter_mut();
        let mut note = |obstacle| {
            let Some(place) = places.next() else { return ControlFlow::Break(()) };
            *place = Some(obstacle);
            ControlFlow::Continue(())
        };
        if is_sunk {
            note(Obstacle::Ground).continue_value()?;
        }
        let search =
            world.index.search_parts(&world.slots, &self.corridor(), Parts::All, |slot, parts| {
                let placement = slot.placement(world.dimension);
                let (local, margin) =
                    (placement.segment_to_local(&line), (body.radius + SKIN) / placement.scale);
                let is_near = |solid: &Solid| {
                    matches!(solid, Solid::Mesh(_))
                        || solid.touches(&local, margin, world.dimension)
                };
                let blocks = !self.passes.through(slot.handle, slot.layer);
                let mut near = parts.iter().filter(|part| {
                    blocks && part.counts_in(world.dimension) && is_near(&part.solid)
                });
                near.try_for_each(|part| note(Obstacle::Part(slot, part)))
            });
        search.is_continue().then_some(nearby)
    }

    /// Spreads rays evenly over the directions in which the body's bounding sphere lies.
    fn cast_rays(&mut self, towards: DVec3, is_enough: impl Fn(&Self) -> bool) {
        let sine = self.body.radius / self.eye.offset_to(self.body.centre).length();
        let depth = if sine < 1.0 { sine * sine / (1.0 + (1.0 - sine * sine).sqrt()) } else { 2.0 };
        let (across, up) = towards.any_orthonormal_pair();
        let (mut met, mut shown) = (0, 0);
        for &[area, cos, sin] in SPREAD.iter() {
            let drop = area * depth;
            let direction =
                towards * (1.0 - drop) + (across * cos + up * sin) * (drop * (2.0 - drop)).sqrt();
            if let Some(point) = self.eye.surface_along(self.body, direction) {
                met += 1;
                shown += u32::from(self.look_at(point));
                if met == RAYS || is_enough(self) {
                    break;
                }
            }
        }
        self.sighting.share = f64::from(shown) / f64::from(met.max(1));
    }

    /// Compares the angle over which the footprint is the nearest thing with the angle that it spans.
    fn measure_arcs(&mut self, slicer: &mut Slicer) {
        let (eye, body) = (self.eye, self.body);
        let reach = eye.offset_to(body.centre).length() + body.radius * 1.01;
        slicer.frame = eye.frame;
        let add_target = |slicer: &mut Slicer| {
            slicer.envelope.tag = TARGET;
            for part in body.parts.iter().filter(|part| part.counts_in(Dimension::Footprint)) {
                slicer.add(&part.solid, &body.placement, reach, Dimension::Footprint);
            }
            slicer.envelope.tag = 0;
        };
        slicer.envelope.restart(Turn::FIRST);
        slicer.envelope.push(Turn::LAST, Curve::rim(reach));
        add_target(slicer);
        let whole: f64 = target_arcs(slicer).map(|(degrees, _)| degrees).sum();

        eye.open_field(&mut slicer.envelope);
        add_target(slicer);
        let Some((_, in_view)) = target_arcs(slicer).max_by(|a, b| a.0.total_cmp(&b.0)) else {
            return;
        };
        self.sighting.hidden.get_or_insert(in_view);
        if eye.add_bodies(slicer, &self.corridor(), Parts::All, &self.passes, reach)
            == Enclosure::Outside
        {
            // A ray down the middle of each arc throws out those that only a seam lets through.
            let shown: f64 = target_arcs(slicer)
                .filter(|&(_, point)| self.look_at(point))
                .map(|(degrees, _)| degrees)
                .sum();
            self.sighting.share = if shown > whole * (1.0 - 1e-9) { 1.0 } else { shown / whole };
        }
    }
}

/// The degrees and the middle point of each arc over which the target is nearest.
fn target_arcs(slicer: &Slicer) -> impl Iterator<Item = (f64, DVec3)> {
    slicer.envelope.spans().filter(|(_, span)| span.tag == TARGET).map(|(start, span)| {
        (
            span.end.degrees() - start.degrees(),
            slicer.frame.to_world(span.curve.point(start.halfway_to(span.end))),
        )
    })
}

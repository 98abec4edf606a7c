//! Bodies as solids in their own space, which entities of the same kind share.

mod library;
mod terrain;
mod wall;

use glam::{DVec2, DVec3};

use crate::geometry::{Block, Bounds, Dimension, Placement, Solid, gjk, polygon};
use crate::level::{Door, Figure, Floor};
pub(super) use library::{Archetype, Library};

/// One solid of a body.
#[derive(Clone, Debug)]
pub struct Part {
    pub solid: Solid,
    pub purpose: Purpose,
    /// The wall segment or terrain chunk that it belongs to, which fades or is culled on its own.
    pub segment: Option<u32>,
}

/// What a part is to its body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Main,
    Trunk,
    Crown,
    /// The wall above or below an opening.
    Surround,
    /// A floor, ramp or terrain.
    Underfoot,
}

impl Part {
    pub fn new(solid: Solid, purpose: Purpose) -> Self {
        Self { solid, purpose, segment: None }
    }

    fn block(block: Block, purpose: Purpose) -> Self {
        Self::new(Solid::Block(Box::new(block)), purpose)
    }

    /// An upright capsule that stands on the origin.
    pub fn figure(figure: &Figure, height: f64, dimension: Dimension) -> Self {
        // One that is wider than it is tall keeps its height, unless only its footprint counts.
        let radius = f64::from(figure.radius);
        let radius = if dimension == Dimension::Whole { radius.min(height / 2.0) } else { radius };
        let low = radius.min(height / 2.0);
        Self::new(Solid::Capsule { low, high: height - low, radius }, Purpose::Main)
    }

    /// Whether it is there for a query of that dimension.
    #[inline]
    pub fn counts_in(&self, dimension: Dimension) -> bool {
        dimension == Dimension::Whole || matches!(self.purpose, Purpose::Main | Purpose::Trunk)
    }
}

/// A body in its own space. It has no parts for a marker, a camera or an open door.
#[derive(Clone, Debug, Default)]
pub struct Model {
    pub parts: Vec<Part>,
    /// The middle of its bounds.
    pub centre: DVec3,
    /// The distance from there to its farthest point.
    pub radius: f64,
}

impl Model {
    pub fn new(parts: Vec<Part>) -> Self {
        let Some(bounds) = parts.iter().map(|part| part.solid.bounds()).reduce(Bounds::union)
        else {
            return Self::default();
        };
        let centre = bounds.centre();
        let radius = parts.iter().map(|part| part.solid.reach_from(centre)).fold(0.0, f64::max);
        Self { parts, centre, radius }
    }

    fn door(door: &Door) -> Self {
        let end = DVec2::X * f64::from(door.width) / 2.0;
        let panel = Block::along(-end, end, door.thickness.into(), 0.0, door.height.into());
        Self::new(vec![Part::block(panel, Purpose::Main)])
    }

    fn floor(floor: &Floor) -> Self {
        let ring = |points: &Vec<glam::Vec2>| {
            points.iter().map(|point| point.as_dvec2()).collect::<Vec<_>>()
        };
        let holes: Vec<_> = floor.holes.iter().map(ring).collect();
        let slab = |triangle| Block::on_triangle(triangle, -f64::from(floor.thickness), 0.0);
        let triangles = polygon::triangulate(&ring(&floor.points), &holes);
        Self::new(
            triangles
                .into_iter()
                .map(|triangle| Part::block(slab(triangle), Purpose::Underfoot))
                .collect(),
        )
    }
}

/// A body where it stands.
#[derive(Clone, Copy, Debug)]
pub struct Body<'a> {
    pub parts: &'a [Part],
    pub placement: Placement,
    /// The centre and radius of its bounding sphere, in the world.
    pub centre: DVec3,
    pub radius: f64,
}

impl<'a> Body<'a> {
    #[inline]
    pub fn new(model: &'a Model, placement: Placement) -> Self {
        let (centre, radius) = (placement.to_world(model.centre), model.radius * placement.scale);
        Self { parts: &model.parts, placement, centre, radius }
    }

    /// The box round its parts; without any, its position.
    pub fn bounds(&self) -> Bounds {
        let parts = self.parts.iter().map(|part| self.placement.bounds(&part.solid));
        parts.reduce(Bounds::union).unwrap_or(Bounds::point(self.placement.origin))
    }

    /// The point of its convex hull that lies farthest along `direction`.
    #[inline]
    pub fn support(&self, direction: DVec3) -> DVec3 {
        let support = |part: &Part| self.placement.support(&part.solid, direction);
        match self.parts {
            [] => self.centre,
            [only] => support(only),
            parts => gjk::farthest(parts.iter().map(support), direction),
        }
    }
}

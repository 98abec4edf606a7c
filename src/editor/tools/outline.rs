//! The points of walls and floors, between their own plane and the world.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::editor::document::tidy;
use crate::level::{Entity, Kind, Wall};

pub fn to_world(entity: &Entity, point: Vec2) -> Vec3 {
    let offset = Vec3::new(point.x, 0.0, point.y).as_dvec3() * f64::from(entity.scale);
    (entity.at.as_dvec3() + entity.pose().rotation() * offset).as_vec3()
}

pub fn to_local(entity: &Entity, point: Vec3) -> Vec2 {
    let offset = entity.pose().rotation().transpose() * (point.as_dvec3() - entity.at.as_dvec3());
    (offset / f64::from(entity.scale)).as_vec3().xz().map(tidy)
}

/// A wall's points, or a floor's outline and then its holes.
pub fn rings(kind: &Kind) -> impl Iterator<Item = &Vec<Vec2>> {
    let (first, holes) = match kind {
        Kind::Wall(wall) => (Some(&wall.points), &[][..]),
        Kind::Floor(floor) => (Some(&floor.points), &floor.holes[..]),
        _ => (None, &[][..]),
    };
    first.into_iter().chain(holes)
}

/// The points of all its rings, in the world.
pub fn corners(entity: &Entity) -> impl Iterator<Item = Vec3> {
    rings(&entity.kind).flatten().map(|&point| to_world(entity, point))
}

/// A place on a wall's middle line, in the wall's own plane.
#[derive(Clone, Copy, Debug)]
pub struct Station {
    /// Metres from the wall's first point.
    pub along: f32,
    pub point: Vec2,
    pub direction: Vec2,
    /// The `along` of its segment's ends.
    pub span: [f32; 2],
}

impl Station {
    /// On the same segment's line.
    pub fn moved_to(self, along: f32) -> Self {
        Self { along, point: self.point + self.direction * (along - self.along), ..self }
    }

    /// The nearest place at which something that wide fits on its segment.
    pub fn fitting(self, width: f32) -> Self {
        let [start, end] = self.span;
        let half = (width / 2.0).min((end - start) / 2.0);
        self.moved_to(tidy(self.along.max(start + half).min(end - half)))
    }
}

fn segment_starts(wall: &Wall) -> impl Iterator<Item = Station> {
    let mut along = 0.0;
    wall.segments().filter_map(move |[from, to]| {
        let span = [along, along + from.distance(to)];
        along = span[1];
        Some(Station { along: span[0], point: from, direction: (to - from).try_normalize()?, span })
    })
}

pub fn nearest_station(wall: &Wall, point: Vec2) -> Option<Station> {
    let nearest = |start: Station| {
        start.moved_to(
            (start.along + (point - start.point).dot(start.direction))
                .clamp(start.span[0], start.span[1]),
        )
    };
    segment_starts(wall)
        .map(nearest)
        .min_by(|a, b| a.point.distance_squared(point).total_cmp(&b.point.distance_squared(point)))
}

pub fn station_at(wall: &Wall, along: f32) -> Option<Station> {
    segment_starts(wall)
        .find(|start| (start.span[0]..=start.span[1]).contains(&along))
        .map(|start| start.moved_to(along))
}

/// Changes one of the [`rings`]. A wall's openings stay as near as they can to where they were.
pub fn reshape(kind: &mut Kind, ring: usize, change: impl FnOnce(&mut Vec<Vec2>)) {
    match kind {
        Kind::Wall(wall) => {
            let places: Vec<_> =
                wall.openings.iter().map(|opening| station_at(wall, opening.along)).collect();
            change(&mut wall.points);
            wall.closed &= wall.points.len() > 2;
            for (index, place) in places.into_iter().enumerate() {
                if let Some(station) = place.and_then(|place| nearest_station(wall, place.point)) {
                    wall.openings[index].along = tidy(station.along);
                }
            }
        }
        Kind::Floor(floor) if ring == 0 => change(&mut floor.points),
        Kind::Floor(floor) => {
            change(&mut floor.holes[ring - 1]);
            floor.holes.retain(|hole| hole.len() > 2);
        }
        _ => {}
    }
}

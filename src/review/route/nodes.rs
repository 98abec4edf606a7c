//! Where the nodes of the graph go.

use glam::{Vec2, Vec3};

use super::quest::Quest;
use crate::level::{Entity, Figure, Kind, Level};
use crate::perception::{STEP_HEIGHT, Stance};

/// Metres between a body and a player who is not squeezed against it.
const ELBOW_ROOM: f32 = 0.03;
const FINEST_NUDGE: f32 = 0.002;

/// The middle of each opening and door, and a place before and behind it.
pub fn doorways(level: &Level, radius: f32) -> Vec<Vec3> {
    let mut places = Vec::new();
    let mut add =
        |entity: &Entity, middle: Vec2, across: Vec2, thickness: f32| {
            let (rotation, depth) = (
                entity.pose().rotation().as_mat3(),
                thickness / 2.0 + (radius + ELBOW_ROOM) / entity.scale,
            );
            let sides = [0.0, depth, -depth].map(|side| middle + across * side);
            places.extend(sides.map(|place| {
                entity.at + rotation * Vec3::new(place.x, 0.0, place.y) * entity.scale
            }));
        };
    for entity in &level.entities {
        match &entity.kind {
            Kind::Door(door) if door.open => add(entity, Vec2::ZERO, Vec2::Y, door.thickness),
            Kind::Wall(wall) if !wall.openings.is_empty() => {
                let mut passed = 0.0;
                for [from, to] in wall.segments() {
                    let (way, length) = (to - from).normalize_and_length();
                    for opening in wall
                        .openings
                        .iter()
                        .filter(|opening| (passed..passed + length).contains(&opening.along))
                    {
                        add(
                            entity,
                            from + way * (opening.along - passed),
                            way.perp(),
                            wall.thickness,
                        );
                    }
                    passed += length;
                }
            }
            _ => {}
        }
    }
    places
}

impl Quest {
    /// The centre of a cell if the player fits there and, by a body, the roomiest place along each
    /// axis. In a gap that is too narrow for any centre to fall into, that is its very middle.
    pub fn places_for(
        &self,
        centre: Vec3,
        stance: Stance,
        cell: f32,
    ) -> impl Iterator<Item = Vec3> {
        let figure = self.figure(stance);
        let fits = move |feet: Vec3, radius: f32| self.fits(feet, &Figure { radius, ..figure });
        let (least, enough) =
            ((figure.radius - 0.75 * cell).max(0.01), figure.radius + (cell / 2.0).min(0.15));
        let is_free = fits(centre, figure.radius + 2.0 * ELBOW_ROOM);
        let is_by_body = !is_free && fits(centre, least);
        // Each move must make room for a wider figure.
        let climb = move |axis: Vec3| {
            let (mut place, mut room, mut stride) =
                (centre, least, (cell / 2.0).min(figure.radius / 2.0));
            while room < enough && stride >= FINEST_NUDGE {
                let wider = room + stride / 2.0;
                let mut moves =
                    [0.0, stride, -stride].into_iter().map(|metres| place + axis * metres);
                match moves.find(|&to| to.distance(centre) <= cell && fits(to, wider)) {
                    Some(to) => (place, room) = (to, wider),
                    None => stride /= 2.0,
                }
            }
            self.floors(place).find(|floor| (floor.y - centre.y).abs() <= STEP_HEIGHT)
        };
        let nudged = [Vec3::X, Vec3::Z].into_iter().filter(move |_| is_by_body).filter_map(climb);
        std::iter::once(centre)
            .chain(nudged)
            .filter(move |&place| is_free || fits(place, figure.radius))
    }
}

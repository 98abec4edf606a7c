//! Where the nodes of the graph go.

use glam::{Vec2, Vec3};

use super::quest::Quest;
use crate::level::{Entity, Figure, Kind, Level};
use crate::perception::{STEP_HEIGHT, Stance};

/// Metres that a node which had to make way keeps from bodies, where there is that much room.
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
    /// The place itself if the player fits there; otherwise one close by, as the middle of a gap
    /// that is too narrow for any cell's centre to fall into.
    pub fn roomy_place(&self, feet: Vec3, stance: Stance, cell: f32) -> Option<Vec3> {
        let figure = self.figure(stance);
        let fits = |feet: Vec3, radius: f32| self.fits(feet, &Figure { radius, ..figure });
        if fits(feet, figure.radius) {
            return Some(feet);
        }
        // It climbs away from the bodies round it: each move must make room for a wider figure.
        let (mut place, mut room) = (feet, (figure.radius - 0.75 * cell).max(0.01));
        if !fits(place, room) {
            return None;
        }
        let ways = [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
        let mut stride = (cell / 2.0).min(figure.radius / 2.0);
        while room < figure.radius + ELBOW_ROOM && stride >= FINEST_NUDGE {
            let wider = room + stride / 2.0;
            let mut moves = ways.iter().map(|&(x, z)| {
                place + Vec3::new(x as f32, 0.0, z as f32).normalize_or_zero() * stride
            });
            match moves.find(|&to| to.distance(feet) <= cell && fits(to, wider)) {
                Some(to) => (place, room) = (to, wider),
                None => stride /= 2.0,
            }
        }
        let footed = self.floors(place).find(|floor| (floor.y - feet.y).abs() <= STEP_HEIGHT)?;
        fits(footed, figure.radius).then_some(footed)
    }
}

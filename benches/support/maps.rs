//! Reads the public maps: a count of rings, then each ring's count and corners.

use std::path::Path;

use viewcone::glam::Vec2;
use viewcone::level::{Entity, Kind, Level, Space, Wall};

pub fn rings(folder: &Path, map: &str) -> Vec<Vec<Vec2>> {
    let path = folder.join(format!("{map}.rings.txt"));
    let text = std::fs::read_to_string(&path)
        .unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let mut numbers = text.split_whitespace().map(|word| word.parse::<f32>().expect("a number"));
    let mut next = || numbers.next().expect("another number");
    (0..next() as usize)
        .map(|_| (0..next() as usize).map(|_| Vec2::new(next(), next())).collect())
        .collect()
}

/// A map's (x, y) is the level's (x, −z).
pub fn level(rings: &[Vec<Vec2>]) -> Level {
    let wall = |(index, ring): (usize, &Vec<Vec2>)| {
        let points = ring.iter().map(|corner| Vec2::new(corner.x, -corner.y)).collect();
        Entity::new(
            format!("ring_{index}"),
            Kind::Wall(Wall { points, thickness: 0.0, closed: true, ..Wall::default() }),
        )
    };
    Level {
        space: Space::TwoD,
        entities: rings.iter().enumerate().map(wall).collect(),
        ..Level::default()
    }
}

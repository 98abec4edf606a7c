//! Seeded random levels, thick with the awkward cases.

use std::sync::Arc;

use fastrand::Rng;
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::level::*;

/// Half the width of a scene.
pub const EXTENT: f32 = 12.0;

pub struct Dice(pub Rng);

impl Dice {
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.f32()
    }

    pub fn one_in(&mut self, odds: u32) -> bool {
        self.0.u32(..odds) == 0
    }

    /// Often on a whole metre, so that things meet exactly.
    pub fn spot(&mut self) -> Vec2 {
        let spot = Vec2::new(self.between(-EXTENT, EXTENT), self.between(-EXTENT, EXTENT));
        if self.one_in(2) { spot.round() } else { spot }
    }

    pub fn point(&mut self, low: f32, high: f32) -> Vec3 {
        self.spot().extend(self.between(low, high)).xzy()
    }

    pub fn angle(&mut self) -> f32 {
        if self.one_in(3) { self.0.i32(-8..8) as f32 * 45.0 } else { self.between(-360.0, 360.0) }
    }

    pub fn pose(&mut self) -> Pose {
        let level = Pose::new(self.point(0.0, 0.0), self.angle());
        if self.one_in(3) {
            Pose {
                at: level.at.with_y(self.between(0.0, 3.0)),
                pitch: self.angle(),
                roll: self.angle(),
                ..level
            }
        } else {
            level
        }
    }

    fn shape(&mut self) -> Shape {
        let (radius, height) = (self.between(0.05, 1.2), self.between(0.5, 4.0));
        match self.0.u32(..9) {
            0..3 => Shape::Box { size: Vec3::new(self.0.u32(1..3) as f32 * 2.0, height, radius) },
            3..5 => Shape::Cylinder { radius, height },
            5 => Shape::Sphere { radius },
            6..8 => Shape::Cone { radius, height },
            _ => Shape::Mesh(MeshRef {
                stretch: Vec3::new(-radius - 0.5, 1.0, 1.0),
                ..MeshRef::new("shards")
            }),
        }
    }

    fn wall(&mut self, points: usize, thickness: f32) -> Kind {
        let mut point = Vec2::ZERO;
        let mut step = || {
            point += (self.spot() / 3.0).round() + Vec2::X * 0.5;
            point
        };
        let points = (0..points).map(|_| step()).collect();
        Kind::Wall(Wall {
            points,
            height: self.between(0.5, 4.0),
            thickness,
            closed: self.one_in(4),
            openings: Vec::new(),
        })
    }

    pub fn entity(&mut self, name: String) -> Entity {
        let kind = match self.0.u32(..12) {
            0..4 => Kind::Prop(self.shape()),
            4..6 => Kind::Tree(["oak", "pine"][self.0.usize(..2)].into()),
            6..8 => Kind::Player(Figure {
                radius: self.between(0.2, 0.6),
                height: self.between(1.3, 2.2),
                ..Figure::default()
            }),
            8 => Kind::Door(Door { open: self.one_in(3), ..Door::default() }),
            9 => self.wall(3, 0.3),
            _ => self.wall(4, 0.0),
        };
        let scale = if self.one_in(3) { self.between(0.5, 2.0) } else { 1.0 };
        Entity { scale, layer: self.one_in(8).then(|| "glass".into()), ..Entity::new(name, kind) }
            .with_pose(self.pose())
    }

    pub fn sight(&mut self) -> Sight {
        Sight {
            fov: [360.0, 180.0, 90.0, self.between(5.0, 355.0)][self.0.usize(..4)],
            fov_vertical: self.one_in(4).then(|| self.between(20.0, 170.0)),
            range: self.between(4.0, 40.0),
            eye: self.between(0.3, 2.5),
            ignore: if self.one_in(2) { vec!["glass".into()] } else { Vec::new() },
            close: self.one_in(5).then(|| self.between(1.0, 5.0)),
            peripheral: self.one_in(5).then(Peripheral::default),
            ..Sight::default()
        }
    }

    /// Anywhere, at the foot of an entity (so mostly inside it), or on a corner of a wall.
    pub fn eye_pose(&mut self, level: &Level) -> Pose {
        let (pose, host) = (self.pose(), &level.entities[self.0.usize(..level.entities.len())]);
        let at = match &host.kind {
            Kind::Wall(wall) if self.one_in(2) => {
                host.at
                    + host.pose().rotation().as_mat3()
                        * wall.points[1].extend(0.0).xzy()
                        * host.scale
            }
            _ if self.one_in(10) => host.at,
            _ => pose.at,
        };
        Pose { at: at.with_y(at.y.max(0.0)), ..pose }
    }
}

/// Even seeds are 2D. Some have enough thin walls to be triangulated, and some stand on terrain.
pub fn scene(seed: u64) -> (Level, Dice) {
    let mut dice = Dice(Rng::with_seed(seed));
    let mut level = Level {
        space: if seed.is_multiple_of(2) { Space::TwoD } else { Space::ThreeD },
        ..Level::default()
    };
    let species = |crown| Species {
        trunk: Some(Shape::Cylinder { radius: 0.3, height: 2.0 }),
        crown: Some(crown),
        crown_base: 1.4,
    };
    level.species.insert("oak".into(), species(Shape::Sphere { radius: 1.5 }));
    level.species.insert("pine".into(), species(Shape::Cone { radius: 1.3, height: 4.0 }));
    let vertices = (0..60).map(|_| dice.point(0.0, 3.0) * Vec3::new(0.1, 1.0, 0.1)).collect();
    let indices = (0..20).map(|triangle| [0, 1, 2].map(|corner| triangle * 3 + corner)).collect();
    level.meshes.insert("shards".into(), Arc::new(Triangles { vertices, indices }));
    level.entities = (0..dice.0.u32(5..30)).map(|index| dice.entity(format!("e{index}"))).collect();
    if seed % 5 < 2 {
        let thin = |index| {
            Entity::new(format!("w{index}"), dice.wall(5, 0.0))
                .with_pose(Pose::new(dice.point(0.0, 0.0), 0.0))
        };
        level.entities.extend((0..8).map(thin));
    }
    if seed % 7 == 3 {
        let samples = (0..34 * 3).map(|_| dice.0.u16(..)).collect();
        level.heights.insert("hills".into(), Arc::new(Heights { columns: 34, rows: 3, samples }));
        let terrain = Terrain { file: "hills".into(), size: Vec3::new(30.0, 1.2, 20.0) };
        level.entities.push(Entity::new("land", Kind::Terrain(terrain)));
    }
    (level, dice)
}

//! A patrol, laid out in time.

use glam::{DVec3, Vec3};

use super::footing::{self, Profile};
use crate::geometry::angle;
use crate::level::{Entity, Kind, Pose, Space};
use crate::perception::World;

#[derive(Clone, Debug)]
pub struct Round {
    legs: Vec<Leg>,
}

/// A walk to a point, the wait there, and the turn towards the next. Times count from the round's start.
#[derive(Clone, Debug)]
struct Leg {
    ends: [DVec3; 2],
    profile: Option<Profile>,
    heading: f32,
    /// Degrees to the left, onto the next leg.
    turn: f64,
    starts: f64,
    arrives: f64,
    turns: f64,
    finishes: f64,
}

impl Round {
    /// `None` unless the entity has a patrol that leads somewhere.
    pub fn of(entity: &Entity, world: &World) -> Option<Self> {
        let patrol = entity.patrol.as_ref()?;
        patrol.points.iter().find(|&&point| point != entity.at)?;
        let walks = world.space() == Space::ThreeD
            && matches!(entity.kind, Kind::Player(_) | Kind::Guard(_) | Kind::Turret(_));
        let surfaced = |&point: &Vec3| if walks { footing::unburied(world, point) } else { point };
        let mut corners = vec![entity.at];
        corners.extend(patrol.points.iter().map(surfaced));
        corners.push(entity.at);

        // A leg that goes nowhere, or straight up, keeps the heading of the one before.
        let mut facing = entity.starting_pose();
        let mut headings: Vec<f32> = (corners.windows(2))
            .map(|ends| {
                facing = Pose { at: ends[0], ..facing }.looking_at(ends[1]);
                facing.yaw
            })
            .collect();
        headings.push(headings[0]);

        let mut clock = 0.0;
        let legs = corners.windows(2).enumerate().map(|(index, corners)| {
            let ends = [corners[0].as_dvec3(), corners[1].as_dvec3()];
            let turn = angle::wrap(f64::from(headings[index + 1]) - f64::from(headings[index]));
            let starts = clock;
            let arrives = starts + ends[0].distance(ends[1]) / f64::from(patrol.speed);
            let turns = arrives + patrol.waits.get(index).map_or(0.0, |&wait| wait.into());
            clock = turns + patrol.turn_speed.map_or(0.0, |speed| turn.abs() / f64::from(speed));
            let profile = walks.then(|| Profile::between(world, corners[0], corners[1])).flatten();
            Leg {
                ends,
                profile,
                heading: headings[index],
                turn,
                starts,
                arrives,
                turns,
                finishes: clock,
            }
        });
        Some(Self { legs: legs.collect() }).filter(|round| round.period() > 0.0)
    }

    pub fn period(&self) -> f64 {
        self.legs.last().map_or(0.0, |leg| leg.finishes)
    }

    pub fn arrivals(&self) -> impl Iterator<Item = f64> {
        self.legs.iter().map(|leg| leg.arrives)
    }

    /// The position and yaw at a time.
    pub fn at(&self, seconds: f64) -> (Vec3, f32) {
        let time = seconds.rem_euclid(self.period());
        let index = self.legs.partition_point(|leg| leg.finishes <= time);
        let leg = &self.legs[index.min(self.legs.len() - 1)];
        let progress = |from: f64, to: f64| {
            if time < to { ((time - from) / (to - from)).max(0.0) } else { 1.0 }
        };
        let walked = progress(leg.starts, leg.arrives);
        let mut at = leg.ends[0].lerp(leg.ends[1], walked).as_vec3();
        if let Some(profile) = &leg.profile {
            at.y = profile.height(walked);
        }
        (at, (f64::from(leg.heading) + leg.turn * progress(leg.turns, leg.finishes)) as f32)
    }
}

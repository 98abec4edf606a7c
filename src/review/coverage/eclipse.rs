//! The times at which a moving body hides a spot from a viewer that would otherwise see it.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::perception::{Blocker, Eye, Stance, World};
use crate::review::study::{Glance, Grid, Mover, Progress, Span, Stage, Stopped, Watcher};

/// Seconds between looks, unless the cycle is too long for that.
const TICK: f64 = 0.25;
const MOST_TICKS: usize = 600;
/// Each has a copy of the world to move things in.
const BATCHES: usize = 16;

#[derive(Clone, Copy, Debug)]
pub struct Eclipse {
    cell: usize,
    /// The height of the spot.
    pub floor: f32,
    pub watcher: u32,
    pub span: Span,
}

/// In order of their cells.
pub fn all(
    stage: &Stage,
    grid: &Grid,
    stance: Stance,
    progress: &Progress,
) -> Result<Vec<Eclipse>, Stopped> {
    let is_other =
        |watcher: &Watcher| stage.movers.iter().any(|mover| mover.entity.name != watcher.name);
    if !stage.watchers.iter().any(is_other) {
        return Ok(Vec::new());
    }
    let ticks = ((stage.cycle / TICK).ceil() as usize).min(MOST_TICKS);
    let tick = stage.cycle / ticks as f64;
    let batch = |batch: usize| {
        let (mut world, mut eclipses) = (stage.world_with_movers(), Vec::new());
        for from in (batch..ticks).step_by(BATCHES).map(|number| number as f64 * tick) {
            if progress.check().is_err() {
                break;
            }
            let span = Span { from, to: from + tick };
            stage.pose(&mut world, span.from.midpoint(span.to));
            Instant { stage, grid, stance, world: &world, span }.add_to(&mut eclipses);
        }
        eclipses
    };
    let mut eclipses = progress.map(0.15, BATCHES, batch)?.concat();
    eclipses.sort_by_key(|eclipse| eclipse.cell);
    Ok(eclipses)
}

pub fn of_cell(all: &[Eclipse], cell: usize) -> &[Eclipse] {
    let rest = &all[all.partition_point(|eclipse| eclipse.cell < cell)..];
    &rest[..rest.partition_point(|eclipse| eclipse.cell == cell)]
}

struct Instant<'a> {
    stage: &'a Stage,
    grid: &'a Grid,
    stance: Stance,
    /// With the movers where they are in the middle of the span.
    world: &'a World,
    span: Span,
}

impl Instant<'_> {
    fn add_to(&self, eclipses: &mut Vec<Eclipse>) {
        let (stage, time) = (self.stage, self.span.from.midpoint(self.span.to));
        let places: Vec<Vec3> =
            stage.movers.iter().map(|mover| mover.motion.pose_at(time).at).collect();
        for (number, watcher) in (0..).zip(&stage.watchers) {
            let Some((eye, past_movers)) =
                watcher.eye_at(self.world, time).zip(watcher.eye_at(&stage.world, time))
            else {
                continue;
            };
            for (mover, &place) in stage
                .movers
                .iter()
                .zip(&places)
                .filter(|(mover, _)| mover.entity.name != watcher.name)
            {
                for cell in self.shadow(&eye, mover, place) {
                    let is_behind = |feet: &Vec3| self.is_behind(watcher, &eye, mover, *feet);
                    if !stage.floors(self.grid.centre(cell)).any(|feet| is_behind(&feet)) {
                        continue;
                    }
                    for spot in stage.spots(self.grid.centre(cell), self.stance) {
                        let figure = spot.figure(&stage.subject.figure);
                        let glance =
                            Glance::new(spot.feet, &figure, self.stance, self.world.space());
                        if !glance.is_plainly_seen(&eye) && glance.is_plainly_seen(&past_movers) {
                            eclipses.push(Eclipse {
                                cell,
                                floor: spot.feet.y,
                                watcher: number,
                                span: self.span,
                            });
                        }
                    }
                }
            }
        }
    }

    /// Whether a figure there is in view, with the mover before its centre.
    fn is_behind(&self, watcher: &Watcher, eye: &Eye, mover: &Mover, feet: Vec3) -> bool {
        let figure = &self.stage.subject.figure;
        let centre = feet + Vec3::Y * figure.in_stance(self.stance).height / 2.0;
        let is_mover = |by: Blocker| matches!(by, Blocker::Entity(entity) if self.world.name(entity) == Some(&mover.entity.name));
        watcher.clearance(eye, feet, figure, self.stance) <= 0.0
            && eye.first_hit(centre, None).is_some_and(|hit| is_mover(hit.by))
    }

    /// The cells in range whose line to the eye passes near the mover.
    fn shadow(&self, eye: &Eye, mover: &Mover, place: Vec3) -> impl Iterator<Item = usize> {
        let (origin, reach) = (eye.position().xz(), eye.reach() + self.stage.subject.figure.radius);
        let (offset, radius) = (place.xz() - origin, mover.girth as f32);
        let distance = offset.length();
        let (min, max) = if distance > reach + radius {
            (Vec2::MAX, Vec2::MIN)
        } else if distance <= 2.0 * radius {
            (origin - reach, origin + reach)
        } else {
            let (end, spread) =
                (origin + offset * (reach / distance), 1.2 * radius * reach / distance);
            ((place.xz() - radius).min(end - spread), (place.xz() + radius).max(end + spread))
        };
        self.grid.within(min, max).filter(move |&cell| {
            let line = self.grid.centre(cell) - origin;
            let nearest = line * (offset.dot(line) / line.length_squared()).clamp(0.0, 1.0);
            line.length() <= reach && nearest.distance(offset) <= radius
        })
    }
}

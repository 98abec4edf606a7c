//! Dropping from a scene whatever does not affect its failure.

use std::collections::BTreeSet;

use glam::{Vec3, Vec3Swizzles};

use super::expect::{self, Claim, Outcome};
use super::scene;
use crate::level::{Entity, Expectation, Level, Name, Referent, Role};
use crate::perception::World;
use crate::play::Simulation;

/// The moments at which the places of the entities that matter are noted.
const SAMPLES: u64 = 8;

/// The level with so few entities that none more can go, and whose failing expectations still
/// fail at the same step for the same reason. If none fails, all of them pass as they did.
///
/// `None` if it has no expectation.
pub fn minimise(level: &Level) -> Option<Level> {
    let outcomes = expect::evaluate(level);
    let any_fails = outcomes.iter().any(|outcome| !outcome.passed);
    let kept = level
        .expect
        .iter()
        .cloned()
        .zip(outcomes.iter().cloned())
        .filter(|(_, outcome)| !outcome.passed || !any_fails);
    let (expect, wanted): (Vec<Expectation>, Vec<Outcome>) = kept.unzip();
    expect.first()?;

    let mut cast = scene::cast(level, &expect);
    cast.extend(wanted.iter().filter_map(|outcome| outcome.evidence.blocker.clone()));
    let search = Search::new(level, expect, wanted, cast);
    let mut small = search.level_with(&search.fewest());
    small.expect = still_passing(&small, level, &outcomes);
    drop_unused(&mut small);
    Some(small)
}

struct Search<'a> {
    level: &'a Level,
    /// The level without its entities.
    shell: Level,
    wanted: Vec<Outcome>,
    /// The places in the level of the entities that must stay.
    cast: Vec<usize>,
    cameras: Vec<&'a Entity>,
    /// For finding an entity's place by its name.
    world: World,
}

impl<'a> Search<'a> {
    fn new(
        level: &'a Level,
        expect: Vec<Expectation>,
        wanted: Vec<Outcome>,
        cast: BTreeSet<Name>,
    ) -> Self {
        let world = World::lenient(level);
        let cast = cast.iter().filter_map(|name| Some(world.find(name)?.index())).collect();
        let cameras =
            level.entities.iter().filter(|entity| entity.kind.role() == Role::Camera).collect();
        Self {
            level,
            shell: Level { entities: Vec::new(), expect, ..level.clone() },
            wanted,
            cast,
            cameras,
            world,
        }
    }

    /// The level with the cast and those others, and whatever they refer to.
    fn level_with(&self, others: &[usize]) -> Level {
        let entities = &self.level.entities;
        let mut names: BTreeSet<Name> =
            self.cast.iter().chain(others).map(|&place| entities[place].name.clone()).collect();
        scene::add_focuses(&mut names, &self.cameras);
        let places: BTreeSet<usize> =
            names.iter().filter_map(|name| Some(self.world.find(name)?.index())).collect();
        let mut level = Level {
            entities: places.into_iter().map(|place| entities[place].clone()).collect(),
            ..self.shell.clone()
        };
        level
            .scene
            .iter_mut()
            .for_each(|scene| scene.tracks.retain(|track| names.contains(&track.entity)));
        level
    }

    fn suffices(&self, others: &[usize]) -> bool {
        expect::evaluate(&self.level_with(others)).iter().zip(&self.wanted).all(
            |(found, wanted)| {
                (found.passed, found.step) == (wanted.passed, wanted.step)
                    && found.evidence.agrees_with(&wanted.evidence)
            },
        )
    }

    /// Takes twice as many of the nearest until they suffice, so that no trial is much larger than
    /// the answer, and then drops ever shorter runs of them.
    fn fewest(&self) -> Vec<usize> {
        let mut others = self.nearest_first();
        let counts = std::iter::successors(Some(0), |count| Some(count * 2 + 4));
        let enough = counts
            .take_while(|&count| count < others.len())
            .find(|&count| self.suffices(&others[..count]));
        others.truncate(enough.unwrap_or(others.len()));
        let mut run = others.len();
        while run > 0 {
            let before = others.len();
            for start in (0..before).step_by(run).rev() {
                let fewer = [&others[..start], &others[(start + run).min(others.len())..]].concat();
                if self.suffices(&fewer) {
                    others = fewer;
                }
            }
            // Dropping one may free another, so single ones are tried until none goes.
            run = if run > 1 { run.div_ceil(2) } else { usize::from(others.len() < before) };
        }
        others
    }

    /// The entities outside the cast, by their distance from the lines between those that look and what they look at.
    fn nearest_first(&self) -> Vec<usize> {
        let lines = self.lines();
        let distance = |entity| {
            let body = self.world.body(entity)?;
            let centre = body.centre.as_vec3().xz();
            let gaps = lines.iter().map(|ends| {
                let [from, to] = ends.map(Vec3::xz);
                let share =
                    (centre - from).dot(to - from) / from.distance_squared(to).max(f32::EPSILON);
                centre.distance(from.lerp(to, share.clamp(0.0, 1.0)))
            });
            Some(gaps.fold(f32::MAX, f32::min) - body.radius as f32)
        };
        let mut ranked: Vec<(f32, usize)> = self
            .world
            .entities()
            .filter_map(|entity| Some((distance(entity)?, entity.index())))
            .collect();
        ranked.sort_by(|(one, _), (other, _)| one.total_cmp(other));
        ranked
            .into_iter()
            .map(|(_, place)| place)
            .filter(|place| !self.cast.contains(place))
            .collect()
    }

    fn lines(&self) -> Vec<[Vec3; 2]> {
        const MOST: usize = 16;
        let level = self.level_with(&[]);
        let mut simulation = Simulation::over(World::lenient(&level), &level);
        let mut lines = Vec::new();
        for (claim, outcome) in level.expect.iter().map(Claim::of).zip(&self.wanted).take(MOST) {
            lines.extend(outcome.evidence.line.map(|line| [line.from, line.to]));
            let first = if claim.fact.has_memory() { 0 } else { *claim.steps.start() };
            let last = if outcome.passed { *claim.steps.end() } else { outcome.step };
            for step in (0..=SAMPLES)
                .map(|sample| first + (last - first) * sample / SAMPLES)
                .collect::<BTreeSet<_>>()
            {
                simulation.skip_to(step);
                let world = simulation.world();
                let [from, to] =
                    claim.fact.names().map(|name| Some(world.pose(world.find(name)?)?.at));
                lines.extend(from.zip(to).map(<[Vec3; 2]>::from));
            }
        }
        lines
    }
}

/// The original's expectations that come out the same among the entities that are left.
fn still_passing(small: &Level, original: &Level, before: &[Outcome]) -> Vec<Expectation> {
    let after = expect::evaluate(&Level { expect: original.expect.clone(), ..small.clone() });
    let outcomes = original.expect.iter().zip(before.iter().zip(after));
    outcomes
        .filter(|(_, (before, after))| before.passed == after.passed)
        .map(|(expectation, _)| expectation.clone())
        .collect()
}

/// Leaves only the profiles, species, meshes and movement that something uses, all of them embedded.
fn drop_unused(level: &mut Level) {
    let mut used = BTreeSet::new();
    level.visit_references(|_, referent, name| _ = used.insert((referent, name.clone())));
    let is_used = |referent, name: &Name| used.contains(&(referent, name.clone()));
    level.species.retain(|name, _| is_used(Referent::Species, name));
    scene::detach(level);
    level.perception.sights.retain(|name, _| is_used(Referent::Sight, name));
    level.perception.lenses.retain(|name, _| is_used(Referent::Lens, name));
    scene::trim_tracks(level);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::{Kind, Pose};
    use crate::review::testing::{CROSSING, level};

    fn names(level: &Level) -> Vec<&str> {
        level.entities.iter().map(|entity| entity.name.as_str()).collect()
    }

    fn plant(level: &mut Level, count: usize, seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        let side = (count as f32 * 28.0).sqrt();
        level.entities.extend((0..count).map(|number| {
            let at = Vec3::new(random.f32() - 0.5, 0.0, random.f32() - 0.5) * side;
            Entity::new(format!("oak_{number}"), Kind::Tree("oak".into()))
                .with_pose(Pose::new(at, 0.0))
        }));
    }

    #[test]
    fn a_forest_shrinks_to_the_tree_in_the_way() {
        let cast = r#"(name: "gate", sight: "s", kind: Turret()), (name: "hero", at: (0, 0, -9), kind: Player()),
            (name: "culprit", at: (0, 0, -1), kind: Tree("oak")), (name: "cam", at: (0, 9, 9), kind: Camera(lens: "l"))"#;
        let mut forest =
            level(cast, r#"expect: [Sees("gate", "hero"), Not(Draws("cam", "gate"))]"#);
        plant(&mut forest, 5_700, 1);
        let small = minimise(&forest).unwrap();
        assert_eq!(names(&small), ["gate", "hero", "culprit"]);
        assert_eq!((small.expect.len(), small.perception.lenses.len()), (1, 0));
        assert!(small.to_ron().lines().count() < 25);
    }

    #[test]
    fn what_delays_a_failure_stays() {
        let scene = level(CROSSING, r#"expect: [During(0, 5, Not(Sees("gate", "hero")))]"#);
        assert_eq!(names(&minimise(&scene).unwrap()), ["gate", "hero", "wall"]);
        assert_eq!(minimise(&level(CROSSING, "")), None);
    }

    #[test]
    fn the_result_fails_alike_and_has_nothing_to_spare() {
        for seed in 0..12 {
            let claim = ["During(3, 6, _)", "During(1, 6, Not(_))", r#"ConeArea("gate", 1)"#]
                [seed as usize % 3];
            let mut forest = level(
                CROSSING,
                &format!("expect: [{}]", claim.replace('_', r#"Sees("gate", "hero")"#)),
            );
            plant(&mut forest, 150, seed);
            let (before, small) = (expect::evaluate(&forest).remove(0), minimise(&forest).unwrap());
            let is_alike = |level: &Level| {
                let after = expect::evaluate(level).remove(0);
                (after.passed, after.step) == (before.passed, before.step)
                    && after.evidence.agrees_with(&before.evidence)
            };
            assert!(is_alike(&Level::from_ron(&small.to_ron()).unwrap()), "seed {seed}");
            for place in 0..small.entities.len() {
                let mut smaller = small.clone();
                smaller.entities.remove(place);
                assert!(!is_alike(&smaller), "seed {seed}");
            }
        }
    }
}

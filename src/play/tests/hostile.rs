//! Nothing that a game passes in may panic.

use std::num::NonZeroUsize;

use fastrand::Rng;
use glam::Vec3;

use super::*;
use crate::level::{Entity, Kind, Patrol, Sweep, Turret};
use crate::perception::{Projection, Stance};
use crate::play::{Budget, Recorder};

const ODD: [f32; 12] = [
    0.0,
    -0.0,
    f32::NAN,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::MAX,
    f32::MIN,
    f32::MIN_POSITIVE,
    1e-30,
    1e5,
    -1e5,
    360.0,
];

fn number(random: &mut Rng) -> f32 {
    if random.u8(..5) == 0 { random.choice(ODD).unwrap() } else { random.f32() * 20.0 - 4.0 }
}

fn point(random: &mut Rng) -> Vec3 {
    Vec3::from(std::array::from_fn(|_| number(random)))
}

fn pose(random: &mut Rng) -> Pose {
    Pose { at: point(random), yaw: number(random), pitch: number(random), roll: number(random) }
}

fn entity(random: &mut Rng, level: &Level) -> Entity {
    let mut entity = random.choice(&level.entities).unwrap().clone().with_pose(pose(random));
    entity.name = format!("extra_{}", random.u8(..6)).into();
    entity.sweep = random.bool().then(|| Sweep {
        arc: number(random),
        speed: number(random),
        pause: number(random),
    });
    entity.patrol = random.bool().then(|| {
        let points = (0..random.u8(..3)).map(|_| point(random)).collect();
        Box::new(Patrol {
            points,
            speed: number(random),
            waits: vec![number(random)],
            turn_speed: Some(number(random)),
        })
    });
    if let Kind::Turret(turret) = &mut entity.kind {
        *turret = Turret { turn_rate: number(random), fire_rate: number(random), ..*turret };
    }
    entity
}

fn ask(game: &Simulation, [one, other]: [Handle; 2], random: &mut Rng) {
    let _ = (
        game.awareness(one, other),
        game.opacity(one, other),
        game.target(one),
        game.answer_age(one),
    );
    let _ = (
        game.walked(one, [number(random), number(random)]),
        game.has_headroom(one),
        game.cone_2d(one),
    );
    let _ = (
        game.sees_2d(one, [number(random), number(random)]),
        game.aim_assist_2d(one, number(random)),
    );
    let _ = (
        game.world().first_hit(point(random), point(random)),
        game.world().floor_below(point(random)),
    );
    if let Some(eye) = game.world().eye(one) {
        let _ = (
            eye.verdict(other),
            eye.aim_assist(point(random)),
            eye.sees_point(point(random)),
            eye.cone().mesh(),
        );
        let _ = eye.posed(pose(random)).cone();
    }
    let _ = game.view(one).map(|view| (view.cull(), view.pose(), view.occluders()));
}

#[test]
fn no_run_of_calls_panics_or_spoils_a_pose() {
    let level = yard();
    for seed in 0..12 {
        let (random, mut game) = (&mut Rng::with_seed(seed), Simulation::new(&level).unwrap());
        let mut recorder = Recorder::new("yard.ron");
        let mut handles: Vec<Handle> = game.world().entities().collect();
        for _ in 0..250 {
            let [one, other] = [(); 2].map(|()| *random.choice(&handles).unwrap());
            match random.u8(..14) {
                0..=2 => handles.extend(game.spawn(&entity(random, &level))),
                3 if random.bool() => drop(game.remove(one)),
                4 => drop(game.set_pose(one, pose(random))),
                5 => drop((
                    game.set_stance(one, Stance::Crouching),
                    game.set_open(other, random.bool()),
                )),
                6 => drop(game.set_pose_2d(one, [number(random), number(random)], number(random))),
                7 => {
                    let [fov_y, aspect, near, far] = [(); 4].map(|()| number(random));
                    drop(
                        game.set_projection(
                            one,
                            Projection { fov_y, ortho: None, aspect, near, far },
                        ),
                    );
                }
                8 => game.set_budget(
                    NonZeroUsize::new(random.usize(..4)).map(|looks| Budget { looks, focus: one }),
                ),
                9 => game.release(one),
                10 if random.u8(..4) == 0 => game.reload(&level).unwrap(),
                11 => ask(&game, [one, other], random),
                _ => {
                    game.advance(random.choice([f32::NAN, -1.0, 0.004, 0.02, 0.1]).unwrap());
                    recorder.record(&game).unwrap();
                }
            }
        }
        let world = game.world();
        assert!(
            world.entities().all(|entity| world.pose(entity).unwrap().at.is_finite()),
            "seed {seed}"
        );
        assert!(
            world.entities().all(|entity| world.find(world.name(entity).unwrap()) == Some(entity)),
            "seed {seed}"
        );
    }
}

#[test]
fn a_level_with_any_number_changed_is_refused_or_runs() {
    let mut random = Rng::with_seed(7);
    let digits: Vec<usize> =
        YARD.match_indices(|letter: char| letter.is_ascii_digit()).map(|found| found.0).collect();
    let mut accepted = 0;
    for _ in 0..300 {
        let place = *random.choice(&digits).unwrap();
        let odd = random.choice(["0", "1e-37", "99999", "3e38", "360", "86400"]).unwrap();
        if let Ok(mut game) =
            Simulation::from_ron(&[&YARD[..place], odd, &YARD[place + 1..]].concat())
        {
            game.advance(0.1);
            game.world().entities().for_each(|entity| {
                ask(&game, [entity, game.world().entities().next().unwrap()], &mut random)
            });
            accepted += 1;
        }
    }
    assert!(accepted > 100, "only {accepted} ran");
}

#[test]
fn an_endless_frame_is_cut_short() {
    let mut game = game("()", "");
    game.advance(f32::INFINITY);
    assert_eq!(game.steps(), 300);
}

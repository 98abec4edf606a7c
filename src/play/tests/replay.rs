use super::*;
use crate::level::{Key, Scene, State, Track};
use crate::perception::Stance;
use crate::play::{step_at, track};

#[test]
fn a_run_of_60_seconds_has_its_pinned_hash() {
    let mut game = Simulation::new(&yard()).unwrap();
    let (mut hash, mut kinds) = (0xcbf2_9ce4_8422_2325_u64, Vec::new());
    for _ in 0..3600 {
        game.step();
        kinds.extend(game.events().iter().map(|event| event.kind));
        for byte in game.state().bytes() {
            hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }
    assert!(
        [EventKind::Found, EventKind::Lost, EventKind::Shot]
            .iter()
            .all(|kind| kinds.contains(kind))
    );
    assert_eq!(format!("{hash:016x}"), "fe9b33603cbe840a");
}

#[test]
fn every_frame_rate_gives_the_same_run() {
    let run = |mut frame: Box<dyn FnMut() -> f32>| {
        let (mut game, mut events) = (Simulation::new(&yard()).unwrap(), Vec::new());
        while game.steps() < 480 {
            if game.steps() < 450 {
                game.advance(frame())
            } else {
                game.step()
            }
            events.extend_from_slice(game.events());
        }
        (game.state(), events)
    };
    let expected = run(Box::new(|| 1.0 / 60.0));
    assert!(!expected.1.is_empty());
    let mut random = fastrand::Rng::with_seed(1);
    assert_eq!(run(Box::new(|| 1.0 / 144.0)), expected);
    assert_eq!(run(Box::new(move || random.f32() * 0.3)), expected);
}

#[test]
fn frames_add_up_to_whole_steps() {
    for rate in [24_u16, 30, 50, 60, 75, 144, 240] {
        let mut game = game("()", "");
        (0..rate * 100).for_each(|_| game.advance(f32::from(rate).recip()));
        assert_eq!(game.steps(), 6000, "at {rate} frames a second");
    }
}

fn scene() -> Level {
    let keys = |text| crate::level::text::parse(text).unwrap();
    let tracks = vec![
        Track {
            entity: "hero".into(),
            keys: keys(
                "[(t: 1, pose: (at: (0, 0, -3), yaw: 170)), (t: 3, pose: (at: (4, 0, -3), yaw: -170), state: Crouching), (t: 5)]",
            ),
        },
        Track { entity: "guard".into(), keys: keys("[(t: 2, state: Absent), (t: 4)]") },
        Track { entity: "door".into(), keys: keys("[(t: 2.5, state: Open)]") },
    ];
    Level { scene: Some(Scene { tracks, ..Scene::default() }), ..yard() }
}

#[test]
fn tracks_move_crouch_open_and_remove() {
    let mut game = Simulation::new(&scene()).unwrap();
    let [hero, guard, door] = ["hero", "guard", "door"].map(|name| game.named(name));
    game.seek(step_at(2.0));
    assert_eq!(game.pose_of("hero"), Pose::new([2.0, 0.0, -3.0], 180.0));
    assert!(game.world().eye(guard).is_none());
    game.seek(step_at(4.5));
    assert_eq!(
        (game.world().stance(hero), game.world().is_open(door)),
        (Some(Stance::Crouching), Some(true))
    );
    assert!(game.world().eye(guard).is_some());
    game.seek(0);
    assert_eq!(
        (game.world().stance(hero), game.world().is_open(door)),
        (Some(Stance::Standing), Some(false))
    );
}

#[test]
fn seeking_and_skipping_give_what_stepping_does() {
    for start in [0.0, 1.5] {
        let mut level = scene();
        level.scene.as_mut().unwrap().start = start;
        let mut game = Simulation::new(&level).unwrap();
        let poses = |game: &Simulation| {
            game.world().entities().map(|entity| game.world().pose(entity)).collect::<Vec<_>>()
        };
        let mut expected = Vec::new();
        for _ in 0..400 {
            let events: Vec<_> =
                game.events().iter().filter(|event| event.step == game.steps()).copied().collect();
            expected.push((game.state(), poses(&game), events));
            game.step();
        }
        let (mut game, mut random) =
            (Simulation::new(&level).unwrap(), fastrand::Rng::with_seed(2));
        for _ in 0..200 {
            let step =
                if random.bool() { random.usize(..400) } else { (game.steps() as usize + 1) % 400 };
            if random.bool() {
                game.seek(step as u64);
                assert_eq!(game.state(), expected[step].0, "at step {step}");
                assert!(step == 0 || game.events() == expected[step].2, "at step {step}");
            } else {
                game.skip_to(step as u64);
                assert_eq!(poses(&game), expected[step].1, "at step {step}");
            }
        }
    }
}

#[test]
fn appended_keys_replay_exactly_and_simplified_ones_nearly() {
    let mut random = fastrand::Rng::with_seed(3);
    let (mut keys, mut truth) = (Vec::new(), Vec::new());
    let (mut now, mut pace) = (Key { pose: Some(Pose::default()), ..Key::default() }, 0.0);
    for step in 0..2000 {
        if random.u8(..40) == 0 {
            pace = random.choice([0.0, 0.05, -0.03]).unwrap();
            now.state = random.choice([State::Usual, State::Crouching]).unwrap();
        }
        now = track::key(step, now.pose.map(|pose| Pose::new(pose.at + pace, 0.0)), now.state);
        track::append(&mut keys, now);
        truth.push(now);
    }
    let few = track::simplified(&keys, 500, 1999);
    assert!(few.len() < 100 && step_at(few[0].t) == 500, "{} keys", few.len());
    for (step, expected) in (0..).zip(&truth) {
        assert_eq!(track::sample(&keys, step), *expected);
        let near = track::sample(&few, step);
        if step >= 500 {
            assert!(
                near.state == expected.state
                    && near.pose.unwrap().at.distance(expected.pose.unwrap().at) < 2e-4
            );
        }
    }
}

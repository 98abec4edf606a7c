use std::fs;
use std::path::Path;
use std::time::Duration;

use glam::Vec3;

use super::*;
use crate::level::{Entity, Error, Kind, Scene};
use crate::perception::Stance;
use crate::play::recording::{Follower, Growth, Recording};
use crate::play::{LiveLevel, Recorder, seconds_at, step_at};

fn poll_soon(file: &mut LiveLevel, game: &mut Simulation) -> Result<bool, Error> {
    std::thread::sleep(Duration::from_millis(210));
    file.poll(game)
}

#[test]
fn a_reload_keeps_handles_time_awareness_and_what_the_game_did() {
    let mut game = Simulation::new(&yard()).unwrap();
    let [hero, turret, oak, door] =
        ["hero", "turret", "oak_1", "door"].map(|name| game.named(name));
    let lure = game.spawn(&Entity::new("lure", Kind::Marker)).unwrap();
    game.remove(game.named("guard")).unwrap();
    game.set_open(door, true).unwrap();
    game.put("hero", 0.0, -5.0);
    game.advance(1.0);
    let before = (
        game.contact(turret, hero).copied().unwrap(),
        game.pose_of("turret"),
        game.pose_of("camera"),
    );

    let mut edited = yard();
    edited.entities.reverse();
    edited.entities.retain(|entity| entity.name != "oak_1");
    edited.entities.insert(0, Entity::new("flag", Kind::Marker));
    game.reload(&edited).unwrap();
    assert!(before.0.found && game.steps() == 60);
    assert_eq!(
        (
            game.contact(turret, hero).copied().unwrap(),
            game.pose_of("turret"),
            game.pose_of("camera")
        ),
        before
    );
    let world = game.world();
    assert_eq!(
        [hero, lure, oak].map(|entity| world.name(entity)),
        [Some("hero"), Some("lure"), None]
    );
    assert_eq!(
        (world.find("guard"), world.is_open(door), world.entity_count()),
        (None, Some(true), 8)
    );
    game.advance(1.0);
    assert_eq!(game.pose_of("hero").at, Vec3::new(0.0, 0.0, -5.0));
}

#[test]
fn a_save_reaches_the_game_and_a_broken_file_leaves_it_running() {
    let folder = tempfile::tempdir().unwrap();
    let (path, config) = (folder.path().join("level.ron"), folder.path().join("eyes.ron"));
    let level = |x: &str| {
        format!(
            r#"Level(version: 1, config: "eyes.ron", entities: [(name: "t", at: ({x}, 0, 0), sight: "eye", kind: Turret())])"#
        )
    };
    fs::write(&path, level("1")).unwrap();
    fs::write(&config, r#"(sights: {"eye": (range: 5)})"#).unwrap();
    let mut file = LiveLevel::open(&path).unwrap();
    let mut game = Simulation::new(file.level()).unwrap();
    assert!(!poll_soon(&mut file, &mut game).unwrap());

    fs::write(&path, level("oops")).unwrap();
    assert!(poll_soon(&mut file, &mut game).unwrap_err().to_string().contains("level.ron:1:"));
    assert!(!poll_soon(&mut file, &mut game).unwrap());
    assert_eq!(game.pose_of("t").at.x, 1.0);

    fs::write(&path, level("22")).unwrap();
    assert!(poll_soon(&mut file, &mut game).unwrap());
    assert_eq!(game.pose_of("t").at.x, 22.0);
    fs::write(&config, r#"(sights: {"eye": (range: 50)})"#).unwrap();
    assert!(poll_soon(&mut file, &mut game).unwrap());
    assert_eq!(game.world().eye(game.named("t")).unwrap().reach(), 50.0);
}

/// Plays at an uneven frame rate, and returns the step and state after each frame.
fn play(game: &mut Simulation, recorder: &mut Recorder, seconds: f64) -> Vec<(u64, String)> {
    let (mut random, mut states) = (fastrand::Rng::with_seed(4), Vec::new());
    let [hero, door] = ["hero", "door"].map(|name| game.named(name));
    while game.time() < seconds {
        let time = game.time() as f32;
        game.put("hero", (time % 8.0).min(6.0) * 3.0 - 9.0, -4.0);
        game.set_stance(hero, if time % 3.0 > 2.0 { Stance::Crouching } else { Stance::Standing })
            .unwrap();
        game.set_open(door, time > 4.0).unwrap();
        let before = game.steps();
        game.advance(random.f32() * 0.06);
        recorder.record(game).unwrap();
        states.extend((game.steps() > before).then(|| (game.steps(), game.state())));
    }
    states
}

fn replay(recording: &Recording) -> Simulation {
    let scene = Scene {
        start: seconds_at(recording.start) as f32,
        tracks: recording.tracks(),
        ..Scene::default()
    };
    let mut level = Level { scene: Some(scene), ..yard() };
    level.entities.extend(recording.spawned.values().cloned());
    Simulation::new(&level).unwrap()
}

fn recorder_in(folder: &Path) -> (Recorder, Follower) {
    let path = folder.join("run.recording");
    (Recorder::new(folder.join("levels/yard.ron")).writing_to(&path).unwrap(), Follower::new(path))
}

#[test]
fn a_recording_replays_to_the_very_same_run_as_it_grows() {
    let folder = tempfile::tempdir().unwrap();
    let (mut game, (mut recorder, mut follower)) =
        (Simulation::new(&yard()).unwrap(), recorder_in(folder.path()));
    let mut states = play(&mut game, &mut recorder, 3.0);
    assert_eq!(follower.catch_up().unwrap(), Growth::Restarted);
    assert_eq!(follower.catch_up().unwrap(), Growth::None);
    states.extend(play(&mut game, &mut recorder, 10.0));
    assert_eq!(follower.catch_up().unwrap(), Growth::Longer);

    let recording = follower.recording();
    assert_eq!((recording.level.as_str(), recording.end), ("levels/yard.ron", game.steps()));
    let (mut replayed, flips) =
        (replay(recording), &recording.sightings[&("turret".into(), "hero".into())]);
    for (step, state) in states {
        replayed.seek(step);
        assert_eq!(replayed.state(), state, "at step {step}");
        let seen = replayed
            .contact(game.named("turret"), game.named("hero"))
            .is_some_and(|contact| contact.seen);
        assert_eq!(flips.partition_point(|&flip| flip <= step) % 2 == 1, seen);
    }

    let (mut recorder, _) = recorder_in(folder.path());
    play(&mut Simulation::new(&yard()).unwrap(), &mut recorder, 1.0);
    assert_eq!(follower.catch_up().unwrap(), Growth::Restarted);
    assert!(follower.recording().end < 70);
}

#[test]
fn a_recording_holds_what_was_spawned_and_removed() {
    let folder = tempfile::tempdir().unwrap();
    let (mut game, (mut recorder, mut follower)) =
        (Simulation::new(&yard()).unwrap(), recorder_in(folder.path()));
    let decoy = Entity::new("decoy", Kind::Player(Default::default()))
        .with_pose(Pose::new([0.0, 0.0, -7.0], 0.0));
    for step in 0..30 {
        match step {
            5 => drop(game.spawn(&decoy).unwrap()),
            10 => game.remove(game.named("guard")).unwrap(),
            20 => game.remove(game.named("decoy")).unwrap(),
            _ => {}
        }
        game.step();
        recorder.record(&game).unwrap();
    }
    follower.catch_up().unwrap();
    assert_eq!(follower.recording().sightings[&("turret".into(), "decoy".into())], [6, 21]);
    let mut replayed = replay(follower.recording());
    let present = [5, 6, 11, 21].map(|step| {
        replayed.seek(step);
        ["decoy", "guard"].map(|name| replayed.world().stance(replayed.named(name)).is_some())
    });
    assert_eq!(present, [[false, true], [true, true], [true, false], [false, false]]);
}

#[test]
fn a_recording_that_is_cut_anywhere_opens_and_damage_keeps_what_came_before() {
    let folder = tempfile::tempdir().unwrap();
    let (mut recorder, follower) = recorder_in(folder.path());
    play(&mut Simulation::new(&yard()).unwrap(), &mut recorder, 1.0);
    let (whole, mut ends) = (fs::read(follower.path()).unwrap(), Vec::new());
    let cut = folder.path().join("cut.recording");
    for length in (0..whole.len()).step_by(53) {
        fs::write(&cut, &whole[..length]).unwrap();
        let mut follower = Follower::new(&cut);
        follower.catch_up().unwrap();
        ends.push(follower.recording().end);
    }
    assert!(ends.is_sorted() && ends[ends.len() - 1] > 50);

    fs::write(&cut, [&whole[..], b"Until(1e9)\n"].concat()).unwrap();
    let mut follower = Follower::new(&cut);
    assert!(follower.catch_up().unwrap_err().to_string().contains(": line "));
    assert!((60..70).contains(&follower.recording().end));
}

#[test]
fn a_level_is_neither_overwritten_by_a_recording_nor_read_as_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("yard.ron");
    fs::write(&path, YARD).unwrap();
    assert!(Recorder::new(&path).writing_to(&path).is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), YARD);
    assert!(
        Follower::new(&path).catch_up().unwrap_err().to_string().ends_with("it is not a recording")
    );
}

#[test]
fn a_bug_scene_holds_the_last_30_seconds() {
    let folder = tempfile::tempdir().unwrap();
    let (mut game, mut recorder) =
        (Simulation::new(&yard()).unwrap(), Recorder::new(folder.path().join("yard.ron")));
    play(&mut game, &mut recorder, 67.0);
    let paths = [(); 2].map(|()| {
        recorder.save_scene(&yard(), folder.path().join("bugs"), "Seen \"here\"").unwrap()
    });
    assert!(paths[0].ends_with("bugs/bug_1.ron") && paths[1].ends_with("bugs/bug_2.ron"));

    let level = Level::load(&paths[0]).unwrap();
    let scene = level.scene.as_ref().unwrap();
    assert_eq!((step_at(scene.start) + 1800, step_at(scene.time)), (game.steps(), game.steps()));
    assert_eq!((scene.level.as_deref(), &*scene.note), (Some("../yard.ron"), "Seen \"here\""));
    assert_eq!(scene.view.as_ref().unwrap().centre, game.pose_of("hero").at);
    let mut replayed = Simulation::new(&level).unwrap();
    replayed.seek(game.steps());
    let [turret, hero] = ["turret", "hero"].map(|name| game.named(name));
    assert_eq!(replayed.pose_of("hero"), game.pose_of("hero"));
    assert_near(replayed.pose_of("turret").yaw, game.pose_of("turret").yaw.into(), 0.01);
    assert!(game.awareness(turret, hero) > 0.0);
    assert_near(replayed.awareness(turret, hero), game.awareness(turret, hero).into(), 0.01);
}

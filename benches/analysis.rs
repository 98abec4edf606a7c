//! Coverage against a sight query for every cell, viewer and time; two cores against one; and the
//! three analyses on the sample levels.
//!
//! `cargo bench --bench analysis --no-default-features --features tools`

use std::fmt::Write;
use std::hint::black_box;
use std::time::Instant;

use viewcone::glam::Vec3;
use viewcone::level::{Figure, Level};
use viewcone::perception::{Stance, World};
use viewcone::play::{STEPS_PER_SECOND, Schedule, seconds_at};
use viewcone::review::audit::{self, Audit};
use viewcone::review::coverage::{self, Coverage, Resolution};
use viewcone::review::route;
use viewcone::review::study::Progress;

const SECONDS: u32 = 60;
const CELL: f32 = 0.25;
const SIDE: f32 = 100.0;
/// The queries are timed at so many steps, spread over the minute, and scaled up to all of them.
const TIMED_STEPS: u32 = 12;

/// A walled square of 100 m with 40 walls, 160 props, 14 sweeping turrets and 6 patrolling guards.
fn compound() -> Level {
    let (mut random, mut entities) = (fastrand::Rng::with_seed(20), String::new());
    let mut between = |least: f32, most: f32| least + random.f32() * (most - least);
    for index in 0..220 {
        let margin = if index < 20 { 34.0 } else { 44.0 };
        let (x, z, yaw) = (between(-margin, margin), between(-margin, margin), between(0.0, 360.0));
        let rest = match index {
            0..14 => format!(
                r#"sight: "s", sweep: (arc: {}, speed: {}, pause: 1), kind: Turret()"#,
                between(60.0, 180.0),
                between(15.0, 45.0)
            ),
            14..20 => {
                let (east, south) =
                    (x - x.signum() * between(8.0, 14.0), z - z.signum() * between(8.0, 14.0));
                format!(
                    r#"sight: "s", patrol: (points: [({east}, 0, {z}), ({east}, 0, {south}), ({x}, 0, {south})], speed: 1.5), kind: Guard()"#
                )
            }
            20..60 => format!(
                "kind: Wall(points: [(-5, 0), (5, 0)], height: {})",
                [1.1, 3.0, 3.0][index % 3]
            ),
            _ => format!(
                "kind: Prop(Box(size: ({}, {}, {})))",
                between(0.6, 2.5),
                between(0.8, 2.6),
                between(0.6, 2.5)
            ),
        };
        _ = write!(entities, r#"(name: "e{index}", at: ({x}, 0, {z}), yaw: {yaw}, {rest}),"#);
    }
    let fence = r#"(name: "fence", kind: Wall(points: [(-50, -50), (50, -50), (50, 50), (-50, 50)], thickness: 0, closed: true))"#;
    let text = format!(
        r#"Level(version: 1, perception: (sights: {{"s": (fov: 90, range: 15)}}), entities: [{entities}{fence}])"#
    );
    Level::from_ron(&text).expect("the level is valid")
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}

/// The least of three runs on so many threads.
fn best_on<T: Send>(threads: usize, work: impl Fn() -> T + Sync) -> (T, f64) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads start");
    let runs = (0..3).map(|_| pool.install(|| timed(&work)));
    runs.min_by(|a, b| a.1.total_cmp(&b.1)).expect("there are three runs")
}

/// The seconds that one thread would take to ask about every cell and viewer at every step.
fn every_query(level: &Level) -> f64 {
    let mut world = World::new(level).expect("the level is valid");
    let viewers = level.entities.iter().filter(|entity| entity.sight.is_some());
    let viewers: Vec<_> = viewers
        .filter_map(|entity| Some((world.find(&entity.name)?, Schedule::of(entity, &world))))
        .collect();
    let (cells, steps) = ((SIDE / CELL) as u32, SECONDS * STEPS_PER_SECOND);
    let centre = |index: u32| (index as f32 + 0.5) * CELL - SIDE / 2.0;
    let ((), seconds) = timed(|| {
        for step in (0..steps).step_by((steps / TIMED_STEPS) as usize) {
            for (viewer, schedule) in &viewers {
                world
                    .set_pose(*viewer, schedule.pose_at(seconds_at(step.into())))
                    .expect("the pose is valid");
            }
            for eye in viewers.iter().filter_map(|&(viewer, _)| world.eye(viewer)) {
                let places = (0..cells * cells)
                    .map(|cell| Vec3::new(centre(cell % cells), 0.0, centre(cell / cells)));
                black_box(
                    places
                        .filter(|&feet| eye.sees_figure(feet, &Figure::default(), Stance::Standing))
                        .count(),
                );
            }
        }
    });
    seconds * f64::from(steps / TIMED_STEPS)
}

fn main() {
    let level = compound();
    let cover = |level: &Level, resolution, seconds| {
        let options = coverage::Options { resolution, seconds, ..coverage::Options::default() };
        Coverage::of(level, &options, &Progress::default()).expect("nothing cancels it")
    };
    let minute = || cover(&level, Resolution::Cell(CELL), Some(SECONDS as f32));
    let ((coverage, one), (_, two), queries) =
        (best_on(1, minute), best_on(2, minute), every_query(&level));
    println!(
        "Coverage of 100 m × 100 m, 20 viewers, {SECONDS} s at every step, {CELL} m ({:.0} m² watched)",
        coverage.watched_area
    );
    println!(
        "  a query for every cell, viewer and step  {queries:7.2} s  (timed at {TIMED_STEPS} steps, and scaled)"
    );
    println!(
        "  coverage on one thread                   {one:7.2} s  {:.0}× as fast (target 20×)",
        queries / one
    );
    println!(
        "  coverage on two threads                  {two:7.2} s  {:.2}× one thread (target 1.7×)",
        one / two
    );
    println!(
        "  the editor's first, coarse result        {:7.2} s",
        best_on(2, || cover(&level, Resolution::Preview, None)).1
    );

    println!("Seconds on all cores     coverage   route   audit");
    for (name, player, goal) in [
        ("courtyard", "hero", "exit"),
        ("stealth_floor", "thief", "jewel"),
        ("two_storeys", "spy", "papers"),
        ("hills", "scout", "pass"),
    ] {
        let level = Level::load(format!("{}/levels/{name}.ron", env!("CARGO_MANIFEST_DIR")))
            .expect("the sample loads");
        let options = route::Options {
            player: player.into(),
            goal: goal.into(),
            speed: 3.0,
            crouch_speed: None,
            effort: route::Effort::Quickest,
        };
        let (_, covering) = timed(|| cover(&level, Resolution::Usual, None));
        let (outcome, routing) = timed(|| {
            route::find(&level, &options, &Progress::default()).expect("both are in the level")
        });
        let (_, auditing) =
            timed(|| Audit::of(&level, &audit::Options::default(), &Progress::default()));
        println!("  {name:22} {covering:8.2} {routing:7.2} {auditing:7.2}   {}", outcome.explain());
    }
}

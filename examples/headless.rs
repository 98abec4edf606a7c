//! A game loop with no engine: the hero runs straight for the courtyard's exit, and the watch reacts.
//!
//! ```sh
//! cargo run --no-default-features --example headless [-- run.recording]
//! ```

use viewcone::glam::{Vec2, Vec3Swizzles};
use viewcone::{EventKind, LiveLevel, Pose, Recorder, Simulation};

const LEVEL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/levels/courtyard.ron");
/// The corners of the hero's way, as (x, z).
const WAY: [[f32; 2]; 4] = [[-6.5, 5.5], [-3.0, -5.5], [11.2, -4.5], [11.0, -14.0]];
/// Seconds in a frame.
const FRAME: f32 = 1.0 / 30.0;
/// Metres a second.
const SPEED: f32 = 3.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut file = LiveLevel::open(LEVEL)?;
    let mut game = Simulation::new(file.level())?;
    let mut recorder = Recorder::new(LEVEL);
    if let Some(path) = std::env::args_os().nth(1) {
        recorder = recorder.writing_to(path)?;
    }
    let hero = game.world().find("hero").ok_or("the level has no hero")?;

    let mut corners = WAY.into_iter().map(Vec2::from).peekable();
    while let Some(&corner) = corners.peek().filter(|_| game.time() < 60.0) {
        if let Err(error) = file.poll(&mut game) {
            eprintln!("{error}");
        }
        let pose = game.world().pose(hero).ok_or("the hero is gone")?;
        let way = (corner - pose.at.xz()).clamp_length_max(SPEED * FRAME);
        let at = game.walked(hero, way).ok_or("the hero cannot walk")?;
        game.set_pose(hero, Pose::new(at, pose.looking_at(at).yaw))?;
        corners.next_if(|corner| corner.distance(at.xz()) < 0.1);

        game.advance(FRAME);
        recorder.record(&game)?;
        for event in game.events() {
            let deed = match event.kind {
                EventKind::Found => "finds",
                EventKind::Lost => "loses",
                EventKind::Shot => "shoots at",
                _ => continue,
            };
            let viewer = game.world().name(event.viewer).unwrap_or_default();
            println!("{:5.2} s  {viewer} {deed} the hero at {:.1}", game.time(), event.at.xz());
        }
    }
    let outcome = if corners.peek().is_none() { "is out" } else { "is stuck" };
    println!("{:5.2} s  the hero {outcome}", game.time());
    Ok(())
}

//! The editor's time for a frame before painting, while something is dragged, and for its heavier commands.
//!
//! `cargo bench --bench editor`

#[path = "support/forest.rs"]
mod forest;
#[path = "support/timing.rs"]
mod timing;

use fastrand::Rng;
use viewcone::editor::Document;
use viewcone::editor::bench::{Dragging, Zoom};
use viewcone::glam::Vec3;
use viewcone::level::*;

use timing::{milliseconds, report};

const TURRET: Vec3 = Vec3::new(10.0, 0.0, 0.0);

/// A forest with a player, a turret that watches the player and a camera that follows.
fn level(trees: usize) -> Level {
    let mut level = forest::forest(trees, &mut Rng::with_seed(1));
    // Small clearings, so that the pointer takes hold of what it should.
    level.entities.retain(|tree| tree.at.distance(TURRET).min(tree.at.length()) > 3.0);
    level.perception.sights.insert("sight".into(), Sight::default());
    let camera = Camera { focus: Some("hero".into()), follow: Some(Follow::Offset), lens: None };
    level.entities.extend([
        Entity::new("hero", Kind::Player(Figure::default())),
        Entity::new("turret", Kind::Turret(Turret::default()))
            .with_sight("sight")
            .with_pose(Pose::new(TURRET, 90.0)),
        Entity::new("camera", Kind::Camera(camera))
            .with_pose(Pose { pitch: -30.0, ..Pose::new([0.0, 9.0, 15.0], 0.0) }),
    ]);
    level
}

fn frames() {
    for (held, zoom) in [("hero", Zoom::Out), ("hero", Zoom::In), ("turret", Zoom::In)] {
        let time = |trees| {
            let mut drag = Dragging::new(level(trees), held, zoom);
            milliseconds(201, || _ = drag.frame())
        };
        let empty = time(0);
        for (trees, most) in [(5_700, 2.0), (570_000, 4.0)] {
            let (taken, what) = (
                time(trees),
                format!("dragging the {held}, zoomed {zoom:?}: {trees} trees over none"),
            );
            report(&what, taken / empty, 0.0..=most, &format!("{taken:.2} and {empty:.2} ms"));
        }
    }
}

fn commands(trees: usize) {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let path = folder.path().join("forest.ron");
    std::fs::write(&path, level(trees).to_ron()).expect("it can be written");
    let mut opened = None;
    let open = milliseconds(1, || opened = Document::open(&path).ok());
    let mut document = opened.expect("it was just written");
    let all: Vec<_> = document.handles().to_vec();
    let nudge = |document: &mut Document, entities: &[_]| {
        let moved = document.edit("Move", |edit| {
            entities.iter().try_for_each(|&each| edit.entity(each, |entity| entity.at.x += 1.0))
        });
        moved.expect("the move is sound");
    };
    let move_one = milliseconds(1, || nudge(&mut document, &all[..1]));
    let save = milliseconds(1, || document.save().expect("it can be written"));
    let select = milliseconds(1, || document.select(all.iter().copied()));
    let move_all = milliseconds(1, || nudge(&mut document, &all));
    let undo = milliseconds(1, || document.undo());
    println!(
        "{trees} trees, ms: open {open:.1}, move one {move_one:.2}, save {save:.1}, select all {select:.1}, move all {move_all:.1}, undo that {undo:.1}"
    );
}

fn main() {
    frames();
    [5_700, 570_000].into_iter().for_each(commands);
}

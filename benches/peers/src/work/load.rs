use std::collections::BTreeMap;
use std::hint::black_box;

use fastrand::Rng;
use serde::Deserialize;
use viewcone::level::Level;
use viewcone::perception::World;

use crate::forest::forest;
use crate::race::{Outcome, race};

const TREES: usize = 100_000;

/// Just what the file holds, as a game would declare it.
#[derive(Deserialize)]
#[serde(rename = "Level")]
struct PlainLevel {
    version: u32,
    species: BTreeMap<String, serde::de::IgnoredAny>,
    entities: Vec<PlainEntity>,
}

#[derive(Deserialize)]
struct PlainEntity {
    name: String,
    #[serde(default)]
    at: (f32, f32, f32),
    #[serde(default)]
    yaw: f32,
    #[serde(default)]
    scale: f32,
    kind: PlainKind,
}

#[derive(Deserialize)]
enum PlainKind {
    Tree(String),
}

pub fn run(rng: &mut Rng) -> Outcome {
    let text = forest(TREES, rng).to_ron();
    let ours =
        || World::new(&Level::from_ron(&text).expect("it was just written")).expect("it is sound");
    let theirs = || ron::from_str::<PlainLevel>(&text).expect("it was just written");
    let (world, plain) = (ours(), theirs());
    assert_eq!((plain.version, plain.entities.len()), (1, world.entity_count()));
    for PlainEntity { name, at, yaw, scale, kind: PlainKind::Tree(species) } in &plain.entities {
        let pose = world.find(name).and_then(|tree| world.pose(tree)).expect("both have the tree");
        assert!(
            pose.at == (*at).into()
                && pose.yaw == *yaw
                && *scale <= 1.4
                && plain.species.contains_key(species)
        );
    }
    race(
        "100,000 trees",
        1,
        &mut || drop(black_box(ours())),
        &mut [("ron::from_str", &mut || drop(black_box(theirs())))],
    )
}

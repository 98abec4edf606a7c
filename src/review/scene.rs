//! Bug scenes: a moment of a level as a file of its own, and its replay on the level as it is today.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::expect::Claim;
use crate::level::{Entity, Expectation, Level, Name, Referent, Role, Scene, State, Track, paths};
use crate::play::{step_at, track};

/// A self-contained scene, for a file in `folder`. `origin` is the file that the level came from.
///
/// It keeps the movement up to its moment, or as long as an expectation speaks of.
pub fn capture(
    level: Level,
    mut scene: Scene,
    expect: Vec<Expectation>,
    origin: Option<&Path>,
    folder: &Path,
) -> Level {
    // A scene of a scene still comes from the first one's level.
    let origin = origin.map(|file| self::origin(&level, file).unwrap_or(file.into()));
    scene.level = origin.map(|file| paths::relative(folder, &file));
    // Where a player stood is part of the report, even if the level's own start has not been saved so.
    let cast = cast(&level, &expect);
    let is_still = |entity: &Entity| entity.patrol.is_none() && entity.sweep.is_none();
    for player in level
        .entities
        .iter()
        .filter(|entity| entity.kind.role() == Role::Player && is_still(entity))
    {
        let start = track::key(0, Some(player.pose()), State::Usual);
        match scene.tracks.iter_mut().find(|track| track.entity == player.name) {
            Some(Track { keys, .. }) if keys.first().is_some_and(|first| step_at(first.t) > 0) => {
                // It stands until its first key, and does not glide there.
                keys.splice(
                    ..0,
                    [start, track::key(step_at(keys[0].t) - 1, start.pose, start.state)],
                );
            }
            None if cast.contains(&player.name) => {
                scene.tracks.push(Track { entity: player.name.clone(), keys: vec![start] })
            }
            _ => {}
        }
    }
    let mut captured = Level { expect, scene: Some(scene), ..level };
    detach(&mut captured);
    trim_tracks(&mut captured);
    captured
}

/// Embeds what verdicts depend on, and forgets every other file.
pub(super) fn detach(level: &mut Level) {
    (level.underlay, level.export_to, level.imports) = (None, None, Vec::new());
    level.entities.iter_mut().for_each(|entity| entity.source = None);
    level.embed_assets();
}

/// The scene with today's level in place of its own, and no longer open.
pub fn renewed(today: &Level, scene: &Level) -> Level {
    let mut renewed = replayed_on(today, scene);
    detach(&mut renewed);
    renewed.scene.iter_mut().for_each(|scene| scene.open = false);
    renewed
}

/// Drops the movement after the last step that matters, and the keys that change nothing.
pub(super) fn trim_tracks(level: &mut Level) {
    let Some(scene) = &mut level.scene else { return };
    let ends = level.expect.iter().map(|expectation| *Claim::of(expectation).steps.end());
    let last = ends.fold(step_at(scene.time), u64::max);
    scene.tracks.iter_mut().for_each(|track| track.keys = track::simplified(&track.keys, 0, last));
    scene.tracks.retain(|track| !track.keys.is_empty());
}

/// The entities that the expectations speak of, and whom the cameras among them follow.
pub(super) fn cast(level: &Level, expect: &[Expectation]) -> BTreeSet<Name> {
    let mut cast: BTreeSet<Name> = expect
        .iter()
        .flat_map(|expectation| Claim::of(expectation).fact.names())
        .cloned()
        .collect();
    add_focuses(
        &mut cast,
        &level
            .entities
            .iter()
            .filter(|entity| entity.kind.role() == Role::Camera)
            .collect::<Vec<_>>(),
    );
    cast
}

/// Adds whatever the named ones of these entities refer to.
pub(super) fn add_focuses(names: &mut BTreeSet<Name>, entities: &[&Entity]) {
    let mut known = 0;
    while known < names.len() {
        known = names.len();
        for entity in entities {
            entity.visit_references(|referent, name| {
                if matches!(referent, Referent::Entity(_)) && names.contains(&entity.name) {
                    names.insert(name.clone());
                }
            });
        }
    }
}

/// The level that the scene in `file` came from.
pub fn origin(scene: &Level, file: &Path) -> Option<PathBuf> {
    Some(paths::resolve(&paths::folder_of(file), scene.scene.as_ref()?.level.as_ref()?))
}

/// Another level with the scene's movement and expectations in place of its own.
///
/// A recorded player whom that level lacks comes along, since a game spawns its players.
pub fn replayed_on(level: &Level, scene: &Level) -> Level {
    let mut replay =
        Level { expect: scene.expect.clone(), scene: scene.scene.clone(), ..level.clone() };
    if let Some(Scene { tracks, .. }) = &mut replay.scene {
        tracks.retain(|track| {
            let is_there = level.entity(&track.entity).is_some();
            let player = scene
                .entity(&track.entity)
                .filter(|entity| !is_there && entity.kind.role() == Role::Player);
            replay.entities.extend(player.cloned());
            is_there || player.is_some()
        });
    }
    replay
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::text;
    use crate::review::expect::evaluate;
    use crate::review::testing::level;

    fn yard(hero: &str, wall_end: f32) -> Level {
        let wall = format!(r#"(name: "wall", kind: Wall(points: [(-9, -5), ({wall_end}, -5)]))"#);
        level(&format!(r#"(name: "gate", sight: "s", kind: Turret()), {hero} {wall}"#), "")
    }

    fn captured(level: &Level, scene: &str, expectation: &str) -> Level {
        let (scene, expectation) = (text::parse(scene).unwrap(), text::parse(expectation).unwrap());
        let scene = capture(
            level.clone(),
            scene,
            vec![expectation],
            Some(Path::new("game/yard.ron")),
            Path::new("game/bugs"),
        );
        Level::from_ron(&scene.to_ron()).unwrap()
    }

    const HIDDEN: &str = r#"(name: "hero", at: (-6, 0, -10), kind: Player()),"#;

    #[test]
    fn a_recorded_walk_is_replayed_on_the_mended_level() {
        let walk = r#"(time: 3, tracks: [(entity: "hero", keys: [(t: 1, pose: (at: (-6, 0, -10))), (t: 9, pose: (at: (26, 0, -10)))])])"#;
        let scene =
            captured(&yard(HIDDEN, 0.0), walk, r#"During(0, 3, Not(Sees("gate", "hero")))"#);
        assert_eq!(scene.scene.as_ref().unwrap().level.as_deref(), Some("../yard.ron"));
        assert_eq!(scene.scene.as_ref().unwrap().tracks[0].keys.last().unwrap().t, 3.0);
        let passes = |level: &Level| evaluate(level)[0].passed;
        assert!(!passes(&scene));
        assert!(!passes(&replayed_on(&yard(HIDDEN, 0.0), &scene)));
        assert!(!passes(&replayed_on(&yard("", 0.0), &scene)));
        assert!(passes(&replayed_on(&yard(HIDDEN, 9.0), &scene)));
    }

    #[test]
    fn a_player_who_was_only_dragged_stands_there_in_the_replay() {
        let dragged = yard(r#"(name: "hero", at: (3, 0, -10), kind: Player()),"#, 0.0);
        let scene = captured(&dragged, "()", r#"Not(Sees("gate", "hero"))"#);
        assert!(!evaluate(&replayed_on(&yard(HIDDEN, 0.0), &scene))[0].passed);
    }
}

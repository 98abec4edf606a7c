//! The verdicts that differ between two worlds, whose entities are matched by name.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::level::{Level, Name, text};
use crate::perception::{Handle, World};
use crate::review::expect::{self, Line};

/// The share by which a cone's area must change to be told of.
const NOTICEABLE: f32 = 1e-3;

/// A target that has come into view, or gone out of it.
#[derive(Clone, Debug, Serialize)]
pub struct SightChange {
    pub viewer: Name,
    pub target: Name,
    /// Whether it is seen now.
    pub seen: bool,
    pub before: String,
    pub after: String,
    /// The sight line as it is now.
    #[serde(skip)]
    pub line: Option<Line>,
}

/// A cone's square metres; `None` where there is no such viewer.
#[derive(Clone, Debug, Serialize)]
pub struct ConeChange {
    pub viewer: Name,
    pub before: Option<f32>,
    pub after: Option<f32>,
}

#[derive(Clone, Debug, Serialize)]
pub struct CameraChange {
    pub camera: Name,
    pub now_drawn: Vec<Name>,
    pub no_longer_drawn: Vec<Name>,
    pub now_occluding: Vec<Name>,
    pub no_longer_occluding: Vec<Name>,
}

/// An expectation that passes on one level and fails on the other.
#[derive(Clone, Debug, Serialize)]
pub struct ExpectationChange {
    pub expectation: String,
    /// Whether it passes now.
    pub passed: bool,
}

fn names(world: &World, entities: impl IntoIterator<Item = Handle>) -> BTreeSet<Name> {
    entities.into_iter().filter_map(|entity| world.name(entity)).map(Name::from).collect()
}

fn viewers(worlds: [&World; 2]) -> BTreeSet<Name> {
    worlds.into_iter().flat_map(|world| names(world, world.viewers())).collect()
}

pub(super) fn sights(worlds: [&World; 2]) -> Vec<SightChange> {
    let mut changes = Vec::new();
    for viewer in viewers(worlds) {
        let eyes =
            worlds.map(|world| (world, world.find(&viewer).and_then(|viewer| world.eye(viewer))));
        let [seen_before, seen_now] = eyes.each_ref().map(|(world, eye)| {
            let mut seen = Vec::new();
            eye.iter().for_each(|eye| eye.seen_targets(&mut seen));
            names(world, seen)
        });
        for target in seen_before.symmetric_difference(&seen_now) {
            let [(before, _), (after, line)] = eyes.each_ref().map(|(world, eye)| {
                let Some(eye) = eye else { return ("no such viewer".into(), None) };
                match world
                    .find(target)
                    .filter(|&target| eye.looks_for(target))
                    .and_then(|target| eye.verdict(target))
                {
                    Some(verdict) => (verdict.explain(world), Some(Line::of(eye, &verdict))),
                    None => ("no such target".into(), None),
                }
            });
            changes.push(SightChange {
                viewer: viewer.clone(),
                target: target.clone(),
                seen: seen_now.contains(target),
                before,
                after,
                line,
            });
        }
    }
    changes
}

pub(super) fn cones(worlds: [&World; 2]) -> Vec<ConeChange> {
    let changes = viewers(worlds).into_iter().filter_map(|viewer| {
        let [before, after] =
            worlds.map(|world| Some(world.eye(world.find(&viewer)?)?.cone().area()));
        let differs = before.zip(after).map_or(before != after, |(before, after)| {
            (before - after).abs() > NOTICEABLE * before
        });
        differs.then_some(ConeChange { viewer, before, after })
    });
    changes.collect()
}

pub(super) fn cameras(worlds: [&World; 2]) -> Vec<CameraChange> {
    let cameras: BTreeSet<Name> =
        worlds.into_iter().flat_map(|world| names(world, world.cameras())).collect();
    let changes = cameras.into_iter().filter_map(|camera| {
        let [(drawn, occluding), (drawn_now, occluding_now)] = worlds.map(|world| {
            let Some(view) = world.find(&camera).and_then(|camera| world.view(camera)) else {
                return Default::default();
            };
            let occluders = view.occluders().into_iter().map(|occluder| occluder.entity);
            (names(world, view.cull().iter().map(|(entity, _)| entity)), names(world, occluders))
        });
        let beyond = |one: &BTreeSet<Name>, other| one.difference(other).cloned().collect();
        (drawn != drawn_now || occluding != occluding_now).then(|| CameraChange {
            camera,
            now_drawn: beyond(&drawn_now, &drawn),
            no_longer_drawn: beyond(&drawn, &drawn_now),
            now_occluding: beyond(&occluding_now, &occluding),
            no_longer_occluding: beyond(&occluding, &occluding_now),
        })
    });
    changes.collect()
}

/// Of the expectations that both levels have.
pub(super) fn expectations([old, new]: [&Level; 2]) -> Vec<ExpectationChange> {
    let lines = |level: &Level| level.expect.iter().map(text::line).collect::<Vec<_>>();
    if old.expect.is_empty() || new.expect.is_empty() {
        return Vec::new();
    }
    let outcomes = |level| {
        lines(level)
            .into_iter()
            .zip(expect::evaluate(level).into_iter().map(|outcome| outcome.passed))
    };
    let before: BTreeSet<(String, bool)> = outcomes(old).collect();
    let flipped = outcomes(new)
        .filter(|(expectation, passed)| before.contains(&(expectation.clone(), !passed)));
    flipped.map(|(expectation, passed)| ExpectationChange { expectation, passed }).collect()
}

//! A player who is seen before taking a step.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;

use super::{Finding, Fix, Lint, Subject, nearby};
use crate::level::{Figure, Kind, Name, Role, Space};
use crate::perception::{Eye, Handle, STEP_HEIGHT, Stance};
use crate::review::expect::{Claim, Fact};
use crate::review::words;

/// Metres added to the body when looking for a hiding place, so that it is not only just hidden.
const MARGIN: f32 = 0.1;
/// Looking for a hiding place asks every viewer about many places, so only the first findings get one.
const FIXES: usize = 32;

pub(super) fn find(subject: &Subject) -> Vec<Finding> {
    // A scene starts wherever its bug did.
    if subject.level.scene.is_some() {
        return Vec::new();
    }
    let world = subject.world;
    let is_player = |entity| subject.entity(entity).kind.role() == Role::Player;
    let watchers = world.viewers().filter(|&viewer| !is_player(viewer));
    let eyes: Vec<(Handle, Eye)> =
        watchers.filter_map(|viewer| Some((viewer, world.eye(viewer)?))).collect();
    let intended = intended(subject);
    let (mut seen_by, mut seen) = (BTreeMap::<Handle, Vec<Name>>::new(), Vec::new());
    for (viewer, eye) in &eyes {
        eye.seen_targets(&mut seen);
        let name = &subject.entity(*viewer).name;
        for &player in seen.iter().filter(|&&target| is_player(target)) {
            if !intended.contains(&(name, &subject.entity(player).name)) {
                seen_by.entry(player).or_default().push(name.clone());
            }
        }
    }
    let findings = seen_by.into_iter().enumerate().map(|(count, (player, viewers))| {
        let entity = subject.entity(player);
        let message = format!("`{}` starts in view of {}", entity.name, words::list(&viewers));
        let mut finding = subject.finding(Lint::StartsInView, player, entity.at, message);
        finding.entities.extend(viewers);
        finding.fix =
            (count < FIXES).then(|| hiding_place(subject, player, &eyes)).flatten().map(|at| {
                let label =
                    format!("Move it {} out of view", words::length(at.distance(entity.at)));
                Fix::edit(label, subject.level, player.index(), |entity| entity.at = at)
            });
        finding
    });
    findings.collect()
}

/// The viewers and targets that an expectation wants in view at the start.
fn intended<'a>(subject: &Subject<'a>) -> BTreeSet<(&'a Name, &'a Name)> {
    let claims = subject
        .level
        .expect
        .iter()
        .map(Claim::of)
        .filter(|claim| claim.wanted && claim.steps.contains(&0));
    claims
        .filter_map(|claim| {
            if let Fact::Sees { viewer, target } = claim.fact {
                Some((viewer, target))
            } else {
                None
            }
        })
        .collect()
}

/// The nearest unseen place that the player could walk straight to.
fn hiding_place(subject: &Subject, player: Handle, eyes: &[(Handle, Eye)]) -> Option<Vec3> {
    let (entity, world) = (subject.entity(player), subject.world);
    let Kind::Player(figure) = entity.kind else { return None };
    let figure = Figure {
        radius: figure.radius * entity.scale,
        height: figure.height * entity.scale,
        ..figure
    };
    let wider = Figure { radius: figure.radius + MARGIN, ..figure };
    let eyes: Vec<Eye> = eyes
        .iter()
        .filter(|(_, eye)| eye.looks_for(player))
        .map(|(_, eye)| eye.clone().past(player))
        .collect();
    let settled = |at: Vec3| match world.space() {
        Space::TwoD => Some(at),
        Space::ThreeD => world
            .floor_below(at + Vec3::Y * STEP_HEIGHT)
            .filter(|floor| at.y - floor < figure.height)
            .map(|floor| at.with_y(floor)),
    };
    nearby::places(entity.pose()).filter_map(settled).find(|&at| {
        !eyes.iter().any(|eye| {
            [wider, figure].iter().any(|body| eye.sees_figure(at, body, Stance::Standing))
        }) && world.obstacle_between(entity.at, at, &figure, Some(player)).is_none()
    })
}

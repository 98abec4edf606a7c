//! An expectation that a centimetre's move would flip.
//!
//! Areas, awareness and opacity are left alone: they are meant to be close.

use std::ops::ControlFlow;

use glam::Vec3;

use super::{Change, Finding, Fix, Lint};
use crate::level::{Holder, Pose, Space};
use crate::perception::Handle;
use crate::play::Simulation;
use crate::review::expect::{Claim, Extent, Fact, Outcome, Question, Replay, Watch};
use crate::review::words;

const CENTIMETRE: f32 = 0.01;
/// Downwards is left out, since most things stand on something.
const WAYS: [(Vec3, &str); 5] = [
    (Vec3::X, "along +X"),
    (Vec3::NEG_X, "along −X"),
    (Vec3::Z, "along +Z"),
    (Vec3::NEG_Z, "along −Z"),
    (Vec3::Y, "up"),
];
/// Of a stretch of time that must hold throughout, every so many steps are tried.
const STRIDE: u64 = 4;
/// The same while the two that it speaks of only turn, since their sight line then stays as it is.
const RESTING_STRIDE: u64 = 16;
/// A body of more parts is too slow to move at every step.
const MOST_PARTS: usize = 16;
/// The centimetres that a fix tries.
const REMEDIES: [f32; 3] = [5.0, 10.0, 20.0];

#[derive(Clone, Copy)]
struct Nudge {
    entity: Handle,
    way: usize,
}

struct Trial<'a> {
    index: usize,
    /// Turned round if need be, so that it holds.
    claim: Claim<'a>,
    /// Those that may yet flip it.
    nudges: Vec<Nudge>,
    /// Where the two stood at the last step.
    places: [Option<Vec3>; 2],
}

pub(in crate::review) fn find(replay: &mut Replay, outcomes: &[Outcome]) -> Vec<Finding> {
    let level = replay.level;
    let watches = level.expect.iter().map(Claim::of).zip(outcomes).enumerate().filter_map(
        |(index, (claim, outcome))| {
            let question = Question::new(level, claim.fact, replay.simulation.world()).ok()?;
            let claim = if outcome.passed { claim } else { claim.opposite() };
            let nudges =
                Some(nudges(&question, &replay.simulation)).filter(|nudges| !nudges.is_empty())?;
            Some(Watch {
                question,
                steps: claim.steps.clone(),
                notes: Trial { index, claim, nudges, places: [None; 2] },
            })
        },
    );
    let mut findings = Vec::new();
    replay.run(watches.collect(), |Watch { question, notes: trial, steps }, simulation| {
        let (step, wanted) = (simulation.steps(), trial.claim.wanted);
        let is_last = step == *steps.end();
        let places = [question.subject, question.object]
            .map(|entity| simulation.world().pose(entity).map(|pose| pose.at));
        let stride = if std::mem::replace(&mut trial.places, places) == places {
            RESTING_STRIDE
        } else {
            STRIDE
        };
        let mut flips = |nudge: &Nudge| flips(question, wanted, simulation, *nudge);
        let culprit = match trial.claim.extent {
            Extent::Every if is_last || (step - steps.start()).is_multiple_of(stride) => {
                trial.nudges.iter().copied().find(flips)
            }
            Extent::Every => None,
            Extent::Any => {
                trial.nudges.retain(&mut flips);
                trial.nudges.first().copied().filter(|_| is_last)
            }
        };
        findings.extend(culprit.map(|nudge| {
            (trial.index, report(question, trial, &outcomes[trial.index], nudge, simulation))
        }));
        if culprit.is_some() || trial.nudges.is_empty() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    findings.sort_by_key(|(index, _)| *index);
    findings.into_iter().map(|(_, finding)| finding).collect()
}

fn nudges(question: &Question, simulation: &Simulation) -> Vec<Nudge> {
    let world = simulation.world();
    let focus = match question.fact {
        Fact::Sees { .. } | Fact::Draws { .. } => None,
        Fact::Occludes { .. } => world.view(question.subject).and_then(|view| view.focus()),
        _ => return Vec::new(),
    };
    let ways = if world.space() == Space::TwoD { 4 } else { WAYS.len() };
    let entities = [question.object, question.subject].into_iter().chain(focus);
    let light = entities
        .filter(|&entity| world.model(entity).is_some_and(|model| model.parts.len() <= MOST_PARTS));
    light.flat_map(|entity| (0..ways).map(move |way| Nudge { entity, way })).collect()
}

fn flips(question: &Question, wanted: bool, simulation: &mut Simulation, nudge: Nudge) -> bool {
    moved(simulation, nudge.entity, WAYS[nudge.way].0 * CENTIMETRE, |simulation| {
        question.holds(simulation) != wanted
    })
}

/// Asks something with an entity moved, and puts it back.
fn moved(
    simulation: &mut Simulation,
    entity: Handle,
    by: Vec3,
    ask: impl FnOnce(&mut Simulation) -> bool,
) -> bool {
    let Some(pose) = simulation.world().pose(entity) else { return false };
    let answer =
        simulation.set_pose(entity, Pose { at: pose.at + by, ..pose }).is_ok() && ask(simulation);
    simulation.set_pose(entity, pose).ok();
    simulation.release(entity);
    answer
}

fn report(
    question: &Question,
    trial: &Trial,
    outcome: &Outcome,
    nudge: Nudge,
    simulation: &mut Simulation,
) -> Finding {
    let (level, step) = (question.level, simulation.steps());
    let (entity, (way, direction)) = (&level.entities[nudge.entity.index()], WAYS[nudge.way]);
    let when = if trial.claim.is_instant() || trial.claim.extent == Extent::Any {
        String::new()
    } else {
        format!(" at {}", words::time(step))
    };
    // Only what stands where the level puts it can be mended by moving it there.
    let is_tracked =
        level.scene.iter().flat_map(|scene| &scene.tracks).any(|track| track.entity == entity.name);
    let can_move =
        trial.claim.is_instant() && way != Vec3::Y && entity.patrol.is_none() && !is_tracked;
    // A failing expectation is mended the way that flips it, and a passing one the other way.
    let (wanted, way) =
        if outcome.passed { (trial.claim.wanted, -way) } else { (!trial.claim.wanted, way) };
    let remedy = REMEDIES.into_iter().filter(|_| can_move).find(|&centimetres| {
        moved(simulation, nudge.entity, way * centimetres * CENTIMETRE, |simulation| {
            question.holds(simulation) == wanted
                && !trial.nudges.iter().any(|&nudge| flips(question, wanted, simulation, nudge))
        })
    });
    let fix = match remedy {
        Some(centimetres) => Fix::edit(
            format!("Move `{}` {centimetres} cm clear", entity.name),
            level,
            nudge.entity.index(),
            |entity| {
                entity.at =
                    (((entity.at + way * centimetres * CENTIMETRE).as_dvec3() * 1e4).round() / 1e4)
                        .as_vec3();
            },
        ),
        None => Fix::new("Remove the expectation", Change::RemoveExpectation(trial.index)),
    };
    Finding {
        lint: Lint::FragileExpectation,
        message: format!(
            "moving `{}` 1 cm {direction}{when} would flip the expectation that {}",
            entity.name, outcome.expected
        ),
        holder: Holder::Expectation(trial.index),
        entities: vec![entity.name.clone()],
        at: simulation.world().pose(nudge.entity).map(|pose| pose.at),
        fix: Some(fix),
    }
}

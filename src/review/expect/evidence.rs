//! What happened at one instant, and why.

use std::mem::discriminant;

use glam::Vec3;

use super::{Fact, Question};
use crate::level::{Cull, Kind, Name, Occluders};
use crate::perception::{Eye, Reason, Verdict, View, World};
use crate::play::Simulation;
use crate::review::words;

/// What happened at one instant, and why.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Evidence {
    pub happened: String,
    pub why: String,
    /// The sight verdict behind it, if there is one.
    pub reason: Option<Reason>,
    /// What is in the way.
    pub blocker: Option<Name>,
    /// The area or opacity that was found.
    pub amount: Option<f32>,
    pub line: Option<Line>,
}

/// A line from an eye or camera to what it looks at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    pub from: Vec3,
    /// Where it is cut off; otherwise the same as `to`.
    pub end: Vec3,
    pub to: Vec3,
}

impl Line {
    pub fn of(eye: &Eye, verdict: &Verdict) -> Self {
        Self { from: eye.position(), end: verdict.line_end, to: verdict.point }
    }
}

impl Evidence {
    pub(super) fn of_missing(name: &Name) -> Self {
        Self {
            happened: "it cannot be answered".into(),
            why: format!("there is no entity `{name}`"),
            ..Self::default()
        }
    }

    /// `holds` is the question's answer in the simulation's present step.
    pub(super) fn gather(question: &Question, holds: bool, simulation: &Simulation) -> Self {
        let (world, [subject, object]) = (simulation.world(), question.fact.names());
        let mut evidence = Self { happened: question.fact.sentence(holds), ..Self::default() };
        match question.fact {
            Fact::Sees { .. } => evidence.add_sight(question, world),
            Fact::Finds { .. } | Fact::ShootsAt { .. } => {
                evidence.add_sight(question, world);
                evidence.why = format!("{}; now {}", memory(question, simulation), evidence.why);
            }
            Fact::Draws { .. } | Fact::Occludes { .. } => evidence.add_camera(question, world),
            Fact::Opacity { .. } => {
                let opacity = simulation.opacity(question.subject, question.object);
                evidence.add_camera(question, world);
                evidence.happened =
                    Fact::Opacity { entity: object, camera: subject, opacity }.sentence(true);
                evidence.amount = Some(opacity);
            }
            Fact::ConeArea { area: wanted, .. } => {
                let area = question.cone_area(world);
                evidence.happened = Fact::ConeArea { viewer: subject, area }.sentence(true);
                evidence.why = area_gap(question, world, area - wanted);
                evidence.amount = Some(area);
            }
            Fact::Passable { .. } => {}
        }
        evidence
    }

    /// Whether two pieces of evidence, perhaps from different worlds, tell the same story.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let amounts = self.amount.zip(other.amount);
        self.reason.as_ref().map(discriminant) == other.reason.as_ref().map(discriminant)
            && self.blocker == other.blocker
            && self.amount.is_some() == other.amount.is_some()
            && amounts.is_none_or(|(one, other)| (one - other).abs() <= 1e-4 * one.max(other))
    }

    fn add_sight(&mut self, question: &Question, world: &World) {
        let sighting =
            question.eye(world).and_then(|eye| Some((eye.verdict(question.object)?, eye)));
        let Some((verdict, eye)) = sighting else {
            self.why = "the viewer has no sight then, or one of the two is not in the game".into();
            return;
        };
        self.why = verdict.explain(world);
        self.reason = Some(verdict.reason);
        self.blocker = verdict.blocker().map(|blocker| blocker.name(world).into());
        self.line = Some(Line::of(&eye, &verdict));
    }

    fn add_camera(&mut self, question: &Question, world: &World) {
        let Some(view) = world.view(question.subject) else {
            self.why = "the camera has no lens then, or is not in the game".into();
            return;
        };
        let is_culling = matches!(question.fact, Fact::Draws { .. });
        let (from, towards) = if is_culling {
            (view.pose().at, Some(question.object))
        } else {
            (view.rest_pose().at, view.focus())
        };
        self.line =
            towards.and_then(|entity| world.centre(entity)).map(|to| Line { from, end: to, to });
        self.why = if world.model(question.object).is_none_or(|model| model.parts.is_empty()) {
            "it has no body".into()
        } else if is_culling {
            culling(question, world, &view)
        } else {
            let occludes = view.is_occluded_by(question.object);
            self.blocker = occludes.then(|| question.fact.names()[1].clone());
            occlusion(question, world, &view, occludes)
        };
    }
}

fn memory(question: &Question, simulation: &Simulation) -> String {
    let is_watched =
        simulation.world().eye(question.subject).is_none_or(|eye| eye.looks_for(question.object));
    match simulation.contact(question.subject, question.object) {
        None if is_watched => "never seen so far".into(),
        None => "its layer is not among the sight's `targets`".into(),
        Some(contact) => {
            let awareness =
                format!("awareness is {} %", words::number(contact.awareness * 100.0, 0));
            let gun = simulation
                .world()
                .kind(question.subject)
                .filter(|_| matches!(question.fact, Fact::ShootsAt { .. }));
            match gun {
                Some(Kind::Turret(turret)) if turret.fire_rate == 0.0 => {
                    "the turret's `fire_rate` is 0".into()
                }
                Some(_) => format!(
                    "{} so far, and {awareness}",
                    words::count(contact.shots as usize, "shot")
                ),
                None => awareness,
            }
        }
    }
}

fn area_gap(question: &Question, world: &World, excess: f32) -> String {
    let holder = world.eye(question.subject).and_then(|eye| eye.first_hit(eye.position(), None));
    match holder {
        Some(hit) => format!("its eye is inside {}", words::blocker(hit.by, world)),
        None => format!(
            "that is {} {} than stated",
            words::area(excess.abs()),
            if excess < 0.0 { "less" } else { "more" }
        ),
    }
}

fn culling(question: &Question, world: &World, view: &View) -> String {
    let (lens, pose, drawn) = (view.lens(), view.pose(), view.draws(question.object));
    let depth = (world.centre(question.object).unwrap_or(pose.at) - pose.at).dot(pose.forward());
    let bounds = if lens.cull == Cull::Spheres { "sphere" } else { "box" };
    match lens.cull {
        Cull::Angle => format!(
            "its position is {} the angle that `cull: Angle` tests",
            if drawn { "within" } else { "outside" }
        ),
        _ if drawn => format!("its bounding {bounds} meets the frustum"),
        _ if depth < 0.0 => "it is behind the camera".into(),
        _ if depth > lens.far => {
            format!("it is {} beyond the far plane", words::length(depth - lens.far))
        }
        _ => format!("its bounding {bounds} is outside the frustum"),
    }
}

fn occlusion(question: &Question, world: &World, view: &View, occludes: bool) -> String {
    let Some(focus) = view.focus().and_then(|focus| world.name(focus)) else {
        return "the camera has no focus".into();
    };
    let entity = &question.level.entities[question.object.index()];
    let exemption = view
        .lens()
        .exempt
        .iter()
        .find(|name| *name == entity.layer_name() || *name == entity.kind.role().name());
    let meets = if occludes { "meets" } else { "is clear of" };
    match (exemption, view.lens().occluders) {
        _ if entity.name == focus => "it is the focus".into(),
        (Some(layer), _) => format!("the lens exempts `{layer}`"),
        (None, Occluders::Silhouette) => {
            format!("its body {meets} the space between the camera and `{focus}`")
        }
        (None, Occluders::Ray) => format!("its body {meets} the ray to the centre of `{focus}`"),
        (None, Occluders::Venn { .. }) => {
            format!(
                "its position is {} both Venn circles",
                if occludes { "inside" } else { "not inside" }
            )
        }
    }
}

use std::sync::Arc;

use super::{Pace, Timings, redraw, timed};
use crate::overlay::{Drawing, Roster, SeenGround, Switches, Walker, draw};
use crate::perception::{Cone, Eye, Handle, Verdict};

/// What one viewer sees.
#[derive(Debug)]
pub struct Watch {
    pub viewer: Handle,
    pub cone: Cone,
    /// On at least the targets that it would see if nothing were in the way, in order.
    pub verdicts: Vec<(Handle, Verdict)>,
    /// Up to date only while its overlay is on.
    pub ground: SeenGround,
    pub(super) marks: Arc<Drawing>,
    pub(super) ground_marks: Arc<Drawing>,
    /// What `marks` were drawn for.
    switches: Option<Switches>,
}

impl Watch {
    pub(super) fn new(viewer: Handle) -> Self {
        Self {
            viewer,
            cone: Cone::default(),
            verdicts: Vec::new(),
            ground: SeenGround::default(),
            marks: Arc::default(),
            ground_marks: Arc::default(),
            switches: None,
        }
    }

    /// Returns whether an answer has changed.
    pub(super) fn update(
        &mut self,
        eye: &Eye,
        roster: &Roster,
        switches: Switches,
        spent: &mut Timings,
    ) -> bool {
        let mut changed = timed(&mut spent.cones, || self.cone.update(eye));
        // A target with no body moves without disturbing the cone.
        let is_target = |entity| {
            eye.looks_for(entity) || self.verdicts.iter().any(|&(target, _)| target == entity)
        };
        if changed || roster.has_touched(is_target) {
            let verdicts = timed(&mut spent.sight, || near_verdicts(eye));
            changed |= verdicts != self.verdicts;
            self.verdicts = verdicts;
        }
        if self.switches.replace(switches) != Some(switches) || changed {
            let marks = draw::viewer(eye, self, switches);
            redraw(&mut self.marks, marks);
        }
        changed
    }

    pub(super) fn update_ground(
        &mut self,
        eye: &Eye,
        walker: &Walker,
        pace: Pace,
        has_time: impl Fn() -> bool,
    ) -> bool {
        let changed = match pace {
            Pace::Moving => self.ground.update_roughly(eye, walker),
            Pace::Resting => {
                let changed = self.ground.refine(eye, walker);
                while changed && has_time() && self.ground.refine(eye, walker) {}
                changed
            }
            Pace::Thorough => self.ground.update(eye, walker),
        };
        if changed {
            self.ground_marks = Arc::new(draw::ground(&self.ground, &eye.sight().cone));
        }
        changed
    }
}

fn near_verdicts(eye: &Eye) -> Vec<(Handle, Verdict)> {
    let mut verdicts = Vec::new();
    eye.each_near_target(|target| {
        verdicts.extend(eye.verdict(target).map(|verdict| (target, verdict)))
    });
    verdicts.sort_unstable_by_key(|&(target, _)| target);
    verdicts
}

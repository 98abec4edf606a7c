//! Handles on a sweep's ends and a patrol's points.

use glam::Vec3;

use super::points::{Point, Removable, has_room_between};
use super::{Grip, Grips, Pull, RING, Subject};
use crate::editor::tools::sketch::{arc, degrees, metres};
use crate::editor::tools::{Ink, Knob, Scope, Sketch, snap};
use crate::editor::{Editor, Projector};
use crate::level::{Entity, Pose};

/// More viewers' rounds than this would only be a tangle.
const MOST_ROUTES: usize = 100;

pub(super) fn add(subject: &Subject, grips: &mut Grips) {
    sweep(subject, grips);
    patrol(subject, grips);
}

fn sweep(subject: &Subject, grips: &mut Grips) -> Option<()> {
    let (sweep, centre) = (subject.entity.sweep?, subject.entity.at);
    let yaw = subject.editor.document.world().pose(subject.handle)?.yaw;
    let axes = [yaw, yaw + 90.0].map(|yaw| Pose::new(centre, yaw).forward());
    let radius = (RING + 52.0) * subject.projector.metres_per_point(centre);
    let line = arc(centre, axes.map(|axis| axis * radius), -sweep.arc / 2.0, sweep.arc / 2.0);
    for (end, inner) in [(line[0], line[1]), (line[line.len() - 1], line[line.len() - 2])] {
        let knob = if sweep.arc > 0.0 { Knob::Arrow(inner) } else { Knob::Round };
        let grip = Grip::reshape(
            end,
            knob,
            ["Change sweep", "Drag to change how far it sweeps."],
            move |pull| {
                let arc = pull.snap.degrees(2.0 * pull.bearing(centre, axes)?.abs()).min(360.0);
                Some((
                    pull.changed(|entity| {
                        entity.sweep.iter_mut().for_each(|sweep| sweep.arc = arc)
                    }),
                    format!("sweep {}", degrees(arc)),
                ))
            },
        );
        grips.all.push(Grip { ink: Ink::Warning, ..grip });
    }
    grips.guides.line(line, Ink::Warning);
    Some(())
}

fn patrol(subject: &Subject, grips: &mut Grips) -> Option<()> {
    let (patrol, round) = (subject.entity.patrol.as_ref()?, round_of(subject.entity)?);
    for (index, &point) in patrol.points.iter().enumerate() {
        let words = [
            "Move patrol point",
            "Drag to move this point of the patrol. Double-click deletes it.",
        ];
        let grip = Grip::reshape(point, Knob::Round, words, move |pull| {
            let to = destination(pull)?;
            let moved = pull.changed(|entity| {
                entity.patrol.iter_mut().for_each(|patrol| patrol.points[index] = to)
            });
            Some((moved, format!("x {}   z {}", metres(to.x), metres(to.z))))
        });
        grips.all.push(Grip {
            ink: Ink::Warning,
            removable: Some(Removable::new(subject, Point::Patrol(index))),
            ..grip
        });
        if let Some(wait) = patrol.waits.get(index).filter(|&&wait| wait > 0.0) {
            grips.guides.label(point, format!("{wait} s"));
        }
    }
    // There and back again is one line, which needs one place to add a point.
    let legs = round.windows(2).enumerate().skip(usize::from(patrol.points.len() == 1));
    for (index, leg) in legs.filter(|(_, leg)| has_room_between(subject, leg[0], leg[1])) {
        grips.all.push(Grip::reshape(
            leg[0].midpoint(leg[1]),
            Knob::Plus,
            ["Add patrol point", "Drag to add a point to the patrol."],
            move |pull| {
                let to = destination(pull)?;
                let longer = pull.changed(|entity| {
                    entity.patrol.iter_mut().for_each(|patrol| patrol.insert_stop(index, to))
                });
                Some((longer, format!("x {}   z {}", metres(to.x), metres(to.z))))
            },
        ));
        grips.guides.knob(leg[0].lerp(leg[1], 0.75), Knob::Arrow(leg[0]), Ink::Warning);
    }
    grips.guides.line(round, Ink::Warning);
    Some(())
}

/// The rounds of the viewers, faintly, whether or not they are selected.
pub fn patrol_routes(editor: &Editor, projector: &Projector, sketch: &mut Sketch) {
    let (document, world) = (&editor.document, editor.document.world());
    for viewer in world
        .viewers()
        .take(MOST_ROUTES)
        .filter(|&viewer| Scope::of_view(editor, projector).shows(viewer))
    {
        document
            .entity(viewer)
            .and_then(round_of)
            .into_iter()
            .for_each(|round| sketch.dashes(round, Ink::Faint));
    }
}

fn round_of(entity: &Entity) -> Option<Vec<Vec3>> {
    Some([&[entity.at], &entity.patrol.as_ref()?.points[..], &[entity.at]].concat())
}

fn destination(pull: &Pull) -> Option<Vec3> {
    snap::on_floor(pull.editor, &pull.pointer)
}

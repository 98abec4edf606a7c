//! Which rows the timeline has.

use std::collections::BTreeMap;
use std::ops::Range;

use super::link::Difference;
use super::log::{Graph, Pair};
use super::session::Session;
use crate::editor::{Editor, SightLine};
use crate::level::{Expectation, Kind, Name};
use crate::perception::World;

pub struct Lane<'a> {
    pub title: String,
    pub contents: Contents<'a>,
}

pub enum Contents<'a> {
    /// With the steps in which the game's verdict was another.
    Sight {
        line: SightLine,
        pair: Option<&'a Pair>,
        unlike_the_game: Vec<Range<u64>>,
    },
    Fade {
        entity: Name,
        camera: Name,
        graph: &'a Graph,
    },
}

impl Lane<'_> {
    /// What can be expected of it at a step.
    pub fn facts(&self, step: u64, level: &World) -> Vec<Expectation> {
        match &self.contents {
            Contents::Fade { entity, camera, graph } => {
                let opacity = ((1.0 - graph.at(step)) * 100.0).round() / 100.0;
                vec![Expectation::Opacity(entity.clone(), camera.clone(), opacity)]
            }
            Contents::Sight { line: SightLine { viewer, target }, .. } => {
                let shoots = matches!(
                    level.find(viewer).and_then(|viewer| level.kind(viewer)),
                    Some(Kind::Turret(_))
                );
                let kinds = [Expectation::Sees, Expectation::Finds, Expectation::ShootsAt];
                kinds[..2 + usize::from(shoots)]
                    .iter()
                    .map(|fact| fact(viewer.clone(), target.clone()))
                    .collect()
            }
        }
    }
}

/// Pairs, then fades. Those of the selected entities come first.
pub fn of<'a>(editor: &Editor, session: &'a Session, differences: &[Difference]) -> Vec<Lane<'a>> {
    let name = |entity| Name::from(session.simulation.world().name(entity).unwrap_or_default());
    let mut sights: BTreeMap<[Name; 2], (Option<&Pair>, Vec<_>)> = BTreeMap::new();
    for (&(viewer, target), pair) in &session.log.pairs {
        sights.entry([name(viewer), name(target)]).or_default().0 = Some(pair);
    }
    for Difference { viewer, target, steps } in differences {
        sights.entry([viewer.clone(), target.clone()]).or_default().1.push(steps.clone());
    }
    let sights = sights.into_iter().map(|(names, (pair, unlike_the_game))| {
        let [viewer, target] = names.clone();
        let title = format!("{viewer} → {target}");
        (
            names,
            Lane {
                title,
                contents: Contents::Sight {
                    line: SightLine { viewer, target },
                    pair,
                    unlike_the_game,
                },
            },
        )
    });
    let camera = editor.active_camera().and_then(|camera| editor.to_shown(camera));
    let mut fades: Vec<_> =
        session.log.fades.iter().filter(|((each, _), _)| Some(*each) == camera).collect();
    fades.sort_by_key(|(_, graph)| graph.0.first().map(|corner| corner.0));
    let fades = fades.into_iter().map(|(&(camera, entity), graph)| {
        (
            [name(camera), name(entity)],
            Lane {
                title: format!("{} opacity", name(entity)),
                contents: Contents::Fade { entity: name(entity), camera: name(camera), graph },
            },
        )
    });

    let document = &editor.document;
    let is_selected = |name: &Name| {
        document.world().find(name).is_some_and(|entity| document.selection().contains(entity))
    };
    let (chosen, rest): (Vec<_>, Vec<_>) =
        sights.chain(fades).partition(|(names, _)| names.iter().any(is_selected));
    chosen.into_iter().chain(rest).map(|(_, lane)| lane).collect()
}

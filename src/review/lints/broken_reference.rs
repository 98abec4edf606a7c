//! A name that leads nowhere, a file that cannot be read, or a misspelt layer.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use super::{Change, Finding, Fix, Lint, Subject};
use crate::level::{
    Entity, Fault, Holder, Kind, Level, Name, Problem, Referent, Role, Shape, Species, nearest,
};

pub(super) fn find(subject: &Subject) -> Vec<Finding> {
    let level = subject.level;
    let problems = level.problems().into_iter().map(|problem| {
        let entity = if let Holder::Entity(index) = problem.holder {
            level.entities.get(index)
        } else {
            None
        };
        Finding {
            lint: Lint::BrokenReference,
            message: problem.to_string(),
            entities: entity.iter().map(|entity| entity.name.clone()).collect(),
            at: entity.map(|entity| entity.at),
            fix: fix(level, &problem),
            holder: problem.holder,
        }
    });
    problems.chain(misspelt_layers(subject)).collect()
}

fn fix(level: &Level, problem: &Problem) -> Option<Fix> {
    let Problem { name, referent, .. } = problem;
    let meant =
        if let Fault::Unknown { suggestion } = &problem.fault { suggestion.as_ref() } else { None };
    let respell = |kind: Referent, used: &mut Name| {
        if let Some(meant) = meant.filter(|_| kind == *referent && used == name) {
            *used = meant.clone();
        }
    };
    let add = format!("Add the {referent} `{name}`");
    Some(match (&problem.holder, meant, referent) {
        (&Holder::Entity(index), Some(meant), _) => {
            Fix::edit(format!("Use `{meant}`"), level, index, |entity| {
                entity.visit_references_mut(respell)
            })
        }
        (&Holder::Expectation(index), Some(meant), _) => {
            let mut expectation = level.expect[index].clone();
            expectation.visit_references_mut(respell);
            Fix::new(format!("Use `{meant}`"), Change::ReplaceExpectation(index, expectation))
        }
        (&Holder::Expectation(index), ..) => {
            Fix::new("Remove the expectation", Change::RemoveExpectation(index))
        }
        (_, _, Referent::Sight) => Fix::new(add, Change::SetSight(name.clone(), Box::default())),
        (_, _, Referent::Lens) => Fix::new(add, Change::SetLens(name.clone(), Box::default())),
        (_, _, Referent::Species) => {
            Fix::new(add, Change::SetSpecies(name.clone(), Box::new(plain_tree())))
        }
        (_, _, Referent::Config) => Fix::new("Stop using the config", Change::RemoveConfig),
        (&Holder::Entity(index), _, Referent::Entity(_)) => {
            Fix::edit("Clear the focus", level, index, clear_focus)
        }
        (&Holder::Entity(index), ..) => Fix::new("Delete the entity", Change::RemoveEntity(index)),
        _ => return None,
    })
}

fn clear_focus(entity: &mut Entity) {
    if let Kind::Camera(camera) = &mut entity.kind {
        (camera.focus, camera.follow) = (None, None);
    }
}

fn plain_tree() -> Species {
    let trunk = Some(Shape::Cylinder { radius: 0.3, height: 3.0 });
    Species { trunk, crown: Some(Shape::Sphere { radius: 2.0 }), crown_base: 2.5 }
}

/// A game may fill a layer as it runs, so an empty one is a mistake only if another is spelt nearly the same.
fn misspelt_layers(subject: &Subject) -> Vec<Finding> {
    let level = subject.level;
    let layers =
        LazyCell::new(|| level.entities.iter().map(Entity::layer_name).collect::<BTreeSet<_>>());
    let meant = |layer: &Name| {
        let exists = subject.world.on_layer(layer).next().is_some()
            || Role::ALL.iter().any(|role| role.name() == layer);
        let meant = if exists { None } else { nearest(layer, layers.iter().copied()) };
        // `team_1` and `team_2` are two layers, not one slip.
        meant.filter(|meant| {
            meant.trim_end_matches(char::is_numeric) != layer.trim_end_matches(char::is_numeric)
        })
    };
    let mut findings = Vec::new();
    for (name, sight) in &level.perception.sights {
        for (typed, meant) in sight
            .ignore
            .iter()
            .chain(&sight.targets)
            .filter_map(|layer| Some((layer, meant(layer)?)))
        {
            let mut mended = sight.clone();
            let uses = mended.ignore.iter_mut().chain(&mut mended.targets);
            uses.filter(|layer| *layer == typed).for_each(|layer| *layer = meant.into());
            findings.push(Finding {
                lint: Lint::BrokenReference,
                message: format!("sight `{name}` names the layer `{typed}`, which nothing is on; did you mean `{meant}`?"),
                holder: Holder::Sight(name.clone()),
                entities: Vec::new(),
                at: None,
                fix: Some(Fix::new(format!("Use `{meant}`"), Change::SetSight(name.clone(), Box::new(mended)))),
            });
        }
    }
    findings
}

//! A name that leads nowhere, a file that cannot be read, or a misspelt layer.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};

use super::{Change, Finding, Fix, Lint, Subject};
use crate::level::{
    Entity, Fault, Holder, Kind, Level, Name, Problem, Referent, Role, Shape, Species, nearest,
};
use crate::review::words;

/// One finding for each name, however many entities use it.
pub(super) fn find(subject: &Subject) -> Vec<Finding> {
    let (level, problems) = (subject.level, subject.level.problems());
    let mut groups: Vec<Vec<&Problem>> = Vec::new();
    let mut places = BTreeMap::new();
    for problem in &problems {
        let is_shared = !matches!(problem.referent, Referent::Entity(_));
        let next = groups.len();
        let place = if is_shared {
            *places.entry((problem.referent, &problem.name)).or_insert(next)
        } else {
            next
        };
        groups.resize_with(next.max(place + 1), Vec::new);
        groups[place].push(problem);
    }
    let findings = groups.iter().map(|group| {
        let (first, others) = (group[0], group.len() - 1);
        let entity = entity_of(first).map(|index| &level.entities[index]);
        Finding {
            lint: Lint::BrokenReference,
            message: if others == 0 {
                first.to_string()
            } else {
                format!("{first} ({})", words::count(others, "more use"))
            },
            holder: first.holder.clone(),
            entities: entity.iter().map(|entity| entity.name.clone()).collect(),
            at: entity.map(|entity| entity.at),
            fix: fix(level, group),
        }
    });
    findings.chain(misspelt_layers(subject)).collect()
}

fn entity_of(problem: &Problem) -> Option<usize> {
    if let Holder::Entity(index) = problem.holder { Some(index) } else { None }
}

fn fix(level: &Level, group: &[&Problem]) -> Option<Fix> {
    let Problem { name, referent, holder, fault, .. } = group[0];
    if let Fault::Unknown { suggestion: Some(meant) } = fault {
        let change =
            Change::Respell { referent: *referent, typed: name.clone(), meant: meant.clone() };
        return Some(Fix::new(format!("Use `{meant}`"), change));
    }
    let add = format!("Add the {referent} `{name}`");
    Some(match (holder, referent) {
        (&Holder::Expectation(index), _) => {
            Fix::new("Remove the expectation", Change::RemoveExpectation(index))
        }
        (_, Referent::Sight) => Fix::new(add, Change::SetSight(name.clone(), Box::default())),
        (_, Referent::Lens) => Fix::new(add, Change::SetLens(name.clone(), Box::default())),
        (_, Referent::Species) => {
            Fix::new(add, Change::SetSpecies(name.clone(), Box::new(plain_tree())))
        }
        (_, Referent::Config) => Fix::new("Stop using the config", Change::RemoveConfig),
        (&Holder::Entity(index), Referent::Entity(_)) => {
            Fix::edit("Clear the focus", level, index, clear_focus)
        }
        _ => {
            let users: Vec<usize> =
                group.iter().map(|problem| entity_of(problem)).collect::<Option<_>>()?;
            Fix::new(
                format!("Delete {}", words::count(users.len(), "entity")),
                Change::RemoveEntities(users),
            )
        }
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

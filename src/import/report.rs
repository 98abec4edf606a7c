use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::{Format, Source};
use crate::level::{Entity, Import, Name};

/// What an import took, and everything that it left out.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub format: Format,
    pub layers: Vec<LayerReport>,
    /// The entities that came from the file, by kind.
    pub entities: Tally,
    pub skipped: Tally,
    pub notes: Vec<String>,
    /// Present when the file had been imported into the level before.
    pub changes: Option<Changes>,
}

#[derive(Clone, Debug, Serialize)]
pub struct LayerReport {
    pub name: Name,
    pub contents: Tally,
    /// Absent when it holds nothing that could.
    pub blocks: Option<bool>,
    /// Metres; present when it blocks and has no heights of its own.
    pub height: Option<f32>,
}

/// What importing again did to the level's entities.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Changes {
    pub added: usize,
    pub changed: usize,
    pub removed: usize,
    /// Those that did not come from the file.
    pub kept: usize,
}

impl Report {
    pub(super) fn new(source: &Source, choices: &Import, imported: &[Entity]) -> Self {
        let layers = source.layers.iter().map(|layer| {
            let blocks = layer.blocks_with(choices);
            LayerReport {
                name: layer.name.clone(),
                contents: layer.contents.clone(),
                blocks: layer.can_block().then_some(blocks),
                height: (blocks && layer.takes_height()).then(|| layer.height_with(choices)),
            }
        });
        let mut entities = Tally::default();
        imported.iter().for_each(|entity| entities.add(entity.kind.role().name(), 1));
        Self {
            format: source.format,
            layers: layers.collect(),
            entities,
            skipped: source.skipped.clone(),
            notes: source.notes.clone(),
            changes: None,
        }
    }
}

impl fmt::Display for Changes {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { added, changed, removed, kept } = self;
        write!(out, "{added} added, {changed} changed, {removed} removed, {kept} of your own kept")
    }
}

/// Counts of things. Each is named in the singular, and any remark on it follows a comma.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally(BTreeMap<Name, usize>);

impl Tally {
    pub(super) fn add(&mut self, what: &str, count: usize) {
        match self.0.get_mut(what) {
            Some(total) => *total += count,
            None if count > 0 => drop(self.0.insert(what.into(), count)),
            None => {}
        }
    }

    pub fn get(&self, what: &str) -> usize {
        self.0.get(what).copied().unwrap_or(0)
    }

    /// A phrase for each, such as "3 walls".
    pub fn phrases(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(what, &count)| {
            let (noun, remark) = what.split_at(what.find(',').unwrap_or(what.len()));
            let plural = if noun.ends_with("sh") { "es" } else { "s" };
            format!("{count} {noun}{}{remark}", if count == 1 { "" } else { plural })
        })
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.0.is_empty() {
            return out.write_str("nothing");
        }
        out.write_str(&self.phrases().collect::<Vec<_>>().join(", "))
    }
}

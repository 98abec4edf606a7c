use super::journal::next_revision;
use crate::perception::Handle;

/// The selected entities, in the order in which they were chosen.
#[derive(Default)]
pub struct Selection {
    order: Vec<Handle>,
    /// By the handle's index.
    members: Vec<Option<Handle>>,
    revision: u64,
}

impl Selection {
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Handle> + Clone + use<'_> {
        self.order.iter().copied()
    }

    pub fn to_vec(&self) -> Vec<Handle> {
        self.order.clone()
    }

    pub fn contains(&self, entity: Handle) -> bool {
        self.members.get(entity.index()) == Some(&Some(entity))
    }

    pub fn len(&self) -> usize {
        self.order.len()
    }

    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    /// The entity that was chosen last.
    pub fn primary(&self) -> Option<Handle> {
        self.order.last().copied()
    }

    /// The selected entity, if there is just one.
    pub fn only(&self) -> Option<Handle> {
        self.primary().filter(|_| self.len() == 1)
    }

    /// Differs whenever the selection does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub(super) fn set(&mut self, entities: Vec<Handle>) {
        if entities == self.order {
            return;
        }
        for entity in std::mem::take(&mut self.order) {
            self.members[entity.index()] = None;
        }
        for entity in entities {
            if self.members.len() <= entity.index() {
                self.members.resize(entity.index() + 1, None);
            }
            if self.members[entity.index()].replace(entity).is_none() {
                self.order.push(entity);
            }
        }
        self.revision = next_revision();
    }
}

use std::sync::Arc;

use crate::overlay::Drawing;

/// A drawing that is made again only when what it shows has changed.
pub struct Cached<Key>(Option<(Key, Arc<Drawing>)>);

impl<Key> Default for Cached<Key> {
    fn default() -> Self {
        Self(None)
    }
}

impl<Key: PartialEq> Cached<Key> {
    pub fn get(&mut self, key: Key, draw: impl FnOnce() -> Drawing) -> Arc<Drawing> {
        self.0.take_if(|(drawn, _)| *drawn != key);
        self.0.get_or_insert_with(|| (key, Arc::new(draw()))).1.clone()
    }

    /// The same for marks that are put on a blank drawing.
    pub fn draw(&mut self, key: Key, draw: impl FnOnce(&mut Drawing)) -> Arc<Drawing> {
        self.get(key, || {
            let mut drawing = Drawing::default();
            draw(&mut drawing);
            drawing
        })
    }
}

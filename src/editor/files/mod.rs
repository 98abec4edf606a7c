//! Opening and saving.

use super::{Document, Editor, Feature};

#[derive(Default)]
pub struct State {}

pub const FEATURE: Feature = Feature::NONE;

pub fn start(editor: &mut Editor, path: Option<std::path::PathBuf>) {
    match path.map(Document::open) {
        Some(Ok(document)) => editor.open(document),
        Some(Err(error)) => editor.warn(error.to_string()),
        None => {}
    }
}

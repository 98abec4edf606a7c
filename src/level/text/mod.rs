//! RON text: reading it, writing it in the standard layout, and editing it in place.

mod brackets;
mod compact;
mod defaults;
mod diagnose;
mod encoding;
mod layout;
mod locate;
#[cfg(feature = "tools")]
mod matching;
#[cfg(feature = "tools")]
mod outline;
#[cfg(feature = "tools")]
mod rewrite;
#[cfg(feature = "tools")]
mod splice;
mod syntax;
#[cfg(all(test, feature = "tools"))]
mod tests;

use ron::extensions::Extensions;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Error;
use compact::Compact;
pub(super) use diagnose::{newer_version, too_many_entities};
pub use encoding::Source;
use layout::Style;
pub(super) use locate::{Step, locate};
#[cfg(feature = "tools")]
pub use outline::{item_lines, may_be_level};
#[cfg(feature = "tools")]
pub(super) use splice::{splice, splice_level};

/// Lets a reader with no options of its own read what we write.
pub const HEADER: &str = "#![enable(implicit_some, unwrap_variant_newtypes)]";

/// Reads a level, or any part of one, without checking its values.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    let text = text.trim_start_matches('\u{feff}');
    deserialize(text)
        .or_else(|stop| brackets::undoubled(text).map_or(Err(stop), |plain| deserialize(&plain)))
        .map_err(|(offset, code)| diagnose::explain(text, offset, code))
}

/// Fails with the offset at which the parser stopped, and its reason.
fn deserialize<T: DeserializeOwned>(text: &str) -> Result<T, (usize, ron::Error)> {
    let options = ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES);
    let mut reader = ron::Deserializer::from_str_with_options(text, &options)
        .map_err(|error| (diagnose::offset_of(text, error.span.end), error.code))?;
    T::deserialize(&mut reader)
        .and_then(|value| reader.end().map(|()| value))
        .map_err(|code| (text.len() - reader.remainder().len(), code))
}

/// The value on one line, with defaults left out.
pub fn line<T: Serialize + ?Sized>(value: &T) -> String {
    Compact::terse().write(value)
}

/// The value in the standard layout, with defaults left out.
pub fn document<T: Serialize + ?Sized>(value: &T) -> String {
    Style::default().document(&line(value))
}

/// The value in the standard layout, with every default written out.
pub fn full_document<T: Serialize + ?Sized>(value: &T) -> String {
    Style::default().document(&Compact::full().write(value))
}

/// Well-formed RON in the standard layout, with its comments, its spelling and its line ends.
pub fn reformat(text: &str) -> String {
    Style { newline: Style::of(text).newline, ..Style::default() }.document(text)
}

/// Whether the text is meant as a shared config, and not as a level.
pub fn is_config(text: &str) -> bool {
    let Some(root) = syntax::Group::of(syntax::Document::split(text).root) else { return false };
    let keys: Vec<&str> = root.clone().map(|item| item.key()).collect();
    let has = |key| keys.contains(&key);
    root.head != "Level"
        && !has("version")
        && (root.head == "Perception" || has("sights") || has("lenses"))
}

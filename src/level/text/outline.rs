//! What a text holds and on which lines, without reading its values.

use super::syntax::{Document, Group, field, span};

/// False only for RON that plainly holds something else, such as a perception config or a recording.
pub fn may_be_level(text: &str) -> bool {
    Group::of(Document::split(text).root).is_none_or(|mut root| match root.head {
        "" => root.any(|item| matches!(item.key(), "version" | "entities" | "expect")),
        head => head == "Level" || root.any(|item| matches!(item.key(), "entities" | "expect")),
    })
}

/// The line, counted from 1, on which each item of a list in the outermost struct starts.
pub fn item_lines(text: &str, list: &str) -> Vec<usize> {
    let items = field(Document::split(text).root, list).and_then(Group::of).into_iter().flatten();
    let (mut line, mut counted) = (1, 0);
    let lines = items.map(|item| {
        let start = span(text, item.value).start;
        line += text[counted..start].matches('\n').count();
        counted = start;
        line
    });
    lines.collect()
}

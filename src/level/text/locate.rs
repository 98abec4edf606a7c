use std::ops::Range;

use super::syntax::{Document, Group, Token, span, tokens};
use crate::level::Name;

/// One step on the way from a value to a part of it.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::level) enum Step {
    Field(&'static str),
    Index(usize),
    Key(Name),
}

/// The part of the text that the steps lead to, or as near as it is written out; and within
/// that part, the string `name` if one is given.
pub(in crate::level) fn locate(text: &str, steps: &[Step], name: Option<&str>) -> Range<usize> {
    let mut value = Document::split(text).root;
    for step in steps {
        let Some(inner) = descend(value, step) else { break };
        value = inner;
    }
    let named = name.and_then(|name| {
        tokens(value).find(|&(token, piece)| token == Token::Quoted && spells(piece, name))
    });
    span(text, named.map_or(value, |(_, piece)| piece))
}

fn descend<'a>(value: &'a str, step: &Step) -> Option<&'a str> {
    let mut group = Group::of(value)?;
    match step {
        Step::Index(index) => group.nth(*index).map(|item| item.value),
        Step::Key(key) => group.find(|item| spells(item.key(), key)).map(|item| item.value),
        // An item with no label is a wrapper, as in `Prop(Box(size: …))`.
        Step::Field(name) => group.find_map(|item| match item.key() {
            "" => descend(item.value, step),
            key => (key == *name).then_some(item.value),
        }),
    }
}

fn spells(literal: &str, name: &str) -> bool {
    super::parse::<Name>(literal).is_ok_and(|read| read == name)
}

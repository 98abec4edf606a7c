//! Turns the parser's errors into ones that name the place, the culprit and the cause.

use std::ops::Range;

use ron::Error as Code;

use super::syntax::{Document, Group, Token, field, span, tokens};
use crate::level::error::{excerpt, nearest};
use crate::level::{Cause, Error, FORMAT_VERSION, limits};

/// The refusal of a level from a later release, however little else of it makes sense.
pub(in crate::level) fn newer_version(text: &str) -> Option<Error> {
    let written = field(Document::split(text).root, "version")?;
    let version = written.parse().ok().filter(|&version| version > u64::from(FORMAT_VERSION))?;
    Some(Error::from(Cause::NewerVersion(version)).at(text, span(text, written)))
}

/// The refusal of a level with too many entities, found without building them.
pub(in crate::level) fn too_many_entities(text: &str) -> Option<Error> {
    const SHORTEST_ENTITY: &str = r#"(name:"",kind:Marker)"#;
    if text.len() < limits::ENTITIES * SHORTEST_ENTITY.len()
        || text.matches("kind").count() <= limits::ENTITIES
    {
        return None;
    }
    let extra = Group::of(field(Document::split(text).root, "entities")?)?.nth(limits::ENTITIES)?;
    Some(Error::from(Cause::TooManyEntities).at(text, span(text, extra.value)))
}

pub(super) fn offset_of(text: &str, position: ron::error::Position) -> usize {
    let line: usize = text.split_inclusive('\n').take(position.line - 1).map(str::len).sum();
    line + text[line..].chars().take(position.col - 1).map(char::len_utf8).sum::<usize>()
}

/// Explains why the parser stopped at `offset`.
pub(super) fn explain(text: &str, offset: usize, code: Code) -> Error {
    let is_marker =
        |line: &&str| ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|mark| line.starts_with(mark));
    let stop = Stop::find(text, offset);
    let line = text[..stop.next.start].rfind('\n').map_or(0, |at| at + 1);
    let (cause, place) = match text[line..].lines().next().filter(is_marker) {
        Some(marker) => (Cause::MergeConflict, span(text, marker)),
        // A comment ends only at a line feed, so it has swallowed the rest of such a file.
        None if stop.next.is_empty() && text.contains('\r') && !text.contains('\n') => {
            (Cause::LineEnds, 0..0)
        }
        None => stop.cause(code),
    };
    Error::from(cause).at(text, place)
}

/// The tokens around the place where the parser stopped.
struct Stop<'a> {
    text: &'a str,
    previous: Range<usize>,
    /// Empty at the end of the text.
    next: Range<usize>,
    /// The innermost bracket that is still open.
    bracket: Option<Range<usize>>,
}

impl<'a> Stop<'a> {
    fn find(text: &'a str, offset: usize) -> Self {
        let (mut previous, mut open) = (0..0, Vec::new());
        for (token, piece) in tokens(text).filter(|(token, _)| !token.is_trivia()) {
            let place = span(text, piece);
            if place.end > offset {
                return Self { text, previous, next: place, bracket: open.pop() };
            }
            match token {
                Token::Open => open.push(place.clone()),
                Token::Close => drop(open.pop()),
                _ => {}
            }
            previous = place;
        }
        Self { text, next: previous.end..previous.end, previous, bracket: open.pop() }
    }

    fn cause(self, code: Code) -> (Cause, Range<usize>) {
        let Self { text, previous, next, bracket } = self;
        let unexpected = |expected: &str, place: Range<usize>| {
            let found = excerpt(&text[place.clone()]);
            (Cause::Unexpected { found, expected: expected.into() }, place)
        };
        let unknown = |found: String, expected: &'static [&'static str]| {
            let suggestion = nearest(&found, expected.iter().copied());
            (excerpt(&found), expected, suggestion)
        };
        let is_last = tokens(&text[next.end..]).all(|(token, _)| token.is_trivia());
        let is_cut_short = is_last && bracket.is_some() && &text[next.clone()] != ")";
        match code {
            Code::ExceededRecursionLimit => (Cause::TooDeep, previous),
            Code::ExpectedStringEnd => (Cause::Unclosed("string"), next),
            Code::UnclosedBlockComment => {
                let comment = tokens(text).last().map_or(next, |(_, piece)| span(text, piece));
                (Cause::Unclosed("comment"), comment)
            }
            _ if next.is_empty() && previous.is_empty() => (Cause::Empty, next),
            _ if is_cut_short => (Cause::Truncated, previous),
            Code::NoSuchStructField { expected, found, .. } => {
                let (found, expected, suggestion) = unknown(found, expected);
                (Cause::UnknownField { found, expected, suggestion }, previous)
            }
            Code::NoSuchEnumVariant { expected, found, .. } => {
                let (found, expected, suggestion) = unknown(found, expected);
                (Cause::UnknownVariant { found, expected, suggestion }, previous)
            }
            Code::MissingStructField { field, .. } => {
                (Cause::MissingField(field), bracket.unwrap_or(previous))
            }
            Code::DuplicateStructField { field, .. } => (Cause::Repeated(field.into()), previous),
            Code::Message(message) if message == crate::level::unique::REPEATED => {
                (Cause::Repeated(excerpt(&text[previous.clone()])), previous)
            }
            Code::ExpectedDifferentStructName { expected, .. } => {
                unexpected(&format!("`(` or `{expected}(`"), previous)
            }
            Code::InvalidValueForType { expected, .. } => unexpected(&expected, previous),
            Code::ExpectedDifferentLength { expected, found } => {
                let expected =
                    expected.replace("a sequence of ", "").replace("f32 values", "numbers");
                let found = format!("{found} of them");
                (
                    Cause::Unexpected { found, expected },
                    bracket.map_or(previous, |open| open.start..next.end),
                )
            }
            Code::IntegerOutOfBounds => unexpected(
                "a whole number that is in range",
                if &text[previous.clone()] == ":" { next } else { previous },
            ),
            Code::InvalidEscape(_) => {
                unexpected(r#"a valid escape (in a path, write `/` or `\\`)"#, next)
            }
            Code::ExpectedIdentifier
                if &text[next.clone()] == "(" && &text[previous.clone()] == "(" =>
            {
                unexpected("a field, inside a single pair of brackets", next)
            }
            Code::ExpectedStructLike if text[previous.clone()].starts_with(char::is_uppercase) => {
                unexpected(&format!("`{}(…)`, with brackets", &text[previous.clone()]), previous)
            }
            Code::SuggestRawIdentifier(_) | Code::ExpectedIdentifier => {
                unexpected("the name of a field or a kind, without quotes", next)
            }
            code => match wanted(&code) {
                Some(expected) => unexpected(expected, next),
                None => (Cause::Other(code.to_string()), next),
            },
        }
    }
}

/// What should have come next.
fn wanted(code: &Code) -> Option<&'static str> {
    Some(match code {
        Code::ExpectedArray => "a list in `[ ]`",
        Code::ExpectedMap => "a map in `{ }`",
        Code::ExpectedStructLike | Code::ExpectedNamedStructLike(_) => "`(`",
        Code::ExpectedArrayEnd => "`]`",
        Code::ExpectedMapEnd => "`}`",
        Code::ExpectedStructLikeEnd | Code::ExpectedOptionEnd => "`)`",
        Code::ExpectedComma => "`,` or a closing bracket",
        Code::ExpectedMapColon => "`:`",
        Code::ExpectedBoolean => "`true` or `false`",
        Code::ExpectedFloat | Code::FloatUnderscore | Code::UnderscoreAtBeginning => "a number",
        Code::ExpectedInteger | Code::InvalidIntegerDigit { .. } => "a whole number",
        Code::ExpectedString => "text in straight double quotes",
        Code::UnexpectedChar(_) => "a value",
        Code::TrailingCharacters => "the end of the file",
        _ => return None,
    })
}

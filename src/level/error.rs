use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::{FORMAT_VERSION, Invalid, Problem, limits};

/// Why a level could not be read or written. It prints as `file:line:column: cause`.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    cause: Cause,
    file: Option<PathBuf>,
    location: Option<Location>,
}

/// A place in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
    /// The line's text, cut down to the part around the place if it is long.
    pub snippet: String,
    /// The offending bytes of `snippet`.
    pub marked: Range<usize>,
}

/// What was wrong.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum Cause {
    #[error(transparent)]
    Io(io::Error),
    #[error("the file is larger than the limit of {} MiB", limits::FILE_BYTES >> 20)]
    TooLarge,
    #[error("the level has more entities than the limit of {} million", limits::ENTITIES / 1_000_000)]
    TooManyEntities,
    #[error("the text is not valid UTF-8 or UTF-16; save the file as UTF-8")]
    Encoding,
    #[error("lines end in a lone carriage return; save the file with LF or CRLF line ends")]
    LineEnds,
    #[error("this is a shared perception config; expected a level")]
    ConfigForLevel,
    #[error(
        "the file has format version {0}, and this release reads up to version {FORMAT_VERSION}; use a newer Viewcone"
    )]
    NewerVersion(u64),
    #[error("found a merge conflict marker; resolve the conflict first")]
    MergeConflict,
    #[error("the file is empty; expected `Level(version: {FORMAT_VERSION})` at least")]
    Empty,
    #[error("unexpected end of file: it is truncated, or a closing bracket is missing")]
    Truncated,
    #[error("this {0} is never closed: its end is missing, or the file is truncated")]
    Unclosed(&'static str),
    #[error("values are nested too deeply")]
    TooDeep,
    #[error("expected {expected}, found `{found}`")]
    Unexpected { found: String, expected: String },
    #[error("unknown field `{found}`; {}", choices(expected, *suggestion))]
    UnknownField {
        found: String,
        expected: &'static [&'static str],
        suggestion: Option<&'static str>,
    },
    #[error("unknown word `{found}`; {}", choices(expected, *suggestion))]
    UnknownVariant {
        found: String,
        expected: &'static [&'static str],
        suggestion: Option<&'static str>,
    },
    #[error("the required field `{0}` is missing")]
    MissingField(&'static str),
    #[error("duplicate `{0}`; expected each field or key once")]
    Repeated(String),
    #[error(transparent)]
    Invalid(Invalid),
    #[error(transparent)]
    Broken(Problem),
    #[error("the file has changed on disk since it was read")]
    ChangedOnDisk,
    #[error("{0}")]
    Other(String),
}

fn choices(expected: &[&str], suggestion: Option<&str>) -> String {
    match suggestion {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("expected one of `{}`", expected.join("`, `")),
    }
}

impl Error {
    /// A failure to read or write a file.
    #[doc(hidden)]
    pub fn io(file: &Path, error: io::Error) -> Self {
        Self::from(Cause::Io(error)).in_file(file)
    }

    /// What was wrong.
    pub fn cause(&self) -> &Cause {
        &self.0.cause
    }

    /// The file, unless the level came from text or code.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// The place in the text, if the fault has one.
    pub fn location(&self) -> Option<&Location> {
        self.0.location.as_ref()
    }

    /// Names the file, unless one is named already.
    #[must_use]
    pub fn in_file(mut self, file: &Path) -> Self {
        self.0.file.get_or_insert_with(|| file.into());
        self
    }

    pub(super) fn at(mut self, text: &str, place: Range<usize>) -> Self {
        const CONTEXT: usize = 100;
        let line_start = text[..place.start].rfind('\n').map_or(0, |at| at + 1);
        let line_end =
            text[place.start..].find(['\r', '\n']).map_or(text.len(), |at| place.start + at);
        let start = line_start.max(text.floor_char_boundary(place.start.saturating_sub(CONTEXT)));
        let end = line_end.min(text.floor_char_boundary(place.start + CONTEXT));
        self.0.location = Some(Location {
            line: text[..line_start].matches('\n').count() + 1,
            column: text[line_start..place.start].chars().count() + 1,
            snippet: text[start..end].into(),
            marked: place.start - start..place.end.min(end) - start,
        });
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let file = self.file().map(|file| file.display().to_string());
        let place = self.location().map(|place| format!("{}:{}", place.line, place.column));
        let prefix: Vec<String> = file.into_iter().chain(place).collect();
        if !prefix.is_empty() {
            write!(out, "{}: ", prefix.join(":"))?;
        }
        self.cause().fmt(out)
    }
}

impl std::error::Error for Error {}

impl From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self(Box::new(Details { cause, file: None, location: None }))
    }
}

impl From<Invalid> for Error {
    fn from(invalid: Invalid) -> Self {
        Cause::Invalid(invalid).into()
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Cause::Broken(problem).into()
    }
}

/// Text from a file, made short and printable enough for a message.
pub(super) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 80;
    let mut short = String::new();
    for letter in text.chars().take(LONGEST) {
        if letter.is_control() || (letter.is_whitespace() && letter != ' ') {
            short.extend(letter.escape_default());
        } else {
            short.push(letter);
        }
    }
    short.extend(text.chars().nth(LONGEST).map(|_| '…'));
    short
}

/// The candidate of which `typed` is most likely a misspelling.
#[doc(hidden)]
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = excerpt(typed).to_lowercase();
    let allowed = typed.chars().count().div_ceil(3);
    candidates
        .into_iter()
        .filter(|name| name.len().abs_diff(typed.len()) <= 4 * allowed)
        .map(|name| (strsim::osa_distance(&typed, &name.to_lowercase()), name))
        .filter(|(distance, _)| *distance <= allowed)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, name)| name)
}

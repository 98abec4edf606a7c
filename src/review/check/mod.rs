//! Checking level files.

mod files;
pub mod junit;

use std::cell::LazyCell;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::expect::Outcome;
use super::lints::{Finding, Lint};
use super::{Review, lints, scene};
use crate::level::text::{self, Source};
use crate::level::{Cause, Error, Expectation, Holder, Level, LevelFile, paths};
use crate::perception::World;
pub use files::{levels_at, levels_in};

/// The level on which a file's movement and expectations are run.
#[derive(Clone, Copy)]
pub enum Against<'a> {
    Itself,
    /// The one that a scene came from, as it is today. Any other file is run on itself.
    Origin,
    Level {
        file: &'a Path,
        level: &'a Level,
    },
}

/// How a file came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Passed,
    Failed,
    /// It fails, and is marked as still open.
    Open,
    /// It could not be checked.
    Refused,
}

/// All that checking one file found.
#[derive(Debug, Default)]
pub struct Report {
    pub file: PathBuf,
    /// The other level that it was run on.
    pub against: Option<PathBuf>,
    /// The level that it came from, if it is a scene.
    pub origin: Option<PathBuf>,
    pub note: String,
    pub is_marked_open: bool,
    pub refusal: Option<Error>,
    pub checks: Vec<Check>,
    pub warnings: Vec<Warning>,
}

/// An expectation of a file, and how it came out.
#[derive(Debug)]
pub struct Check {
    pub line: Option<usize>,
    pub expectation: Expectation,
    pub outcome: Outcome,
}

/// A lint of a file.
#[derive(Debug)]
pub struct Warning {
    pub line: Option<usize>,
    pub finding: Finding,
}

impl Report {
    pub fn of(file: &Path, against: Against) -> Self {
        let mut report = Self { file: file.into(), ..Self::default() };
        report.refusal = report.fill(against).err();
        report
    }

    pub fn status(&self) -> Status {
        match self.failures().next() {
            _ if self.refusal.is_some() => Status::Refused,
            None => Status::Passed,
            Some(_) if self.is_marked_open => Status::Open,
            Some(_) => Status::Failed,
        }
    }

    pub fn failures(&self) -> impl Iterator<Item = &Check> {
        self.checks.iter().filter(|check| !check.outcome.passed)
    }

    /// Such as `yard.ron:12`.
    pub fn place(&self, line: Option<usize>) -> String {
        let file = self.file.display();
        line.map_or_else(|| file.to_string(), |line| format!("{file}:{line}"))
    }

    /// Whether it was refused only because it speaks of another level than the one that it was run on.
    pub fn is_of_another_level(&self) -> bool {
        let is_broken =
            self.refusal.as_ref().is_some_and(|error| matches!(error.cause(), Cause::Other(_)));
        let is_ours = |against: &PathBuf| {
            self.origin.as_ref().is_some_and(|origin| paths::same_file(origin, against))
        };
        is_broken && self.against.as_ref().is_some_and(|against| !is_ours(against))
    }

    fn fill(&mut self, against: Against) -> Result<(), Error> {
        let level =
            Level::load(&self.file).inspect_err(|error| self.list_broken_references(error))?;
        self.origin = scene::origin(&level, &self.file);
        if let Some(scene) = &level.scene {
            (self.note, self.is_marked_open) = (scene.note.clone(), scene.open);
        }
        let review = match (against, self.origin.clone()) {
            (Against::Level { file, level: today }, _) => self.replay(&level, file, today)?,
            (Against::Origin, Some(file)) => self.replay(&level, &file, &Level::load(&file)?)?,
            _ => Review::of(&level),
        };
        let text = Source::read(&self.file)?.text;
        let lines = text::item_lines(&text, "expect");
        let checks = level.expect.into_iter().zip(review.outcomes).enumerate();
        self.checks = checks
            .map(|(index, (expectation, outcome))| Check {
                line: lines.get(index).copied(),
                expectation,
                outcome,
            })
            .collect();
        self.warnings = located(review.findings, &text);
        Ok(())
    }

    fn replay(&mut self, level: &Level, file: &Path, today: &Level) -> Result<Review, Error> {
        self.against = Some(file.into());
        let replay = scene::replayed_on(today, level);
        if let Some(problem) = replay.problems().first() {
            return Err(Error::from(Cause::Other(format!("on {}, {problem}", file.display())))
                .in_file(&self.file));
        }
        let mut review = Review::of(&replay);
        // The other lints are that level's own business.
        review.findings.retain(|finding| finding.lint == Lint::FragileExpectation);
        Ok(review)
    }

    /// A refusal names only the first.
    fn list_broken_references(&mut self, refusal: &Error) {
        if let Cause::Broken(_) = refusal.cause()
            && let Ok((file, level)) = LevelFile::open(&self.file)
        {
            let mut findings = lints::layout(&level, &World::lenient(&level));
            findings.retain(|finding| finding.lint == Lint::BrokenReference);
            self.warnings = located(findings, &file.text(&level));
        }
    }
}

fn located(findings: Vec<Finding>, text: &str) -> Vec<Warning> {
    let [entities, expectations] =
        ["entities", "expect"].map(|list| LazyCell::new(move || text::item_lines(text, list)));
    let line = |holder: &Holder| match *holder {
        Holder::Entity(index) => entities.get(index).copied(),
        Holder::Expectation(index) => expectations.get(index).copied(),
        _ => None,
    };
    findings.into_iter().map(|finding| Warning { line: line(&finding.holder), finding }).collect()
}

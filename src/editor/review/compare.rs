//! What the edits have done to visibility, against the saved file or another one.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Context, Ui};

use super::live::Live;
use super::plain;
use crate::editor::files::{self, Choice};
use crate::editor::play::Run;
use crate::editor::theme::Icon;
use crate::editor::widgets::{self, ListRow};
use crate::editor::{Action, Editor, Menu};
use crate::level::{Level, LevelFile, Scene};
use crate::overlay::Drawing;
use crate::review::diff::{Diff, Row, Scope};
use crate::review::expect::seconds_of;

pub const TITLE: &str = "Changes";

pub const WITH_SAVED: Action =
    Action::new(Menu::Review, "Compare with the saved level", toggle_saved)
        .help("Shows the verdicts that your edits changed, and the ground gained and lost")
        .icon(Icon::GitCompare)
        .enabled(|editor| editor.document.file().path().is_some())
        .checked(|editor| {
            editor.review.comparison.base.as_ref().is_some_and(|base| base.is_saved_level)
        })
        .starts_group();

pub const WITH_FILE: Action =
    Action::new(Menu::Review, "Compare with another level…", |editor, _| {
        files::choose(editor, Choice::open("Compare with another level", &["ron"]), begin);
    })
    .icon(Icon::FileDiff);

#[derive(Default)]
pub struct Comparison {
    base: Option<Base>,
    scope: Scope,
    live: Live<Changes>,
}

struct Base {
    file: PathBuf,
    level: Arc<Level>,
    is_saved_level: bool,
    /// The document's revision, if `level` was taken from the document.
    taken_at: Option<u64>,
}

struct Changes {
    rows: Vec<Row>,
    ground: String,
    drawing: Arc<Drawing>,
}

impl Comparison {
    pub fn is_busy(&self) -> bool {
        self.live.is_busy()
    }
}

fn toggle_saved(editor: &mut Editor, _: &Context) {
    match editor.document.file().path() {
        Some(file) if !WITH_SAVED.is_checked(editor) => begin(editor, file.into()),
        _ => editor.review.comparison = Comparison::default(),
    }
}

fn begin(editor: &mut Editor, file: PathBuf) {
    match LevelFile::open(&file) {
        Ok((_, level)) => {
            let is_saved_level = editor.document.file().path() == Some(&file);
            let base = Some(Base { file, level: Arc::new(level), is_saved_level, taken_at: None });
            editor.review.comparison = Comparison { base, ..Comparison::default() };
            editor.layout.open_tab(TITLE);
        }
        Err(error) => files::refuse(editor, "The level cannot be compared", &error),
    }
}

pub fn update(editor: &mut Editor, ctx: &Context) {
    let scope = Scope { step: editor.play.step(), ceiling: editor.storey.ceiling };
    let (Comparison { base: Some(base), live, scope: known }, document) =
        (&mut editor.review.comparison, &editor.document)
    else {
        return;
    };
    // The saved level changes with each save, and with each reload from disk.
    if base.is_saved_level && !document.is_modified() && base.taken_at != Some(document.revision())
    {
        base.taken_at = Some(document.revision());
        base.level = document.snapshot();
        live.invalidate();
    }
    // While the level plays, each answer is waited for before the next moment is asked about.
    if *known != scope && !live.is_busy() {
        *known = scope;
        live.invalidate();
    }
    live.refresh(document, ctx, || {
        let (old, scope, run) = (base.level.clone(), *known, editor.play.run());
        move |level: &Level, _: &dyn Fn() -> bool| {
            let (diff, _) = match run {
                Some(run) => Diff::between(&played(&old, &run), &played(level, &run), scope),
                None => Diff::between(&old, level, scope),
            };
            Changes {
                rows: diff.rows(),
                ground: diff.ground_summary(),
                drawing: Arc::new(diff.drawing()),
            }
        }
    });
    if let Some(changes) = live.latest() {
        editor.views.show(changes.drawing.clone());
    }
}

/// The level with the movement that the views show. Its expectations do not speak of that.
fn played(level: &Level, run: &Run) -> Level {
    let scene =
        Scene { start: seconds_of(run.start), tracks: run.tracks.clone(), ..Scene::default() };
    let expect = if run.tracks.is_empty() { level.expect.clone() } else { Vec::new() };
    Level { scene: Some(scene), expect, ..level.clone() }
}

pub fn show(editor: &mut Editor, ui: &mut Ui) {
    widgets::padded(ui, |ui| ui.horizontal(|ui| toolbar(editor, ui)));
    let comparison = &editor.review.comparison;
    let Some(changes) = comparison.live.latest() else {
        let title =
            if comparison.base.is_some() { "Comparing…" } else { "Nothing is being compared" };
        return widgets::empty_state(
            ui,
            Icon::GitCompare,
            title,
            "See which verdicts an edit changes, and where ground is gained and lost.",
        );
    };
    widgets::padded(ui, |ui| {
        ui.label(format!(
            "{}.{}",
            changes.ground,
            if changes.rows.is_empty() { " No verdict has changed." } else { "" }
        ))
    });
    let mut clicked = None;
    widgets::list(ui, "changes", changes.rows.len(), None, |ui, place| {
        let Row { what, before, after, entity } = &changes.rows[place];
        if ListRow::new(&plain(what))
            .detail(&plain(&format!("{before} → {after}")))
            .show(ui)
            .clicked()
        {
            clicked = entity.as_ref().and_then(|name| editor.document.world().find(name));
        }
    });
    if clicked.is_some() {
        editor.document.select(clicked);
    }
}

fn toolbar(editor: &mut Editor, ui: &mut Ui) {
    WITH_SAVED.button(editor, ui);
    WITH_FILE.button(editor, ui);
    if let Some(base) = &editor.review.comparison.base {
        ui.weak(format!("against {}", base.file.file_name().unwrap_or_default().display()));
        if widgets::icon_button(ui, Icon::X, "Stop comparing").clicked() {
            editor.review.comparison = Comparison::default();
        }
    }
}

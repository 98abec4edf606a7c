//! The scenes of a folder, with pass or fail as they were saved and on today's level.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Context, Ui};

use super::moment::Arrival;
use super::{Replay, plain, report};
use crate::editor::files::{self, Choice};
use crate::editor::task::Task;
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::{self, ListRow, Tone};
use crate::editor::{Document, Editor};
use crate::level::{self, Level, paths};
use crate::review::check::{self, Against, Report, Status};

pub const TITLE: &str = "Scenes";

#[derive(Default)]
pub struct Scenes {
    /// Without one, the folder that goes with the open level.
    chosen: Option<PathBuf>,
    /// The folder that was last checked, and whether the open level then had unsaved edits.
    listed: Option<(PathBuf, bool)>,
    rows: Option<Result<Vec<Row>, level::Error>>,
    task: Option<Task<Result<Vec<Row>, level::Error>>>,
}

struct Row {
    saved: Report,
    today: Option<Report>,
}

impl Scenes {
    pub fn list(&mut self, folder: PathBuf) {
        (self.chosen, self.listed) = (Some(folder), None);
    }

    pub fn is_busy(&self) -> bool {
        self.task.is_some()
    }
}

/// Beside a scene; and for a level, its `bugs` folder.
pub fn usual_folder(editor: &Editor) -> PathBuf {
    let folder = editor.document.file().folder();
    if editor.document.level().scene.is_some() || folder.ends_with("bugs") {
        folder
    } else {
        folder.join("bugs")
    }
}

fn folder(editor: &Editor) -> PathBuf {
    editor.review.scenes.chosen.clone().unwrap_or_else(|| usual_folder(editor))
}

/// Checks the folder when the panel is opened, and again after each save.
pub fn update(editor: &mut Editor, ctx: &Context) {
    let wanted =
        editor.layout.shows_tab(TITLE).then(|| (folder(editor), editor.document.is_modified()));
    let scenes = &mut editor.review.scenes;
    scenes.rows = Task::finished(&mut scenes.task).or(scenes.rows.take());
    let before = std::mem::replace(&mut scenes.listed, wanted.clone());
    let Some((folder, is_modified)) = wanted else { return };
    if before
        .is_none_or(|(listed, was_modified)| listed != folder || (was_modified && !is_modified))
    {
        scenes.task = Some(Task::cancellable(ctx, move |is_cancelled| {
            let files = if folder.exists() { check::levels_in(&folder)? } else { Vec::new() };
            let rows = files.iter().take_while(|_| !is_cancelled()).map(|file| {
                let saved = Report::of(file, Against::Itself);
                Row {
                    today: saved.origin.is_some().then(|| Report::of(file, Against::Origin)),
                    saved,
                }
            });
            Ok(rows.collect())
        }));
    }
}

pub fn show(editor: &mut Editor, ui: &mut Ui) {
    let folder = folder(editor);
    widgets::padded(ui, |ui| ui.horizontal(|ui| toolbar(editor, &folder, ui)));
    let rows = editor.review.scenes.rows.take();
    match &rows {
        None => widgets::empty_state(ui, Icon::Hourglass, "Checking the scenes…", ""),
        Some(Err(error)) => {
            widgets::padded(ui, |ui| widgets::notice(ui, Tone::Bad, &error.to_string()))
        }
        Some(Ok(rows)) if rows.is_empty() => {
            widgets::empty_state(
                ui,
                Icon::Bug,
                "No scenes in this folder",
                "Play until something goes wrong, then press F9.",
            );
        }
        Some(Ok(rows)) => widgets::list(ui, "scenes", rows.len(), None, |ui, place| {
            row(editor, &folder, &rows[place], ui)
        }),
    }
    editor.review.scenes.rows = rows;
}

fn toolbar(editor: &mut Editor, folder: &Path, ui: &mut Ui) {
    report::SAVE.button(editor, ui);
    if widgets::button(ui, Icon::FolderOpen, "Folder…").clicked() {
        files::choose(editor, Choice::folder("Review a folder of scenes"), |editor, folder| {
            editor.review.scenes.list(folder)
        });
    }
    if widgets::icon_button(ui, Icon::RefreshCw, "Check again").clicked() {
        editor.review.scenes.listed = None;
    }
    if editor.review.scenes.is_busy() {
        ui.weak("Checking…");
    }
    ui.add(egui::Label::new(egui::RichText::new(folder.display().to_string()).weak()).truncate());
}

fn row(editor: &mut Editor, folder: &Path, Row { saved, today }: &Row, ui: &mut Ui) {
    let name = saved.file.strip_prefix(folder).unwrap_or(&saved.file).display().to_string();
    let text = saved.note.lines().next().map_or(name.clone(), |note| format!("{name}   {note}"));
    let shown = editor
        .review
        .replay
        .as_ref()
        .map(|replay| replay.file.as_path())
        .or(editor.document.file().path());
    let (tone, mut replays) = (standing(saved).0, None);
    let row = ListRow::new(&text)
        .tinted_icon(tone.icon(), tone.colour(ui))
        .selected(shown == Some(&saved.file))
        .show_with(ui, |ui| {
            if let Some((today, origin)) = today.as_ref().zip(saved.origin.as_ref()) {
                replays = widgets::button(ui, Icon::RotateCcw, "Replay on today's level")
                    .clicked()
                    .then(|| origin.clone());
                badge(ui, today, " today");
            }
            badge(ui, saved, "");
        });
    if let Some(origin) = replays {
        replay(editor, saved.file.clone(), origin);
    } else if row.clicked() {
        editor.review.scenes.chosen = Some(folder.into());
        files::open(editor, saved.file.clone());
    }
}

fn standing(report: &Report) -> (Tone, &'static str) {
    match report.status() {
        Status::Passed => (Tone::Good, "passes"),
        Status::Failed => (Tone::Bad, "fails"),
        Status::Open => (Tone::Warning, "open"),
        Status::Refused => (Tone::Bad, "refused"),
    }
}

fn badge(ui: &mut Ui, report: &Report, suffix: &str) {
    let (tone, word) = standing(report);
    ui.add_space(theme::GAP);
    let badge = widgets::badge(ui, tone, &format!("{word}{suffix}"));
    if let Some(refusal) = &report.refusal {
        badge.on_hover_text(plain(&refusal.to_string()));
    } else if let Some(failure) = report.failures().next() {
        badge.on_hover_ui(|ui| super::expectations::account(&failure.outcome, ui));
    }
}

/// Opens the scene's level, unless that is open, and runs the scene on it from then on.
fn replay(editor: &mut Editor, file: PathBuf, origin: PathBuf) {
    let scene = match Level::load(&file) {
        Ok(scene) => Arc::new(scene),
        Err(error) => return files::refuse(editor, "The scene cannot be read", &error),
    };
    let begin = move |editor: &mut Editor| {
        let state = &mut editor.review;
        state.scenes.chosen.get_or_insert(paths::folder_of(&file));
        (state.replay, state.arrival) = (Some(Replay { file, scene }), Arrival::Opened);
        (state.live, state.chosen) = Default::default();
    };
    if editor.document.file().path().is_some_and(|open| paths::same_file(open, &origin)) {
        return begin(editor);
    }
    files::after_saving_or_discarding(editor, move |editor| match Document::open(&origin) {
        Ok(document) => {
            editor.open(document);
            begin(editor);
        }
        Err(error) => files::refuse(editor, "The scene's level cannot be opened", &error),
    });
}

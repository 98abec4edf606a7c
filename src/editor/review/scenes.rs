//! The scenes of a folder, with pass or fail as they were saved and on today's level.

use std::path::{Path, PathBuf};

use egui::{Context, Ui};

use super::{plain, replay, report, row_button};
use crate::editor::Editor;
use crate::editor::files::{self, Choice};
use crate::editor::task::Task;
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::{self, ListRow, Tone};
use crate::level::{self, paths};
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

    /// Goes on listing the folder if the file is in it, and otherwise the file's own.
    pub fn stay_with(&mut self, file: &Path) {
        self.leave_unless_holding(Some(file));
        self.chosen.get_or_insert(paths::folder_of(file));
    }

    pub fn leave_unless_holding(&mut self, file: Option<&Path>) {
        self.chosen.take_if(|folder| file.is_none_or(|file| !file.starts_with(folder)));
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
    let (tone, mut chosen) = (standing(today.as_ref().unwrap_or(saved)).0, None);
    let row = ListRow::new(&text).tinted_icon(tone.icon(), tone.colour(ui)).show_with(ui, |ui| {
        if let Some(today) = today {
            let mut offer = |icon, label, help, action: fn(&mut Editor, PathBuf, PathBuf)| {
                chosen = row_button(ui, icon, label).on_hover_text(help).clicked().then_some(action).or(chosen);
            };
            let help = "Runs its movement and expectations on the level that it came from, while you edit that";
            offer(Icon::RotateCcw, "Replay on today's level", help, replay::begin);
            if today.status() == Status::Passed && saved.failures().next().is_some() {
                let help = "Puts today's level into the scene, so that it passes by itself";
                offer(Icon::CheckCheck, "Take in the fix", help, replay::take_in_fix);
            }
            badge(ui, today, " today");
        }
        badge(ui, saved, "");
    });
    if let Some((action, origin)) = chosen.zip(saved.origin.clone()) {
        action(editor, saved.file.clone(), origin);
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

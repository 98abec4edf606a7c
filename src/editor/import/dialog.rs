//! The import dialog: the choices on the left, and what they give on the right.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Context, ScrollArea, Ui, vec2};

use super::layers;
use super::preview::Preview;
use crate::editor::theme::{GAP, PADDING};
use crate::editor::widgets::{self, Quantity, Tone};
use crate::editor::{Document, Editor, files};
use crate::import::{Error, Report, Source};
use crate::level::{Import, Level, LevelFile, Space};

const CHOICES_WIDTH: f32 = 400.0;

pub struct Dialog {
    source: Arc<Source>,
    choices: Choices,
    /// Whether the open level already holds an import of this file.
    is_repeat: bool,
    preview: Preview,
}

#[derive(Clone, PartialEq)]
pub struct Choices {
    target: Target,
    /// Of a new level. The open one keeps its own.
    space: Space,
    import: Import,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Target {
    NewLevel,
    OpenLevel,
}

/// An import that can be carried out on any thread.
pub struct Job {
    pub source: Arc<Source>,
    pub folder: PathBuf,
    into: Arc<Level>,
    import: Import,
}

impl Job {
    pub fn run(&self) -> Result<(Level, Report), Error> {
        self.source.import_into(Level::clone(&self.into), &self.folder, &self.import)
    }
}

impl Dialog {
    pub fn new(source: Source, editor: &Editor) -> Self {
        let earlier =
            source.earlier_import(editor.document.level(), &editor.document.file().folder());
        let choices = Choices {
            target: if earlier.is_some() { Target::OpenLevel } else { Target::NewLevel },
            space: source.blank_level().space,
            import: earlier.cloned().unwrap_or_default(),
        };
        Self {
            is_repeat: earlier.is_some(),
            source: Arc::new(source),
            choices,
            preview: Preview::default(),
        }
    }

    fn job(&self, document: &Document) -> Job {
        let (into, folder) = match self.choices.target {
            Target::OpenLevel => (document.snapshot(), document.file().folder()),
            Target::NewLevel => {
                let level = Level { space: self.choices.space, ..self.source.blank_level() };
                (Arc::new(level), LevelFile::default().folder())
            }
        };
        Job { source: self.source.clone(), folder, into, import: self.choices.import.clone() }
    }

    fn settings(&mut self, ui: &mut Ui, open_space: Space) {
        let Choices { target, space, import } = &mut self.choices;
        widgets::row(
            ui,
            "Import into",
            "Importing a file again keeps what you added since.",
            |ui| {
                widgets::segmented(
                    ui,
                    target,
                    &[(Target::NewLevel, "A new level"), (Target::OpenLevel, "The open level")],
                )
            },
        );
        let is_map = self.source.format.is_map();
        widgets::row(
            ui,
            if is_map { "One cell is" } else { "One unit is" },
            "The size of the level.",
            |ui| widgets::number(ui, "Scale", &mut import.scale, Quantity::SIZE),
        );
        let mut shown = if *target == Target::NewLevel { *space } else { open_space };
        widgets::row(ui, "Sight", "In 2D everything blocks, however low it is.", |ui| {
            let options = [(Space::TwoD, "2D"), (Space::ThreeD, "3D")];
            let is_free = *target == Target::NewLevel;
            if ui.add_enabled_ui(is_free, |ui| widgets::segmented(ui, &mut shown, &options)).inner {
                *space = shown;
            }
        });
        ui.add_space(PADDING);
        let heights = import.heights.clone();
        layers::table(ui, &self.source, import);
        // A height is of no use to sight in 2D.
        if import.heights != heights {
            *space = Space::ThreeD;
        }
    }

    fn contents(&mut self, ui: &mut Ui, open_space: Space) {
        let height = (ui.ctx().content_rect().height() - 240.0).clamp(240.0, 520.0);
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(CHOICES_WIDTH);
                ScrollArea::vertical()
                    .max_height(height)
                    .min_scrolled_height(height)
                    .auto_shrink(false)
                    .show(ui, |ui| {
                        self.settings(ui, open_space);
                        if let Some(Ok(report)) = self.preview.outcome() {
                            layers::omissions(ui, report);
                        }
                    });
            });
            ui.add_space(PADDING);
            self.preview.show(ui, vec2(ui.available_width(), height));
        });
        ui.add_space(GAP);
        match self.preview.outcome() {
            Some(Ok(report)) => drop(ui.label(summary(report))),
            Some(Err(error)) => widgets::notice(ui, Tone::Bad, &error.cause.to_string()),
            None => drop(ui.weak("Working…")),
        }
    }
}

pub fn show(editor: &mut Editor, ctx: &Context) {
    let Some(mut dialog) = editor.import.dialog.take() else { return };
    let file = dialog.source.path.file_name().unwrap_or_default().to_string_lossy();
    let modal = widgets::modal(ctx, &format!("Import {file}"), 1000.0, |ui| {
        dialog.contents(ui, editor.document.level().space);
        let is_again = dialog.is_repeat && dialog.choices.target == Target::OpenLevel;
        let is_valid = !matches!(dialog.preview.outcome(), Some(Err(_)));
        widgets::modal_buttons(ui, |ui| {
            let button = |ui: &mut Ui| {
                widgets::primary_button(ui, if is_again { "Update" } else { "Import" })
            };
            let is_accepted = ui.add_enabled(is_valid, button).clicked();
            if ui.button("Cancel").clicked() {
                ui.close();
            }
            is_accepted
        })
    });
    if modal.inner {
        accept(editor, &dialog);
    } else if !modal.should_close() {
        if dialog.preview.is_due(&dialog.choices) {
            let job = dialog.job(&editor.document);
            dialog.preview.start(ctx, dialog.choices.clone(), job);
        }
        editor.import.dialog = Some(dialog);
    }
}

fn accept(editor: &mut Editor, dialog: &Dialog) {
    let outcome = dialog.job(&editor.document).run();
    match (outcome, dialog.choices.target) {
        (Err(error), _) => files::refuse(editor, "The file cannot be imported", &error),
        (Ok((level, report)), Target::OpenLevel) => {
            super::replace(editor, "Import", level, summary(&report));
            if !dialog.is_repeat {
                editor.frame_all();
            }
        }
        (Ok((level, report)), Target::NewLevel) => {
            files::after_saving_or_discarding(editor, move |editor| {
                editor.open(Document::new(LevelFile::default(), level));
                editor.document.mark_modified();
                editor.import.underlay.forget_pixels();
                editor.say(summary(&report));
            })
        }
    }
}

fn summary(report: &Report) -> String {
    let changes = report.changes.map(|changes| format!(" Since the last import: {changes}."));
    format!(
        "The {} file gives {}.{}",
        report.format.title(),
        report.entities,
        changes.unwrap_or_default()
    )
}

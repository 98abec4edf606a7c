//! Saving the moment as a bug scene.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Context, Key, Modifiers, ScrollArea, TextEdit, Ui};

use super::{complaints, moment, plain, scenes, shown_scene};
use crate::editor::play::{self, Run};
use crate::editor::task::Task;
use crate::editor::theme::{self, Icon, PADDING};
use crate::editor::widgets::{self, Tone};
use crate::editor::{Action, Editor, Menu, files, shortcut};
use crate::level::{self, Entity, Expectation, Scene, paths};
use crate::review::expect::{Claim, seconds_of};
use crate::review::{self, scene};

pub const SAVE: Action =
    Action::new(Menu::Review, "Save a bug scene…", |editor, _| begin(editor, None))
        .help("Saves this moment, with the level and your recorded movement, as a file of its own")
        .keys(&[shortcut(Modifiers::NONE, Key::F9)])
        .icon(Icon::Bug);

pub struct Draft {
    scene: Scene,
    /// What a game had added to the level.
    spawned: Vec<Entity>,
    /// Each with whether it is ticked.
    offers: Vec<(Expectation, bool)>,
    /// Relative to the level.
    file: String,
    minimise: bool,
    refusal: Option<String>,
    is_new: bool,
    saving: Option<Task<Result<PathBuf, level::Error>>>,
}

impl Draft {
    pub fn is_busy(&self) -> bool {
        self.saving.is_some()
    }
}

/// Stops the clock and opens the dialog. Without an expectation, the likeliest complaint is ticked.
pub fn begin(editor: &mut Editor, wanted: Option<Expectation>) {
    let step = wanted.as_ref().map_or(editor.play.step(), |wanted| *Claim::of(wanted).steps.end());
    if editor.play.simulation().is_some() {
        play::show(editor, step);
    }
    let mut scene = shown_scene(editor).cloned().unwrap_or_default();
    (scene.time, scene.view) = (seconds_of(step), Some(moment::viewpoint(editor)));
    scene.pins.extend(editor.review.pins.iter().cloned());
    let run = editor.play.run().unwrap_or_else(|| Run::saved_in(&editor.document));
    (scene.tracks, scene.start) = (run.tracks, seconds_of(run.start));
    let offers = complaints::offers(editor, wanted, step).into_iter().enumerate();
    let offers = offers.map(|(place, offer)| (offer, place == 0)).collect();
    let file = free_file(editor);
    editor.review.draft = Some(Draft {
        scene,
        spawned: run.spawned,
        offers,
        file,
        minimise: false,
        refusal: None,
        is_new: true,
        saving: None,
    });
}

fn free_file(editor: &Editor) -> String {
    let (file, folder) = (editor.document.file(), scenes::usual_folder(editor));
    let stem = files::stem(&editor.document);
    let free =
        (1..).map(|number| folder.join(format!("{stem}_{number}.ron"))).find(|path| !path.exists());
    paths::relative(&file.folder(), &free.unwrap_or_default()).into()
}

pub fn dialog(editor: &mut Editor, ctx: &Context) {
    let Some(mut draft) = editor.review.draft.take() else { return };
    match Task::finished(&mut draft.saving) {
        Some(Ok(file)) => {
            editor.review.pins.clear();
            editor.review.scenes.list(paths::folder_of(&file));
            editor.layout.open_tab(scenes::TITLE);
            return editor.say(format!("Saved {}", file.display()));
        }
        Some(Err(error)) => draft.refusal = Some(error.to_string()),
        None => {}
    }
    let dialog = widgets::modal(ctx, "Save a bug scene", 480.0, |ui| {
        ui.add_enabled_ui(!draft.is_busy(), |ui| {
            let is_entered =
                ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Enter));
            fields(&mut draft, editor, ui);
            widgets::modal_buttons(ui, |ui| {
                (
                    widgets::primary_button(ui, "Save the scene").clicked() || is_entered,
                    ui.button("Cancel").clicked(),
                )
            })
        })
        .inner
    });
    match dialog.inner {
        _ if draft.is_busy() => {}
        (true, _) => save(&mut draft, editor, ctx),
        (false, cancelled)
            if cancelled || (draft.scene.note.is_empty() && dialog.should_close()) =>
        {
            return;
        }
        _ => {}
    }
    editor.review.draft = Some(draft);
}

fn fields(draft: &mut Draft, editor: &Editor, ui: &mut Ui) {
    let note = TextEdit::multiline(&mut draft.scene.note)
        .hint_text("What went wrong?")
        .desired_rows(2)
        .desired_width(f32::INFINITY);
    let note = ui.add(note).accessible_name("Note");
    if std::mem::take(&mut draft.is_new) {
        note.request_focus();
    }
    ui.add_space(PADDING);
    ui.label(theme::bold("What should have happened"));
    ScrollArea::vertical().max_height(150.0).auto_shrink([false, true]).show(ui, |ui| {
        for (expectation, ticked) in &mut draft.offers {
            ui.checkbox(ticked, plain(&Claim::of(expectation).describe()));
        }
    });
    let has_expectation = draft.offers.iter().any(|(_, ticked)| *ticked);
    if !has_expectation {
        ui.weak("With no expectation the scene cannot fail. You can add one after opening it.");
    }
    ui.add_space(PADDING);
    let mut number = 0;
    draft.scene.pins.retain_mut(|pin| {
        number += 1;
        let label = format!("Pin {number}");
        widgets::row(ui, &label, "", |ui| {
            widgets::leaving_room(ui, theme::ROW_HEIGHT, |ui| {
                ui.add(TextEdit::singleline(&mut pin.note).desired_width(f32::INFINITY))
                    .accessible_name(&label)
            });
            !widgets::icon_button(ui, Icon::X, "Remove the pin").clicked()
        })
    });
    widgets::row(ui, "File", "Relative to the level", |ui| {
        ui.add(TextEdit::singleline(&mut draft.file).desired_width(f32::INFINITY))
            .accessible_name("Scene file");
    });
    ui.add_enabled(
        has_expectation,
        egui::Checkbox::new(
            &mut draft.minimise,
            "Minimise: drop whatever does not affect the failure",
        ),
    );
    ui.checkbox(&mut draft.scene.open, "Still open: report it without failing CI");
    if let Some(refusal) = &draft.refusal {
        widgets::notice(ui, Tone::Bad, refusal);
    } else if editor.document.file().path().is_none() {
        widgets::notice(
            ui,
            Tone::Warning,
            "The level has no file yet, so the scene cannot say where it came from.",
        );
    }
}

fn save(draft: &mut Draft, editor: &Editor, ctx: &Context) {
    let mut file = paths::resolve(&editor.document.file().folder(), draft.file.trim());
    if file.extension().is_none_or(|ending| !ending.eq_ignore_ascii_case("ron")) {
        file.add_extension("ron");
    }
    draft.refusal = match draft.file.trim() {
        "" => Some("Give the file a name.".into()),
        _ => file
            .exists()
            .then(|| format!("{} exists already; choose another name.", file.display())),
    };
    if draft.refusal.is_some() {
        return;
    }
    let expect = draft
        .offers
        .iter()
        .filter(|(_, ticked)| *ticked)
        .map(|(expectation, _)| expectation.clone())
        .collect();
    let (level, origin) =
        (editor.document.snapshot(), editor.document.file().path().map(Path::to_owned));
    let (moment, mut spawned, minimise) =
        (draft.scene.clone(), draft.spawned.clone(), draft.minimise);
    spawned.retain(|entity| editor.document.world().find(&entity.name).is_none());
    draft.saving = Some(Task::start(ctx, move || {
        let folder = paths::folder_of(&file);
        let mut level = Arc::unwrap_or_clone(level);
        level.entities.extend(spawned);
        let whole = scene::capture(level, moment, expect, origin.as_deref(), &folder);
        whole.check()?;
        let scene = minimise.then(|| review::minimise(&whole)).flatten().unwrap_or(whole);
        std::fs::create_dir_all(&folder).map_err(|error| level::Error::io(&folder, error))?;
        level::write_readable(&file, scene.to_ron().as_bytes()).map(|()| file)
    }));
}

//! The level's own settings, shown while nothing is selected.

use egui::Ui;

use super::{settings_form, title};
use crate::editor::commands::entities_text;
use crate::editor::files::{self, Choice};
use crate::editor::panels::form::{Form, Variant, field};
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::{self, Quantity, Tone, Unit, section};
use crate::editor::{Editor, import};
use crate::level::{Level, Pixels, Space, Underlay, YAxis};

const SPACES: [Variant<Space>; 2] = [
    (Space::ThreeD, "3D", "Bodies block with their whole shape"),
    (Space::TwoD, "2D", "Sight ignores heights: every body blocks with its footprint"),
];

const Y_AXES: [Variant<YAxis>; 2] = [
    (YAxis::Down, "Down", "As in Tiled, LDtk and Godot"),
    (YAxis::Up, "Up", "As in Bevy and Unity"),
];

pub fn show(editor: &mut Editor, ui: &mut Ui) {
    let document = &editor.document;
    title(ui, Icon::Map, |ui| {
        let state = if document.is_modified() {
            "unsaved changes".into()
        } else {
            entities_text(document.handles().len())
        };
        egui::Sides::new().shrink_left().truncate().show(
            ui,
            |ui| ui.label(theme::bold(files::file_name(document))),
            |ui| ui.weak(state),
        );
    });
    let export_name = format!("{}.export.ron", files::stem(document));
    let has_shared_edits = files::has_shared_edits(editor);
    let has_underlay = document.level().underlay.is_some();
    settings_form(editor, ui, |ui, level| {
        section(ui, "Level", |ui| {
            general(ui, level);
            // Another config would replace the edits to this one for good.
            ui.add_enabled_ui(!has_shared_edits, |ui| shared_config(ui, level));
            if has_shared_edits {
                ui.weak("Save the edits to its profiles before choosing another.");
            }
        });
        section(ui, "Game", |ui| game(ui, level, export_name));
        if has_underlay {
            section(ui, "Underlay", |ui| underlay(ui, level));
        }
    });
    if !has_underlay {
        section(ui, "Underlay", |ui| _ = import::TRACE.button(editor, ui));
    }
    widgets::empty_state(
        ui,
        Icon::MousePointerClick,
        "Nothing is selected",
        "Click something in a view or in the outliner to edit it.",
    );
}

fn general(ui: &mut Ui, level: &Form<Level>) {
    widgets::row(ui, "Title", "For people; the game need not use it", |ui| {
        field!(level.name).text_field(ui, "Title", "Untitled")
    });
    field!(level.space).variants(ui, "Space", &SPACES, "Whether sight takes heights into account");
    field!(level.ground).flag(
        ui,
        "Ground",
        "Flat ground at height 0 blocks sight. Switch it off for basements, terrain and meshes",
    );
}

fn shared_config(ui: &mut Ui, level: &Form<Level>) {
    let tip =
        "A file of sights and lenses that several levels use. Edits to them are saved to that file";
    field!(level.config).optional_file(
        ui,
        "Shared config",
        Choice::open("Choose a shared config", &["ron"]),
        tip,
    );
    if let Some(failure) =
        level.first().and_then(|level| level.assets.failures.get(level.config.as_ref()?))
    {
        widgets::notice(ui, Tone::Bad, failure);
    }
}

fn game(ui: &mut Ui, level: &Form<Level>, export_name: String) {
    let tip = "Every save also writes a self-contained export here, as RON or JSON by its ending";
    field!(level.export_to).optional_file(
        ui,
        "Export on save",
        Choice::save("Export at every save to", &["ron", "json"], export_name),
        tip,
    );
    let pixels = field!(level.pixels);
    widgets::row(
        ui,
        "Pixels",
        "For a 2D game: lengths and positions are then shown in its pixels",
        |ui| {
            pixels.switch(ui, "Pixels", Pixels { per_metre: 32.0, y: YAxis::default() });
        },
    );
    widgets::indented(ui, |ui| {
        let pixels = pixels.some();
        field!(pixels.per_metre).number(
            ui,
            "To the metre",
            Quantity::new(Unit::Plain, 0.001, 1e6),
            "Usually the size of a tile",
        );
        field!(pixels.y).variants(
            ui,
            "Y runs",
            &Y_AXES,
            "Which way the game's y runs in the top view",
        );
    });
}

fn underlay(ui: &mut Ui, level: &Form<Level>) {
    let underlay = field!(level.underlay);
    underlay.path(
        ui,
        ("Picture", "An image under the top view, to trace on"),
        Choice::open("Choose a picture", &["png", "jpg", "jpeg", "webp"]),
        |underlay| underlay.as_ref().map(|underlay| &underlay.file),
        |underlay, file| {
            *underlay = underlay.take().zip(file).map(|(old, file)| Underlay { file, ..old });
        },
    );
    if let Some(underlay) = underlay.some().present() {
        widgets::row(ui, "Corner", "Where its top left corner lies", |ui| {
            field!(underlay.corner).place_fields(ui, "Corner")
        });
        field!(underlay.size).extent(ui, "Extent", "How much ground it covers along X and Z");
    }
}

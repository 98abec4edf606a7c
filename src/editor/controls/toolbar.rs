//! Undo, snapping and the storey in the tool bar, and the settings of the current tool.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{PopupCloseBehavior, Ui};

use crate::editor::theme::{self, Icon};
use crate::editor::tools::{self, Gap, Outline, PropShape, Tool};
use crate::editor::widgets::{self, Quantity, Unit};
use crate::editor::{Action, Editor, Storey, commands};
use crate::level::{Role, Space};

const SIZE: Quantity = Quantity::new(Unit::Metres, 0.1, 100.0);

pub fn show(editor: &mut Editor, ui: &mut Ui) {
    for action in ["Undo", "Redo"].into_iter().filter_map(Action::find) {
        action.icon_button(editor, ui);
    }
    ui.separator();
    for action in
        ["Snap to grid", "Snap to angle", "Snap to wall ends"].into_iter().filter_map(Action::find)
    {
        action.switch_button(editor, ui);
    }
    let snap = &mut editor.tools.snap;
    let steps = MenuButton::new(format!("{} m  {}°", snap.grid, snap.angle));
    let (button, _) = steps
        .config(MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside))
        .ui(ui, |ui| {
            ui.set_width(180.0);
            widgets::row(ui, "Grid", "The step of moves and nudges.", |ui| {
                widgets::number(
                    ui,
                    "Grid step",
                    &mut snap.grid,
                    Quantity::new(Unit::Metres, 0.01, 100.0),
                )
            });
            widgets::row(ui, "Angle", "The step of turns.", |ui| {
                widgets::number(
                    ui,
                    "Angle step",
                    &mut snap.angle,
                    Quantity::new(Unit::Degrees, 0.1, 90.0),
                )
            });
        });
    button.accessible_name("Snapping steps").on_hover_text("The steps of the grid and of angles");
    ui.separator();
    if editor.document.level().space == Space::ThreeD {
        storeys(editor, ui);
        ui.separator();
    }
}

fn storeys(editor: &mut Editor, ui: &mut Ui) {
    let title = |floor: f32| {
        if floor == 0.0 { "Ground".to_owned() } else { format!("Storey at {floor} m") }
    };
    let active = editor.storey.floor;
    let menu =
        widgets::combo_box(ui, "storey", title(active).into()).width(120.0).show_ui(ui, |ui| {
            if widgets::menu_item(ui, Icon::Plus, "Add storey") {
                commands::add_storey(editor);
            }
            ui.separator();
            for floor in Storey::floors(&editor.document, active).into_iter().rev() {
                if ui.selectable_label(floor == active, title(floor)).clicked() {
                    commands::go_to_floor(editor, floor);
                }
            }
        });
    menu.response
        .accessible_name("Active storey")
        .on_hover_text("The storey that things are placed on. What is above it is cut away.");
}

pub fn tool_options(editor: &mut Editor, ui: &mut Ui) {
    let tool = editor.tools.tool();
    let species = matches!(tool, Tool::Brush | Tool::Place(Role::Tree))
        .then(|| tools::species_names(&editor.document));
    let options = &mut editor.tools.options;
    ui.spacing_mut().item_spacing.x = theme::GAP;
    if let Some(names) = species {
        if !names.contains(&options.species) {
            options.species = tools::Options::default().species;
        }
        let menu = widgets::combo_box(ui, "species", options.species.as_str().into())
            .width(90.0)
            .show_ui(ui, |ui| {
                names.iter().for_each(|name| {
                    _ = ui.selectable_value(&mut options.species, name.clone(), name.as_str())
                });
            });
        menu.response.accessible_name("Species to plant");
    }
    match tool {
        Tool::Place(Role::Prop) => _ = widgets::segmented(ui, &mut options.prop, &PropShape::ALL),
        Tool::Draw(Outline::Wall | Outline::Room) => {
            field(ui, "Height", &mut options.wall_height, SIZE);
            field(
                ui,
                "Thickness",
                &mut options.wall_thickness,
                Quantity::new(Unit::Metres, 0.0, 10.0),
            );
        }
        Tool::Draw(Outline::Ramp) => field(ui, "Width", &mut options.ramp_width, SIZE),
        Tool::Door => field(ui, "Width", &mut options.gap_width, SIZE),
        Tool::Opening => {
            widgets::segmented(
                ui,
                &mut options.gap,
                &[(Gap::Window, "Window"), (Gap::Doorway, "Doorway")],
            );
            field(ui, "Width", &mut options.gap_width, SIZE);
        }
        Tool::Brush => {
            options.brush_erases ^=
                widgets::icon_toggle(ui, Icon::Eraser, "Erase trees", options.brush_erases)
                    .clicked();
            field(ui, "Radius", &mut options.brush_radius, Quantity::new(Unit::Metres, 0.5, 100.0));
            field(
                ui,
                "Spacing",
                &mut options.brush_spacing,
                Quantity::new(Unit::Metres, 0.5, 50.0),
            );
            field(ui, "Size ±", &mut options.brush_variety, Quantity::new(Unit::Share, 0.0, 0.9));
        }
        _ => {}
    }
}

fn field(ui: &mut Ui, label: &str, value: &mut f32, quantity: Quantity) {
    ui.add_space(theme::GAP);
    ui.weak(label);
    ui.allocate_ui(egui::vec2(54.0, theme::ROW_HEIGHT), |ui| {
        widgets::number(ui, &format!("Tool {}", label.to_lowercase()), value, quantity)
    });
}

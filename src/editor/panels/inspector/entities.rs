//! The sections of the selected entities.

use std::rc::Rc;

use egui::{Label, Ui};

use super::subjects::{Group, Subjects};
use super::{kinds, links, motion, properties, title};
use crate::editor::commands::entities_text;
use crate::editor::panels::capitalised;
use crate::editor::panels::form::{Form, Shared, field};
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::{self, MIXED, Quantity, grouped, section, section_with};
use crate::editor::{Document, Editor};
use crate::level::{Entity, Name, Role, Sweep};

pub fn show(editor: &mut Editor, ui: &mut Ui) {
    let subjects = Subjects::of(editor, ui);
    heading(editor, ui, &subjects);
    section(ui, "Placement", |ui| subjects.all.form(editor, ui, placement));
    for (&role, group) in &subjects.by_role {
        ui.push_id(role, |ui| kind(editor, ui, role, group, subjects.by_role.len() > 1));
    }
    links::sight(editor, ui, &subjects.all);
    movement(editor, ui, &subjects);
    subjects.all.form(editor, ui, |ui, entity, _| {
        let (all, keys) = (field!(entity.properties), &subjects.property_keys);
        section_with(
            ui,
            "Properties",
            |ui| properties::add_button(ui, &all, keys),
            |ui| properties::rows(ui, &all, keys),
        );
    });
}

fn heading(editor: &mut Editor, ui: &mut Ui, subjects: &Subjects) {
    let mut roles = subjects.by_role.keys();
    let icon = roles
        .next()
        .filter(|_| roles.len() == 0)
        .map_or(Icon::Boxes, |&role| widgets::role_icon(role));
    title(ui, icon, |ui| match subjects.all.handles.len() {
        1 => subjects.all.form(editor, ui, |ui, entity, _| {
            let name = entity.first().map_or("", |entity| &entity.name);
            if let Some(typed) = widgets::text_field(ui, "Name", name, "") {
                entity.change("Rename", move |entity| entity.name = typed.trim().into());
            }
        }),
        count => _ = ui.label(theme::bold(entities_text(count))),
    });
}

fn placement(ui: &mut Ui, entity: &Form<Entity>, document: &Document) {
    let tip = match document.level().pixels {
        Some(_) => "The game's x and y, and the height, in pixels",
        None => "Where it stands, in metres along X, Y (up) and Z",
    };
    widgets::row(ui, "Position", tip, |ui| field!(entity.at).place_fields(ui, "Position"));
    field!(entity.yaw).number(
        ui,
        "Yaw",
        Quantity::ANGLE,
        "Turns it to the left; at 0 it faces −Z, up the top view",
    );
    field!(entity.pitch).number(ui, "Pitch", Quantity::ANGLE, "Tilts it upwards");
    field!(entity.roll).number(ui, "Roll", Quantity::ANGLE, "Turns it about its facing");
    field!(entity.scale).number(
        ui,
        "Scale",
        Quantity::SCALE,
        "Multiplies its body, and not its sight",
    );
    layer(ui, entity, document);
    if let Some(source) = entity.only().and_then(|entity| entity.source.as_deref()) {
        widgets::row(ui, "Imported from", "Importing that file again replaces this entity", |ui| {
            widgets::leaving_room(ui, theme::ROW_HEIGHT, |ui| {
                ui.add(Label::new(source).truncate())
            });
            if widgets::icon_button(ui, Icon::Unlink, "Keep it when importing again").clicked() {
                entity.change("Detach from its source", |entity| entity.source = None);
            }
        });
    }
}

fn layer(ui: &mut Ui, entity: &Form<Entity>, document: &Document) {
    let Some(Shared { value, mixed }) = entity.survey("layer", Entity::layer_name) else { return };
    let current = if mixed { MIXED } else { value };
    let mut chosen = None;
    widgets::row(
        ui,
        "Layer",
        "Sights and lenses name layers to look for, see through or leave unfaded",
        |ui| {
            widgets::sticky_dropdown(ui, "Layer", current, |ui| {
                if let Some(typed) = widgets::text_field(ui, "New layer", "", "New layer…") {
                    chosen = Some(typed.trim().into());
                }
                for name in document.layers().keys() {
                    if ui.selectable_label(!mixed && name == value, name.as_str()).clicked() {
                        chosen = Some(name.clone());
                    }
                }
                ui.separator();
                if ui.button("That of its kind").clicked() {
                    chosen = Some(Name::default());
                }

                if chosen.is_some() {
                    ui.close();
                }
            })
        },
    );
    if let Some(name) = chosen {
        entity.change("Change layer", move |entity| {
            entity.layer =
                (!name.is_empty() && name != entity.kind.role().name()).then(|| name.clone());
        });
    }
}

fn kind(editor: &mut Editor, ui: &mut Ui, role: Role, group: &Rc<Group>, among_others: bool) {
    if role == Role::Marker {
        return;
    }
    let mut narrow = false;
    let buttons = |ui: &mut Ui| {
        if among_others {
            narrow = widgets::icon_button(
                ui,
                Icon::Funnel,
                &format!("Select only each {}", role.name()),
            )
            .clicked();
            ui.weak(grouped(group.handles.len()));
        }
    };
    section_with(ui, &capitalised(role.name()), buttons, |ui| match role {
        Role::Camera => links::camera_rows(editor, ui, group),
        Role::Tree => links::species_row(editor, ui, group),
        _ => group.form(editor, ui, |ui, entity, _| kinds::rows(ui, &field!(entity.kind))),
    });
    match role {
        _ if among_others => {}
        Role::Camera => links::lens(editor, ui, group),
        Role::Tree => links::species(editor, ui, group),
        _ => group
            .form(editor, ui, |ui, entity, _| kinds::outline_sections(ui, &field!(entity.kind))),
    }
    if narrow {
        editor.document.select(group.handles.iter().copied());
    }
}

fn movement(editor: &mut Editor, ui: &mut Ui, subjects: &Subjects) {
    section(ui, "Movement", |ui| {
        subjects.all.form(editor, ui, |ui, entity, _| {
            widgets::row(ui, "Sweep", "Swings it from side to side", |ui| {
                field!(entity.sweep).switch(ui, "Sweep", Sweep::default())
            });
        });
        if !subjects.sweeping.handles.is_empty() {
            widgets::indented(ui, |ui| {
                subjects.sweeping.form(editor, ui, |ui, entity, _| motion::sweep_rows(ui, entity))
            });
        }
        subjects.all.form(editor, ui, |ui, entity, _| motion::patrol_switch(ui, entity));
        if !subjects.patrolling.handles.is_empty() {
            widgets::indented(ui, |ui| {
                subjects
                    .patrolling
                    .form(editor, ui, |ui, entity, _| motion::patrol_rows(ui, entity))
            });
        }
    });
}

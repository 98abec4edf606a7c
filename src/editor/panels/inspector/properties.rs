//! Free-form values, for the game's own use.

use std::collections::BTreeMap;

use egui::Ui;

use crate::editor::document::free_name;
use crate::editor::panels::form::{Form, variant};
use crate::editor::theme::{GAP, Icon, ROW_HEIGHT};
use crate::editor::widgets::{self, MIXED};
use crate::level::{Name, Property};

type Properties = BTreeMap<Name, Property>;

pub fn add_button(ui: &mut Ui, properties: &Form<Properties>, keys: &[Name]) {
    let button = widgets::icon_button(ui, Icon::Plus, "Add a property");
    egui::Popup::menu(&button).show(|ui| {
        for (icon, label, value) in [
            (Icon::Type, "Text", Property::Text(String::new())),
            (Icon::Hash, "Whole number", Property::Integer(0)),
            (Icon::Percent, "Number", Property::Number(0.0)),
            (Icon::ToggleLeft, "Yes or no", Property::Bool(false)),
        ] {
            if widgets::menu_item(ui, icon, label) {
                let key = free_name("property", |name| keys.iter().any(|key| key == name));
                properties.change("Add a property", move |all| {
                    _ = all.insert(key.clone(), value.clone())
                });
            }
        }
    });
}

/// A row for each of `keys`. A value is set on every subject, whether or not it had that key.
pub fn rows(ui: &mut Ui, properties: &Form<Properties>, keys: &[Name]) {
    if keys.is_empty() {
        ui.weak("Values for the game's own use.");
    }
    widgets::items_in_sight(ui, keys.len(), 1, |ui, place| {
        let key = keys[place].clone();
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            let room = ui.available_width() - widgets::label_width(ui.available_width());
            let typed = widgets::leaving_room(ui, room, |ui| {
                widgets::text_field(ui, &format!("Name of {key}"), &key, "")
            });
            if let Some(new) = typed
                .map(|typed| Name::from(typed.trim()))
                .filter(|new| !new.is_empty() && !keys.contains(new))
            {
                let old = key.clone();
                properties.change("Rename a property", move |all| {
                    if let Some(value) = all.remove(&old) {
                        all.insert(new.clone(), value);
                    }
                });
            }
            widgets::leaving_room(ui, ROW_HEIGHT, |ui| value(ui, properties, &key));
            if widgets::icon_button(ui, Icon::X, &format!("Remove {key}")).clicked() {
                properties.change("Remove a property", move |all| _ = all.remove(&key));
            }
        });
    });
}

fn value(ui: &mut Ui, properties: &Form<Properties>, key: &Name) {
    let (reading, writing) = (key.clone(), key.clone());
    let property =
        properties.part(key, move |all| all.get(&reading), move |all| all.get_mut(&writing));
    let mixed = properties.survey(key, |all| all.get(key)).is_some_and(|shared| shared.mixed);
    let new = match property.first() {
        None => None,
        Some(Property::Bool(_)) if !mixed => {
            return variant!(property, Property::Bool(on) => on).flag_field(ui, key);
        }
        Some(first) => {
            let (text, hint) = if mixed { (String::new(), MIXED) } else { (as_text(first), "") };
            widgets::text_field(ui, key, &text, hint).and_then(|typed| parse_like(first, typed))
        }
    };
    if let Some(new) = new {
        let key = key.clone();
        properties.change("Change a property", move |all| _ = all.insert(key.clone(), new.clone()));
    }
}

// Typed as text, because a drag field would round large whole numbers such as identifiers.
fn as_text(property: &Property) -> String {
    match property {
        Property::Bool(on) => on.to_string(),
        Property::Integer(number) => number.to_string(),
        Property::Number(number) => format!("{number:?}"),
        Property::Text(text) => text.clone(),
    }
}

fn parse_like(old: &Property, typed: String) -> Option<Property> {
    match old {
        Property::Bool(_) => typed.trim().parse().ok().map(Property::Bool),
        Property::Integer(_) => typed.trim().parse().ok().map(Property::Integer),
        Property::Number(_) => typed
            .trim()
            .replace(',', ".")
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite())
            .map(Property::Number),
        Property::Text(_) => Some(Property::Text(typed)),
    }
}

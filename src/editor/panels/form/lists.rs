//! Rows for lists.

use egui::Ui;

use super::{Form, change_of};
use crate::editor::theme::{Icon, ROW_HEIGHT};
use crate::editor::widgets;
use crate::level::Name;

/// A row of the fields that `fields` adds, and a button to remove what they stand for.
/// Returns whether that was clicked.
pub fn removable_row(
    ui: &mut Ui,
    label: &str,
    tip: &str,
    can_remove: bool,
    fields: impl FnOnce(&mut Ui),
) -> bool {
    widgets::row(ui, label, tip, |ui| {
        widgets::leaving_room(ui, ROW_HEIGHT, fields);
        let name = format!("Remove {}", label.to_lowercase());
        ui.add_enabled_ui(can_remove, |ui| widgets::icon_button(ui, Icon::X, &name)).inner.clicked()
    })
}

impl<T: 'static> Form<'_, Vec<T>> {
    /// The length of the first subject's list.
    pub fn count(&self) -> usize {
        self.first().map_or(0, Vec::len)
    }

    /// A row for one item, which can be removed while the list is longer than `fewest`.
    pub fn item_row(
        &self,
        ui: &mut Ui,
        label: &str,
        tip: &str,
        place: usize,
        fewest: usize,
        fields: impl FnOnce(&mut Ui, &Form<T>),
    ) {
        if removable_row(ui, label, tip, self.count() > fewest, |ui| fields(ui, &self.item(place)))
        {
            self.change(format!("Remove {}", label.to_lowercase()), move |list| {
                remove(list, place)
            });
        }
    }
}

/// Takes out the item at `place`, if there is one.
fn remove<T>(list: &mut Vec<T>, place: usize) {
    if place < list.len() {
        list.remove(place);
    }
}

impl Form<'_, Vec<Name>> {
    /// A row that ticks any number of layers, whether `known` or new.
    pub fn layers(&self, ui: &mut Ui, label: &str, known: &[Name], tip: &str) {
        let Some(ticked) = self.first() else { return };
        let summary = if ticked.is_empty() { "None".into() } else { ticked.join(", ") };
        let mut toggled = None;
        widgets::row(ui, label, tip, |ui| {
            widgets::sticky_dropdown(ui, label, summary, |ui| {
                for name in known.iter().chain(ticked.iter().filter(|name| !known.contains(name))) {
                    if ui.checkbox(&mut ticked.contains(name), name.as_str()).changed() {
                        toggled = Some(name.clone());
                    }
                }
                if let Some(typed) = widgets::text_field(ui, "Another layer", "", "Another layer…")
                {
                    toggled = Some(typed.trim().into());
                }
            })
        });
        if let Some(name) = toggled.filter(|name| !name.is_empty()) {
            self.change(change_of(label), move |names| {
                match names.iter().position(|other| *other == name) {
                    Some(place) => remove(names, place),
                    None => names.push(name.clone()),
                }
            });
        }
    }
}

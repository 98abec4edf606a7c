//! The rows that a form shows, one for each type of value.

use std::mem::discriminant;

use egui::{Checkbox, Ui, WidgetText};

use super::{Form, Shared, change_of};
use crate::editor::widgets::{self, MIXED, NumberField, Quantity};

/// One entry of a drop-down of variants: what choosing it starts from, its name, and what it does.
pub type Variant<T> = (T, &'static str, &'static str);

impl<T: egui::emath::Numeric> Form<'_, T> {
    /// A row for a number.
    pub fn number(&self, ui: &mut Ui, label: &str, quantity: Quantity, tip: &str) {
        if self.first().is_some() {
            widgets::row(ui, label, tip, |ui| {
                self.number_field(ui, label, quantity, |field| field)
            });
        }
    }

    /// The field alone, as `dress` sets it up.
    pub fn number_field(
        &self,
        ui: &mut Ui,
        name: &str,
        quantity: Quantity,
        dress: impl FnOnce(NumberField) -> NumberField,
    ) {
        let Some(Shared { value, mixed }) = self.shared() else { return };
        let field = NumberField::new(
            value.to_f64(),
            quantity.in_pixels(self.pixels.map(|pixels| pixels.per_metre)),
        )
        .mixed(mixed);
        if let (_, Some(edit)) = dress(field).show(ui, name) {
            self.change(change_of(name), move |value| {
                let new = edit.applied(value.to_f64(), quantity);
                *value = T::from_f64(if T::INTEGRAL { new.round() } else { new });
            });
        }
    }
}

impl<T: egui::emath::Numeric> Form<'_, Option<T>> {
    /// A row for a number that can be switched off, and that starts from `initial`.
    pub fn optional_number(
        &self,
        ui: &mut Ui,
        label: &str,
        quantity: Quantity,
        initial: T,
        tip: &str,
    ) {
        widgets::row(ui, label, tip, |ui| {
            self.switch(ui, &format!("Use {}", label.to_lowercase()), initial);
            self.some().number_field(ui, label, quantity, |field| field);
        });
    }
}

impl<T: Clone + 'static> Form<'_, Option<T>> {
    /// A box that adds `initial` to the subjects that have nothing, or takes the value from all.
    pub fn switch(&self, ui: &mut Ui, name: &str, initial: T) {
        match self.survey("is some", Option::is_some).and_then(|shared| tick_box(ui, name, &shared))
        {
            Some(true) => self.change(change_of(name), move |value| {
                _ = value.get_or_insert_with(|| initial.clone())
            }),
            Some(false) => self.set(name, None),
            None => {}
        }
    }
}

impl Form<'_, bool> {
    /// A row for a yes or no.
    pub fn flag(&self, ui: &mut Ui, label: &str, tip: &str) {
        if self.first().is_some() {
            widgets::row(ui, label, tip, |ui| self.flag_field(ui, label));
        }
    }

    /// The box alone.
    pub fn flag_field(&self, ui: &mut Ui, name: &str) {
        if let Some(on) =
            self.survey("flag", |on| *on).and_then(|shared| tick_box(ui, name, &shared))
        {
            self.set(name, on);
        }
    }
}

/// A box that shows a dash for mixed values. Returns its new state when it is clicked.
pub fn tick_box(ui: &mut Ui, name: &str, shared: &Shared<bool>) -> Option<bool> {
    let mut on = shared.value && !shared.mixed;
    ui.add(Checkbox::without_text(&mut on).indeterminate(shared.mixed))
        .accessible_name(name)
        .changed()
        .then_some(on)
}

impl<T: Clone + 'static> Form<'_, T> {
    /// A row that chooses among the variants of an enum. Subjects that have the chosen one keep its settings.
    pub fn variants(&self, ui: &mut Ui, label: &str, options: &[Variant<T>], tip: &str) {
        let Some(Shared { value, mixed }) = self.survey("variant", discriminant) else { return };
        let current = options
            .iter()
            .find(|option| discriminant(&option.0) == value)
            .map_or("", |option| option.1);
        widgets::row(ui, label, tip, |ui| {
            widgets::dropdown(ui, label, or_mixed(current, mixed), |ui| {
                for (option, name, meaning) in options {
                    let entry = ui
                        .selectable_label(!mixed && *name == current, *name)
                        .on_hover_text(*meaning);
                    if entry.clicked() {
                        let option = option.clone();
                        self.change(change_of(label), move |value| {
                            if discriminant(value) != discriminant(&option) {
                                value.clone_from(&option);
                            }
                        });
                    }
                }
            });
        });
    }
}

impl<T: Clone + PartialEq + 'static> Form<'_, T> {
    /// A drop-down that shows the value as `describe` does, and lists what `options` gives once it is open.
    pub fn pick(
        &self,
        ui: &mut Ui,
        name: &str,
        describe: impl Fn(&T) -> String,
        options: impl FnOnce(&mut Ui) -> Vec<T>,
    ) {
        let Some(Shared { value, mixed }) = self.shared() else { return };
        widgets::sticky_dropdown(ui, name, or_mixed(&describe(value), mixed), |ui| {
            for option in options(ui) {
                if ui.selectable_label(!mixed && option == *value, describe(&option)).clicked() {
                    self.set(name, option);
                    ui.close();
                }
            }
        });
    }
}

impl<T: AsRef<str> + From<String> + Clone + PartialEq + 'static> Form<'_, T> {
    /// A field for text.
    pub fn text_field(&self, ui: &mut Ui, name: &str, hint: &str) {
        let Some(Shared { value, mixed }) = self.shared() else { return };
        let (text, hint) = if mixed { ("", MIXED) } else { (value.as_ref(), hint) };
        if let Some(typed) = widgets::text_field(ui, name, text, hint) {
            self.set(name, typed.into());
        }
    }
}

fn or_mixed(text: &str, mixed: bool) -> WidgetText {
    if mixed { egui::RichText::new(MIXED).weak().into() } else { text.into() }
}

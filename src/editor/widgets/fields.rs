//! Fields for text and for a choice.

use egui::{Align2, ComboBox, Key, Response, TextEdit, Ui, WidgetText};

use crate::editor::theme::{self, Icon};

/// A line of text that fills its row. Returns the new text once, when the user leaves the field
/// having changed it; Escape leaves it as it was.
pub fn text_field(ui: &mut Ui, name: &str, text: &str, hint: &str) -> Option<String> {
    let id = ui.make_persistent_id(("text field", name));
    let draft = ui.data_mut(|data| data.remove_temp::<String>(id));
    let mut typed = draft.unwrap_or_else(|| text.into());
    let response =
        line(ui, TextEdit::singleline(&mut typed).id(id).hint_text(hint)).accessible_name(name);
    if response.has_focus() {
        if typed != text {
            ui.data_mut(|data| data.insert_temp(id, typed));
        }
        return None;
    }
    let cancelled = ui.input(|input| input.key_pressed(Key::Escape));
    (response.lost_focus() && !cancelled && typed != text).then_some(typed)
}

/// A field that filters a list as the user types.
pub fn search_field(ui: &mut Ui, name: &str, query: &mut String) -> Response {
    let lens = theme::icon(Icon::Search).color(theme::colours(ui).weak);
    line(ui, TextEdit::singleline(query).prefix(lens).hint_text(name)).accessible_name(name)
}

fn line(ui: &mut Ui, edit: TextEdit) -> Response {
    let typing = theme::typing_selection(ui);
    let before = std::mem::replace(&mut ui.visuals_mut().selection, typing);
    let response = ui.add(edit.align(Align2::LEFT_CENTER).desired_width(ui.available_width()));
    ui.visuals_mut().selection = before;
    response
}

/// A drop-down that fills its row, showing `current` and holding whatever `menu` adds.
pub fn dropdown(
    ui: &mut Ui,
    name: &str,
    current: impl Into<WidgetText>,
    menu: impl FnOnce(&mut Ui),
) -> Response {
    combo_box(ui, name, current.into()).truncate().show_ui(ui, menu).response.accessible_name(name)
}

/// The same, for a menu that stays open while it is clicked in.
pub fn sticky_dropdown(
    ui: &mut Ui,
    name: &str,
    current: impl Into<WidgetText>,
    menu: impl FnOnce(&mut Ui),
) -> Response {
    let sticky = combo_box(ui, name, current.into())
        .truncate()
        .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    sticky.show_ui(ui, menu).response.accessible_name(name)
}

/// A drop-down in the theme's look, for a caller that sets its own width.
pub fn combo_box(ui: &Ui, name: &str, current: WidgetText) -> ComboBox<'static> {
    ComboBox::from_id_salt(name)
        .popup_style(egui::menu::menu_style.into())
        .width(ui.available_width())
        .selected_text(current)
        .icon(|ui, rect, _, _| {
            let (glyph, font) = (Icon::ChevronDown.unicode(), theme::icon_font(theme::TEXT_SIZE));
            ui.painter().text(
                rect.center(),
                Align2::CENTER_CENTER,
                glyph,
                font,
                theme::colours(ui).weak,
            );
        })
}

/// A drop-down of fixed options. Returns whether the value changed.
pub fn choice<T: Clone + PartialEq>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    options: &[(T, &str)],
) -> bool {
    let current = options.iter().find(|(option, _)| option == value).map_or("", |(_, label)| label);
    let mut changed = false;
    dropdown(ui, name, current, |ui| {
        for (option, label) in options {
            changed |= ui.selectable_value(value, option.clone(), *label).changed();
        }
    });
    changed
}

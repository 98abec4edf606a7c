//! The pieces that panels and dialogs are built from.

mod buttons;
mod fields;
mod icons;
mod layout;
mod list;
mod modal;
mod number;
mod quantity;
#[cfg(test)]
pub(crate) mod testing;

pub use buttons::{
    button, icon_button, icon_toggle, menu_item, primary_button, segmented, tab, tab_strip,
    tool_button,
};
pub use fields::{choice, combo_box, dropdown, search_field, sticky_dropdown, text_field};
pub use icons::role_icon;
pub use layout::{
    Tone, add_row, badge, empty_state, folded_section, grouped, header, indented, label_width,
    leaving_room, notice, padded, row, section, section_with,
};
pub use list::{ListRow, items_in_sight, list};
pub use modal::{modal, modal_buttons};
pub use number::{MIXED, NumberEdit, NumberField, number};
pub use quantity::{Quantity, Unit};

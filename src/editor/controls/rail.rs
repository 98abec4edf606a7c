use egui::{Panel, ScrollArea, Separator, Ui, scroll_area::ScrollBarVisibility};

use crate::editor::{Action, Editor, Menu, theme};

/// The tools' buttons, down the side of the views.
pub fn rail(editor: &mut Editor, ui: &mut Ui) {
    let frame = theme::bar_frame(ui).inner_margin(theme::GAP);
    let width = theme::ROW_HEIGHT + theme::PADDING + 2.0 * theme::GAP + 1.0;
    Panel::left("tool rail").frame(frame).resizable(false).exact_size(width).show(ui, |ui| {
        ScrollArea::vertical().scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden).show(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                for tool in Action::all()
                    .filter(|action| action.menu == Menu::Tools && action.icon.is_some())
                {
                    if tool.starts_group {
                        ui.add(Separator::default().spacing(theme::PADDING));
                    }
                    tool.icon_button(editor, ui);
                }
            },
        );
    });
}

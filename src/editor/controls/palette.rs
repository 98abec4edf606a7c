//! Finds any action by a few letters of its name.

use egui::{Align2, Context, Id, Key, Modal, Modifiers, vec2};

use super::Dialog;
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::{self, ListRow};
use crate::editor::{Action, Editor};

const ROWS: f32 = 14.0;

#[derive(Default)]
pub struct Palette {
    query: String,
    chosen: usize,
}

impl Palette {
    pub fn show(mut self, editor: &mut Editor, ctx: &Context) {
        let pressed =
            |key| ctx.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let (up, down, enter) =
            (pressed(Key::ArrowUp), pressed(Key::ArrowDown), pressed(Key::Enter) > 0);
        let (id, mut picked) = (Id::unique("command palette"), None);
        let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, 90.0));
        let modal = Modal::new(id).area(area).show(ctx, |ui| {
            ui.set_width(460.0);
            let field = widgets::search_field(ui, "Type a command", &mut self.query);
            field.request_focus();
            let found = matching(editor, &self.query);
            self.chosen = if field.changed() {
                0
            } else {
                (self.chosen + down).saturating_sub(up).min(found.len().saturating_sub(1))
            };
            picked = found.get(self.chosen).copied().filter(|_| enter);
            if found.is_empty() {
                ui.weak("No command has that name.");
            }
            let reveal = (up + down > 0 || field.changed()).then_some(self.chosen);
            ui.allocate_ui(vec2(ui.available_width(), ROWS * theme::ROW_HEIGHT), |ui| {
                widgets::list(ui, "commands", found.len(), reveal, |ui, row| {
                    let action = found[row];
                    let detail = if action.keys.is_empty() {
                        action.menu.title()
                    } else {
                        action.key_text(ctx)
                    };
                    let entry = ListRow::new(action.label)
                        .icon(action.icon.unwrap_or(Icon::Dot))
                        .detail(&detail);
                    if entry
                        .selected(row == self.chosen)
                        .dimmed(!action.is_enabled(editor))
                        .show(ui)
                        .clicked()
                    {
                        picked = Some(action);
                    }
                });
            });
        });
        match picked.filter(|action| action.is_enabled(editor)) {
            Some(action) => action.run(editor, ctx),
            None if modal.should_close() => {}
            None => editor.controls.dialog = Some(Dialog::Palette(self)),
        }
    }
}

/// The best first; among equals, those that can run now.
fn matching(editor: &Editor, query: &str) -> Vec<&'static Action> {
    let query = query.trim().to_lowercase();
    let rank = |action: &Action| {
        let label = action.label.to_lowercase();
        let everything = format!(
            "{label} {} {} {}",
            action.menu.title(),
            action.submenu.unwrap_or_default(),
            action.help
        )
        .to_lowercase();
        let has_words = |text: &str| query.split_whitespace().all(|word| text.contains(word));
        let mut letters = label.chars();
        let has_letters = query
            .chars()
            .filter(|letter| !letter.is_whitespace())
            .all(|wanted| letters.any(|letter| letter == wanted));
        [label.starts_with(&query), has_words(&label), has_words(&everything), has_letters]
            .iter()
            .position(|&matches| matches)
    };
    let mut found: Vec<_> = Action::all()
        .filter_map(|action| Some(((rank(action)?, !action.is_enabled(editor)), action)))
        .collect();
    found.sort_by_key(|&(rank, _)| rank);
    found.into_iter().map(|(_, action)| action).collect()
}

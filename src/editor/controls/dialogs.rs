//! The small dialogs: renaming, and the list of shortcuts.

use egui::text::{CCursor, CCursorRange};
use egui::{Align, Context, Key, Layout, ScrollArea, TextEdit};

use super::Dialog;
use crate::editor::widgets::{self, Tone};
use crate::editor::{Action, Editor, Menu, theme};
use crate::level::{Name, Need, Referent};

pub struct Rename {
    old: Name,
    typed: String,
    refusal: Option<String>,
}

impl Rename {
    pub fn of(name: &Name) -> Self {
        Self { old: name.clone(), typed: name.to_string(), refusal: None }
    }

    pub fn show(mut self, editor: &mut Editor, ctx: &Context) {
        let modal = widgets::modal(ctx, "Rename", 320.0, |ui| {
            let mut field =
                TextEdit::singleline(&mut self.typed).desired_width(f32::INFINITY).show(ui);
            let response = (*field.response).clone().accessible_name("New name");
            if !response.has_focus() {
                response.request_focus();
                field.state.cursor.set_char_range(Some(CCursorRange::two(
                    CCursor::new(0),
                    CCursor::new(self.typed.chars().count()),
                )));
                field.state.store(ctx, response.id);
            }
            match &self.refusal {
                Some(refusal) => widgets::notice(ui, Tone::Bad, refusal),
                None => _ = ui.weak("Cameras, expectations and recordings follow the new name."),
            }
            widgets::modal_buttons(ui, |ui| {
                let confirmed = widgets::primary_button(ui, "Rename").clicked()
                    || ui.input(|input| input.key_pressed(Key::Enter));
                if ui.button("Cancel").clicked() {
                    ui.close();
                }
                confirmed
            })
        });
        if modal.inner {
            match editor.document.edit("Rename", |edit| {
                edit.rename(Referent::Entity(Need::Any), &self.old, self.typed.trim())
            }) {
                Ok(()) => return ctx.request_repaint(),
                Err(refusal) => self.refusal = Some(format!("Not renamed: {refusal}.")),
            }
        }
        if !modal.should_close() {
            editor.controls.dialog = Some(Dialog::Rename(self));
        }
    }
}

pub fn shortcuts(editor: &mut Editor, ctx: &Context) {
    let modal = widgets::modal(ctx, "Keyboard shortcuts", 860.0, |ui| {
        let bound = |menu| {
            Action::all().filter(move |action| action.menu == menu && !action.keys.is_empty())
        };
        let menus: Vec<Menu> =
            Menu::ALL.into_iter().filter(|&menu| bound(menu).next().is_some()).collect();
        let room = ctx.content_rect().height() - 160.0;
        ScrollArea::vertical().min_scrolled_height(room).max_height(room).show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(28.0, 0.0);
            ui.spacing_mut().interact_size.y = 18.0;
            ui.columns(3, |columns| {
                for menu in menus {
                    let Some(ui) = columns
                        .iter_mut()
                        .min_by(|a, b| a.cursor().top().total_cmp(&b.cursor().top()))
                    else {
                        continue;
                    };
                    ui.label(theme::bold(menu.title()));
                    for action in bound(menu) {
                        ui.horizontal(|ui| {
                            ui.label(action.label);
                            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                                ui.weak(action.key_text(ctx))
                            });
                        });
                    }
                    ui.add_space(theme::PADDING);
                }
            });
        });
        widgets::modal_buttons(ui, |ui| widgets::primary_button(ui, "Close").clicked())
    });
    if !modal.inner && !modal.should_close() {
        editor.controls.dialog = Some(Dialog::Shortcuts);
    }
}

//! Our own file dialog.

use std::path::{Path, PathBuf};

use egui::{Align2, Context, Frame, Key, TextEdit, Ui, vec2};

use super::{Answer, Choice, Purpose};
use crate::editor::theme::{self, GAP, Icon, RADIUS};
use crate::editor::widgets::{self, ListRow, Tone};

pub struct Browser {
    folder: PathBuf,
    entries: Vec<Entry>,
    typed: String,
    complaint: Option<String>,
    to_replace: Option<PathBuf>,
    needs_focus: bool,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    is_file: bool,
    lower_case: String,
    name: String,
}

impl Browser {
    pub fn new(choice: &Choice) -> Self {
        let typed = match &choice.purpose {
            Purpose::Save { name } => name.clone(),
            Purpose::Open | Purpose::Folder => String::new(),
        };
        let folder =
            choice.folder.clone().filter(|folder| folder.is_dir()).unwrap_or_else(|| ".".into());
        let mut browser = Self {
            folder: PathBuf::new(),
            entries: Vec::new(),
            typed,
            complaint: None,
            to_replace: None,
            needs_focus: true,
        };
        browser.visit(&folder, choice);
        browser
    }

    /// Starts with the question whether to replace `file`.
    pub fn confirming(choice: &Choice, file: PathBuf) -> Self {
        Self { to_replace: Some(file), ..Self::new(choice) }
    }

    fn visit(&mut self, folder: &Path, choice: &Choice) {
        let read =
            || -> std::io::Result<_> { Ok((std::path::absolute(folder)?, folder.read_dir()?)) };
        let (folder, listing) = match read() {
            Ok(found) => found,
            Err(error) => return self.complaint = Some(format!("{}: {error}", folder.display())),
        };
        let entries = listing.flatten().filter_map(|entry| {
            let name = entry.file_name().into_string().ok()?;
            let (is_file, lower_case) = (!entry.path().is_dir(), name.to_lowercase());
            let ending = lower_case.rsplit_once('.').map_or("", |(_, ending)| ending);
            let wanted = !name.starts_with('.') && (!is_file || choice.endings.contains(&ending));
            wanted.then_some(Entry { is_file, lower_case, name })
        });
        self.entries = entries.collect();
        self.entries.sort();
        (self.folder, self.complaint) = (folder, None);
    }

    pub fn show(&mut self, ctx: &Context, choice: &Choice) -> Option<Answer> {
        if let Some(file) = self.to_replace.clone() {
            return self.confirm(ctx, file);
        }
        let dialog = widgets::modal(ctx, &choice.title, 560.0, |ui| {
            self.place(ui, choice);
            let mut accepted = self.listing(ui, choice);
            accepted |= self.name(ui);
            if let Some(complaint) = &self.complaint {
                widgets::notice(ui, Tone::Bad, complaint);
            }
            widgets::modal_buttons(ui, |ui| {
                let verb = match choice.purpose {
                    Purpose::Open => "Open",
                    Purpose::Save { .. } => "Save",
                    Purpose::Folder => "Choose folder",
                };
                accepted |= widgets::primary_button(ui, verb).clicked();
                if ui.button("Cancel").clicked() {
                    ui.close();
                }
            });
            accepted
        });
        if dialog.should_close() {
            return Some(Answer::Cancelled);
        }
        dialog.inner.then(|| self.accept(choice)).flatten().map(Answer::Chosen)
    }

    fn place(&mut self, ui: &mut Ui, choice: &Choice) {
        ui.horizontal(|ui| {
            let mut next = None;
            if widgets::icon_button(ui, Icon::ArrowUp, "Parent folder").clicked() {
                next = self.folder.parent().map(Path::to_owned);
            }
            if widgets::icon_button(ui, Icon::House, "Home folder").clicked() {
                next = std::env::home_dir();
            }
            let typed = widgets::text_field(ui, "Folder", &self.folder.to_string_lossy(), "");
            if let Some(folder) = next.or(typed.map(PathBuf::from)) {
                self.visit(&folder, choice);
            }
        });
    }

    /// Returns whether a file was double-clicked.
    fn listing(&mut self, ui: &mut Ui, choice: &Choice) -> bool {
        let (mut entered, mut accepted) = (None, false);
        let frame = Frame::new()
            .fill(theme::colours(ui).panel)
            .corner_radius(RADIUS)
            .inner_margin(vec2(0.0, GAP));
        frame.show(ui, |ui| {
            ui.take_available_width();
            ui.set_height(280.0);
            if self.entries.is_empty() {
                return widgets::empty_state(
                    ui,
                    Icon::FolderOpen,
                    "Nothing here",
                    "This folder holds nothing suitable.",
                );
            }
            widgets::list(
                ui,
                &self.folder.to_string_lossy(),
                self.entries.len(),
                None,
                |ui, place| {
                    let Entry { is_file, name, .. } = &self.entries[place];
                    let icon = if *is_file { Icon::File } else { Icon::Folder };
                    let row = ListRow::new(name)
                        .icon(icon)
                        .selected(*is_file && *name == self.typed)
                        .show(ui);
                    if row.clicked() && *is_file {
                        accepted = row.double_clicked() && *name == self.typed;
                        self.typed.clone_from(name);
                        self.needs_focus = true;
                    } else if row.clicked() && !row.double_clicked() {
                        entered = Some(self.folder.join(name));
                    }
                },
            );
        });
        if let Some(folder) = entered {
            self.visit(&folder, choice);
        }
        accepted
    }

    /// Returns whether Enter was pressed.
    fn name(&mut self, ui: &mut Ui) -> bool {
        let edit = TextEdit::singleline(&mut self.typed).hint_text("A name, or a whole path");
        let mut field = edit.align(Align2::LEFT_CENTER).desired_width(f32::INFINITY).show(ui);
        let response = field.response.response.accessible_name("File name");
        if !ui.is_sizing_pass() && std::mem::take(&mut self.needs_focus) {
            response.request_focus();
            field
                .state
                .cursor
                .set_char_range(Some(egui::text::CCursorRange::select_all_str(&self.typed)));
            field.state.store(ui.ctx(), response.id);
        }
        response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
    }

    fn accept(&mut self, choice: &Choice) -> Option<PathBuf> {
        self.needs_focus = true;
        let path = self.folder.join(self.typed.trim());
        if path.is_dir() && choice.purpose == Purpose::Folder {
            return Some(path);
        } else if path.is_dir() {
            self.typed.clear();
            self.visit(&path, choice);
            return None;
        }
        let path = choice.completed(path);
        match choice.purpose {
            Purpose::Open if path.is_file() => return Some(path),
            Purpose::Save { .. } if path.exists() => self.to_replace = Some(path),
            Purpose::Save { .. } if path.parent().is_some_and(Path::is_dir) => return Some(path),
            Purpose::Save { .. } => {
                self.complaint = Some(format!("The folder of {} does not exist.", path.display()))
            }
            Purpose::Open => self.complaint = Some(format!("There is no file {}.", path.display())),
            Purpose::Folder => {
                self.complaint = Some(format!("There is no folder {}.", path.display()))
            }
        }
        None
    }

    fn confirm(&mut self, ctx: &Context, file: PathBuf) -> Option<Answer> {
        let dialog = widgets::modal(ctx, "Replace the file?", 420.0, |ui| {
            ui.label(format!("{} exists already.", file.display()));
            widgets::modal_buttons(ui, |ui| {
                let replace = widgets::primary_button(ui, "Replace").clicked();
                if ui.button("Choose another name").clicked() {
                    ui.close();
                }
                replace
            })
        });
        if dialog.should_close() {
            self.to_replace = None;
        }
        dialog.inner.then_some(Answer::Chosen(file))
    }
}

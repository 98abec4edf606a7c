//! Asking the user for a path: in the system's dialog where there is one, and otherwise in our own.

mod browser;

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

use egui::Context;

use crate::editor::widgets;
use browser::Browser;

/// With no dialog to show, the system answers as if cancelled, but sooner than anyone could.
const QUICKEST_CANCEL: Duration = Duration::from_millis(600);

/// What to ask for.
#[derive(Clone, Debug)]
#[must_use]
pub struct Choice {
    title: String,
    purpose: Purpose,
    endings: &'static [&'static str],
    folder: Option<PathBuf>,
}

#[derive(Clone, Debug, PartialEq)]
enum Purpose {
    Open,
    Save { name: String },
    Folder,
}

impl Choice {
    /// A file that exists and has one of those endings, given without their dots.
    pub fn open(title: &str, endings: &'static [&'static str]) -> Self {
        Self { title: title.into(), purpose: Purpose::Open, endings, folder: None }
    }

    /// A file to write. A name with no ending gets the first; replacing a file is confirmed.
    pub fn save(title: &str, endings: &'static [&'static str], name: impl Into<String>) -> Self {
        Self { purpose: Purpose::Save { name: name.into() }, ..Self::open(title, endings) }
    }

    /// A folder that exists.
    pub fn folder(title: &str) -> Self {
        Self { purpose: Purpose::Folder, ..Self::open(title, &[]) }
    }

    /// Starts in that folder, unless one was given already.
    pub fn starting_in(self, folder: PathBuf) -> Self {
        Self { folder: self.folder.or(Some(folder)), ..self }
    }

    fn completed(&self, path: PathBuf) -> PathBuf {
        // What follows the dot in a name such as `yard v1.2` is no ending.
        let has_ending = path
            .extension()
            .is_some_and(|rest| rest.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic));
        match (&self.purpose, self.endings.first()) {
            (Purpose::Save { .. }, Some(ending)) if !has_ending => {
                path.with_added_extension(ending)
            }
            _ => path,
        }
    }

    fn ask_the_system(&self) -> Option<PathBuf> {
        let mut dialog = rfd::FileDialog::new().set_title(&self.title);
        if let Some(folder) = self.folder.as_ref().and_then(|folder| folder.canonicalize().ok()) {
            dialog = dialog.set_directory(folder);
        }
        if !self.endings.is_empty() {
            dialog = dialog.add_filter(self.endings.join(", "), self.endings);
        }
        match &self.purpose {
            Purpose::Open => dialog.pick_file(),
            Purpose::Save { name } => dialog.set_file_name(name).save_file(),
            Purpose::Folder => dialog.pick_folder(),
        }
    }
}

/// How a question ended.
#[derive(Debug, PartialEq)]
pub enum Answer {
    Chosen(PathBuf),
    Cancelled,
}

/// A question that is being asked.
pub struct Chooser {
    choice: Choice,
    stage: Stage,
}

enum Stage {
    System(Receiver<(Option<PathBuf>, Duration)>),
    Own(Browser),
}

impl Chooser {
    /// Asks in our own dialog.
    pub fn own(choice: Choice) -> Self {
        Self { stage: Stage::Own(Browser::new(&choice)), choice }
    }

    /// Asks in the system's dialog, while the window goes on painting.
    pub fn system(choice: Choice) -> Self {
        let (sender, receiver) = mpsc::channel();
        let asked = choice.clone();
        std::thread::spawn(move || {
            let start = Instant::now();
            let path = asked.ask_the_system();
            // Nobody listens once the user has turned to our own dialog.
            sender.send((path, start.elapsed())).ok();
        });
        Self { choice, stage: Stage::System(receiver) }
    }

    /// Shows the dialog for one frame.
    pub fn show(&mut self, ctx: &Context) -> Option<Answer> {
        let receiver = match &mut self.stage {
            Stage::Own(browser) => return browser.show(ctx, &self.choice),
            Stage::System(receiver) => receiver,
        };
        let mut browser = None;
        match receiver.try_recv() {
            Ok((Some(path), _)) => {
                let completed = self.choice.completed(path.clone());
                if completed == path || !completed.exists() {
                    return Some(Answer::Chosen(completed));
                }
                // The system confirmed a name without the ending, which is another file.
                browser = Some(Browser::confirming(&self.choice, completed));
            }
            Ok((None, took)) if took >= QUICKEST_CANCEL => return Some(Answer::Cancelled),
            Ok((None, _)) | Err(TryRecvError::Disconnected) => {
                browser = Some(Browser::new(&self.choice))
            }
            Err(TryRecvError::Empty) => {
                ctx.request_repaint_after_secs(0.1);
                widgets::modal(ctx, &self.choice.title, 340.0, |ui| {
                    ui.label("Choose in the system's file dialog.");
                    if widgets::modal_buttons(ui, |ui| ui.button("Choose here instead").clicked()) {
                        browser = Some(Browser::new(&self.choice));
                    }
                });
            }
        }
        if let Some(browser) = browser {
            self.stage = Stage::Own(browser);
            ctx.request_repaint();
        }
        None
    }
}

#[cfg(test)]
mod tests;

#[test]
fn a_name_without_an_ending_gets_one() {
    let completed = |name: &str| Choice::save("Save", &["ron"], "level.ron").completed(name.into());
    assert_eq!(
        ["yard", "yard v1.2", "yard.json"].map(completed),
        ["yard.ron", "yard v1.2.ron", "yard.json"].map(PathBuf::from)
    );
}

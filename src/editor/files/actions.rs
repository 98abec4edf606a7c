//! The File menu.

use egui::{Key, Modifiers};

use super::opening::ask_and_open;
use super::saving::{Export, export, save, save_as};
use super::{after_saving_or_discarding, after_typing, quit};
use crate::editor::theme::Icon;
use crate::editor::{Action, Document, Editor, Menu, shortcut};
use crate::level::{Level, LevelFile, Space};

const COMMAND_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

/// An entry of the File menu, which waits for the field that is being typed in.
macro_rules! file_action {
    ($label:literal, $command:expr) => {
        Action::new(Menu::File, $label, |editor, ctx| after_typing(editor, ctx, $command))
    };
}

pub const OPENING: &[Action] = &[
    file_action!("New level", |editor| new(editor, Space::ThreeD))
        .icon(Icon::FilePlus)
        .keys(&[shortcut(Modifiers::COMMAND, Key::N)]),
    file_action!("New 2D level", |editor| new(editor, Space::TwoD))
        .help("Sight ignores heights: every body blocks with its footprint"),
    file_action!("Open…", ask_and_open)
        .icon(Icon::FolderOpen)
        .keys(&[shortcut(Modifiers::COMMAND, Key::O)]),
    file_action!("Open the sample level", |editor| after_saving_or_discarding(editor, |editor| {
        editor.open(Document::sample())
    })),
    file_action!("Reload from disk", super::dialog::confirm_reload)
        .icon(Icon::RefreshCw)
        .enabled(|editor| editor.document.file().path().is_some())
        .help("Reads the level and every file that it refers to again"),
];

pub const SAVING: &[Action] = &[
    file_action!("Save", |editor| save(editor, Box::new(|_| {})))
        .icon(Icon::Save)
        .keys(&[shortcut(Modifiers::COMMAND, Key::S)]),
    file_action!("Save as…", |editor| save_as(editor, Box::new(|_| {})))
        .keys(&[shortcut(COMMAND_SHIFT, Key::S)]),
    file_action!("Export level…", |editor| export(editor, Export::Level))
        .icon(Icon::FileOutput)
        .keys(&[shortcut(Modifiers::COMMAND, Key::E)])
        .submenu("Export")
        .help("A self-contained RON file for a game, with every default written out"),
    file_action!("Export as JSON…", |editor| export(editor, Export::Json))
        .submenu("Export")
        .help("The same, for engines without RON"),
    file_action!("Export as JSON for Unity…", |editor| export(editor, Export::Unity))
        .submenu("Export")
        .help("The same, in Unity's left-handed axes"),
    file_action!("Export sights and lenses…", |editor| export(editor, Export::Perception))
        .submenu("Export")
        .help("A config that several levels can share"),
];

pub const QUITTING: &[Action] =
    &[file_action!("Quit", quit).icon(Icon::LogOut).keys(&[shortcut(Modifiers::COMMAND, Key::Q)])];

fn new(editor: &mut Editor, space: Space) {
    after_saving_or_discarding(editor, move |editor| {
        editor.open(Document::new(LevelFile::default(), Level { space, ..Level::default() }));
    });
}

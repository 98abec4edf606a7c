//! The switch between the dark and light themes.

use egui::ThemePreference::{Dark, Light, System};

use crate::editor::theme::Icon;
use crate::editor::{Action, Menu};

pub const ACTIONS: &[Action] = &[
    Action::new(Menu::View, "Dark theme", |_, ctx| ctx.set_theme(Dark))
        .checked(|editor| editor.panels.theme == Dark)
        .icon(Icon::Moon)
        .submenu("Theme"),
    Action::new(Menu::View, "Light theme", |_, ctx| ctx.set_theme(Light))
        .checked(|editor| editor.panels.theme == Light)
        .icon(Icon::Sun)
        .submenu("Theme"),
    Action::new(Menu::View, "Follow the system's theme", |_, ctx| ctx.set_theme(System))
        .checked(|editor| editor.panels.theme == System)
        .icon(Icon::Monitor)
        .submenu("Theme"),
];

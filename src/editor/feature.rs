//! How each part of the editor adds itself to the window.

use eframe::Storage;
use egui::{Context, Ui};
use glam::Vec3;
use lucide_icons::Icon;

use super::{Action, Editor, Menu, Viewport};
use super::{analysis, controls, files, import, panels, play, review, shell, views};
use crate::perception::Handle;

/// In the order in which their menu entries, tabs and drawings appear.
pub static FEATURES: &[Feature] = &[
    files::FEATURE,
    files::SAVING,
    import::FEATURE,
    shell::FEATURE,
    controls::FEATURE,
    views::FEATURE,
    panels::FEATURE,
    play::FEATURE,
    review::FEATURE,
    analysis::FEATURE,
    files::QUITTING,
];

pub struct Feature {
    pub actions: &'static [Action],
    pub tabs: &'static [Tab],
    /// Runs at the start of every frame, and shows the feature's dialogs.
    pub update: fn(&mut Editor, &Context),
    pub toolbar: fn(&mut Editor, &mut Ui),
    /// Adds to the right end of the status bar.
    pub status: fn(&mut Editor, &mut Ui),
    /// Adds entries after the feature's actions in a menu.
    pub menu: fn(&mut Editor, Menu, &mut Ui),
    pub context_menu: fn(&mut Editor, &Spot, &mut Ui),
    /// Draws over the top and 3D views. Widgets added here get the pointer before the tools do.
    pub in_view: fn(&mut Editor, &Viewport, &mut Ui),
    pub restore: fn(&mut Editor, &dyn Storage),
    pub remember: fn(&Editor, &mut dyn Storage),
}

impl Feature {
    pub const NONE: Self = Self {
        actions: &[],
        tabs: &[],
        update: |_, _| {},
        toolbar: |_, _| {},
        status: |_, _| {},
        menu: |_, _, _| {},
        context_menu: |_, _, _| {},
        in_view: |_, _, _| {},
        restore: |_, _| {},
        remember: |_, _| {},
    };
}

/// A page of the dock under the views.
pub struct Tab {
    pub title: &'static str,
    pub icon: Icon,
    pub show: fn(&mut Editor, &mut Ui),
}

/// What was right-clicked in a view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub entity: Option<Handle>,
    /// The place on the floor.
    pub at: Vec3,
}

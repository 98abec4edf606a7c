//! Which views and panels are open. It is remembered between runs.

use egui::{Key, Modifiers};
use lucide_icons::Icon;
use serde::{Deserialize, Serialize};

use crate::editor::{Action, Menu, ViewKind, shortcut};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Layout {
    pub views: Arrangement,
    /// The top view's share of the width, beside another view.
    pub split: f32,
    pub outliner: bool,
    pub inspector: bool,
    pub dock: bool,
    /// The title of the dock's tab; the first one if there is none such.
    pub(super) tab: String,
}

impl Default for Layout {
    fn default() -> Self {
        Self {
            views: Arrangement::Top,
            split: 0.5,
            outliner: true,
            inspector: true,
            dock: false,
            tab: String::new(),
        }
    }
}

impl Layout {
    pub fn open_tab(&mut self, title: &str) {
        (self.dock, self.tab) = (true, title.into());
    }

    pub fn shows_tab(&self, title: &str) -> bool {
        self.dock && super::dock::current(self).is_some_and(|tab| tab.title == title)
    }

    pub fn shows_view(&self, kind: ViewKind) -> bool {
        self.views.kinds().contains(&kind)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Arrangement {
    Top,
    Scene,
    Camera,
    TopAndScene,
    TopAndCamera,
    All,
}

impl Arrangement {
    /// The first is on the left, and the others are stacked on the right.
    pub fn kinds(self) -> &'static [ViewKind] {
        match self {
            Self::Top => &[ViewKind::Top],
            Self::Scene => &[ViewKind::Scene],
            Self::Camera => &[ViewKind::Camera],
            Self::TopAndScene => &[ViewKind::Top, ViewKind::Scene],
            Self::TopAndCamera => &[ViewKind::Top, ViewKind::Camera],
            Self::All => &[ViewKind::Top, ViewKind::Scene, ViewKind::Camera],
        }
    }
}

macro_rules! arrangement {
    ($label:literal, $views:ident, $key:ident, $icon:ident) => {
        Action::new(Menu::View, $label, |editor, _| editor.layout.views = Arrangement::$views)
            .checked(|editor| editor.layout.views == Arrangement::$views)
            .keys(&[shortcut(Modifiers::ALT, Key::$key)])
            .icon(Icon::$icon)
    };
}

macro_rules! panel {
    ($label:literal, $field:ident, $key:ident, $icon:ident) => {
        Action::new(Menu::View, $label, |editor, _| editor.layout.$field ^= true)
            .checked(|editor| editor.layout.$field)
            .keys(&[shortcut(Modifiers::COMMAND, Key::$key)])
            .icon(Icon::$icon)
    };
}

pub const ARRANGEMENTS: [Action; 6] = [
    arrangement!("Top view", Top, Num1, Map),
    arrangement!("3D view", Scene, Num2, Box),
    arrangement!("Camera view", Camera, Num3, MonitorPlay),
    arrangement!("Top and 3D views", TopAndScene, Num4, Columns2),
    arrangement!("Top and camera views", TopAndCamera, Num5, SquareSplitHorizontal),
    arrangement!("All three views", All, Num6, LayoutPanelLeft),
];

pub const ACTIONS: &[Action] = &[
    ARRANGEMENTS[0],
    ARRANGEMENTS[1],
    ARRANGEMENTS[2],
    ARRANGEMENTS[3],
    ARRANGEMENTS[4],
    ARRANGEMENTS[5],
    Action::new(Menu::View, "Frame selection", |editor, _| editor.frame_selection())
        .keys(&[shortcut(Modifiers::NONE, Key::F)])
        .icon(Icon::Focus)
        .starts_group(),
    Action::new(Menu::View, "Frame everything", |editor, _| editor.frame_all())
        .keys(&[shortcut(Modifiers::SHIFT, Key::F)])
        .icon(Icon::Maximize),
    panel!("Show outliner", outliner, B, PanelLeft).starts_group(),
    panel!("Show inspector", inspector, I, PanelRight),
    panel!("Show dock", dock, J, PanelBottom),
];

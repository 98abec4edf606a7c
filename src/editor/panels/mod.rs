//! The outliner, the inspector and the dock's live panels.

mod appearance;
mod charts;
mod form;
mod inspector;
mod layers;
mod outliner;
mod profiles;
mod shape;
#[cfg(test)]
mod tests;
mod verdicts;

use egui::{ThemePreference, Ui};

use super::theme::Icon;
use super::{Editor, Feature, Tab, widgets};
pub use inspector::inspector;

#[derive(Default)]
pub struct State {
    page: Page,
    outliner: outliner::State,
    inspector: inspector::State,
    open_profile: Option<profiles::Open>,
    verdicts: verdicts::State,
    charts: charts::State,
    theme: ThemePreference,
}

/// What the left panel lists.
#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Entities,
    Layers,
    Profiles,
}

pub const FEATURE: Feature = Feature {
    actions: appearance::ACTIONS,
    tabs: &[
        Tab { title: "Sightings", icon: Icon::ScanEye, show: verdicts::show },
        Tab { title: "Charts", icon: Icon::ChartLine, show: charts::show },
    ],
    update: |editor, ctx| {
        editor.panels.theme = ctx.options(|options| options.theme_preference);
        charts::sample(editor);
        // A drag outlives the panel that it began in.
        if !editor.layout.inspector {
            inspector::conclude(editor, ctx);
        }
    },
    restore: charts::restore,
    remember: charts::remember,
    ..Feature::NONE
};

/// The left panel.
pub fn outliner(editor: &mut Editor, ui: &mut Ui) {
    let pages =
        [(Page::Entities, "Outliner"), (Page::Layers, "Layers"), (Page::Profiles, "Profiles")];
    widgets::tab_strip(ui, |ui| {
        for (page, title) in pages {
            if widgets::tab(ui, None, title, editor.panels.page == page).clicked() {
                editor.panels.page = page;
            }
        }
    });
    match editor.panels.page {
        Page::Entities => outliner::show(editor, ui),
        Page::Layers => layers::show(editor, ui),
        Page::Profiles => profiles::library(editor, ui),
    }
}

/// The word with a capital first letter.
fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

//! Coverage, routes and camera audits: a tab and an overlay each, worked out while they show.

mod audit;
mod charts;
mod coverage;
mod parts;
mod picking;
mod route;
mod runner;
#[cfg(test)]
mod tests;

use egui::{Key, Modifiers};

use super::{Action, Editor, Feature, Menu, Tab, shortcut};

pub const FEATURE: Feature = Feature {
    actions: &[
        Action::new(Menu::Analyse, coverage::TITLE, |editor, _| toggle(editor, coverage::TITLE))
            .keys(&[shortcut(Modifiers::NONE, Key::F10)])
            .icon(coverage::ICON)
            .help("Maps where, how often and by whom a player would be seen."),
        Action::new(Menu::Analyse, "Unseen route", |editor, _| toggle(editor, route::TITLE))
            .keys(&[shortcut(Modifiers::NONE, Key::F6)])
            .icon(route::ICON)
            .help("Finds the quickest way to a goal without being seen."),
        Action::new(Menu::Analyse, "Camera audit", |editor, _| toggle(editor, audit::TITLE))
            .keys(&[shortcut(Modifiers::NONE, Key::F7)])
            .icon(audit::ICON)
            .help("Measures how well the camera's culling and fading do across the level."),
        audit::TUNE,
    ],
    tabs: &[
        Tab { title: coverage::TITLE, icon: coverage::ICON, show: coverage::show },
        Tab { title: route::TITLE, icon: route::ICON, show: route::show },
        Tab { title: audit::TITLE, icon: audit::ICON, show: audit::show },
    ],
    update: |editor, ctx| {
        coverage::update(editor, ctx);
        route::update(editor, ctx);
        audit::update(editor, ctx);
    },
    context_menu: picking::context_menu,
    in_view: picking::in_view,
    ..Feature::NONE
};

#[derive(Default)]
pub struct State {
    coverage: coverage::State,
    route: route::State,
    audit: audit::State,
}

/// Forgets the results and places that belonged to the last document. The settings stay.
pub fn opened(editor: &mut Editor) {
    let State { coverage, route, audit } = &mut editor.analysis;
    (coverage.spot, coverage.is_drawing, route.goal) = (None, false, None);
    coverage.path.points.clear();
    coverage.map.forget();
    coverage.watch.forget();
    coverage.lanes.forget();
    route.runner.forget();
    audit.runner.forget();
}

fn toggle(editor: &mut Editor, title: &str) {
    let was_shown = editor.layout.shows_tab(title);
    editor.layout.open_tab(title);
    editor.layout.dock = !was_shown;
}

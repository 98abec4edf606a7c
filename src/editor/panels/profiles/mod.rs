//! Sights, lenses and species: the settings that entities share by name.

mod editor;
mod lens;
mod library;
mod sight;
mod species;

use std::collections::BTreeMap;

use egui::Ui;

use super::form::Form;
use super::inspector::settings_form;
use crate::editor::document::free_name;
use crate::editor::theme::Icon;
use crate::editor::{Edit, EditError, Editor, presets, widgets};
use crate::level::{Lens, Level, Name, Referent, Role, Sight, Species};
pub use editor::{Open, opened};
pub use library::library;

/// Where a profile is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    Level,
    SharedConfig,
}

type Shelf<P> = BTreeMap<Name, P>;

pub trait Profile: Clone + PartialEq + 'static {
    const REFERENT: Referent;
    const ICON: Icon;

    fn presets() -> &'static Shelf<Self>;
    /// `None` if this kind cannot be kept there.
    fn shelf(level: &Level, home: Home) -> Option<&Shelf<Self>>;
    fn shelf_mut(level: &mut Level, home: Home) -> Option<&mut Shelf<Self>>;
    /// The rows that matter most, which stand under the profile's name.
    fn main_rows(_: &mut Ui, _: &Form<Self>, _layers: &[Name]) {}
    fn sections(ui: &mut Ui, form: &Form<Self>, layers: &[Name]);

    /// The level's own profiles come first.
    fn home(level: &Level, name: &str) -> Option<Home> {
        let holds =
            |&home: &Home| Self::shelf(level, home).is_some_and(|shelf| shelf.contains_key(name));
        [Home::Level, Home::SharedConfig].into_iter().find(holds)
    }

    fn find<'l>(level: &'l Level, name: &str) -> Option<&'l Self> {
        Self::shelf(level, Self::home(level, name)?)?.get(name)
    }

    fn find_mut<'l>(level: &'l mut Level, name: &str) -> Option<&'l mut Self> {
        Self::shelf_mut(level, Self::home(level, name)?)?.get_mut(name)
    }

    fn names(level: &Level) -> std::collections::BTreeSet<&Name> {
        [Home::Level, Home::SharedConfig]
            .into_iter()
            .filter_map(|home| Self::shelf(level, home))
            .flat_map(Shelf::keys)
            .collect()
    }
}

/// The shelves of a kind of profile that a shared config can hold too.
macro_rules! shelves {
    ($field:ident) => {
        fn presets() -> &'static Shelf<Self> {
            presets::$field()
        }

        fn shelf(level: &Level, home: Home) -> Option<&Shelf<Self>> {
            match home {
                Home::Level => Some(&level.perception.$field),
                Home::SharedConfig => has_config(level).then_some(&level.assets.config.$field),
            }
        }

        fn shelf_mut(level: &mut Level, home: Home) -> Option<&mut Shelf<Self>> {
            match home {
                Home::Level => Some(&mut level.perception.$field),
                Home::SharedConfig => has_config(level).then_some(&mut level.assets.config.$field),
            }
        }
    };
}

fn has_config(level: &Level) -> bool {
    level.config.as_ref().is_some_and(|file| !level.assets.failures.contains_key(file))
}

impl Profile for Sight {
    const REFERENT: Referent = Referent::Sight;
    const ICON: Icon = Icon::Eye;
    shelves!(sights);

    fn main_rows(ui: &mut Ui, form: &Form<Self>, layers: &[Name]) {
        sight::main_rows(ui, form, layers);
    }

    fn sections(ui: &mut Ui, form: &Form<Self>, _: &[Name]) {
        sight::sections(ui, form);
    }
}

impl Profile for Lens {
    const REFERENT: Referent = Referent::Lens;
    const ICON: Icon = Icon::Aperture;
    shelves!(lenses);

    fn main_rows(ui: &mut Ui, form: &Form<Self>, _: &[Name]) {
        lens::main_rows(ui, form);
    }

    fn sections(ui: &mut Ui, form: &Form<Self>, layers: &[Name]) {
        lens::sections(ui, form, layers);
    }
}

impl Profile for Species {
    const REFERENT: Referent = Referent::Species;
    const ICON: Icon = Icon::TreePine;

    fn presets() -> &'static Shelf<Self> {
        presets::species()
    }

    fn shelf(level: &Level, home: Home) -> Option<&Shelf<Self>> {
        (home == Home::Level).then_some(&level.species)
    }

    fn shelf_mut(level: &mut Level, home: Home) -> Option<&mut Shelf<Self>> {
        (home == Home::Level).then_some(&mut level.species)
    }

    fn sections(ui: &mut Ui, form: &Form<Self>, _: &[Name]) {
        species::sections(ui, form);
    }
}

pub fn main_rows<P: Profile>(editor: &mut Editor, ui: &mut Ui, name: &Name) {
    let level = editor.document.level();
    if let Some(file) =
        level.config.as_ref().filter(|_| P::home(level, name) == Some(Home::SharedConfig))
    {
        widgets::notice(
            ui,
            widgets::Tone::Neutral,
            &format!("Shared: edits are saved to {file}, for every level that uses it."),
        );
    }
    profile_form(editor, ui, name, P::main_rows);
}

pub fn sections<P: Profile>(editor: &mut Editor, ui: &mut Ui, name: &Name) {
    profile_form(editor, ui, name, P::sections);
}

fn profile_form<P: Profile>(
    editor: &mut Editor,
    ui: &mut Ui,
    name: &Name,
    show: fn(&mut Ui, &Form<P>, &[Name]),
) {
    let mut layers: Vec<Name> =
        editor.document.layers().keys().cloned().chain([Role::Player.name().into()]).collect();
    layers.sort();
    layers.dedup();
    let (reading, writing) = (name.clone(), name.clone());
    settings_form(editor, ui, |ui, level| {
        let profile = level.part(
            name,
            move |level| P::find(level, &reading),
            move |level| P::find_mut(level, &writing),
        );
        profile.present().iter().for_each(|profile| show(ui, profile, &layers));
    });
}

/// Menu entries for the ready profiles. Returns the one that was clicked.
pub fn preset_entries<P: Profile>(ui: &mut Ui) -> Option<(Name, P)> {
    let clicked = P::presets()
        .iter()
        .filter(|(name, _)| widgets::menu_item(ui, Icon::Plus, &format!("New {name}")));
    clicked.last().map(|(name, preset)| (name.clone(), preset.clone()))
}

/// Adds a profile to the level, numbering its name if that is taken.
pub fn add<P: Profile>(edit: &mut Edit, name: &str, profile: P) -> Result<Name, EditError> {
    let name = free_name(name, |name| P::find(edit.level(), name).is_some());
    edit.settings(|level| {
        _ = P::shelf_mut(level, Home::Level).map(|shelf| shelf.insert(name.clone(), profile))
    })?;
    Ok(name)
}

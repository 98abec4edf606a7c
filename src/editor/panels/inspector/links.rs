//! The rows that name a profile or another entity, and that profile's own sections.

use std::rc::Rc;

use egui::Ui;

use super::subjects::Group;
use crate::editor::panels::form::{Form, Shared, field, variant};
use crate::editor::panels::profiles::{self, Profile};
use crate::editor::theme::Icon;
use crate::editor::widgets::{self, MIXED, Tone, section};
use crate::editor::{Document, Editor};
use crate::level::{Camera, Entity, Follow, Kind, Lens, Name, Role, Sight, Species};

/// The focus menu lists no more entities than this; a search finds the others.
const MOST_LISTED: usize = 30;

/// Where an entity names a profile.
struct Link {
    read: fn(&Entity) -> Option<&Name>,
    write: fn(&mut Entity, Option<Name>),
    /// What having none is called, if that is allowed.
    none: Option<&'static str>,
}

const SIGHT: Link = Link {
    read: |entity| entity.sight.as_ref(),
    write: |entity, name| entity.sight = name,
    none: Some("None"),
};

const LENS: Link = Link {
    read: |entity| {
        if let Kind::Camera(camera) = &entity.kind { camera.lens.as_ref() } else { None }
    },
    write: |entity, name| {
        if let Kind::Camera(camera) = &mut entity.kind {
            camera.lens = name;
        }
    },
    none: Some("Default"),
};

const SPECIES: Link = Link {
    read: |entity| if let Kind::Tree(species) = &entity.kind { Some(species) } else { None },
    write: |entity, name| name.into_iter().for_each(|name| entity.kind = Kind::Tree(name)),
    none: None,
};

pub fn sight(editor: &mut Editor, ui: &mut Ui, group: &Rc<Group>) {
    let name = SIGHT.common(editor, ui, group);
    section(ui, "Sight", |ui| {
        SIGHT.row::<Sight>(
            editor,
            ui,
            group,
            "Profile",
            "Anything with a sight is a viewer. Viewers with one profile share its settings",
        );
        name.iter().for_each(|name| profiles::main_rows::<Sight>(editor, ui, name));
    });
    name.iter().for_each(|name| profiles::sections::<Sight>(editor, ui, name));
}

pub fn lens(editor: &mut Editor, ui: &mut Ui, cameras: &Rc<Group>) {
    if let Some(name) = LENS
        .common(editor, ui, cameras)
        .filter(|name| Lens::find(editor.document.level(), name).is_some())
    {
        section(ui, "Lens", |ui| profiles::main_rows::<Lens>(editor, ui, &name));
        profiles::sections::<Lens>(editor, ui, &name);
    }
}

pub fn species_row(editor: &mut Editor, ui: &mut Ui, trees: &Rc<Group>) {
    SPECIES.row::<Species>(
        editor,
        ui,
        trees,
        "Species",
        "Trees of one species share its trunk and crown",
    );
}

pub fn species(editor: &mut Editor, ui: &mut Ui, trees: &Rc<Group>) {
    SPECIES
        .common(editor, ui, trees)
        .iter()
        .for_each(|name| profiles::sections::<Species>(editor, ui, name));
}

pub fn camera_rows(editor: &mut Editor, ui: &mut Ui, cameras: &Rc<Group>) {
    LENS.row::<Lens>(
        editor,
        ui,
        cameras,
        "Lens profile",
        "Cameras with one lens share its settings",
    );
    cameras.form(editor, ui, |ui, entity, document| {
        let kind = field!(entity.kind);
        let camera: Form<Camera> = variant!(kind, Kind::Camera(camera) => camera);
        let describe = |focus: &Option<Name>| focus.as_deref().unwrap_or("None").into();
        widgets::row(ui, "Focus", "Whom nothing may hide", |ui| {
            field!(camera.focus).pick(ui, "Focus", describe, |ui| foci(ui, document))
        });
        let describe = |follow: &Option<Follow>| match follow {
            None => "Stays as it is".into(),
            Some(Follow::Look) => "Looks at the focus".into(),
            Some(Follow::Offset) => "Keeps its offset".into(),
        };
        let options = |_: &mut Ui| vec![None, Some(Follow::Look), Some(Follow::Offset)];
        widgets::row(ui, "Follow", "How the focus moves the camera", |ui| {
            field!(camera.follow).pick(ui, "Follow", describe, options)
        });
    });
    if let [camera] = cameras.handles[..]
        && editor.active_camera() != Some(camera)
        && widgets::add_row(ui, Icon::Video, "Make it the active camera")
    {
        editor.set_active_camera(camera);
    }
}

/// Players and guards, or whatever matches the search above them.
fn foci(ui: &mut Ui, document: &Document) -> Vec<Option<Name>> {
    let id = ui.make_persistent_id("focus search");
    let (mut query, mut found): (String, Vec<Name>) =
        ui.data(|data| data.get_temp(id)).unwrap_or_default();
    if widgets::search_field(ui, "Search for a focus", &mut query).changed() {
        let matches = crate::editor::panels::outliner::matcher(&query);
        let matching = document.level().entities.iter().filter(|entity| matches(entity));
        found = matching.take(MOST_LISTED).map(|entity| entity.name.clone()).collect();
    }
    ui.data_mut(|data| data.insert_temp(id, (query.clone(), found.clone())));
    if query.is_empty() {
        let figures = [Role::Player, Role::Guard]
            .into_iter()
            .flat_map(|role| document.world().on_layer(role.name()));
        found = figures
            .take(MOST_LISTED)
            .filter_map(|figure| document.world().name(figure))
            .map(Name::from)
            .collect();
    }
    [None].into_iter().chain(found.into_iter().map(Some)).collect()
}

impl Link {
    fn survey(&self, editor: &mut Editor, ui: &mut Ui, group: &Rc<Group>) -> Shared<Option<Name>> {
        let mut found = Shared { value: None, mixed: false };
        group.form(editor, ui, |_, entity, _| {
            if let Some(Shared { value, mixed }) = entity.survey(("link", self.none), self.read) {
                found = Shared { value: value.cloned(), mixed };
            }
        });
        found
    }

    /// The profile that all of the group name.
    fn common(&self, editor: &mut Editor, ui: &mut Ui, group: &Rc<Group>) -> Option<Name> {
        let Shared { value, mixed } = self.survey(editor, ui, group);
        value.filter(|_| !mixed)
    }

    fn row<P: Profile>(
        &self,
        editor: &mut Editor,
        ui: &mut Ui,
        group: &Rc<Group>,
        label: &str,
        tip: &str,
    ) {
        let Shared { value, mixed } = self.survey(editor, ui, group);
        let level = editor.document.level();
        let current =
            if mixed { MIXED } else { value.as_deref().or(self.none).unwrap_or_default() };
        let existing =
            value.as_ref().and_then(|name| Some((name, P::find(level, name)?))).filter(|_| !mixed);
        // A name, and the profile to add under it if it is new.
        let mut chosen: Option<(Option<Name>, Option<P>)> = None;
        widgets::row(ui, label, tip, |ui| {
            widgets::dropdown(ui, label, current, |ui| {
                if self.none.is_some_and(|none| {
                    ui.selectable_label(!mixed && value.is_none(), none).clicked()
                }) {
                    chosen = Some((None, None));
                }
                for name in P::names(level) {
                    if ui
                        .selectable_label(!mixed && value.as_ref() == Some(name), name.as_str())
                        .clicked()
                    {
                        chosen = Some((Some(name.clone()), None));
                    }
                }
                ui.separator();
                if let Some((name, profile)) =
                    existing.filter(|_| widgets::menu_item(ui, Icon::Copy, "A copy of its own"))
                {
                    chosen = Some((Some(name.clone()), Some(profile.clone())));
                }
                if let Some((name, preset)) = profiles::preset_entries::<P>(ui) {
                    chosen = Some((Some(name), Some(preset)));
                }
            })
        });
        if let Some(name) = value.as_ref().filter(|_| !mixed && existing.is_none()) {
            widgets::notice(
                ui,
                Tone::Bad,
                &format!("There is no {} called \"{name}\".", P::REFERENT),
            );
        }
        let Some((mut name, new)) = chosen else { return };
        editor.edit(&format!("Change {}", P::REFERENT), |edit| {
            if let (Some(wanted), Some(new)) = (&name, new) {
                name = Some(profiles::add(edit, wanted, new)?);
            }
            group.handles.iter().try_for_each(|&entity| {
                edit.entity(entity, |entity| (self.write)(entity, name.clone()))
            })
        });
    }
}

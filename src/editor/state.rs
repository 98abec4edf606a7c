use super::shell::{Layout, Messages};
use super::{Cameras, Document, Edit, EditError, Layers, Storey};
use super::{analysis, controls, files, import, panels, play, review, tools, views};
use crate::geometry::Bounds;
use crate::level::{Kind, Name};
use crate::perception::{Handle, World};

/// Metres round the origin that an empty level shows.
const BLANK_REACH: f64 = 14.0;

/// Everything that panels, views and actions work on. Its handles are those of the document's world.
#[derive(Default)]
pub struct Editor {
    pub document: Document,
    pub layout: Layout,
    pub cameras: Cameras,
    pub storey: Storey,
    pub layers: Layers,
    /// The entity under the pointer, in a view or a panel.
    pub hovered: Option<Handle>,
    pub sight_line: Option<SightLine>,
    /// The camera or viewer that the camera view looks through, if not the active camera.
    pub through: Option<Name>,
    /// `None` where there is no window.
    pub gpu: Option<eframe::egui_wgpu::RenderState>,
    pub tools: tools::Tools,
    pub controls: controls::State,
    pub panels: panels::State,
    pub files: files::State,
    pub views: views::State,
    pub play: play::State,
    pub review: review::State,
    pub analysis: analysis::State,
    pub import: import::State,
    pub(super) messages: Messages,
    pub(super) keyboard_claimed: bool,
    active_camera: Option<Name>,
}

/// The sight line that is marked in the views.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SightLine {
    pub viewer: Name,
    pub target: Name,
}

impl Editor {
    /// Takes up another document, and shows the whole of it.
    pub fn open(&mut self, document: Document) {
        self.document = document;
        self.tools.reset();
        play::opened(self);
        review::opened(self);
        analysis::opened(self);
        (self.hovered, self.sight_line, self.through, self.active_camera) = Default::default();
        (self.layers, self.cameras) = Default::default();
        let lowest =
            self.document.floor_heights().keys().next().filter(|_| !self.document.level().ground);
        self.storey = Storey::at(
            &self.document,
            lowest.map_or(0.0, |&centimetres| centimetres as f32 / 100.0),
        );
        self.frame_all();
    }

    /// The play session's world while there is one, and otherwise the document's.
    pub fn shown_world(&self) -> &World {
        self.play.world().unwrap_or(self.document.world())
    }

    /// The shown world's handle for an entity of the document.
    pub fn to_shown(&self, entity: Handle) -> Option<Handle> {
        self.play
            .world()
            .map_or(Some(entity), |played| played.find(self.document.world().name(entity)?))
    }

    /// The document's handle for an entity of the shown world.
    pub fn to_edited(&self, entity: Handle) -> Option<Handle> {
        self.play
            .world()
            .map_or(Some(entity), |played| self.document.world().find(played.name(entity)?))
    }

    /// The camera whose culling and fades are shown: the one last chosen, or else the first.
    pub fn active_camera(&self) -> Option<Handle> {
        let world = self.document.world();
        let chosen = self.active_camera.as_ref().and_then(|name| world.find(name));
        chosen
            .filter(|&camera| matches!(world.kind(camera), Some(Kind::Camera(_))))
            .or(world.cameras().next())
    }

    pub fn set_active_camera(&mut self, camera: Handle) {
        self.active_camera = self.document.world().name(camera).map(Name::from);
    }

    /// Makes one undo step. A refusal changes nothing, and is shown.
    pub fn edit<T>(
        &mut self,
        label: &str,
        change: impl FnOnce(&mut Edit) -> Result<T, EditError>,
    ) -> Option<T> {
        let outcome = self.document.edit(label, change);
        self.report(label, outcome)
    }

    /// Like [`edit`](Self::edit), but repeats merge until the next press, or change of focus or selection.
    pub fn tweak<T>(
        &mut self,
        label: &str,
        change: impl FnOnce(&mut Edit) -> Result<T, EditError>,
    ) -> Option<T> {
        let outcome = self.document.tweak(label, change);
        self.report(label, outcome)
    }

    pub(super) fn report<T>(&mut self, label: &str, outcome: Result<T, EditError>) -> Option<T> {
        outcome.map_err(|refusal| self.warn(format!("{label}: {refusal}"))).ok()
    }

    /// Shows a passing remark in the status bar.
    pub fn say(&mut self, text: impl Into<String>) {
        self.messages.say(text.into());
    }

    /// Shows a notice over the views.
    pub fn warn(&mut self, text: impl Into<String>) {
        self.messages.warn(text.into());
    }

    /// Keeps shortcuts without Ctrl or Alt from firing, up to the next frame's turn at them.
    pub fn claim_keyboard(&mut self) {
        self.keyboard_claimed = true;
    }

    pub fn frame(&mut self, bounds: Bounds) {
        if bounds.min.cmple(bounds.max).all() {
            self.cameras.frame(bounds);
        }
    }

    pub fn frame_all(&mut self) {
        let world = self.shown_world();
        let blank = Bounds::of(
            [-BLANK_REACH, BLANK_REACH].map(|reach| glam::DVec3::new(reach, 0.0, reach)),
        );
        self.frame(if world.entity_count() == 0 {
            blank
        } else {
            bounds_of(world, world.entities())
        });
    }

    /// Goes up to its storey if that is cut away. With nothing selected, frames everything.
    pub fn frame_selection(&mut self) {
        if self.document.selection().is_empty() {
            return self.frame_all();
        }
        let world = self.document.world();
        let upstairs =
            self.document.selection().primary().filter(|&entity| self.storey.cuts(world, entity));
        if let Some(pose) = upstairs.and_then(|entity| world.pose(entity)) {
            self.storey = tools::storey_of(self, pose.at.y);
        }
        let shown = self.document.selection().iter().filter_map(|entity| self.to_shown(entity));
        self.frame(bounds_of(self.shown_world(), shown));
    }
}

/// The box round the entities' bodies.
pub fn bounds_of(world: &World, entities: impl IntoIterator<Item = Handle>) -> Bounds {
    entities
        .into_iter()
        .filter_map(|entity| world.body(entity))
        .fold(Bounds::EMPTY, |all, body| all.union(body.bounds()))
}

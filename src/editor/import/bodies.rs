//! Meshes and terrain from files.

use std::path::Path;

use egui::Context;
use glam::{Vec2, Vec3};

use crate::editor::files::{self, Choice};
use crate::editor::{Editor, tools};
use crate::import::Format;
use crate::level::assets::{AssetError, read_heights, read_mesh};
use crate::level::{Entity, Kind, MeshRef, Name, Shape, Terrain, limits, paths};

/// The height of white on a new terrain, as a share of its longer side.
const RELIEF: f32 = 0.125;

pub fn choose_mesh(editor: &mut Editor, _: &Context) {
    files::choose(editor, Choice::open("Add mesh", Format::Gltf.endings()), |editor, path| {
        let (folder, file) = (editor.document.file().folder(), reference(editor, &path));
        let budget = limits::TRIANGLES.saturating_sub(editor.document.level().placed_triangles());
        let kind =
            read_mesh(&folder, &file, budget).map(|_| Kind::Prop(Shape::Mesh(MeshRef::new(file))));
        let centre = editor.cameras.top.centre.round();
        let at =
            tools::settled(&editor.document, editor.storey, Vec3::new(centre.x, 0.0, centre.y));
        add(editor, "Add mesh", &path, at, kind);
    });
}

pub fn choose_terrain(editor: &mut Editor, _: &Context) {
    files::choose(editor, Choice::open("Add terrain", &["png"]), |editor, path| {
        let kind = read_heights(&path).map(|heights| {
            // A metre from one sample to the next.
            let extent = Vec2::new(heights.columns as f32, heights.rows as f32) - 1.0;
            let size = Vec3::new(extent.x, (extent.max_element() * RELIEF).ceil(), extent.y);
            Kind::Terrain(Terrain { file: reference(editor, &path), size })
        });
        add(editor, "Add terrain", &path, Vec3::ZERO, kind);
    });
}

/// How the open level refers to a file.
pub fn reference(editor: &Editor, path: &Path) -> Name {
    paths::relative(&editor.document.file().folder(), path)
}

fn add(editor: &mut Editor, label: &str, path: &Path, at: Vec3, kind: Result<Kind, AssetError>) {
    let kind = match kind {
        Ok(kind) => kind,
        Err(cause) => {
            let error = crate::import::Error { file: path.to_owned(), cause: cause.into() };
            return files::refuse(editor, "The file cannot be added", &error);
        }
    };
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    editor.edit(label, |edit| {
        let added = edit.add(Entity { at, ..Entity::new(name, kind) })?;
        edit.select([added]);
        Ok(())
    });
    editor.frame_selection();
}

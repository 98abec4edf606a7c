//! A self-contained level, or its settings alone, with every default written out.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;

use crate::level::{
    Cause, Entity, Error, Heights, Kind, Lens, Level, Name, Perception, Pixels, Space, Species,
    Triangles, paths, text, write_atomically, write_readable,
};

/// What to export, and how.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// How much of the level.
    pub content: Content,
    /// Only JSON can have other axes than ours.
    pub axes: Axes,
}

/// How much of a level is exported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Content {
    /// All that a game needs.
    #[default]
    Level,
    /// The sights and lenses.
    Perception,
}

/// The axes that positions and angles are given in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Axes {
    /// Right-handed, Y up, −Z ahead, as in glTF, Bevy and Godot
    #[default]
    Viewcone,
    /// Left-handed, Y up, +Z ahead, with Unity's Euler angles
    Unity,
}

const RON_MARK: &str = "// Exported by Viewcone.";
const JSON_MARK: &str = "{\"axes\":";

/// The fields of a level that a game needs.
#[derive(Serialize)]
#[serde(rename = "Level")]
struct Exported<'a> {
    version: u32,
    name: &'a str,
    space: Space,
    ground: bool,
    pixels: Option<Pixels>,
    perception: &'a Perception,
    species: &'a BTreeMap<Name, Species>,
    entities: &'a [Entity],
    meshes: &'a BTreeMap<Name, Arc<Triangles>>,
    heights: &'a BTreeMap<Name, Arc<Heights>>,
}

#[derive(Serialize)]
struct WithAxes<T> {
    axes: Axes,
    #[serde(flatten)]
    content: T,
}

/// Exports a level that was read from `source`: as JSON if `out` ends in `.json`, otherwise as RON.
/// It refuses to replace the source, or a file that the level refers to.
pub fn write(
    level: &Level,
    source: Option<&Path>,
    out: &Path,
    options: Options,
) -> Result<(), Error> {
    level.check()?;
    if let Some(what) = precious(level, source, out) {
        return Err(refusal(out, &format!("an export never overwrites {what}")));
    }
    if options.axes != Axes::Viewcone && !is_json(out) {
        return Err(refusal(
            out,
            "other axes need a `.json` file, since a RON level always has Viewcone's",
        ));
    }
    let mut level = level.clone();
    level.embed_assets();
    if options.content == Content::Level {
        spell_out(&mut level);
    }
    if options.axes == Axes::Unity {
        super::unity::convert(&mut level);
    }
    let Level { version, space, ground, pixels, .. } = level;
    let Level { name, perception, species, entities, meshes, heights, .. } = &level;
    match options.content {
        Content::Perception => save(perception, out, options.axes),
        Content::Level => {
            let exported = Exported {
                version,
                name,
                space,
                ground,
                pixels,
                perception,
                species,
                entities,
                meshes,
                heights,
            };
            save(&exported, out, options.axes)
        }
    }
}

/// Writes the export that the level's `export_to` asks for, and says where.
/// Nobody is asked first, so it replaces nothing but an earlier export.
pub fn write_on_save(level: &Level, source: &Path) -> Result<Option<PathBuf>, Error> {
    let Some(target) = &level.export_to else { return Ok(None) };
    let out = paths::resolve(&paths::folder_of(source), target);
    if !out.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron")) && !is_json(&out) {
        return Err(refusal(&out, "`export_to` must end in `.ron` or `.json`"));
    }
    let mut start = Vec::new();
    if out.is_file() {
        let read = std::fs::File::open(&out).and_then(|file| file.take(64).read_to_end(&mut start));
        read.map_err(|error| Error::io(&out, error))?;
    }
    let start = String::from_utf8_lossy(&start);
    if !start.is_empty() && !start.starts_with(RON_MARK) && !start.starts_with(JSON_MARK) {
        return Err(refusal(
            &out,
            "`export_to` replaces only an earlier export, and this file is not one",
        ));
    }
    // A JSON export keeps the axes that it was first given.
    let is_unity = start.strip_prefix(JSON_MARK).is_some_and(|rest| rest.starts_with("\"unity\""));
    let axes = if is_unity { Axes::Unity } else { Axes::Viewcone };
    if let Some(folder) = out.parent() {
        std::fs::create_dir_all(folder).map_err(|error| Error::io(folder, error))?;
    }
    write(level, Some(source), &out, Options { content: Content::Level, axes })?;
    Ok(Some(out))
}

fn save(content: &impl Serialize, out: &Path, axes: Axes) -> Result<(), Error> {
    if is_json(out) {
        let mut json = serde_json::to_vec(&WithAxes { axes, content })
            .map_err(|error| Error::io(out, error.into()))?;
        json.push(b'\n');
        write_atomically(out, &json)
    } else {
        write_readable(
            out,
            [RON_MARK, text::HEADER, &text::full_document(content)].join("\n").as_bytes(),
        )
    }
}

/// Replaces the defaults that depend on other things by what they stand for.
fn spell_out(level: &mut Level) {
    let lenses = &mut level.perception.lenses;
    let names =
        (1..).map(
            |number| {
                if number == 1 { "default".into() } else { format!("default_{number}").into() }
            },
        );
    let mut free = names.filter(|name: &Name| !lenses.contains_key(name));
    let default_lens = free.next();
    for entity in &mut level.entities {
        entity.layer = Some(entity.layer_name().into());
        entity.source = None;
        if let Kind::Camera(camera) = &mut entity.kind
            && camera.lens.is_none()
        {
            camera.lens.clone_from(&default_lens);
            lenses.extend(default_lens.clone().map(|name| (name, Lens::default())));
        }
    }
}

/// What `out` is to the level, if it is something that must not be replaced.
fn precious(level: &Level, source: Option<&Path>, out: &Path) -> Option<&'static str> {
    if source.is_some_and(|source| paths::same_file(source, out)) {
        return Some("its source");
    }
    let mut files = std::collections::BTreeSet::new();
    level.visit_references(|_, referent, path| {
        let is_the_export = level.export_to.as_ref().is_some_and(|own| std::ptr::eq(own, path));
        if referent.is_path() && !is_the_export {
            files.insert(paths::split_part(path).0);
        }
    });
    let folder = source.map_or_else(|| ".".into(), paths::folder_of);
    let is_used =
        files.into_iter().any(|file| paths::same_file(&paths::resolve(&folder, file), out));
    is_used.then_some("a file that the level refers to")
}

fn is_json(file: &Path) -> bool {
    file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json"))
}

fn refusal(file: &Path, why: &str) -> Error {
    Error::from(Cause::Other(why.into())).in_file(file)
}

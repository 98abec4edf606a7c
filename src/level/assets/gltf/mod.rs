//! Reads the geometry of glTF and GLB files.
//!
//! The `gltf` crate parses the document. Its accessor readers and its validation panic on damaged
//! files, so every index and range is followed here instead.

mod accessor;
mod mesh;
mod scene;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};

use ::gltf::json::{self, Index, Root, Value};
pub use scene::Placement;

use super::{AssetError, Triangles, decode_base64, decode_text, read_file};
use crate::level::limits;
use crate::level::paths::{resolve, split_part};

/// A file may require extensions that start with these: they are read, or leave geometry alone.
const KNOWN_EXTENSIONS: [&str; 9] = [
    "EXT_mesh_gpu_instancing",
    "KHR_mesh_quantization",
    "KHR_animation_",
    "KHR_materials_",
    "KHR_texture_",
    "EXT_texture_",
    "MSFT_texture_",
    "KHR_lights_",
    "EXT_lights_",
];

/// Reads a file's whole scene, or with `#2` after the path that one mesh, within `budget` triangles.
pub fn read_mesh(folder: &Path, reference: &str, budget: usize) -> Result<Triangles, AssetError> {
    MeshReader::default().read(folder, reference, budget)
}

/// Reads many meshes, opening each file once.
#[derive(Default)]
pub struct MeshReader {
    opened: BTreeMap<PathBuf, Gltf>,
}

impl MeshReader {
    /// As [`read_mesh`].
    pub fn read(
        &mut self,
        folder: &Path,
        reference: &str,
        budget: usize,
    ) -> Result<Triangles, AssetError> {
        let (file, part) = split_part(reference);
        let not_a_mesh =
            |_| AssetError::Damaged(format!("expected a mesh's number, found `{part}`"));
        let number = part.strip_prefix('#').map(str::parse).transpose().map_err(not_a_mesh)?;
        let gltf = match self.opened.entry(resolve(folder, file)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let gltf = Gltf::open(entry.key())?;
                entry.insert(gltf)
            }
        };
        let triangles = match number {
            Some(mesh) => gltf.mesh(mesh, budget)?,
            None => gltf.whole_scene(budget)?,
        };
        if triangles.indices.is_empty() {
            return Err(AssetError::damaged("it holds no triangles"));
        }
        Ok(triangles)
    }
}

/// A glTF document with its buffers.
pub struct Gltf {
    /// The document, whose indices have not been checked.
    pub root: Root,
    buffers: Vec<Vec<u8>>,
}

impl Gltf {
    /// Reads a `.gltf` or `.glb` file and its buffers. Textures are not needed.
    pub fn open(path: &Path) -> Result<Self, AssetError> {
        let bytes = read_file(path)?;
        let (root, mut blob) = if bytes.starts_with(b"glTF") {
            let glb = split_binary(&bytes)?;
            (parse(&glb.json)?, glb.bin.map(|bin| bin.into_owned()))
        } else {
            (parse(&bytes)?, None)
        };
        let folder = path.parent().unwrap_or(path);
        let mut buffers = Vec::new();
        let mut total = 0;
        for buffer in &root.buffers {
            let data = match &buffer.uri {
                Some(uri) => read_uri(folder, uri)?,
                None => blob.take().unwrap_or_default(),
            };
            total += data.len() as u64;
            AssetError::check_limit(total, limits::FILE_BYTES, "bytes")?;
            buffers.push(data);
        }
        Ok(Self { root, buffers })
    }
}

/// The item that an index in the document names.
pub fn lookup<'a, T>(items: &'a [T], index: Index<T>, what: &str) -> Result<&'a T, AssetError> {
    items.get(index.value()).ok_or_else(|| {
        AssetError::Damaged(format!("there is no {what} {index}: the file has {}", items.len()))
    })
}

fn split_binary(bytes: &[u8]) -> Result<::gltf::Glb<'_>, AssetError> {
    const HEADER_BYTES: usize = 12;
    let stated = bytes.get(8..).and_then(<[u8]>::first_chunk);
    let stated = stated.map_or(0, |length| u32::from_le_bytes(*length) as usize);
    if !(HEADER_BYTES..=bytes.len()).contains(&stated) {
        return Err(AssetError::Damaged(format!(
            "it is cut short or damaged: its header states {stated} bytes, and it has {}",
            bytes.len()
        )));
    }
    ::gltf::Glb::from_slice(&bytes[..stated]).map_err(AssetError::damaged)
}

fn parse(bytes: &[u8]) -> Result<Root, AssetError> {
    let text = decode_text(bytes)?;
    let invalid = |error| AssetError::Damaged(format!("it is not valid glTF: {error}"));
    let mut document: Value = json::deserialize::from_str(&text).map_err(invalid)?;
    if let Some(version) = document["asset"]["version"].as_str().filter(|it| !it.starts_with("2."))
    {
        return Err(AssetError::Unsupported(format!("it is glTF {version}; export it as 2.0")));
    }
    let required = document["extensionsRequired"].as_array().into_iter().flatten();
    let is_known = |name: &&str| KNOWN_EXTENSIONS.iter().any(|known| name.starts_with(known));
    if let Some(name) = required.filter_map(Value::as_str).find(|name| !is_known(name)) {
        return Err(AssetError::Unsupported(format!(
            "it needs the extension {name}; export it again without that"
        )));
    }
    // The specification lets an empty scene leave its nodes out, and the crate does not.
    let scenes = document.get_mut("scenes").and_then(Value::as_array_mut).into_iter().flatten();
    for scene in scenes.filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
    json::deserialize::from_value(document).map_err(invalid)
}

fn read_uri(folder: &Path, uri: &str) -> Result<Vec<u8>, AssetError> {
    if let Some((_, data)) = uri.strip_prefix("data:").and_then(|rest| rest.split_once(',')) {
        return decode_base64(data);
    }
    let relative = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
    read_file(&resolve(folder, &relative)).map_err(|error| error.within(uri))
}

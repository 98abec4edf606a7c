//! The paths in a level, which are relative to its folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

use super::{Level, Name, Referent};

/// The folder that a file's own paths start from. For a symlink, that is its target's.
pub fn folder_of(file: &Path) -> PathBuf {
    let real = file.is_symlink().then(|| file.canonicalize().ok()).flatten();
    let parent = real.as_deref().unwrap_or(file).parent();
    parent.filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new(".")).into()
}

/// The file that a level in `folder` means by `path`, which may have Windows separators.
pub fn resolve(folder: &Path, path: &str) -> PathBuf {
    folder.join(path.replace('\\', "/"))
}

/// Splits `maps/keep.tmx#door` into the file and, from the `#` on, the part of it that is meant.
pub fn split_part(path: &str) -> (&str, &str) {
    let ends_a_file = |&at: &usize| {
        let ending = path[..at].rsplit_once('.').map_or("", |(_, ending)| ending);
        ending.contains(char::is_alphabetic)
            && ending.chars().all(|letter| letter.is_ascii_alphanumeric())
    };
    let mut marks = path.match_indices('#').map(|(at, _)| at);
    path.split_at(marks.find(ends_a_file).unwrap_or(path.len()))
}

/// Whether two paths lead to one file, which need not exist yet.
pub fn same_file(first: &Path, second: &Path) -> bool {
    real(first) == real(second)
}

/// How a level in `folder` refers to `file`, with `/` between the parts.
pub fn relative(folder: &Path, file: &Path) -> Name {
    let folder = real(folder);
    // The last part stays as it is, so that a link is still referred to by its own name.
    let file = match (file.parent(), file.file_name()) {
        (Some(parent), Some(name)) => real(&Path::new(".").join(parent)).join(name),
        _ => real(file),
    };
    let shared = folder.components().zip(file.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return file.to_string_lossy().trim_start_matches(r"\\?\").into();
    }
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let parts =
        up.chain(file.components().skip(shared)).map(|part| part.as_os_str().to_string_lossy());
    parts.collect::<Vec<_>>().join("/").into()
}

/// The absolute path, with links followed as far as it exists.
fn real(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for part in std::path::absolute(path).as_deref().unwrap_or(path).components() {
        if part == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(part);
        }
        if matches!(part, Component::Normal(_)) {
            resolved = resolved.canonicalize().unwrap_or(resolved);
        }
    }
    resolved
}

impl Level {
    /// Rewrites its paths so that, from the folder `to`, they lead where they led from `from`.
    /// Absolute paths, and the names of embedded meshes and height fields, stay as they are.
    #[doc(hidden)]
    pub fn rebase_paths(&mut self, from: &Path, to: &Path) {
        if same_file(from, to) {
            return;
        }
        let embedded: BTreeSet<Name> =
            self.meshes.keys().chain(self.heights.keys()).cloned().collect();
        let mut files: BTreeMap<Name, Name> = BTreeMap::new();
        let mut moved = |path: &Name| -> Name {
            let (file, part) = split_part(path);
            if embedded.contains(path) || Path::new(file).is_absolute() {
                return path.clone();
            }
            let file =
                files.entry(file.into()).or_insert_with(|| relative(to, &resolve(from, file)));
            [file.as_str(), part].concat().into()
        };
        self.visit_references_mut(|_, referent, path| {
            if referent.is_path() {
                *path = moved(path);
            }
        });
        rename_keys(&mut self.assets.meshes, &mut moved);
        rename_keys(&mut self.assets.heights, &mut moved);
        rename_keys(&mut self.assets.failures, &mut moved);
    }

    /// Makes the level self-contained: the profiles of its shared config, and the meshes and
    /// height fields that it uses, become its own. Files that were not read stay references.
    pub fn embed_assets(&mut self) {
        let (mut meshes, mut heights) = (BTreeMap::new(), BTreeMap::new());
        self.visit_references(|_, referent, path| match referent {
            Referent::Mesh => {
                meshes.extend(self.mesh(path).map(|mesh| (path.clone(), mesh.clone())))
            }
            Referent::Heights => {
                heights.extend(self.height_field(path).map(|field| (path.clone(), field.clone())))
            }
            _ => {}
        });
        (self.meshes, self.heights) = (meshes, heights);
        self.perception = self.profiles();
        let failures = std::mem::take(&mut self.assets).failures;
        self.config.take_if(|file| !failures.contains_key(file));
        self.assets.failures = failures;
    }
}

fn rename_keys<T>(map: &mut BTreeMap<Name, T>, mut moved: impl FnMut(&Name) -> Name) {
    let entries = std::mem::take(map).into_iter();
    *map = entries.map(|(key, value)| (moved(&key), value)).collect();
}

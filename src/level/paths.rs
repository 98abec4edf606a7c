//! The paths in a level, which are relative to its folder.

use std::collections::BTreeMap;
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
    pub fn rebase_paths(&mut self, from: &Path, to: &Path) {
        if same_file(from, to) {
            return;
        }
        let embedded: Vec<Name> = self.meshes.keys().chain(self.heights.keys()).cloned().collect();
        let mut moved: BTreeMap<Name, Name> =
            embedded.into_iter().map(|name| (name.clone(), name)).collect();
        // Imported entities each name another part of one file, which is looked up only once.
        let mut files = BTreeMap::new();
        self.visit_references_mut(|_, referent, path| {
            if referent.is_path() && !Path::new(path.as_str()).is_absolute() {
                let new = moved.entry(path.clone()).or_insert_with(|| {
                    let part = path.rfind('#').filter(|&at| !path[at..].contains(['/', '\\']));
                    let (file, part) = path.split_at(part.unwrap_or(path.len()));
                    let file = files
                        .entry(Name::from(file))
                        .or_insert_with(|| relative(to, &resolve(from, file)));
                    format!("{file}{part}").into()
                });
                *path = new.clone();
            }
        });
        rename_keys(&mut self.assets.meshes, &moved);
        rename_keys(&mut self.assets.heights, &moved);
        rename_keys(&mut self.assets.failures, &moved);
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

fn rename_keys<T>(map: &mut BTreeMap<Name, T>, moved: &BTreeMap<Name, Name>) {
    let entries = std::mem::take(map).into_iter();
    *map = entries.map(|(key, value)| (moved.get(&key).cloned().unwrap_or(key), value)).collect();
}

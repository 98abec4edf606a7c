//! The level files that some paths lead to.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::level::text::{self, Source};
use crate::level::{Cause, Error};

/// The files themselves, and the levels in and below the folders, each once and in order.
/// A folder with no level is refused, since checking nothing would pass.
pub fn levels_at(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let mut files = Vec::new();
    for path in paths {
        let found = if path.is_dir() { levels_in(path)? } else { vec![path.clone()] };
        if found.is_empty() {
            return Err(Error::from(Cause::Other("the folder holds no level".into())).in_file(path));
        }
        files.extend(found);
    }
    let mut known = BTreeSet::new();
    files.retain(|file| known.insert(file.canonicalize().unwrap_or(file.clone())));
    Ok(files)
}

/// The `.ron` files in and below a folder, except hidden ones and those that hold something other than a level.
pub fn levels_in(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let is_shown = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_shown)
    {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) if error.loop_ancestor().is_some() => continue,
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                // A link that leads nowhere matters only if it was meant to lead to a level.
                if path.is_symlink() && !is_ron(&path) {
                    continue;
                }
                return Err(Error::io(&path, error.into()));
            }
        };
        // One that cannot be read is kept, so that it is refused and not passed over.
        let may_be_level =
            |path| Source::read(path).map_or(true, |source| text::may_be_level(&source.text));
        if entry.file_type().is_file() && is_ron(entry.path()) && may_be_level(entry.path()) {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}

fn is_ron(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron"))
}

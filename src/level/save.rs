//! Writing a file whole or not at all.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::{Cause, Error, limits};

/// Replaces a file in one step, keeping its permissions and writing through a symlink.
/// After any failure the old file is whole.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    replace(path, |file| file.write_all(bytes))
}

fn replace(
    path: &Path,
    fill: impl FnOnce(&mut AtomicWriteFile) -> io::Result<()>,
) -> Result<(), Error> {
    let write = || {
        let mut file = AtomicWriteFile::open(writable_target(path)?)?;
        fill(&mut file)?;
        file.commit()
    };
    write().map_err(|error| Error::io(path, error))
}

/// The same for a level, which must not outgrow what can be read back.
pub fn write_readable(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    if bytes.len() as u64 > limits::FILE_BYTES {
        return Err(Error::from(Cause::TooLarge).in_file(path));
    }
    write_atomically(path, bytes)
}

fn writable_target(path: &Path) -> io::Result<PathBuf> {
    match path.metadata() {
        // A rename would replace these, where a plain write would be refused or go through.
        Ok(found) if !found.is_file() => return Err(io::Error::other("it is not a regular file")),
        Ok(found) if found.permissions().readonly() => {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    let mut target = path.to_owned();
    while let Ok(link) = target.read_link() {
        target.pop();
        target.push(link);
    }
    Ok(target)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn files_in(folder: &Path) -> Vec<PathBuf> {
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
    }

    #[test]
    fn a_full_disk_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("yard.ron");
        fs::write(&path, "old").unwrap();
        let saved =
            replace(&path, |file| file.write_all(b"ne").and(Err(ErrorKind::StorageFull.into())));
        assert_eq!(saved.unwrap_err().file(), Some(&*path));
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(files_in(folder.path()), [path]);
    }

    #[test]
    #[cfg(unix)]
    fn a_failed_rename_leaves_the_old_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("yard.ron");
        fs::write(&path, "old").unwrap();
        let saved = replace(&path, |file| {
            file.write_all(b"new")?;
            let temporary = files_in(folder.path()).into_iter().find(|other| *other != path);
            fs::remove_file(temporary.unwrap())
        });
        assert!(saved.is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    }
}

//! Writing a file whole or not at all.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::{Cause, Error, limits};

/// Replaces a file in one step, keeping its permissions and writing through a symlink.
/// After any failure the old file is whole.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let write = || {
        let mut file = AtomicWriteFile::open(writable_target(path)?)?;
        file.write_all(bytes)?;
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

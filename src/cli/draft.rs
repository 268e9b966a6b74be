//! A file that is replaced whole or not at all.

use std::fs::{self, File, Permissions};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

/// The new content of a file. It has no name until it is whole, so that a run that fails or is
/// interrupted leaves nothing behind.
pub struct Draft {
    content: File,
    path: PathBuf,
    /// Those of the file that it replaces.
    permissions: Option<Permissions>,
}

impl Draft {
    /// Whether `path` must be written in place: it is a device or a pipe, or stands for a stream
    /// that the shell has opened.
    pub fn cannot_replace(path: &Path) -> bool {
        let streams = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"];
        streams.iter().any(|stream| path.starts_with(stream))
            || fs::metadata(path).is_ok_and(|existing| !existing.is_file())
    }

    /// An empty draft for `path`, and a handle to write it through.
    pub fn begin(path: &Path) -> io::Result<(Self, File)> {
        // A rename would get past the protection of a read-only file.
        let permissions = match File::options().write(true).open(path) {
            Ok(existing) => Some(existing.metadata()?.permissions()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            // The folder may not be entered, or is no folder.
            Err(error) if fs::metadata(folder_of(path).join(".")).is_err() => {
                return Err(blame(folder_of(path), &error));
            }
            Err(error) => return Err(error),
        };
        let path = behind_links(path)?;
        let folder = folder_of(&path);
        let content = tempfile::tempfile_in(folder).map_err(|error| blame(folder, &error))?;
        let handle = content.try_clone()?;
        let draft = Self {
            content,
            path,
            permissions,
        };
        Ok((draft, handle))
    }

    /// Puts the content in the file's place, in one step.
    pub fn publish(mut self) -> io::Result<()> {
        let mut named = tempfile::Builder::new()
            .prefix(".queenflow-")
            .make_in(folder_of(&self.path), |name| File::create_new(name))
            .map_err(|error| blame(folder_of(&self.path), &error))?;
        if let Some(permissions) = self.permissions {
            named.as_file().set_permissions(permissions)?;
        }
        self.content.rewind()?;
        io::copy(&mut self.content, named.as_file_mut())?;
        named.into_temp_path().persist(&self.path)?;
        Ok(())
    }
}

/// Where the symbolic links at `path` end, whether or not a file is there yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    // Opening the path has already failed if the links form a loop.
    while let Ok(target) = fs::read_link(&path) {
        path = folder_of(&path).join(target);
    }
    Ok(path)
}

/// Says that the folder is the cause: the file itself may well be writable.
fn blame(folder: &Path, error: &io::Error) -> io::Error {
    let (folder, kind) = (folder.display(), error.kind());
    let cause = match kind {
        io::ErrorKind::NotFound => format!("the folder {folder} does not exist"),
        _ => format!("no new file can be made in the folder {folder}: {kind}"),
    };
    io::Error::new(kind, cause)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

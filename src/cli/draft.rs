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
            Err(error) => return Err(error),
        };
        // Through a symbolic link, it is the file behind it that is replaced.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let content = tempfile::tempfile_in(folder_of(&path))?;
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
            .make_in(folder_of(&self.path), |name| File::create_new(name))?;
        if let Some(permissions) = self.permissions {
            named.as_file().set_permissions(permissions)?;
        }
        self.content.rewind()?;
        io::copy(&mut self.content, named.as_file_mut())?;
        named.into_temp_path().persist(&self.path)?;
        Ok(())
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

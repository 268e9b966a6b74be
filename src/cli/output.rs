//! Where results go: buffered standard output, or a file written whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};
use tempfile::TempPath;

use super::progress;

static READER_HAS_LEFT: AtomicBool = AtomicBool::new(false);

/// Whether a write failed because the reader closed the pipe, as `head` does. That is no fault.
pub fn reader_has_left() -> bool {
    READER_HAS_LEFT.load(Ordering::Relaxed)
}

/// Buffered output whose errors name the destination.
///
/// Call [`finish`](Self::finish) on success. Dropped without it, standard output still receives
/// what was written, and a file is left as it was.
pub struct Output {
    writer: BufWriter<Destination>,
    /// The draft, and the file that it will replace.
    draft: Option<(TempPath, PathBuf)>,
}

struct Destination {
    sink: Box<dyn Write + Send>,
    name: String,
    is_terminal: bool,
}

impl Output {
    pub fn stdout() -> Self {
        let stdout = io::stdout();
        Self::new(
            stdout.is_terminal(),
            Box::new(stdout),
            "standard output".to_owned(),
        )
    }

    /// The file at `path`; standard output for `-` or no path.
    pub fn create(path: Option<&Path>) -> Result<Self> {
        match path {
            Some(path) if path != Path::new("-") => {
                Self::file(path).with_context(|| format!("cannot write to {}", path.display()))
            }
            _ => Ok(Self::stdout()),
        }
    }

    fn file(path: &Path) -> io::Result<Self> {
        let name = path.display().to_string();
        let existing = fs::metadata(path).ok();
        if existing
            .as_ref()
            .is_some_and(|existing| !existing.is_file())
        {
            // A device or a pipe must not be replaced.
            return Ok(Self::new(false, Box::new(File::create(path)?), name));
        }
        // Through a symbolic link, it is the file behind it that is replaced.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(&path);
        let (file, draft) = tempfile::Builder::new()
            .prefix(".queenflow-")
            .make_in(folder, |draft| File::create_new(draft))?
            .into_parts();
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        Ok(Self {
            draft: Some((draft, path)),
            ..Self::new(false, Box::new(file), name)
        })
    }

    fn new(is_terminal: bool, sink: Box<dyn Write + Send>, name: String) -> Self {
        let destination = Destination {
            sink,
            name,
            is_terminal,
        };
        Self {
            writer: BufWriter::with_capacity(1 << 16, destination),
            draft: None,
        }
    }

    /// Writes out what is left, and puts a file in its place.
    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        drop(self.writer);
        if let Some((draft, path)) = self.draft {
            let moved = draft.persist(&path).map_err(|failure| failure.error);
            moved.with_context(|| format!("cannot write to {}", path.display()))?;
        }
        Ok(())
    }
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.writer.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl Destination {
    fn explain(&self, error: &io::Error) -> io::Error {
        if error.kind() == io::ErrorKind::BrokenPipe {
            READER_HAS_LEFT.store(true, Ordering::Relaxed);
        }
        io::Error::new(
            error.kind(),
            format!("cannot write to {}: {error}", self.name),
        )
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.is_terminal {
            progress::clear();
        }
        self.sink.write(bytes).map_err(|error| self.explain(&error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush().map_err(|error| self.explain(&error))
    }
}

//! Where results go: buffered standard output, or a file written whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, ensure};
use same_file::Handle;

use super::draft::Draft;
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
    draft: Option<Draft>,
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
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            return Ok(Self::stdout());
        };
        let name = path.display().to_string();
        let opened = if Draft::cannot_replace(path) {
            let file = File::options().append(true).open(path);
            file.map(|file| (None, file))
        } else {
            Draft::begin(path).map(|(draft, file)| (Some(draft), file))
        };
        let (draft, file) = opened.map_err(|error| explain(&name, &error))?;
        Ok(Self {
            draft,
            ..Self::new(file.is_terminal(), Box::new(file), name)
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
        let published = self.draft.map_or(Ok(()), Draft::publish);
        Ok(published.map_err(|error| explain(&self.writer.get_ref().name, &error))?)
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

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.is_terminal {
            progress::clear();
        }
        (self.sink.write(bytes)).map_err(|error| explain(&self.name, &error))
    }

    fn flush(&mut self) -> io::Result<()> {
        (self.sink.flush()).map_err(|error| explain(&self.name, &error))
    }
}

/// Names the destination in an error, and notes a closed pipe.
pub fn explain(destination: &str, error: &io::Error) -> io::Error {
    if error.kind() == io::ErrorKind::BrokenPipe {
        READER_HAS_LEFT.store(true, Ordering::Relaxed);
    }
    let message = format!("cannot write to {destination}: {error}");
    io::Error::new(error.kind(), message)
}

/// Fails if writing to `output` would replace `input`, which is standard input for `-` or no path.
pub fn spare_input(output: Option<&Path>, input: Option<&Path>) -> Result<()> {
    // Only files are opened: a pipe would wait for its other end.
    let Some(output) = output.filter(|&path| path != Path::new("-") && path.is_file()) else {
        return Ok(());
    };
    let input = input.filter(|&path| path != Path::new("-"));
    let input = match input.map(|path| queenflow::Reading::default().locate(path).0) {
        Some(path) if !path.is_file() => return Ok(()),
        Some(path) => Handle::from_path(path),
        None => Handle::stdin(),
    };
    ensure!(
        !matches!((input, Handle::from_path(output)), (Ok(read), Ok(written)) if read == written),
        "cannot write to {}: it is the input",
        output.display()
    );
    Ok(())
}

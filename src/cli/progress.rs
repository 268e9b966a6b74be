//! The progress line on a terminal. There is one terminal, so its state is global.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use queenflow::Progress;

/// How long work goes on in silence before it is worth a progress line.
const PATIENCE: Duration = Duration::from_secs(1);
/// Reports may come in several units at once. The line keeps to one until that falls silent.
const LOYALTY: Duration = Duration::from_millis(300);

static LINE: Mutex<Line> = Mutex::new(Line {
    busy_since: None,
    shown: None,
});

struct Line {
    busy_since: Option<Instant>,
    shown: Option<Shown>,
}

struct Shown {
    bar: ProgressBar,
    /// The unit, and whether there is a total.
    kind: (&'static str, bool),
    updated: Instant,
}

/// Shows `progress`, once reports have been coming for a while with nothing else written.
pub fn show(progress: Progress) {
    // A report that another thread is about to outdate is not worth waiting for.
    let Ok(mut line) = LINE.try_lock() else {
        return;
    };
    let now = Instant::now();
    let busy_for = now - *line.busy_since.get_or_insert(now);
    if busy_for < PATIENCE {
        return;
    }
    let kind = (progress.unit, progress.total.is_some());
    line.shown
        .take_if(|shown| shown.kind != kind && now - shown.updated > LOYALTY);
    let shown = line.shown.get_or_insert_with(|| Shown::new(kind, busy_for));
    if shown.kind == kind {
        shown.updated = now;
        shown.bar.update(|state| {
            state.set_len(progress.total.unwrap_or(u64::MAX));
            state.set_pos(progress.done);
        });
    }
}

/// Takes the line away, so that something else can be written to the terminal.
pub fn clear() {
    if let Ok(mut line) = LINE.lock() {
        (line.busy_since, line.shown) = (None, None);
    }
}

impl Shown {
    fn new(kind @ (unit, has_total): (&'static str, bool), busy_for: Duration) -> Self {
        let template = if has_total {
            "{elapsed:>4} [{bar:30}] {human_pos} of {human_len} {msg}"
        } else {
            "{elapsed:>4} {human_pos} {msg}"
        };
        let style = ProgressStyle::with_template(template).expect("the templates are well formed");
        let bar = ProgressBar::no_length().with_style(style.progress_chars("=> "));
        Self {
            bar: bar.with_message(unit).with_elapsed(busy_for),
            kind,
            updated: Instant::now(),
        }
    }
}

impl Drop for Shown {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

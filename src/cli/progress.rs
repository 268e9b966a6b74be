//! The progress line on a terminal. There is one terminal, so its state is global.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use queenflow::Progress;

/// How long work goes on in silence before it is worth a progress line.
const PATIENCE: Duration = Duration::from_secs(1);

static LINE: Mutex<Line> = Mutex::new(Line {
    busy_since: None,
    shown: None,
});

struct Line {
    busy_since: Option<Instant>,
    /// The bar, with the unit it counts and whether it has an end.
    shown: Option<(ProgressBar, &'static str, bool)>,
}

/// Shows `progress`, once reports have been coming for a while with nothing else written.
pub fn show(progress: Progress) {
    // A report that another thread is about to outdate is not worth waiting for.
    let Ok(mut line) = LINE.try_lock() else {
        return;
    };
    let busy_for = line.busy_since.get_or_insert_with(Instant::now).elapsed();
    if busy_for < PATIENCE {
        return;
    }
    let has_total = progress.total.is_some();
    if let Some((bar, ..)) = line
        .shown
        .take_if(|(_, unit, ends)| (*unit, *ends) != (progress.unit, has_total))
    {
        bar.finish_and_clear();
    }
    let (bar, ..) = line.shown.get_or_insert_with(|| {
        let template = if has_total {
            "{elapsed:>4} [{bar:30}] {human_pos} of {human_len} {msg}"
        } else {
            "{elapsed:>4} {human_pos} {msg}"
        };
        let style =
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::no_length().with_style(style.progress_chars("=> "));
        (
            bar.with_message(progress.unit).with_elapsed(busy_for),
            progress.unit,
            has_total,
        )
    });
    bar.update(|state| {
        state.set_len(progress.total.unwrap_or(u64::MAX));
        state.set_pos(progress.done);
    });
}

/// Takes the line away, so that something else can be written to the terminal.
pub fn clear() {
    if let Ok(mut line) = LINE.lock() {
        line.busy_since = None;
        if let Some((bar, ..)) = line.shown.take() {
            bar.finish_and_clear();
        }
    }
}

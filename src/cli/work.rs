//! The flags of every command that may work for long: threads and the time limit.

use std::io::{self, IsTerminal};
use std::time::Duration;

use anyhow::{Context, Result};
use queenflow::Control;

use super::{deadline, progress};

#[derive(clap::Args)]
#[command(next_help_heading = "Resources")]
pub struct WorkFlags {
    /// Use N threads; the output does not depend on it [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Stop with status 3 after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
}

impl WorkFlags {
    /// Sizes the thread pool and starts the clock. Call it once.
    pub fn start(&self) -> Result<Control> {
        // Left alone, rayon starts its threads when they are first needed, if ever.
        if let Some(threads) = self.threads {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into());
            let pool = if threads == 1 {
                pool.use_current_thread()
            } else {
                pool
            };
            pool.build_global()
                .with_context(|| format!("cannot start {threads} threads"))?;
        }
        let mut control = Control::new();
        if let Some(limit) = self.time_limit {
            control = control.time_limit(limit);
            deadline::set(limit);
        }
        if io::stderr().is_terminal() {
            control = control.on_progress(progress::show);
        }
        Ok(control)
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err("expected a number of seconds, such as 30 or 0.5"),
    }
}

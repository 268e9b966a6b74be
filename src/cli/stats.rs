//! The line of `--stats`.

use std::time::{Duration, Instant};

use queenflow::Engine;

use super::status::tell;

/// Times summed over all the inputs.
#[derive(Default)]
pub struct Stats {
    pub read: Duration,
    pub solve: Duration,
    engines: Vec<String>,
}

impl Stats {
    /// Runs `work` and counts its time as reading.
    pub fn reading<T>(&mut self, work: impl FnOnce() -> T) -> T {
        timed(&mut self.read, work)
    }

    /// Runs `work` and counts its time as solving.
    pub fn solving<T>(&mut self, work: impl FnOnce() -> T) -> T {
        timed(&mut self.solve, work)
    }

    /// Notes an engine that solved a problem.
    pub fn used(&mut self, engine: Engine) {
        // Only the method made for grids comes here as `Auto`: all else names the engine it chose.
        match engine {
            Engine::Auto => self.used_method("grid"),
            engine => self.used_method(&engine.to_string()),
        }
    }

    /// Notes a method by its name, or several joined by `+`.
    pub fn used_method(&mut self, names: &str) {
        for name in names.split('+') {
            if !self.engines.iter().any(|known| known == name) {
                self.engines.push(name.to_owned());
            }
        }
    }

    /// Writes the line. Several engines are joined by `+`, in the order of first use.
    pub fn report(&self) {
        tell(format_args!(
            r#"{{"engine":"{}","read_seconds":{:.6},"solve_seconds":{:.6}}}"#,
            if self.engines.is_empty() {
                "none".to_owned()
            } else {
                self.engines.join("+")
            },
            self.read.as_secs_f64(),
            self.solve.as_secs_f64(),
        ));
    }
}

fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    *total += start.elapsed();
    result
}

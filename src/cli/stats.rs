//! The line of `--stats`.

use std::time::{Duration, Instant};

use queenflow::Engine;

use super::status::tell;

/// Times summed over all the inputs.
#[derive(Default)]
pub struct Stats {
    pub read: Duration,
    pub solve: Duration,
    engines: Vec<Engine>,
    /// Whether a max flow settled some problem, with no min-cost engine.
    pub used_push_relabel: bool,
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
        if !self.engines.contains(&engine) {
            self.engines.push(engine);
        }
    }

    /// Writes the line. Several engines are joined by `+`, in the order of first use.
    pub fn report(&self) {
        // Only the method made for grids is left as `Auto`: all else names the engine it chose.
        let name = |engine: &Engine| match engine {
            Engine::Auto => "grid".to_owned(),
            engine => engine.to_string(),
        };
        let mut engines: Vec<String> = self.engines.iter().map(name).collect();
        engines.extend(self.used_push_relabel.then(|| "push-relabel".to_owned()));
        if engines.is_empty() {
            engines.push("none".to_owned());
        }
        tell(format_args!(
            r#"{{"engine":"{}","read_seconds":{:.6},"solve_seconds":{:.6}}}"#,
            engines.join("+"),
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

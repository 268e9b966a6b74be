//! The network with its flow, cut or cycle, for Graphviz.

use std::io::{self, Write};

use crate::base::ArcId;
use crate::export::inspect::sketch::Sketch;
use crate::problem::{Answer, Subject};

impl Answer {
    /// Writes a Graphviz graph with a legend. Each arc has the attributes `capacity`, `cost` and
    /// `flow`; the last is empty when there is no optimum. Arcs with flow are blue, and the cut or
    /// cycle is red. With `used_only`, whatever is neither is left out.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_dot(&self, mut out: impl Write, used_only: bool) -> io::Result<()> {
        self.whole_sketch(used_only).write_dot("flow", &mut out)
    }

    fn whole_sketch(&self, used_only: bool) -> Sketch {
        let (network, marks) = (&self.problem.model.network, self.marks());
        let is_drawn = |&arc: &ArcId| !used_only || self.stands_out(arc, &marks);
        let arcs: Vec<ArcId> = network.arcs().filter(is_drawn).collect();
        let nodes = if used_only {
            marks.nodes.clone()
        } else {
            network.nodes().collect()
        };
        self.sketch(Subject::Problem(&self.problem), &marks, &arcs, &nodes)
    }
}

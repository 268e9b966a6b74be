//! The network with its flow, cut or cycle, for Graphviz.

use std::io::{self, Write};

use crate::base::ArcId;
use crate::problem::{Answer, Subject};

impl Answer {
    /// Writes a Graphviz graph with a legend. Each arc has the attributes `capacity`, `cost` and
    /// `flow`; the last is empty when there is no optimum. Arcs with flow are blue, and the cut or
    /// cycle is red. With `used_only`, whatever is neither is left out.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_dot(&self, out: impl Write, used_only: bool) -> io::Result<()> {
        let (network, marks) = (&self.problem.model.network, self.marks());
        let arcs = network
            .arcs()
            .filter(|&arc: &ArcId| !used_only || self.stands_out(arc, &marks));
        let nodes = (network.nodes().filter(|_| !used_only)).chain(marks.nodes.iter().copied());
        let sketch = self.sketch(Subject::Problem(&self.problem), &marks, arcs, nodes);
        sketch.write_dot("flow", out)
    }
}

//! Text about nodes that keeps their names apart, so that a page can isolate them and filter by them.

use crate::base::{ArcId, Exact, NodeId, isolated};
use crate::mcmf::Adjacency;
use crate::network::Network;
use crate::problem::Problem;

#[derive(Clone)]
pub(crate) enum Piece {
    Name(NodeId),
    Text(String),
}

#[derive(Clone, Default)]
pub(crate) struct Phrase(pub(crate) Vec<Piece>);

impl Phrase {
    pub(crate) fn name(mut self, node: NodeId) -> Self {
        self.0.push(Piece::Name(node));
        self
    }

    pub(crate) fn text(mut self, text: &str) -> Self {
        match self.0.last_mut() {
            Some(Piece::Text(last)) => last.push_str(text),
            _ => self.0.push(Piece::Text(text.to_owned())),
        }
        self
    }

    pub(crate) fn join(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }
}

impl From<NodeId> for Phrase {
    fn from(node: NodeId) -> Self {
        Self(vec![Piece::Name(node)])
    }
}

impl From<String> for Phrase {
    fn from(text: String) -> Self {
        Self(vec![Piece::Text(text)])
    }
}

impl From<&str> for Phrase {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Exact> for Phrase {
    fn from(number: Exact) -> Self {
        number.to_string().into()
    }
}

impl Problem {
    /// `phrase` as plain text, safe for a terminal.
    pub(crate) fn spell(&self, phrase: &Phrase) -> String {
        let spelled = |piece: &Piece| match piece {
            Piece::Name(node) => isolated(&self.names.name(*node)),
            Piece::Text(text) => text.clone(),
        };
        phrase.0.iter().map(spelled).collect()
    }

    /// `path`, and then the step over `arc` to `node`: "Leeds -> Derby (arc 7)".
    pub(crate) fn extend_path(
        &self,
        path: Phrase,
        arrow: &str,
        arc: ArcId,
        node: NodeId,
    ) -> Phrase {
        self.tagged(path.text(" ").text(arrow).text(" ").name(node), arc)
    }

    pub(crate) fn tagged(&self, phrase: Phrase, arc: ArcId) -> Phrase {
        match self.arc_tag(arc) {
            Some(tag) => phrase.text(&format!(" ({tag})")),
            None => phrase,
        }
    }

    pub(crate) fn arc_phrase(&self, arc: ArcId, arrow: &str) -> Phrase {
        if let Some(model) = self.solver_model() {
            return model.arc_name(arc, arrow).into();
        }
        let network = &self.model.network;
        self.extend_path(network.tail(arc).into(), arrow, arc, network.head(arc))
    }

    /// What tells `arc` from others with the same ends, if there are any; or its cell.
    pub(crate) fn arc_tag(&self, arc: ArcId) -> Option<String> {
        if let Some(cell) = self.solver_model().and_then(|model| model.arc_cell(arc)) {
            return Some(format!("cell {cell}"));
        }
        let all = || {
            self.model
                .parallels
                .get_or_init(|| parallels(&self.model.network))
        };
        let is_parallel = self.table_rows().is_none() && all()[arc.index()];
        is_parallel.then(|| format!("arc {}", arc.index() + 1))
    }
}

/// Whether each arc has the same tail and head as another, in linear time.
fn parallels(network: &Network) -> Vec<bool> {
    let exits = network.arcs().map(|arc| (network.tail(arc).index(), arc));
    let exits = Adjacency::new(network.node_count(), exits);
    let mut is_parallel = vec![false; network.arc_count()];
    // The arcs of one tail come in a row, so a twin is the last arc to have reached the head.
    let mut arrivals: Vec<Option<ArcId>> = vec![None; network.node_count()];
    for tail in network.nodes() {
        for &arc in exits.of(tail.index()) {
            let before = arrivals[network.head(arc).index()].replace(arc);
            if let Some(twin) = before.filter(|&before| network.tail(before) == tail) {
                (is_parallel[twin.index()], is_parallel[arc.index()]) = (true, true);
            }
        }
    }
    is_parallel
}

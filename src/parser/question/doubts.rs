//! Signs that a problem is not the one that was meant.

use super::Statement;
use crate::base::{Diagnostic, NodeId, Setting, message, quoted};
use crate::problem::Format;
use crate::solve::membership;

impl Statement<'_> {
    /// What a person has typed into a table may be a slip, and stops the run. What a program has
    /// built gets a warning.
    pub(super) fn doubt(&mut self, cause: impl Into<Diagnostic>) -> Result<(), Diagnostic> {
        if self.account.is_of_a_table {
            return self.question.reading.doubt(cause);
        }
        self.warn(cause);
        Ok(())
    }

    /// The optimum of a network with nothing to send is 0. Such a table can be converted, but is not
    /// solved unless the least cost is asked for in so many words.
    pub(super) fn doubt_idleness(&mut self) {
        let [source, sink, supplies] = [Setting::SOURCE, Setting::SINK, Setting::SUPPLIES];
        let cause = message!(
            "nothing asks for any flow: give {} and {}, or {}",
            source,
            sink,
            supplies
        );
        if !self.account.is_of_a_table {
            self.warn(cause);
        } else if !self.question.reading.minimize {
            self.account.idleness = self
                .question
                .reading
                .doubt(self.with_likely_ends(cause.into()))
                .err();
        }
    }

    fn with_likely_ends(&self, mut cause: Diagnostic) -> Diagnostic {
        let network = &*self.model.network;
        let [is_tail, is_head] =
            [&network.tails, &network.heads].map(|ends| membership(network, ends));
        let [sources, sinks] = [&is_head, &is_tail]
            .map(|has_arc| Vec::from_iter(network.nodes().filter(|node| !has_arc[node.index()])));
        let by_number = |node: &NodeId| self.names.name(*node).parse::<u64>().ok();
        let ends = match (&sources[..], &sinks[..]) {
            (&[source], &[sink]) => Some((source, sink)),
            _ if network.nodes().all(|node| by_number(&node).is_some()) => network
                .nodes()
                .min_by_key(by_number)
                .zip(network.nodes().max_by_key(by_number)),
            _ => None,
        };
        let is_limited = network
            .arcs()
            .any(|arc| network.spec(arc).capacity.is_some());
        let has_two_sides = sources.len() + sinks.len() == network.node_count();
        let has_loop = network
            .tails
            .iter()
            .zip(&network.heads)
            .any(|(tail, head)| tail == head);
        if self.format == Format::Edges
            && self.has_costs
            && !is_limited
            && (has_two_sides || has_loop)
        {
            cause = cause.with_remedy(
                "To assign, with a pair on each row",
                vec![Format::Pairs.setting()],
            );
        }
        if let Some((source, sink)) = ends.filter(|(source, sink)| source != sink) {
            let [source, sink] = [source, sink].map(|node| self.names.name(node));
            let verb = if is_limited {
                "send the most"
            } else {
                "find the cheapest path"
            };
            let purpose = message!("To {verb} from {} to {}", quoted(&source), quoted(&sink));
            let mut settings = vec![Setting::SOURCE.to(source), Setting::SINK.to(sink)];
            settings.extend((!is_limited).then(|| Setting::FLOW_LIMIT.to(1)));
            cause = cause.with_remedy(purpose, settings);
        }
        match self.question.maximize {
            true => cause,
            false => cause.with_remedy(
                "To have the cheapest circulation, which is none",
                vec![Setting::MINIMIZE],
            ),
        }
    }
}

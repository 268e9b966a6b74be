//! Why an answer is what it is, in the terms of its problem.

use super::Answer;
use crate::base::{ArcId, Error, NodeId};
use crate::mcmf::Options;

#[derive(Clone, Debug, Default)]
pub(crate) struct Insight;

impl Insight {
    pub(crate) fn find(_: &Answer, _: &Options) -> Result<Self, Error> {
        Ok(Self)
    }
}

impl Answer<'_> {
    pub(crate) fn holding_back(&self) -> (Vec<ArcId>, Vec<NodeId>) {
        self.minimum_cut()
            .map(|cut| (cut.arcs, cut.nodes))
            .unwrap_or_default()
    }
}

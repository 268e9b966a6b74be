//! What a picture of a network shows, whether Graphviz or the report draws it.

use crate::base::{ArcId, NodeId};

/// Nodes and arcs in the user's terms, with the words that explain them.
#[derive(Clone, Default)]
pub(crate) struct Sketch {
    pub(crate) nodes: Vec<SketchNode>,
    pub(crate) arcs: Vec<SketchArc>,
    pub(crate) arrangement: Arrangement,
    pub(crate) caption: String,
    /// What each look means here. A legend lists those that occur.
    pub(crate) meanings: Vec<(Look, &'static str)>,
    /// What a marked node is.
    pub(crate) marked_nodes: &'static str,
    /// How to read an arc's label.
    pub(crate) key: String,
}

/// Where the nodes go.
#[derive(Clone, Default)]
pub(crate) enum Arrangement {
    /// In layers along the flow.
    #[default]
    Layers,
    /// In two columns: 0 for each row of a table, and 1 for each of its columns.
    Sides(Vec<usize>),
    /// The source, that many queens, as many targets, and the sink, in four columns.
    Board(usize),
    /// Each at its row and column.
    Squares(Vec<(u32, u32)>),
}

#[derive(Clone)]
pub(crate) struct SketchNode {
    pub(crate) id: NodeId,
    /// The page breaks it into lines.
    pub(crate) name: String,
    /// Further lines, such as its supply.
    pub(crate) notes: Vec<String>,
    pub(crate) is_marked: bool,
    /// Whether flow starts or ends here.
    pub(crate) is_end: bool,
    /// Whether the flow passes it by.
    pub(crate) is_unused: bool,
}

#[derive(Clone)]
pub(crate) struct SketchArc {
    pub(crate) id: ArcId,
    /// What tells it from other arcs with the same ends.
    pub(crate) tag: Option<String>,
    /// Indices into the nodes of its sketch.
    pub(crate) tail: usize,
    pub(crate) head: usize,
    pub(crate) look: Look,
    /// Its flow as a share of the largest, for the width of its line.
    pub(crate) share: f64,
    pub(crate) label: String,
    /// The longest label that a step of the trace gives it, if any touches it.
    pub(crate) busiest_label: Option<String>,
    /// Its numbers as attributes, for programs that read DOT.
    #[cfg_attr(not(feature = "petgraph"), allow(dead_code))]
    pub(crate) numbers: String,
}

/// How an arc is drawn, in the order of painting. Each has a line of its own, beside its colour.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Look {
    Idle,
    Used,
    Full,
    /// Of a residual network: the way to take flow back.
    #[cfg_attr(not(feature = "petgraph"), allow(dead_code))]
    Reverse,
    /// Of a cut, or of a cycle or path without limit.
    Marked,
    /// Of the augmenting path.
    Next,
    NextReverse,
}

impl SketchArc {
    /// Thin, and without a label.
    pub(crate) fn new(id: ArcId, [tail, head]: [usize; 2], look: Look) -> Self {
        Self {
            id,
            tag: None,
            tail,
            head,
            look,
            share: 0.0,
            label: String::new(),
            busiest_label: None,
            numbers: String::new(),
        }
    }

    /// Whether the layout may neglect it.
    pub(crate) fn is_faint(&self) -> bool {
        self.look == Look::Idle && self.busiest_label.is_none()
    }

    pub(crate) fn is_reverse(&self) -> bool {
        matches!(self.look, Look::Reverse | Look::NextReverse)
    }

    pub(crate) fn line_width(&self) -> f64 {
        match self.look {
            Look::Idle => 1.0,
            Look::Marked | Look::Next | Look::NextReverse => 3.5,
            Look::Used | Look::Full | Look::Reverse => 1.6 + 2.4 * self.share,
        }
    }
}

impl Sketch {
    /// Up to this many arcs, the unused ones have labels too.
    const MOST_ALL_LABELLED: usize = 20;

    pub(crate) fn labels_all(&self) -> bool {
        self.arcs.len() <= Self::MOST_ALL_LABELLED
            && matches!(
                self.arrangement,
                Arrangement::Layers | Arrangement::Sides(_)
            )
    }

    pub(crate) fn has_label(&self, arc: &SketchArc) -> bool {
        !arc.label.is_empty() && (self.labels_all() || !arc.is_faint())
    }

    /// How strongly to paint the unused arcs, from 0 to 1: the more there are, the fainter.
    pub(crate) fn idle_opacity(&self) -> f64 {
        let count = self.arcs.iter().filter(|arc| arc.look == Look::Idle);
        match self.arrangement {
            // They never overlap there.
            Arrangement::Squares(_) => 0.5,
            _ => (5.0 / (count.count() as f64).sqrt()).clamp(0.15, 1.0),
        }
    }

    pub(crate) fn shows(&self, look: Look) -> bool {
        self.arcs.iter().any(|arc| arc.look == look)
    }
}

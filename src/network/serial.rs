//! The `serde` feature: networks and outcomes, read back only if their invariants hold.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{ArcSpec, Column, Cut, Cycle, Network};
use crate::base::{ArcId, Exact, NodeId};

/// Serializes a struct as its fields, and refuses with `$rule` to read one for which `$holds`
/// is false.
macro_rules! checked_serde {
    (
        $name:ident $(<$parameter:ty>)? { $($field:ident: $type:ty),* $(,)? },
        $rule:literal,
        |$value:ident| $holds:expr
    ) => {
        const _: () = {
            type Checked = $name $(<$parameter>)?;

            impl serde::Serialize for Checked {
                fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                    #[derive(serde::Serialize)]
                    struct $name<'a> { $($field: &'a $type),* }
                    $name { $($field: &self.$field),* }.serialize(to)
                }
            }

            impl<'de> serde::Deserialize<'de> for Checked {
                fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                    #[derive(serde::Deserialize)]
                    #[serde(deny_unknown_fields)]
                    struct $name { $($field: $type),* }
                    let $name { $($field),* } = $name::deserialize(from)?;
                    let $value = Self { $($field),* };
                    if $holds { Ok($value) } else { Err(serde::de::Error::custom($rule)) }
                }
            }
        };
    };
}

pub(crate) use checked_serde;

checked_serde!(
    Cut<i128> { nodes: Vec<NodeId>, supply: i128, limit: i128 },
    "a cut must list its nodes in increasing order, and its supply must differ from its limit",
    |cut| !cut.nodes.is_empty() && cut.nodes.is_sorted_by(|a, b| a < b) && cut.supply != cut.limit
);

checked_serde!(
    Cycle<i128> { arcs: Vec<ArcId>, cost: i128, feasible_flows: Column },
    "a cycle must have a negative cost, and arcs that each have a flow",
    |cycle| cycle.cost < 0 && has_all(&cycle.feasible_flows, &cycle.arcs)
);

checked_serde!(
    Cycle<Exact> { arcs: Vec<ArcId>, cost: Exact, feasible_flows: Column },
    "a cycle must have a negative cost, and arcs that each have a flow",
    |cycle| cycle.cost < Exact::default() && has_all(&cycle.feasible_flows, &cycle.arcs)
);

/// Whether there are `arcs`, and `flows` has a flow for each.
fn has_all(flows: &Column, arcs: &[ArcId]) -> bool {
    (arcs.iter().max()).is_some_and(|last| last.index() < flows.len())
}

impl Serialize for Column {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for Column {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<i128>::deserialize(deserializer).map(Self::from_iter)
    }
}

/// A network as the arguments that build it.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Network", deny_unknown_fields)]
struct Arguments {
    supplies: Column,
    arcs: Vec<(NodeId, NodeId, ArcSpec)>,
}

impl Serialize for Network {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let arc = |arc| (self.tail(arc), self.head(arc), self.spec(arc));
        let arguments = Arguments {
            supplies: self.supplies.clone(),
            arcs: self.arcs().map(arc).collect(),
        };
        arguments.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Network {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Arguments { supplies, arcs } = Arguments::deserialize(deserializer)?;
        Self::check_size(supplies.len(), arcs.len()).map_err(D::Error::custom)?;
        let mut network = Self {
            supplies,
            ..Self::new()
        };
        for (index, (tail, head, spec)) in arcs.into_iter().enumerate() {
            let refusal = |error| D::Error::custom(format_args!("arc {index}: {error}"));
            network.add_arc(tail, head, spec).map_err(refusal)?;
        }
        Ok(network)
    }
}

"""The networkx backend `queenflow`. networkx finds each function here by its name."""

from __future__ import annotations

from typing import Any

from ._connectivity import (
    all_pairs_node_connectivity,
    average_node_connectivity,
    edge_connectivity,
    local_edge_connectivity,
    local_node_connectivity,
    minimum_edge_cut,
    minimum_node_cut,
    minimum_st_edge_cut,
    minimum_st_node_cut,
    node_connectivity,
)
from ._flows import (
    capacity_scaling,
    gomory_hu_tree,
    max_flow_min_cost,
    maximum_flow,
    maximum_flow_value,
    min_cost_flow,
    min_cost_flow_cost,
    minimum_cut,
    minimum_cut_value,
    minimum_weight_full_matching,
    network_simplex,
)
from ._graphs import Graph

__all__ = [
    "all_pairs_node_connectivity",
    "average_node_connectivity",
    "capacity_scaling",
    "edge_connectivity",
    "gomory_hu_tree",
    "local_edge_connectivity",
    "local_node_connectivity",
    "max_flow_min_cost",
    "maximum_flow",
    "maximum_flow_value",
    "min_cost_flow",
    "min_cost_flow_cost",
    "minimum_cut",
    "minimum_cut_value",
    "minimum_edge_cut",
    "minimum_node_cut",
    "minimum_st_edge_cut",
    "minimum_st_node_cut",
    "minimum_weight_full_matching",
    "network_simplex",
    "node_connectivity",
]


def convert_from_nx(graph: Graph, **_: Any) -> Graph:
    # The graph is read afresh in each call. Left in the cache, it would only bring a warning that
    # the cache may be stale.
    (getattr(graph, "__networkx_cache__", None) or {}).get("backends", {}).pop("queenflow", None)
    return graph


def convert_to_nx(result: Any, **_: Any) -> Any:
    return result

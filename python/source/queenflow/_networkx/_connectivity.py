"""networkx's connectivity and smallest cuts, on one network for all pairs of nodes.

For a whole graph, the pairs tried are those of Esfahanian's "Connectivity algorithms", as in
networkx. So the results are networkx's too, also for loops, parallel edges and directions.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Hashable, Iterable, Iterator
from typing import Any, TypeAlias

import networkx as nx
import numpy as np

from .._network import Network
from ._graphs import Graph, check_ends, check_nodes

Edge: TypeAlias = tuple[Hashable, Hashable]


class _Paths:
    """Counts paths that share no edge, or no inner node, and finds what cuts them all.

    To share no node, each is split into an entrance and an exit with one arc between them. The
    network runs backwards, because networkx gives the cut nearest to the target.
    """

    def __init__(self, graph: Graph, by_node: bool) -> None:
        self.graph, self.nodes = graph, list(graph)
        self.index = {node: index for index, node in enumerate(self.nodes)}
        count = len(self.nodes)
        self.exits = count if by_node else 0
        arcs = [(self.index[tail], self.index[head]) for tail in graph for head in graph[tail]]
        tails, heads = np.array(arcs, np.int64).reshape(-1, 2).T
        self.network = Network(heads, tails + self.exits, 1, node_count=count + self.exits)
        self.network.add_arcs(np.arange(self.exits) + self.exits, np.arange(self.exits), 1)
        self.tails, self.heads = self.network.heads, self.network.tails

    def count(self, source: Hashable, target: Hashable, most: float | None = None) -> int:
        return int(self._flow(source, target, most).value)

    def edge_cut(self, source: Hashable, target: Hashable) -> set[Edge]:
        is_far = np.zeros(self.network.node_count, bool)
        is_far[self._flow(source, target, None).source_side] = True
        is_cut = is_far[self.heads] & ~is_far[self.tails]
        ends = ((side[is_cut] % len(self.nodes)).tolist() for side in (self.tails, self.heads))
        return {(self.nodes[tail], self.nodes[head]) for tail, head in zip(*ends, strict=True)}

    def node_cut(self, source: Hashable, target: Hashable) -> set[Hashable]:
        if self.graph.has_edge(source, target) or self.graph.has_edge(target, source):
            return set()
        return {node for edge in self.edge_cut(source, target) for node in edge} - {source, target}

    def _flow(self, source: Hashable, target: Hashable, most: float | None) -> Any:
        (check_nodes if self.exits else check_ends)(self.graph, source, target)
        limit = None if most in (None, math.inf) else max(math.ceil(most or 0), 0)
        return self.network.max_flow(
            self.index[target], self.index[source] + self.exits, limit=limit
        )


def local_node_connectivity(
    G: Graph,
    s: Hashable,
    t: Hashable,
    flow_func: object = None,
    auxiliary: object = None,
    residual: object = None,
    cutoff: float | None = None,
) -> int:
    _decline_for(auxiliary, residual, flow_func and cutoff)
    return _Paths(G, by_node=True).count(s, t, cutoff)


def local_edge_connectivity(
    G: Graph,
    s: Hashable,
    t: Hashable,
    flow_func: object = None,
    auxiliary: object = None,
    residual: object = None,
    cutoff: float | None = None,
) -> int:
    _decline_for(auxiliary, residual, flow_func and cutoff)
    return _Paths(G, by_node=False).count(s, t, cutoff)


def minimum_st_node_cut(
    G: Graph,
    s: Hashable,
    t: Hashable,
    flow_func: object = None,
    auxiliary: object = None,
    residual: object = None,
) -> set[Hashable]:
    _decline_for(auxiliary, residual)
    return _Paths(G, by_node=True).node_cut(s, t)


def minimum_st_edge_cut(
    G: Graph,
    s: Hashable,
    t: Hashable,
    flow_func: object = None,
    auxiliary: object = None,
    residual: object = None,
) -> set[Edge]:
    _decline_for(auxiliary, residual)
    return _Paths(G, by_node=False).edge_cut(s, t)


def node_connectivity(
    G: Graph, s: Hashable = None, t: Hashable = None, flow_func: object = None
) -> int:
    if _is_local(s, t):
        return local_node_connectivity(G, s, t)
    if not _is_connected(G):
        return 0
    paths, node = _Paths(G, by_node=True), min(G, key=G.degree)
    least: int = G.degree(node)
    for pair in _pairs_for_nodes(G, node):
        least = paths.count(*pair, least)
    return least


def edge_connectivity(
    G: Graph,
    s: Hashable = None,
    t: Hashable = None,
    flow_func: object = None,
    cutoff: float | None = None,
) -> Any:
    if _is_local(s, t):
        return local_edge_connectivity(G, s, t, flow_func, cutoff=cutoff)
    if not _is_connected(G):
        return 0
    paths, least = _Paths(G, by_node=False), min(degree for _, degree in G.degree)
    least = least if cutoff is None else min(cutoff, least)
    for pair in _pairs_for_edges(G):
        least = min(least, paths.count(*pair, least))
    return least


def minimum_node_cut(
    G: Graph, s: Hashable = None, t: Hashable = None, flow_func: object = None
) -> set[Hashable]:
    if _is_local(s, t):
        return minimum_st_node_cut(G, s, t)
    _require_connected(G)
    paths, node = _Paths(G, by_node=True), min(G, key=G.degree)
    cuts = itertools.starmap(paths.node_cut, _pairs_for_nodes(G, node))
    return _last_smallest(set(G[node]), cuts)


def minimum_edge_cut(
    G: Graph, s: Hashable = None, t: Hashable = None, flow_func: object = None
) -> set[Edge]:
    if _is_local(s, t):
        return minimum_st_edge_cut(G, s, t)
    _require_connected(G)
    cuts = itertools.starmap(_Paths(G, by_node=False).edge_cut, _pairs_for_edges(G))
    return _last_smallest(set(G.edges(min(G, key=G.degree))), cuts)


def all_pairs_node_connectivity(
    G: Graph, nbunch: Iterable[Hashable] | None = None, flow_func: object = None
) -> dict[Hashable, dict[Hashable, int]]:
    paths = _Paths(G, by_node=True)
    counts: dict[Hashable, dict[Hashable, int]] = {
        node: {} for node in (G if nbunch is None else nbunch)
    }
    for source, target in _all_pairs(G, counts):
        counts[source][target] = paths.count(source, target)
        if not G.is_directed():
            counts[target][source] = counts[source][target]
    return counts


def average_node_connectivity(G: Graph, flow_func: object = None) -> float:
    if len(G) < 2:
        return 0
    total = sum(itertools.starmap(_Paths(G, by_node=True).count, _all_pairs(G, G)))
    return total * (1 if G.is_directed() else 2) / (len(G) * (len(G) - 1))


def _decline_for(*options: object) -> None:
    if any(option is not None for option in options):
        raise NotImplementedError(
            "it takes no auxiliary or residual graph, nor a flow_func's cutoff"
        )


def _is_local(source: Hashable, target: Hashable) -> bool:
    if (source is None) != (target is None):
        raise nx.NetworkXError("Both source and target must be specified.")
    return source is not None


def _is_connected(graph: Graph) -> bool:
    return bool((nx.is_weakly_connected if graph.is_directed() else nx.is_connected)(graph))


def _require_connected(graph: Graph) -> None:
    if not _is_connected(graph):
        raise nx.NetworkXError("Input graph is not connected")


def _all_pairs(graph: Graph, nodes: Iterable[Hashable]) -> Iterator[Any]:
    return (itertools.permutations if graph.is_directed() else itertools.combinations)(nodes, 2)


def _pairs_for_nodes(graph: Graph, node: Hashable) -> Iterator[Edge]:
    """A smallest cut parts `node` from a stranger, or holds it and parts two of its neighbours."""
    neighbours = list(nx.all_neighbors(graph, node))
    yield from ((node, other) for other in set(graph) - set(neighbours) - {node})
    yield from (pair for pair in _all_pairs(graph, neighbours) if not graph.has_edge(*pair))


def _pairs_for_edges(graph: Graph) -> list[Edge]:
    """A cut parts two in a row of all nodes; if below every degree, two of a dominating set."""
    nodes = list(graph)
    if graph.is_directed():
        return list(zip(nodes, nodes[1:] + nodes[:1], strict=True))
    for start in nodes:
        first, *others = nx.dominating_set(graph, start_with=start)
        if others:
            return [(first, other) for other in others]
    return []


def _last_smallest(cut: set[Any], others: Iterable[set[Any]]) -> set[Any]:
    for other in others:
        cut = min(other, cut, key=len)
    return cut

"""What networkx asks of each backend on import. Kept outside `queenflow`, it loads no NumPy."""

_FUNCTIONS = """
    all_pairs_node_connectivity average_node_connectivity capacity_scaling edge_connectivity
    gomory_hu_tree local_edge_connectivity local_node_connectivity max_flow_min_cost maximum_flow
    maximum_flow_value min_cost_flow min_cost_flow_cost minimum_cut minimum_cut_value
    minimum_edge_cut minimum_node_cut minimum_st_edge_cut minimum_st_node_cut
    minimum_weight_full_matching network_simplex node_connectivity
"""


def backend_info() -> dict[str, object]:
    return {
        "backend_name": "queenflow",
        "project": "queenflow",
        "package": "queenflow",
        "short_summary": "Exact flows, cuts and matchings, in Rust.",
        "functions": {name: {} for name in _FUNCTIONS.split()},
    }

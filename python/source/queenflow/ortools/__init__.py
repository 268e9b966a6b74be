"""The flow classes of OR-Tools' `ortools.graph.python`, with every method and status.

>>> from queenflow.ortools import min_cost_flow
>>> solver = min_cost_flow.SimpleMinCostFlow()
>>> arc = solver.add_arc_with_capacity_and_unit_cost(0, 1, 5, 3)
>>> solver.set_nodes_supplies([0, 1], [4, -4])
>>> solver.solve() == solver.OPTIMAL, solver.optimal_cost(), solver.flow(arc)
(True, 12, 4)
"""

from .max_flow import SimpleMaxFlow
from .min_cost_flow import SimpleMinCostFlow

__all__ = ["SimpleMaxFlow", "SimpleMinCostFlow"]

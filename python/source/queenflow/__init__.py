"""Exact assignment, optimal transport and min-cost flow.

Every answer is the exact optimum of the numbers given, however far apart they lie.

>>> import queenflow
>>> rows, columns = queenflow.linear_sum_assignment([[4, 1], [2, 8]])
>>> columns.tolist()
[1, 0]
"""

from . import _native
from ._answers import Answer, ArcFlow
from ._assignment import lapjv, linear_sum_assignment_batch
from ._emd import emd, emd2
from ._errors import InfeasibleError, UnboundedError
from ._files import solve_file, solve_table
from ._flows import Flow
from ._native import linear_sum_assignment
from ._network import Network
from ._plans import Transport
from ._points import transport
from ._pot import inside_pot
from ._ranking import best_assignments
from ._sensitivity import Sensitivity
from ._sparse import (
    lapmod,
    maximum_bipartite_matching,
    maximum_flow,
    min_weight_full_bipartite_matching,
)

__version__ = _native.VERSION
__all__ = [
    "Answer",
    "ArcFlow",
    "Flow",
    "InfeasibleError",
    "Network",
    "Sensitivity",
    "Transport",
    "UnboundedError",
    "best_assignments",
    "emd",
    "emd2",
    "inside_pot",
    "lapjv",
    "lapmod",
    "linear_sum_assignment",
    "linear_sum_assignment_batch",
    "maximum_bipartite_matching",
    "maximum_flow",
    "min_weight_full_bipartite_matching",
    "solve_file",
    "solve_table",
    "transport",
]

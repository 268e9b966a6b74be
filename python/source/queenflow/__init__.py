"""Exact assignment, optimal transport and min-cost flow.

Every answer is the exact optimum of the numbers given, however far apart they lie.

>>> import queenflow
>>> rows, columns = queenflow.linear_sum_assignment([[4, 1], [2, 8]])
>>> columns.tolist()
[1, 0]
"""

from . import _native
from ._assignment import lapjv, linear_sum_assignment, linear_sum_assignment_batch
from ._emd import emd, emd2
from ._errors import InfeasibleError, UnboundedError
from ._files import Answer, ArcFlow, solve_file
from ._network import Flow, Network
from ._plans import Transport
from ._points import transport

__version__ = _native.VERSION
__all__ = [
    "Answer",
    "ArcFlow",
    "Flow",
    "InfeasibleError",
    "Network",
    "Transport",
    "UnboundedError",
    "emd",
    "emd2",
    "lapjv",
    "linear_sum_assignment",
    "linear_sum_assignment_batch",
    "solve_file",
    "transport",
]

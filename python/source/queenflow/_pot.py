"""Puts our `emd` and `emd2` in the place of POT's own."""

from __future__ import annotations

import functools
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

import numpy as np

from ._arrays import is_instance, is_sparse
from ._emd import emd, emd2
from ._errors import MismatchError

Call: TypeAlias = Callable[..., Any]

_lock = threading.Lock()
# For each open block, POT's calls with their stand-ins.
_blocks: list[list[tuple[Call, Call]]] = []


@contextmanager
def inside_pot() -> Iterator[None]:
    """Within this block, POT's own functions use `queenflow.emd` and `queenflow.emd2`.

    Those are `ot.solve`, partial transport, Gromov-Wasserstein, barycentres and the others. It
    holds for all threads, until the last such block ends. POT's solver keeps what ours does not
    take, such as JAX arrays.

    >>> import ot
    >>> with inside_pot():
    ...     float(ot.solve(np.array([[1.0, 3.0], [2.0, 1.0]])).value)
    1.0
    """
    import ot

    with _lock:
        if _blocks:
            _blocks.append(_blocks[0])
        else:
            calls = (ot.lp.emd, emd), (ot.lp.emd2, emd2)
            _blocks.append([(theirs, _stand_in(theirs, ours)) for theirs, ours in calls])
            for theirs, stand_in in _blocks[0]:
                _replace(theirs, stand_in)
    try:
        yield
    finally:
        with _lock:
            calls_made = _blocks.pop()
            for theirs, stand_in in [] if _blocks else calls_made:
                _replace(stand_in, theirs)


def _replace(old: Call, new: Call) -> None:
    """Each of POT's modules holds the call under a name of its own."""
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] == "ot" and module is not None:
            for attribute, value in list(vars(module).items()):
                if value is old:
                    setattr(module, attribute, new)


def _stand_in(theirs: Call, ours: Call) -> Call:
    @functools.wraps(theirs)
    def call(a: Any, b: Any, M: Any, *arguments: Any, **keywords: Any) -> Any:
        if all(map(_is_known, (a, b, M))):
            try:
                return ours(a, b, M, *arguments, **keywords)
            except MismatchError:
                # POT's bound on the difference of the totals is absolute, so small ones pass.
                pass
        return theirs(a, b, M, *arguments, **keywords)

    return call


def _is_known(array: object) -> bool:
    if is_sparse(array):
        return type(array).__module__.partition(".")[0] == "scipy"
    return isinstance(array, np.ndarray | list | None) or is_instance(array, "torch", "Tensor")

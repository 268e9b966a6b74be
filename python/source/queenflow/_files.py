"""Problem files and DataFrames, with the command's formats and models."""

from __future__ import annotations

import os
import warnings
from typing import TYPE_CHECKING, Any

from . import _native
from ._answers import Answer, of_cases, of_ranks
from ._memory import require_memory
from ._settings import SIDE_TABLES, File, Settings, each, in_words, keywords

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._frames import Frame

# The least that reading and solving take for each byte of a file.
_BYTES_PER_BYTE = 4
_MOST_REMEDIES = 4


def solve_file(file: File, **settings: Unpack[Settings]) -> Answer:
    """Solve the problem in a file, as `queenflow solve` does.

    A file is a path or an open file. What is odd about it gives a UserWarning, or under `strict`,
    an error. A problem without an optimum is no error: see the answer's `status` and `reason`.

    Each keyword is the command's flag of that name. It takes a list where the flag may be
    repeated, and a dictionary where it takes pairs, as in `columns={"cost": "toll"}`.

    Reading: format, labels, columns, cells, values, sheet, encoding, decimal_mark, names, hidden,
        blank, decimals, strict.
    The model: source, sink, supplies, quotas, at_most, two_way, break_even, flow_limit, partial,
        maximize, minimize. A side table may also be a DataFrame, a Series or a dictionary.
    Allocation: rank_costs, unlisted, goal, require, forbid, seed, best, why.
    More detail: curve, paths, sensitivity, arcs.

    Raises:
        OSError: If a file cannot be read.
        ValueError: For bad input, with its file, line and cause, and any keywords that settle it.

    >>> import io
    >>> roads = io.StringIO("from,to,capacity,cost\\nmine,port,2.5,0.1\\n")
    >>> answer = solve_file(roads, source="mine", sink="port")
    >>> answer.objective, answer.flows[0].head
    (Decimal('0.25'), 'port')
    """
    if not _is_file(file):
        raise TypeError("file must be a path or an open file; solve_table takes a DataFrame")
    return _solve(_source(file), None, settings)


def solve_table(table: Any, **settings: Unpack[Settings]) -> Answer:
    """Solve the problem in a DataFrame of pandas or Polars, with the keywords of `solve_file`.

    The frame is read as a sheet with those cells would be, its header and any labels of its index
    included. A float counts as the decimal that it prints as. Labels keep their types.

    Raises:
        ValueError: For bad input, or a frame that can be meant in several ways. The message names
            the keywords that settle it. Its lines count from 1, at the header.

    >>> import pandas as pd
    >>> costs = pd.DataFrame([[4, 1], [2, 8]], index=["Ana", "Ben"], columns=[2031, 2032])
    >>> solve_table(costs).to_frame().values.tolist()
    [['Ana', 2032, 1], ['Ben', 2031, 2]]
    """
    from ._frames import Frame

    frame = Frame(table, format=settings.get("format"))
    if frame.is_surely_a_matrix() and not any(map(settings.get, ("labels", "cells", "columns"))):
        settings["labels"] = "both"
    return _solve(("table", frame.cells()), frame, settings)


def _solve(source: tuple[str, Any], frame: Frame | None, settings: Settings) -> Answer:
    given, tables, frames = in_words(settings), [], [frame] if frame else []
    for keyword in SIDE_TABLES:
        for table in each(settings.get(keyword)):
            if _is_file(table):
                tables.append((keyword, *_source(table)))
            else:
                from ._frames import Frame

                frames.append(Frame(table, keyword))
                tables.append((keyword, keyword, frames[-1].cells()))
    labels = frame.labelled_sides() if frame else None
    ending = _native.solve_file(source, labels, given, tables)
    if "fault" in ending:
        raise (OSError if ending["is_io"] else ValueError)(_worded(ending["fault"], settings))
    for warning in ending["warnings"]:
        warnings.warn(_worded(warning, settings), stacklevel=3)
    if "cases" in ending:
        return of_cases(ending["cases"])
    return of_ranks(ending["answers"], frames if frame else [])


def _worded(diagnostic: tuple[str, list[Any]], settings: Settings) -> str:
    headline, remedies = diagnostic
    ways = [f"{purpose}, give:\n  {keywords(remedy, settings)}" for purpose, remedy in remedies]
    return "\n".join([headline, *ways[:_MOST_REMEDIES]])


def _is_file(file: object) -> bool:
    return isinstance(file, str | os.PathLike) or callable(getattr(file, "read", None))


def _source(file: Any) -> tuple[str, Any]:
    """The file's name for messages, and its path or its bytes."""
    contents: str | bytes
    if isinstance(file, str | os.PathLike):
        name = contents = os.fsdecode(file)
        size = os.path.getsize(name) if os.path.isfile(name) else 0
    else:
        name, contents = str(getattr(file, "name", "input")), file.read()
        if isinstance(contents, str):
            # The byte-order mark says that it is UTF-8, whatever `encoding` names for other files.
            contents = contents.lstrip("\ufeff").encode("utf-8-sig")
        size = len(contents)
    require_memory(size * _BYTES_PER_BYTE)
    return name.encode(errors="replace").decode(), contents

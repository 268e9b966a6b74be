"""Problem files, with the command's formats and models."""

from __future__ import annotations

import os
import warnings
from typing import TYPE_CHECKING, Any

from . import _native
from ._answers import Answer, of_cases, of_problem
from ._settings import SIDE_TABLES, File, Settings, each, in_words, keywords

if TYPE_CHECKING:
    from typing_extensions import Unpack


def solve_file(file: File, **settings: Unpack[Settings]) -> Answer:
    """Solve the problem in a file, as `queenflow solve` does.

    Each keyword is the command's flag of that name, and takes a list where the flag may be
    repeated. `columns` maps roles to headers, as in `{"cost": "toll"}`. A file is a path or an
    open file. What is odd about it gives a UserWarning, or under `strict`, an error.

    A problem without an optimum is no error here: see the answer's `status` and `reason`.

    Raises:
        OSError: If a file cannot be read.
        ValueError: For bad input, with its file, line and cause.

    >>> import io
    >>> roads = io.StringIO("from,to,capacity,cost\\nmine,port,2.5,0.1\\n")
    >>> answer = solve_file(roads, source="mine", sink="port")
    >>> answer.objective, answer.flows[0].head
    (Decimal('0.25'), 'port')
    """
    given = in_words(settings)
    tables = [(name, _read(table)) for name in SIDE_TABLES for table in each(settings.get(name))]
    name, contents = _read(file)
    solved = _native.solve_file((name, contents), given, tables)
    if "fault" in solved:
        raise ValueError(_worded(solved["fault"], settings))
    for warning in solved["warnings"]:
        warnings.warn(_worded(warning, settings), stacklevel=2)
    return of_cases(solved["json"]) if solved["has_cases"] else of_problem(solved)


def _worded(diagnostic: tuple[str, list[Any]], settings: Settings) -> str:
    headline, remedies = diagnostic
    ways = [f"{purpose}, give:\n  {keywords(remedy, settings)}" for purpose, remedy in remedies]
    return "\n".join([headline, *ways])


def _read(file: File) -> tuple[str, bytes]:
    if isinstance(file, str | os.PathLike):
        with open(file, "rb") as opened:
            return _read(opened)
    contents = file.read()
    # The byte-order mark says that text is UTF-8, whatever `encoding` names for other files.
    encoded = (
        contents.lstrip("\ufeff").encode("utf-8-sig") if isinstance(contents, str) else contents
    )
    return str(getattr(file, "name", "input")).encode(errors="replace").decode(), encoded

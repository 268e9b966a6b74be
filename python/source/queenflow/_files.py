"""Problem files, with the command's formats and models."""

import json
import os
import re
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from typing import IO, Any, Literal, NamedTuple, TypeAlias

from . import _native

File: TypeAlias = str | os.PathLike[str] | IO[bytes] | IO[str]
Name: TypeAlias = str | int
Quantity: TypeAlias = int | Decimal

_SETTING = re.compile(r"`(Question|Reading|Format|Labels|AtMost|Metric)::(\w+)`")


class ArcFlow(NamedTuple):
    """What an arc carries: `flow` units from `tail` to `head`, at `cost` for each.

    For a matrix, the tail is the row and the head is the column.
    """

    tail: str
    head: str
    flow: Quantity
    cost: Quantity


@dataclass(frozen=True)
class Answer:
    """How the problem in a file came out. Numbers are exact: `int` if whole, or else `Decimal`.

    `str(answer)` is the summary that the command prints.

    Attributes:
        status: "optimal", "infeasible" or "unbounded".
        objective: The cost, or the value of a maximum flow; None without an optimum.
        flow_value: The units sent or pairs matched, where the question leaves that open.
        reason: Why there is no optimum.
        flows: The arcs or pairs that carry something, in the file's order.
        spare: What each name keeps of its supply or its quota.
        unmet: What each name lacks of its demand or its quota.
        description: How the file was read, and what was left out.
        cases: For a file of boards or grids, the answer to each. The objective is then their sum.
        json: The saved answer, which `queenflow verify` checks.
    """

    status: Literal["optimal", "infeasible", "unbounded"]
    objective: Quantity | None
    flow_value: Quantity | None = None
    reason: str | None = None
    flows: list[ArcFlow] = field(default_factory=list, repr=False)
    spare: dict[str, Quantity] = field(default_factory=dict, repr=False)
    unmet: dict[str, Quantity] = field(default_factory=dict, repr=False)
    description: str = field(default="", repr=False)
    cases: list["Answer"] = field(default_factory=list, repr=False)
    json: str = field(default="", repr=False)
    _summary: str = field(default="", repr=False)

    @cached_property
    def details(self) -> dict[str, Any]:
        """The saved answer as a dictionary: potentials, cuts, the curve, paths, sensitivity."""
        if self.cases:
            return {"cases": [case.details for case in self.cases]}
        return dict(json.loads(self.json or "{}", parse_float=Decimal))

    def __str__(self) -> str:
        return self._summary


def solve_file(
    file: File,
    *,
    format: str | None = None,
    source: Name | Iterable[Name] = (),
    sink: Name | Iterable[Name] = (),
    supplies: File | Iterable[File] = (),
    quotas: File | Iterable[File] = (),
    at_most: Literal["supply", "demand"] | None = None,
    two_way: bool = False,
    break_even: float | Decimal | str | None = None,
    flow_limit: float | Decimal | str | None = None,
    partial: bool = False,
    maximize: bool = False,
    decimals: int | None = None,
    curve: bool = False,
    paths: bool = False,
    sensitivity: bool = False,
    arcs: Name | Iterable[Name] = (),
    labels: Literal["both", "rows", "columns", "none"] | None = None,
    columns: Mapping[str, str] | Iterable[tuple[str, str]] = (),
    sheet: str | None = None,
    encoding: str | None = None,
    strict: bool = False,
) -> Answer:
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
    name, contents = _read(file)
    settings = {
        "format": format,
        "source": [str(node) for node in _each(source)],
        "sink": [str(node) for node in _each(sink)],
        "supplies": [_read(table) for table in _each(supplies)],
        "quotas": [_read(table) for table in _each(quotas)],
        "at_most": at_most,
        "two_way": bool(two_way),
        "break_even": None if break_even is None else str(break_even),
        "flow_limit": None if flow_limit is None else str(flow_limit),
        "partial": bool(partial),
        "maximize": bool(maximize),
        "decimals": decimals,
        "curve": bool(curve),
        "paths": bool(paths),
        "sensitivity": bool(sensitivity),
        "arcs": [str(arc) for arc in _each(arcs)],
        "labels": labels,
        "columns": list(columns.items() if isinstance(columns, Mapping) else columns),
        "sheet": sheet,
        "encoding": encoding,
        "strict": bool(strict),
    }
    try:
        solved = _native.solve_file((name, contents), settings)
    except ValueError as error:
        raise ValueError(_as_keywords(str(error))) from None
    for warning in solved["warnings"]:
        warnings.warn(f"{name}: {_as_keywords(warning)}", stacklevel=2)
    return _of_cases(solved["json"]) if solved["has_cases"] else _of_problem(**solved)


def _each(items: Any) -> list[Any]:
    if items is None:
        return []
    is_one = isinstance(items, str) or hasattr(items, "read") or not isinstance(items, Iterable)
    return [items] if is_one else list(items)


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


def _as_keywords(message: str) -> str:
    """The library names its settings by their paths in Rust."""

    def keyword(match: re.Match[str]) -> str:
        owner, name = (re.sub(r"\B(?=[A-Z])", "_", word).lower() for word in match.groups())
        return f'{owner}="{name}"' if match[2][0].isupper() else f"`{name}`"

    return _SETTING.sub(keyword, message)


def _quantity(text: str) -> Quantity:
    return Decimal(text) if "." in text else int(text)


def _of_problem(**solved: Any) -> Answer:
    remarks = [solved["summary"].rstrip("\n"), *solved["advice"]]
    return Answer(
        solved["status"],
        solved["objective"] and _quantity(solved["objective"]),
        solved["flow_value"] and _quantity(solved["flow_value"]),
        solved["reason"] and _as_keywords(solved["reason"]),
        [ArcFlow(a, b, _quantity(flow), _quantity(cost)) for a, b, flow, cost in solved["flows"]],
        {name: _quantity(amount) for name, amount in solved["spare"]},
        {name: _quantity(amount) for name, amount in solved["unmet"]},
        _as_keywords(solved["description"]),
        json=solved["json"],
        _summary=_as_keywords("\n".join(remarks)),
    )


def _of_case(line: str) -> Answer:
    saved = json.loads(line)
    moves, reason = saved.get("objective"), saved.get("reason")
    summary = f"infeasible: {reason}" if moves is None else str(moves)
    return Answer(
        saved["status"], moves, saved.get("flow_value"), reason, json=line, _summary=summary
    )


def _of_cases(lines: str) -> Answer:
    cases = [_of_case(line) for line in lines.splitlines(keepends=True)]
    total = Answer("optimal", sum(case.objective or 0 for case in cases))
    verdict = next((case for case in cases if case.objective is None), total)
    return replace(verdict, cases=cases, json=lines, _summary="\n".join(map(str, cases)))

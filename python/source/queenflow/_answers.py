"""The answer to a problem in a file or a table."""

from __future__ import annotations

import json
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeAlias

Quantity: TypeAlias = int | Decimal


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
    cases: list[Answer] = field(default_factory=list, repr=False)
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


def _quantity(text: str) -> Quantity:
    return Decimal(text) if "." in text else int(text)


def of_problem(solved: dict[str, Any]) -> Answer:
    return Answer(
        solved["status"],
        solved["objective"] and _quantity(solved["objective"]),
        solved["flow_value"] and _quantity(solved["flow_value"]),
        solved["reason"],
        [ArcFlow(a, b, _quantity(flow), _quantity(cost)) for a, b, flow, cost in solved["flows"]],
        {name: _quantity(amount) for name, amount in solved["spare"]},
        {name: _quantity(amount) for name, amount in solved["unmet"]},
        solved["description"],
        json=solved["json"],
        _summary="\n".join([solved["summary"].rstrip("\n"), *solved["advice"]]),
    )


def _of_case(line: str) -> Answer:
    saved = json.loads(line)
    moves, reason = saved.get("objective"), saved.get("reason")
    summary = f"infeasible: {reason}" if moves is None else str(moves)
    return Answer(
        saved["status"], moves, saved.get("flow_value"), reason, json=line, _summary=summary
    )


def of_cases(lines: str) -> Answer:
    cases = [_of_case(line) for line in lines.splitlines(keepends=True)]
    total = Answer("optimal", sum(case.objective or 0 for case in cases))
    verdict = next((case for case in cases if case.objective is None), total)
    return replace(verdict, cases=cases, json=lines, _summary="\n".join(map(str, cases)))

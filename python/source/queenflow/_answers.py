"""The answer to a problem in a file or a table."""

from __future__ import annotations

import html
import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

from ._plan_table import PlanTable

if TYPE_CHECKING:
    from ._frames import Frame

Quantity: TypeAlias = int | Decimal

_MOST_ROWS_IN_A_NOTEBOOK = 30


class ArcFlow(NamedTuple):
    """What an arc carries: `flow` units from `tail` to `head`, at `cost` for each.

    For a matrix, the tail is the row and the head is the column. From a file they are text,
    and from a frame its own labels.
    """

    tail: Any
    head: Any
    flow: Quantity
    cost: Quantity


@dataclass(frozen=True)
class Answer:
    """How the problem in a file or a frame came out.

    Numbers are exact: `int` if whole, or else `Decimal`. `str(answer)` is the command's summary.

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
        ranked: The answers that `best` asked for, in order, from this one on.
        cells: For a Solver workbook, the value of each changing cell, by its address.
    """

    status: Literal["optimal", "infeasible", "unbounded"]
    objective: Quantity | None
    flow_value: Quantity | None = None
    reason: str | None = None
    flows: list[ArcFlow] = field(default_factory=list, repr=False)
    spare: dict[Any, Quantity] = field(default_factory=dict, repr=False)
    unmet: dict[Any, Quantity] = field(default_factory=dict, repr=False)
    description: str = field(default="", repr=False)
    cases: list[Answer] = field(default_factory=list, repr=False)
    json: str = field(default="", repr=False)
    ranked: list[Answer] = field(default_factory=list, repr=False)
    cells: dict[str, Quantity] = field(default_factory=dict, repr=False)
    _summary: str = field(default="", repr=False)
    _plan: PlanTable | None = field(default=None, repr=False, compare=False)

    @cached_property
    def details(self) -> dict[str, Any]:
        """The saved answer as a dictionary: potentials, cuts, the curve, paths, sensitivity."""
        if self.cases:
            return {"cases": [case.details for case in self.cases]}
        return dict(json.loads(self.json or "{}", parse_float=Decimal))

    def to_frame(self, library: Literal["pandas", "polars"] | None = None) -> Any:
        """The plan as a DataFrame, with the rows and columns of `--output csv`.

        It is of the library that posed the problem, or else of pandas. A column of numbers holds
        integers, or floats that print as the exact numbers, or else `Decimal`.
        """
        if self._plan is None:
            raise ValueError("boards and grids have no table of flows; see the answer's cases")
        return self._plan.to_frame(library)

    def __str__(self) -> str:
        return self._summary

    def _repr_html_(self) -> str:
        """For a notebook: the verdict, and the first of the flows."""
        rows: Sequence[Sequence[object]] = self.flows
        header: Sequence[str] = ("from", "to", "flow", "unit cost")
        if self.cases:
            header = "case", "objective"
            rows = [(number, str(case)) for number, case in enumerate(self.cases, 1)]
        verdict = f"{self.status}: {self.reason or format(self.objective, ',')}"
        page = [f"<p><b>{html.escape(verdict)}</b><br>{html.escape(self.description)}</p>"]
        if rows:
            body = "".join(_html_row("td", row) for row in rows[:_MOST_ROWS_IN_A_NOTEBOOK])
            page.append(
                f"<table><thead>{_html_row('th', header)}</thead><tbody>{body}</tbody></table>"
            )
        if len(rows) > _MOST_ROWS_IN_A_NOTEBOOK:
            page.append(f"<p>{len(rows) - _MOST_ROWS_IN_A_NOTEBOOK:,} more rows are not shown</p>")
        # The classes keep a notebook from typesetting what stands between two dollar signs.
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(page)}</div>'


def _html_row(tag: str, cells: Sequence[object]) -> str:
    return f"<tr>{''.join(f'<{tag}>{html.escape(str(cell))}</{tag}>' for cell in cells)}</tr>"


def _quantity(text: str) -> Quantity:
    return Decimal(text) if "." in text else int(text)


def of_ranks(ranks: list[dict[str, Any]], frames: Sequence[Frame]) -> Answer:
    answers = [_of_problem(solved, frames) for solved in ranks]
    return replace(answers[0], ranked=answers, _summary="\n".join(map(str, answers)))


def _of_problem(solved: dict[str, Any], frames: Sequence[Frame]) -> Answer:
    flows, spare, unmet = solved["flows"], solved["spare"], solved["unmet"]
    names = [{row[0] for row in flows + spare}, {row[1] for row in flows} | dict(unmet).keys()]
    tails, heads = ({name: name for name in side} for side in names)
    labels = library = None
    if frames:
        from ._frames import Labels

        labels, library = Labels(frames), frames[0].library
        tails, heads = labels.restore(tails, 0), labels.restore(heads, 1)
    return Answer(
        solved["status"],
        solved["objective"] and _quantity(solved["objective"]),
        solved["flow_value"] and _quantity(solved["flow_value"]),
        solved["reason"],
        [
            ArcFlow(tails[a], heads[b], _quantity(flow), _quantity(cost))
            for a, b, flow, cost in flows
        ],
        {tails[name]: _quantity(amount) for name, amount in spare},
        {heads[name]: _quantity(amount) for name, amount in unmet},
        solved["description"],
        json=solved["json"],
        cells={address: _quantity(amount) for address, amount in solved["cells"]},
        _summary="\n".join([solved["summary"].rstrip("\n"), *solved["plan"].advice()]),
        _plan=PlanTable(solved["plan"], labels, library),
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

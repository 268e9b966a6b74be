import datetime
import io
import pickle
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest

from queenflow import solve_file, solve_table
from queenflow._settings import keywords

LANES = {
    "from": [10, 10, 20],
    "to": [20, 30, 30],
    "capacity": [3.0, np.inf, 5.0],
    "cost": [1.5, 7.0, 2.0],
}
STOCK = {"node": [10, 30], "supply": [4, -4]}
COSTS = [[4, 1, 9], [2, 8, 9]]
both_libraries = pytest.mark.parametrize("library", [pd, pl])


def pairs(answer):
    return [(arc.tail, arc.head) for arc in answer.flows]


def rows(frame):
    return frame.rows() if isinstance(frame, pl.DataFrame) else list(frame.itertuples(False, None))


@both_libraries
def test_a_list_of_lanes(library):
    answer = solve_table(library.DataFrame(LANES), supplies=library.DataFrame(STOCK))
    for each in (answer, pickle.loads(pickle.dumps(answer))):
        plan = each.to_frame()
        assert isinstance(plan, library.DataFrame) and each.objective == 17.5
        assert list(plan.columns) == ["from", "to", "flow", "cost"]
        assert rows(plan) == [(10, 20, 3, 1.5), (10, 30, 1, 7), (20, 30, 3, 2)]
    assert solve_table(library.DataFrame(LANES), source=10, sink=20).flow_value == 3


def test_the_index_of_a_list_and_of_its_supplies():
    lanes, stock = pd.DataFrame(LANES), pd.DataFrame(STOCK)
    tables = stock[::-1], stock.set_index("node"), pd.Series({10: 4, 30: -4}), {10: 4, 30: -4}
    for supplies in (*tables, io.StringIO(stock.to_csv(index=False))):
        assert solve_table(lanes, supplies=supplies).objective == 17.5
    for frame in (lanes.sort_values("cost"), lanes.set_index(["from", "to"])):
        assert solve_table(frame, supplies=stock).objective == 17.5
    assert solve_file(io.StringIO(lanes.to_csv(index=False)), supplies=stock).objective == 17.5


@pytest.mark.parametrize(
    "labels",
    [
        ["Ana", " Ben ", "=1+1"],
        ["1", "2", "007"],
        [0, 1, 2],
        [4, 2, 1],
        [0.5, 1.0, 1.234],
        list(pd.date_range("2031-01-01", periods=3)),
        [datetime.date(2031, 1, day) for day in (1, 2, 3)],
    ],
)
def test_labels_keep_their_types(labels):
    for index, columns in (labels[:2], labels), (["a", "b"], labels), (labels[:2], list("xyz")):
        answer = solve_table(pd.DataFrame(COSTS, index, columns))
        expected = [(index[0], columns[1]), (index[1], columns[0])]
        assert repr(pairs(answer)) == repr(expected)
        assert [row[:2] for row in rows(answer.to_frame())] == expected


@both_libraries
def test_a_matrix_with_names_in_a_column_and_a_gap(library):
    costs = library.DataFrame({"who": ["Ana", "Ben"], "Mon": [4.0, 2.0], "Tue": [None, 8.0]})
    assert pairs(solve_table(costs)) == [("Ana", "Mon"), ("Ben", "Tue")]


def test_a_transport_plan_is_a_matrix():
    costs = pd.DataFrame([[1, 5], [3, np.nan]], ["a", "b"], [7, 8])
    plan = solve_table(costs, supplies={"a": 4, "b": 2, 7: -3, 8: -3}).to_frame()
    pd.testing.assert_frame_equal(plan, pd.DataFrame({7: [1, 2], 8: [3, np.nan]}, ["a", "b"]))


@pytest.mark.parametrize(
    "cost",
    [
        np.float32(0.1),
        1.234,
        0.1 + 0.2,
        Decimal("1.234"),
        Decimal("0.1234567890123456789"),
        2**70 + 1,
    ],
)
def test_numbers_are_exact(cost):
    answer = solve_table(pd.DataFrame({"x": [cost]}, ["a"]))
    assert answer.objective == Decimal(str(cost)) == Decimal(str(answer.to_frame()["cost"][0]))


def test_a_frame_that_is_not_plain_names_keywords_that_settle_it():
    lanes = pd.DataFrame({"from": ["a"], "to": ["b"], "cost": [3], "price": [5], "capacity": [1]})
    with pytest.raises(ValueError, match="columns=") as raised:
        solve_table(lanes, source="a", sink="b")
    remedies = [line for line in str(raised.value).splitlines() if line.startswith("  ")]
    answers = [
        solve_table(lanes, source="a", sink="b", **eval(f"dict({line})")) for line in remedies
    ]
    assert {answer.objective for answer in answers} == {3, 5}
    with pytest.raises(TypeError, match="DataFrame"):
        solve_table("lanes.csv")


def test_allocation_keywords():
    costs = pd.DataFrame(COSTS, [1, 2], ["x", "y", "z"])
    assert [answer.objective for answer in solve_table(costs, best=3).ranked] == [3, 10, 11]
    for pins in ((1, "z"), [(1, "z")], {1: "z"}, "1=z"):
        assert solve_table(costs, require=pins).objective == 11
    assert solve_table(costs, forbid=[(2, "x")], goal="worst", seed=1).objective == 12
    assert solve_table(costs, why=1).details["why"] == []
    words = pd.DataFrame([["Yes", "Maybe"], ["Yes", "No"]], ["a", "b"], ["x", "y"])
    for values in ({"yes": 0, "maybe": 0.5, "no": np.inf}, "Yes=0,Maybe=0.5,No=inf"):
        assert solve_table(words, values=values).objective == 0.5
    wishes = pd.DataFrame(
        {"name": ["a", "b"], "first choice": ["x", "x"], "second choice": ["y", "y"]}
    )
    assert solve_table(wishes, rank_costs=[0, 9]).objective == 9


def test_the_table_for_a_notebook_is_short_and_keeps_text_as_text():
    names = [f"<b>{number}" for number in range(100)]
    page = solve_table(pd.DataFrame(-np.eye(100), names, names), format="matrix")._repr_html_()
    assert "optimal: -100" in page and "<td>&lt;b&gt;0</td>" in page and "70 more rows" in page


def test_a_remedy_keeps_what_was_given_and_can_take_it_away():
    given = {"columns": {"from": "a"}, "cells": {"costs": "A1:B2"}, "source": 1}
    remedy = [("columns", "cost=toll, net", False), ("cells", "costs=B2:C3,supply=D2:D3", False)]
    remedy += [("source", "it's", False), ("supplies", None, True), ("two_way", None, False)]
    assert eval(f"dict({keywords(remedy, given)})") == {
        "columns": {"from": "a", "cost": "toll, net"},
        "cells": {"costs": "B2:C3", "supply": "D2:D3"},
        "source": [1, "it's"],
        "supplies": None,
        "two_way": True,
    }

import io
import pickle
from decimal import Decimal
from pathlib import Path

import pytest

from queenflow import ArcFlow, solve_file

DATA = Path(__file__).parents[2] / "data"
COSTS = "who,cook,wash\nAna,1.5,4\nBo,2,9\n"


def test_a_matrix_with_names():
    answer = pickle.loads(pickle.dumps(solve_file(io.StringIO(COSTS), maximize=True)))
    assert (answer.status, answer.objective, answer.flow_value) == ("optimal", Decimal("10.5"), 2)
    assert answer.flows == [ArcFlow("Ana", "cook", 1, Decimal("1.5")), ArcFlow("Bo", "wash", 1, 9)]
    assert answer.details["objective"] == answer.objective and "Ana" in str(answer)


def test_a_model_with_a_side_table(tmp_path):
    (tmp_path / "lanes.csv").write_text("from,to,time,toll\na,c,9,2\nb,c,1,3\n")
    stock = io.BytesIO(b"node,supply\na,4\nb,4\nc,-5\n")
    with pytest.warns(UserWarning, match='lanes.csv: line 1: .*"time"'):
        answer = solve_file(
            tmp_path / "lanes.csv", supplies=stock, at_most="supply", columns={"cost": "toll"}
        )
    assert (answer.objective, answer.spare) == (11, {"b": 3})


def test_no_optimum():
    answer = solve_file(io.StringIO("p min 2 1\nn 1 5\nn 2 -5\na 1 2 0 3 1\n"))
    assert (answer.status, answer.objective) == ("infeasible", None) and "3" in answer.reason


def test_boards_and_grids():
    boards = solve_file(DATA / "sample.txt")
    assert [case.objective for case in boards.cases][:2] == [6, 2]
    assert solve_file(io.StringIO("o#x\n"), format="grid").status == "infeasible"
    with pytest.raises(ValueError, match="do not apply"):
        solve_file(DATA / "sample.txt", maximize=True)


def test_messages_name_keywords_and_files():
    with pytest.raises(ValueError, match=r"shipping\.csv: .*source") as raised:
        solve_file(DATA / "shipping.csv", flow_limit=3)
    assert "::" not in str(raised.value)
    with pytest.raises(ValueError, match="format must be one of"):
        solve_file(io.StringIO(COSTS), format="table")
    with pytest.raises(FileNotFoundError):
        solve_file(DATA / "absent.csv")

import io
import pickle
from decimal import Decimal
from pathlib import Path

import openpyxl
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
    answer = solve_file(
        tmp_path / "lanes.csv", supplies=stock, at_most="supply", columns={"cost": "toll"}
    )
    assert (answer.objective, answer.spare) == (11, {"b": 3}) and '"time"' in answer.description


def test_what_is_odd_gives_a_warning():
    with pytest.warns(UserWarning, match="^input: "):
        assert solve_file(io.StringIO("4\n1 1 3 4\n2 4 1 3\n")).status == "optimal"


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


def test_a_cell_is_quoted_as_it_stands():
    with pytest.raises(ValueError, match="`Format::Foo`"):
        solve_file(io.StringIO("from,to,cost\na,b,1\nb,c,`Format::Foo`\n"))
    with pytest.raises(TypeError, match="did you mean 'maximize'"):
        solve_file(io.StringIO(COSTS), maximise=True)


def test_a_sheet_for_each_table(tmp_path):
    book = openpyxl.Workbook()
    for name, text in ("Lanes", "from,to,cost a,b,3"), ("Stock", "node,supply a,2 b,-2"):
        sheet = book.create_sheet(name)
        for line in text.split():
            sheet.append(line.split(","))
    book.save(path := tmp_path / "plan.xlsx")
    answer = solve_file(path, sheet="Lanes", supplies=f"{path}:Stock")
    assert answer.to_frame("polars").rows() == [("a", "b", 2, 3)]
    with pytest.raises(OSError):
        solve_file(tmp_path)


def test_cells_say_where_the_table_stands():
    text = "Week 9,,\n,x,y\na,4,1\nb,2,8\nlast week,7,\n"
    for cells in ({"costs": "B3:C4"}, "costs=B3:C4,rows=A3:A4"):
        assert solve_file(io.StringIO(text), cells=cells).objective == 3

import doctest
import importlib
import inspect
import pkgutil
import subprocess
import sys
from pathlib import Path

import numpy as np

import queenflow

MANUAL = Path(__file__).parents[2] / "docs" / "python.md"


def test_docstrings():
    modules = pkgutil.walk_packages(queenflow.__path__, "queenflow.")
    names = [module.name for module in modules if module.name != "queenflow._tensors"]
    results = [doctest.testmod(importlib.import_module(name)) for name in ["queenflow", *names]]
    assert sum(result.attempted for result in results) > 10
    assert not any(result.failed for result in results)


def test_help_and_reprs_are_short():
    calls = [getattr(queenflow, name) for name in queenflow.__all__]
    assert max(len(str(inspect.signature(call))) for call in calls if not is_error(call)) < 600
    points = np.random.default_rng(1).random((2, 300, 2))
    network = queenflow.Network(0, np.arange(1, 500), 1, 1, [499] + [-1] * 499)
    results = queenflow.transport(*points), network, network.solve(), network.sensitivity()
    assert max(len(repr(result)) for result in results) < 100


def is_error(call):
    return isinstance(call, type) and issubclass(call, Exception)


def test_no_peer_is_imported():
    program = """if True:
        import sys, queenflow, queenflow.ortools
        queenflow.emd2([], [], [[1, 2]]), queenflow.linear_sum_assignment([[1]], partial=True)
        queenflow.lapmod(1, [1], [0, 1], [0]), queenflow.Network(0, 1).solve()
        print(*{name.partition(".")[0] for name in sys.modules})"""
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    peers = {"scipy", "pandas", "polars", "narwhals", "torch", "ot", "networkx", "ortools"}
    assert "queenflow" in loaded and not peers & set(loaded)


def test_the_manual_with_its_local_dask_cluster(monkeypatch):
    monkeypatch.chdir(MANUAL.parents[1])
    # A blank line ends each example's output before the fence does.
    text = MANUAL.read_text().replace("```", "\n")
    examples = doctest.DocTestParser().get_doctest(text, {"__name__": "manual"}, "manual", None, 0)
    result = doctest.DocTestRunner().run(examples)
    assert result.attempted > 10 and not result.failed

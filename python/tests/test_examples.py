import doctest
import importlib
import pkgutil
from pathlib import Path

import queenflow

MANUAL = Path(__file__).parents[2] / "docs" / "python.md"


def test_docstrings():
    names = [f"queenflow.{module.name}" for module in pkgutil.iter_modules(queenflow.__path__)]
    results = [doctest.testmod(importlib.import_module(name)) for name in ["queenflow", *names]]
    assert sum(result.attempted for result in results) > 10
    assert not any(result.failed for result in results)


def test_the_manual_with_its_local_dask_cluster(monkeypatch):
    monkeypatch.chdir(MANUAL.parents[1])
    # A blank line ends each example's output before the fence does.
    text = MANUAL.read_text().replace("```", "\n")
    examples = doctest.DocTestParser().get_doctest(text, {"__name__": "manual"}, "manual", None, 0)
    result = doctest.DocTestRunner().run(examples)
    assert result.attempted > 10 and not result.failed

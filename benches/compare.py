#!/usr/bin/env python3
"""Races queenflow against its peers and prints Markdown tables.

    python3 benches/compare.py [GROUP...] [--runs N] [--seed S]

With no GROUP it runs them all. Needs Python 3.10, cargo, g++, LEMON and GNU time (Debian:
liblemon-dev, time). OR-Tools, SciPy and lap join in if this Python has them.
A group is a module in benches/groups/ with a docstring and a function `run(bench)`.
"""
import argparse
import importlib
import sys
from pathlib import Path

sys.dont_write_bytecode = True

from harness import Bench, hardware


def main():
    modules = sorted((Path(__file__).parent / "groups").glob("*.py"))
    groups = {path.stem.replace("_", "-"): f"groups.{path.stem}" for path in modules}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(groups))
    parser.add_argument("--runs", type=int, default=5, help="runs of each command; the fastest counts")
    parser.add_argument("--seed", type=int, default=1, help="seed of the generated inputs")
    options = parser.parse_args()
    for name in options.groups:
        if name not in groups:
            parser.error(f"no group {name}; choose from {', '.join(groups)}")
    bench = Bench(options.runs, options.seed)
    print(f"Hardware: {hardware()}\n")
    for name in options.groups or groups:
        module = importlib.import_module(groups[name])
        print(f"## {module.__doc__.splitlines()[0].rstrip('.')}\n", flush=True)
        module.run(bench)


if __name__ == "__main__":
    main()

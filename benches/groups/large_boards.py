"""Large boards."""
import random

from families import BOARD_SHAPES, board_text
from harness import solve_seconds

# A board of 100,000 takes up to a minute.
MOST_RUNS = 2


def run(bench):
    print("Whole process; for SciPy and lap, only the call on a finished matrix.\n")
    header = ["n = 4,000", "LEMON simplex, s", "SciPy, s", "lap, s", "queenflow, one thread, s", "Two threads, s", "Speed against LEMON"]
    bench.table(header, (against_peers(bench, shape) for shape in list(BOARD_SHAPES)[:2]))
    header = ["n = 100,000", "Moves", "One thread, s", "Two threads, s", "Peak MB"]
    bench.table(header, (at_scale(bench, shape) for shape in BOARD_SHAPES))


def board_file(bench, shape, n):
    name = f"large-{list(BOARD_SHAPES).index(shape)}-{n}.txt"
    return bench.file(name, lambda: board_text([BOARD_SHAPES[shape](n, random.Random(bench.seed))]))


def ours(bench, path):
    return [[bench.queenflow, "--threads", threads, path] for threads in (1, 2)]


def against_peers(bench, shape):
    path = board_file(bench, shape, 4000)
    lemon, one, two = bench.race([bench.peer, "baby", "lemon", path], *ours(bench, path))
    packages = [bench.python_peer(name, path) for name in ("scipy", "lap")]
    assert all(result.out == lemon.out for result in (one, two, *packages) if result), f"the answers to {path} differ"
    calls = [f"{solve_seconds(result):.2f}" if result else "" for result in packages]
    return shape, f"{lemon.seconds:.2f}", *calls, f"{one.seconds:.3f}", f"{two.seconds:.3f}", f"{lemon.seconds / two.seconds:.0f}×"


def at_scale(bench, shape):
    commands = ours(bench, board_file(bench, shape, 100_000))
    one, two = bench.race(*commands, runs=min(bench.runs, MOST_RUNS), weigh=True)
    assert one.out == two.out
    return shape, f"{int(two.out):,}", f"{one.seconds:.2f}", f"{two.seconds:.2f}", f"{two.megabytes:.0f}"

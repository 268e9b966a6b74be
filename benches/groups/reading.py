"""Reading networks."""
import json
import random
from typing import Any

SIZES = [1_000_000, 10_000_000]
MATRIX_SIZE = 1000


def arcs(count, seed):
    """Eight arcs a node, with no supplies and no negative cost: there is nothing to solve."""
    rng, nodes = random.Random(seed), count // 8
    draw = lambda top: int(rng.random() * top) + 1
    return ((arc // 8 + 1, draw(nodes), draw(1000), draw(10000)) for arc in range(count))


def dimacs(count, seed):
    lines = (f"a {tail} {head} 0 {capacity} {cost}\n" for tail, head, capacity, cost in arcs(count, seed))
    return f"p min {count // 8} {count}\n" + "".join(lines)


def edge_list(count, seed):
    lines = (f"n{tail},n{head},{capacity},{cost / 100}\n" for tail, head, capacity, cost in arcs(count, seed))
    return "from,to,capacity,cost\n" + "".join(lines)


def read_seconds(run):
    figures = json.loads(run.err.splitlines()[-1])
    return figures["read_seconds"] if isinstance(figures, dict) else figures


def reading_megabytes(bench, path):
    # An unknown source is refused once the whole file is read, and before any engine starts.
    return bench.weighed("sh", "-c", '"$0" --source 0 --sink 0 "$1"; [ $? = 2 ]', bench.queenflow, path).megabytes


def run(bench):
    header = ["Reader", "Arcs", "Seconds", "ns an arc", "Peak MB", "Bytes an arc", "Speed against LEMON"]
    bench.table(header, (row for count in SIZES for row in rows(bench, count)))
    bench.table(["Reader", "Cells", "Seconds", "ns a cell"], [matrix_row(bench)])


def rows(bench, count):
    numbered = bench.file(f"reading-{count}.min", lambda: dimacs(count, bench.seed))
    named = bench.file(f"reading-{count}.csv", lambda: edge_list(count, bench.seed))
    lemon = [bench.peer, "dimacs", "read", numbered]
    ours = [[bench.queenflow, "--stats", "--minimize", path] for path in (numbered, named)]
    seconds = [read_seconds(result) for result in bench.race(lemon, *ours, seconds=read_seconds)]
    peaks = [bench.weighed(*lemon).megabytes, reading_megabytes(bench, numbered), reading_megabytes(bench, named)]
    names = ["LEMON, DIMACS", "queenflow, DIMACS", "queenflow, CSV with names and decimals"]
    for name, time, peak in zip(names, seconds, peaks):
        each = [f"{time:.3f}", f"{time / count * 1e9:.0f}", f"{peak:.0f}", f"{peak * 2**20 / count:.0f}"]
        yield name, f"{count:,}", *each, f"{seconds[0] / time:.3g}×"


def doubles(size: int, seed: int) -> str:
    rng = random.Random(seed)
    return "".join(",".join(repr(rng.random()) for _ in range(size)) + "\n" for _ in range(size))


def matrix_row(bench: Any) -> tuple[str, ...]:
    path = bench.file(f"reading-{MATRIX_SIZE}-doubles.csv", lambda: doubles(MATRIX_SIZE, bench.seed))
    [result] = bench.race([bench.queenflow, "--stats", path], seconds=read_seconds)
    time, cells = read_seconds(result), MATRIX_SIZE**2
    return "queenflow, CSV matrix of doubles", f"{cells:,}", f"{time:.3f}", f"{time / cells * 1e9:.0f}"

"""Boards from n = 17 to 2,000."""
import random

from families import BOARD_SHAPES, board_text

# Sizes, each with enough cases to outweigh the start of a process.
BATCHES = [(17, 20_000), (32, 10_000), (33, 10_000), (64, 2_000), (256, 50), (1000, 3), (2000, 1)]


def run(bench):
    print("Speed against Jonker–Volgenant: whole process, one thread.\n")
    bench.table(["Board", *(f"n = {n:,}" for n, _ in BATCHES)], rows(bench))


def rows(bench):
    for number, (name, make) in enumerate(BOARD_SHAPES.items()):
        yield name, *(ratio(bench, f"middle-{number}-{n}.txt", make, n, count) for n, count in BATCHES)


def ratio(bench, name, make, n, count):
    rng = random.Random(bench.seed)
    path = bench.file(name, lambda: board_text([make(n, rng) for _ in range(count)]))
    theirs, ours = bench.race([bench.peer, "baby", "hungarian", path], [bench.queenflow, "--threads", 1, path])
    assert ours.out == theirs.out, f"the answers to {path} differ"
    return f"{theirs.seconds / ours.seconds:.1f}×"

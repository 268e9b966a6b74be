"""Grids with walls."""
import math
import random

from families import dimacs_text
from harness import solve_seconds

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
# LEMON takes tens of seconds a run.
MOST_RUNS = 3


def squares(side):
    return [(row, column) for row in range(side) for column in range(side)]


def gathered(rng, side):
    """Half filled; the targets are the largest centred square that the tokens can cover."""
    floor = squares(side)
    tokens = rng.sample(floor, len(floor) // 2)
    inner = math.isqrt(len(tokens))
    margin = (side - inner) // 2
    return set(floor), set(tokens), {(row + margin, column + margin) for row, column in squares(inner)}


def scattered(rng, side):
    """A tenth walls; tokens on a third of the main region, and as many targets."""
    floor = {square for square in squares(side) if rng.random() >= 0.1}
    regions = (region_of(square, floor) for square in sorted(floor))
    main = sorted(next(region for region in regions if 2 * len(region) > len(floor)))
    return floor, set(rng.sample(main, len(main) // 3)), set(rng.sample(main, len(main) // 3))


def neighbours(square, floor):
    return [other for down, right in STEPS if (other := (square[0] + down, square[1] + right)) in floor]


def region_of(square, floor):
    region, stack = {square}, [square]
    while stack:
        found = [other for other in neighbours(stack.pop(), floor) if other not in region]
        region.update(found), stack.extend(found)
    return region


def grid_text(side, floor, tokens, targets):
    def mark(square):
        return ".ox*"[(square in tokens) + 2 * (square in targets)] if square in floor else "#"

    return "".join("".join(mark((row, column)) for column in range(side)) + "\n" for row in range(side))


def graph_text(floor, tokens, targets):
    """The same network as queenflow's, with a drain only if there are spare tokens."""
    nodes = {square: node for node, square in enumerate(sorted(floor))}
    arcs = [(node, nodes[other], len(tokens), 1) for square, node in nodes.items() for other in neighbours(square, floor)]
    supplies = {node: (square in tokens) - (square in targets) for square, node in nodes.items()}
    if len(tokens) > len(targets):
        arcs += [(nodes[square], len(nodes), 1, 0) for square in sorted(tokens - targets)]
        supplies[len(nodes)] = len(targets) - len(tokens)
    return dimacs_text(len(supplies), supplies, arcs)


def grid_file(bench, family, side):
    return bench.file(f"{family.__name__}-{side}.txt", lambda: grid_text(side, *family(random.Random(bench.seed), side)))


def against_lemon(bench, family):
    graph = bench.file(f"{family.__name__}-300.min", lambda: graph_text(*family(random.Random(bench.seed), 300)))
    commands = [[bench.peer, "dimacs", engine, graph] for engine in ("simplex", "scaling")]
    commands.append([bench.queenflow, "--stats", grid_file(bench, family, 300)])
    runs = bench.race(*commands, runs=min(bench.runs, MOST_RUNS), seconds=solve_seconds)
    [moves] = {int(run.out) for run in runs}
    simplex, scaling, ours = map(solve_seconds, runs)
    return family.__name__, f"{moves:,}", f"{simplex:.2f}", f"{scaling:.2f}", f"{ours:.3f}", f"{min(simplex, scaling) / ours:.1f}×"


def at_scale(bench, family):
    command = [bench.queenflow, grid_file(bench, family, 1000)]
    [run] = bench.race(command, runs=min(bench.runs, MOST_RUNS))
    return family.__name__, f"{int(run.out):,}", f"{run.seconds:.2f}", f"{bench.weighed(*command).megabytes:.0f}"


def run(bench):
    families = [gathered, scattered]
    header = ["300×300", "Moves", "LEMON simplex, s", "LEMON scaling, s", "queenflow, s", "Speed against the faster"]
    bench.table(header, (against_lemon(bench, family) for family in families))
    header = ["1,000×1,000", "Moves", "Whole process, s", "Peak memory, MB"]
    bench.table(header, (at_scale(bench, family) for family in families))

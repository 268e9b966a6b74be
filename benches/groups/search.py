"""Backtracking searches."""


def run(bench):
    bench.table(["Counting 16 queens", "Seconds", "Speed against the peer"], counts(bench))
    bench.table(["Closed tour, with its drawing", "Cells", "Whole process, ms"], tours(bench))
    bench.table(["Nearest solution, n = 16", "Moves", "Seconds"], nearest(bench))


def counts(bench):
    ours = [bench.queenflow, "search", "queens", 16, "--count", "--threads"]
    names = ["Bitmask backtracking with one mirror", "queenflow, one thread", "queenflow, two threads"]
    runs = bench.race([bench.peer, "queens", "count", 16], [*ours, 1], [*ours, 2])
    for name, result in zip(names, runs):
        assert result.out == runs[0].out, f"{name} gives another count"
        yield name, f"{result.seconds:.3f}", f"{runs[0].seconds / result.seconds:.3g}×"


def tours(bench):
    # The smallest tour shows the start-up, which is most of the time at N = 100.
    sizes = [5, 100, 300, 1000]
    commands = [[bench.queenflow, "search", "tour", size, "--closed"] for size in sizes]
    for size, result in zip(sizes, bench.race(*commands, runs=10 * bench.runs)):
        yield f"N = {size:,}", f"{size**2:,}", f"{result.seconds * 1e3:.1f}"


def nearest(bench):
    starts = {
        "The main diagonal": range(1, 17),
        "One column": [1] * 16,
        "The diagonal shifted by two columns": [(row + 2) % 16 + 1 for row in range(16)],
        "A V, along two diagonals": [abs(row - 7) + 1 for row in range(16)],
        "The diagonal shifted by five columns": [(row + 5) % 16 + 1 for row in range(16)],
    }
    runs = bench.race(*([bench.queenflow, "search", "nearest", *start] for start in starts.values()))
    for name, result in zip(starts, runs):
        yield name, result.out.split()[0], f"{result.seconds:.3f}"

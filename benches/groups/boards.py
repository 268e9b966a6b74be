"""Judge-sized boards."""
from families import board_text, judge_cases

CASES = 200_000
# Each peer with the number of cases it gets: the slow ones would take minutes on all.
PEERS = [
    ("Jonker–Volgenant", "hungarian", CASES),
    ("LEMON network simplex", "lemon", 20_000),
    ("Textbook SPFA", "spfa", 10_000),
    ("Bitmask DP", "dp", 1_000),
]


def run(bench):
    for name, sizes in [("n = 16", [16]), ("n = 4..16", range(4, 17))]:
        header = [name, "Cases", "Whole process, ns a case", "Speed against Jonker–Volgenant"]
        bench.table(header, rows(bench, sizes))
    bench.table(["Cases of n = 16", "Peak memory of queenflow"], [memory_row(bench)])


def rows(bench, sizes):
    def batch(count):
        return bench.file(f"judge-{len(sizes)}-{count}.txt", lambda: board_text(judge_cases(sizes, CASES, bench.seed)[:count]))

    entries = [(name, count, [bench.peer, "baby", method, batch(count)]) for name, method, count in PEERS]
    for name, threads in [("queenflow, one thread", 1), ("queenflow, two threads", 2)]:
        entries.append((name, CASES, [bench.queenflow, "--threads", threads, batch(CASES)]))
    runs = bench.race(*(command for _, _, command in entries))
    for (name, count, _), result in zip(entries, runs):
        assert result.out.split() == runs[0].out.split()[:count], f"{name} gives other answers"
        each = result.seconds / count
        yield name, f"{count:,}", f"{each * 1e9:,.0f}", f"{runs[0].seconds / CASES / each:.3g}×"


def memory_row(bench):
    """Ten copies of a batch, so that memory can be seen not to grow."""
    cases = board_text(judge_cases([16], CASES, bench.seed)).removesuffix("0\n")
    path = bench.file("judge-long.txt", lambda: cases * 10)
    return f"{10 * CASES:,}", f"{bench.weighed(bench.queenflow, path).megabytes:.1f} MB"

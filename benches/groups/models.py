"""Models and inspection."""
import random
from collections.abc import Iterator
from typing import Any

from harness import SCRATCH


def wishes(rng: random.Random, students: int, projects: int) -> str:
    """A few projects are far more popular than the rest."""
    popularity = [1 / (rank + 50) for rank in range(projects)]
    lines = ["student," + ",".join(f"choice {rank}" for rank in range(1, 6))]
    for student in range(students):
        drawn = dict.fromkeys(rng.choices(range(projects), popularity, k=30))
        lines.append(f"S{student}," + ",".join(f"P{project}" for project in list(drawn)[:5]))
    return "\n".join(lines) + "\n"


def places(projects: int) -> str:
    return "project,capacity\n" + "".join(f"P{project},35\n" for project in range(projects))


def transport_table(rng: random.Random, size: int, spare: int) -> str:
    demands = [rng.randint(1, 100) for _ in range(size)]
    lines = ["," + ",".join(f"shop {column}" for column in range(size)) + ",Supply"]
    for row, supply in enumerate(rng.sample(demands, size)):
        costs = ",".join(str(rng.randint(100, 99999) / 100) for _ in range(size))
        lines.append(f"plant {row},{costs},{supply + spare}")
    return "\n".join([*lines, "Demand," + ",".join(map(str, demands)) + ","]) + "\n"


def network(rng: random.Random, nodes: int, arcs: int) -> str:
    """A dear ring keeps it feasible."""
    amounts = [20, -20] * (nodes // 10)
    lines = [f"p min {nodes} {arcs}"]
    lines += [f"n {node} {amount}" for node, amount in zip(rng.sample(range(1, nodes + 1), len(amounts)), amounts)]
    lines += [f"a {node} {node % nodes + 1} 0 {20 * nodes} 200" for node in range(1, nodes + 1)]
    for _ in range(arcs - nodes):
        tail, head = rng.sample(range(1, nodes + 1), 2)
        lines.append(f"a {tail} {head} 0 {rng.randint(1, 20)} {rng.randint(1, 100)}")
    return "\n".join(lines) + "\n"


def run(bench: Any) -> None:
    bench.table(["Job", "Whole process, s", "Peak MB"], rows(bench))


def rows(bench: Any) -> Iterator[tuple[str, str, str]]:
    def file(name: str, make: Any, *sizes: int) -> Any:
        return bench.file(name, lambda: make(random.Random(bench.seed), *sizes))

    quotas, page = bench.file("places.csv", lambda: places(500)), SCRATCH / "report.html"
    jobs = {
        "10,000 students, 5 choices of 500 projects": [file("wishes.csv", wishes, 10_000, 500), "--quotas", quotas],
        "Transport table of 1,000 × 1,000": [file("balanced.csv", transport_table, 1000, 0)],
        "The same, with `--at-most supply`": [file("surplus.csv", transport_table, 1000, 5), "--at-most", "supply"],
        "`--sensitivity`, 10,000 arcs": [file("arcs-10000.min", network, 2500, 10_000), "--sensitivity"],
        "`report`, 100,000 arcs": ["report", file("arcs-100000.min", network, 20_000, 100_000), "-o", page],
    }
    for name, arguments in jobs.items():
        [result] = bench.race([bench.queenflow, *arguments], weigh=True)
        yield name, f"{result.seconds:.2f}", f"{result.megabytes:.0f}"
    print(f"\nThe report takes {page.stat().st_size / 1e6:.2f} MB.")

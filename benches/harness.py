"""What the groups share: the two binaries, generated inputs, timing and tables."""
import importlib.util
import json
import os
import platform
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TARGET = ROOT / os.environ.get("CARGO_TARGET_DIR", "target")
SCRATCH = TARGET / "benches"


@dataclass
class Run:
    out: str
    err: str
    seconds: float
    megabytes: float | None = None


class Bench:
    def __init__(self, runs, seed):
        self.runs, self.seed = runs, seed
        SCRATCH.mkdir(parents=True, exist_ok=True)
        subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
        self.queenflow, self.peer = TARGET / "release" / "queenflow", SCRATCH / "peer"
        source = ROOT / "benches" / "peer.cpp"
        if not self.peer.exists() or self.peer.stat().st_mtime < source.stat().st_mtime:
            flags = "-O3 -march=native -std=c++17 -DNDEBUG -w".split()
            subprocess.run(["g++", *flags, source, "-o", self.peer, "-llemon"], check=True)

    def file(self, name, make_text):
        """The path of an input for this seed, written on first use."""
        path = SCRATCH / f"{self.seed}-{name}"
        if not path.exists():
            draft = path.with_suffix(".draft")
            draft.write_text(make_text())
            draft.rename(path)
        return path

    def once(self, *command):
        """One run of a whole process, which must succeed."""
        # Files, not pipes: a reader would compete with the process for a core.
        with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
            start = time.perf_counter()
            status = subprocess.run(list(map(str, command)), stdout=out, stderr=err).returncode
            seconds = time.perf_counter() - start
            out.seek(0), err.seek(0)
            if status:
                sys.exit(f"{' '.join(map(str, command))} exited with {status}: {err.read()}")
            return Run(out.read(), err.read(), seconds)

    def weighed(self, *command):
        """One run with its peak resident memory, from GNU time; a child of Python would count Python's own."""
        run = self.once("/usr/bin/time", "--format=%M", *command)
        run.err, _, kilobytes = run.err.rstrip().rpartition("\n")
        run.megabytes = int(kilobytes) / 1024
        return run

    def race(self, *commands, runs=None, seconds=lambda run: run.seconds, weigh=False):
        """The fastest run of each command. They take turns, so that noise meets them alike."""
        start = self.weighed if weigh else self.once
        rounds = [[start(*command) for command in commands] for _ in range(runs or self.runs)]
        return [min(attempts, key=seconds) for attempts in zip(*rounds)]

    def python_peer(self, package, path):
        """One run of a peer that comes as a Python package, or None if it is not installed."""
        if importlib.util.find_spec(package):
            return self.once(sys.executable, ROOT / "benches" / "peer.py", package, path)
        return None

    @staticmethod
    def table(header, rows):
        """Prints each row as it comes."""
        print(f"| {' | '.join(header)} |\n|---|{'---:|' * (len(header) - 1)}")
        for row in rows:
            print(f"| {' | '.join(map(str, row))} |", flush=True)
        print()


def solve_seconds(run):
    """Every program ends standard error with the time it took, reading left out."""
    report = json.loads(run.err.splitlines()[-1])
    return report["solve_seconds"] if isinstance(report, dict) else report


def hardware():
    cpu_info = Path("/proc/cpuinfo")
    lines = cpu_info.read_text().splitlines() if cpu_info.exists() else []
    names = [line.split(":")[1].strip() for line in lines if line.startswith("model name")]
    return f"{names[0] if names else platform.machine()}, {os.cpu_count()} cores, {platform.system()}"

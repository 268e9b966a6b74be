"""Refuses work that the machine's memory cannot hold. Left to fail, it would end the process."""

from __future__ import annotations

import math
import mmap
import re
from pathlib import Path

# Below this, asking takes longer than the work.
_SMALLEST_CHECKED = 1 << 24
# About the peak of a solve, beside the caller's arrays. The engines drop nodes that have no arc.
_BYTES_PER_NODE, _BYTES_PER_JOINED_NODE, _BYTES_PER_ARC = 32, 120, 70
# An assignment also keeps an exact price for each row and column.
_BYTES_PER_SIDE, _BYTES_PER_PAIR = 200, 110


def require_memory(size: int) -> None:
    """Raise MemoryError unless `size` more bytes can be had."""
    if size < _SMALLEST_CHECKED:
        return
    try:
        # An unused mapping takes no memory, but counts against the limits of the process.
        if size <= _available():
            return mmap.mmap(-1, size).close()
    except (OSError, OverflowError):
        pass
    raise MemoryError(f"the problem needs about {size / 1e6:,.0f} MB, which cannot be had")


def require_network(nodes: int, arcs: int) -> None:
    """Raise MemoryError unless a network of this size can be solved."""
    joined = min(nodes, 2 * arcs)
    require_memory(
        nodes * _BYTES_PER_NODE + joined * _BYTES_PER_JOINED_NODE + arcs * _BYTES_PER_ARC
    )


def require_pairs(shape: tuple[int, ...], pairs: int) -> None:
    """Raise MemoryError unless a sparse assignment of this size can be solved."""
    require_memory(sum(shape) * _BYTES_PER_SIDE + pairs * _BYTES_PER_PAIR)


def _available() -> float:
    """Linux grants more than it has, and kills the process that uses it. So it is asked first."""
    free = re.findall(r"(?:MemAvailable|SwapFree): *(\d+) kB", _text("/proc/meminfo"))
    container = _text("/sys/fs/cgroup/memory.max").strip()
    return min(
        1024 * sum(map(int, free)) if len(free) == 2 else math.inf,
        int(container) if container.isdigit() else math.inf,
    )


def _text(path: str) -> str:
    try:
        return Path(path).read_text()
    except OSError:
        return ""

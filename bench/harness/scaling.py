"""Whether threads that share no object slow one another down."""
import os

from .compiler import for_each_runtime
from .measure import Figures, interleave, median
from .report import Target, at_most, print_comparison
from .setup import PROGRAMS, Setup

ROWS = ["weak_store", "weak_load", "retain_release", "alloc_dealloc", "returned_object"]
MANY, MOST_THREADS = 8, 64
LIMIT = 2
FLAT = 1.15


def run(setup: Setup, names: list[str]) -> list[Target]:
    programs = for_each_runtime(setup, "scaling", [PROGRAMS / "root.m"],
                                [PROGRAMS / "scaling_arc.m"])
    cores = len(os.sched_getaffinity(0))
    filled = min(cores, MOST_THREADS)
    rows: dict[str, Figures] = {}
    targets = []
    for name in names:
        # The median, because the best run is the one in which the threads overlapped least.
        costs = {count: median(interleave(setup, programs, [name, str(count)]), "each")
                 for count in sorted({1, filled, MANY})}
        rows |= {f"{name} on {count}": cost for count, cost in costs.items()}
        for label, own, count, limit in [(name, setup.autumn, MANY, LIMIT),
                                         (f"autumn-cc, {name}", setup.recompiled, filled, FLAT)]:
            targets.append(at_most(f"{label} on {count} threads", limit, "the cost on one",
                                   costs[count][own] / costs[1][own]))
    print_comparison(setup, f"Threads on {cores} cores (ns of CPU for one operation, median)", rows)
    return targets

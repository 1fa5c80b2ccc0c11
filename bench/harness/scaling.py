"""Whether threads that share no object slow one another down."""
import os

from .compiler import gnustep_compiler
from .measure import Figures, median, swap
from .report import Target, print_comparison, times
from .setup import PROGRAMS, Setup

ROWS = ["weak_store", "weak_load", "retain_release"]
THREADS = (1, 2, 8)
LIMIT = 2


def run(setup: Setup, names: list[str]) -> list[Target]:
    compiler = gnustep_compiler(setup)
    program = compiler.program("scaling", [PROGRAMS / "root.m"], [PROGRAMS / "scaling_arc.m"])
    rows: dict[str, Figures] = {}
    targets = []
    for name in names:
        # The median, because the best run is the one in which the threads overlapped least.
        costs = [median(swap(setup, program, [name, str(count)]), "each") for count in THREADS]
        rows |= {f"{name} on {count}": cost for count, cost in zip(THREADS, costs)}
        growth = costs[-1][setup.autumn] / costs[0][setup.autumn]
        targets.append(Target(f"{name} on {THREADS[-1]} threads",
                              f"at most {LIMIT}x the cost on one", times(growth), growth <= LIMIT))
    cores = len(os.sched_getaffinity(0))
    print_comparison(setup, f"Threads on {cores} cores (ns of CPU for one operation, median)", rows)
    return targets

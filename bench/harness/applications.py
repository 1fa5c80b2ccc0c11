"""Whole programs that do little but make, link and message objects of their own classes."""
from .compiler import for_each_runtime
from .measure import check_same_output, interleave, peak_mib, whole_milliseconds
from .report import Target, at_least, print_comparison, recompiled_ratios
from .setup import PROGRAMS, Setup

SHARED = sorted(PROGRAMS.glob("applications/*.m"))
# Each is a folder of ARC sources.
SOURCES = {folder.name: sorted(folder.glob("*.m")) + SHARED
           for folder in sorted(PROGRAMS.glob("applications/*/"))}
ROWS = list(SOURCES)
GOAL = 3.5


def run(setup: Setup, names: list[str]) -> list[Target]:
    time, memory = {}, {}
    for name in names:
        builds = for_each_runtime(setup, name, [PROGRAMS / "root.m"], SOURCES[name])
        runs = interleave(setup, builds)
        check_same_output(name, runs)
        time[name], memory[name] = whole_milliseconds(runs, min), peak_mib(runs)
    print_comparison(setup, "Object-heavy programs (ms; every run printed the same output)", time)
    print_comparison(setup, "Object-heavy programs (peak MiB)", memory)
    return [at_least(f"autumn-cc, {name}", GOAL, "libobjc2", ratio)
            for name, ratio in recompiled_ratios(setup, time).items()]

"""Whole programs on gnustep-base. A source named *_arc.m uses ARC."""
from pathlib import Path
from statistics import geometric_mean

from .compiler import gnustep_compiler
from .measure import Runs, peak_mib, swap, whole_milliseconds
from .report import Target, at_least, libobjc2_ratios, no_worse, print_comparison
from .setup import PROGRAMS, BenchError, Setup

SOURCES = {path.stem.removesuffix("_arc"): path for path in sorted(PROGRAMS.glob("everyday/*.m"))}
ROWS = list(SOURCES)
MEAN = "geometric mean"
GOAL = 1.35


def build(setup: Setup, name: str) -> Path:
    compiler, source = gnustep_compiler(setup, setup.foundation), SOURCES[name]
    if source.stem.endswith("_arc"):
        return compiler.program(name, arc=[source])
    return compiler.program(name, manual=[source])


def check_same_output(name: str, runs: Runs) -> None:
    outputs = {run.output for own in runs.values() for run in own}
    if len(outputs) != 1 or "" in outputs:
        raise BenchError(f"{name} did not print the same output on every run")


def run(setup: Setup, names: list[str]) -> list[Target]:
    if not setup.foundation:
        print("The everyday programs need gnustep-base, in LIBOBJC2 or FOUNDATION_PREFIX.\n")
        return []
    time, memory = {}, {}
    for name in names:
        runs = swap(setup, build(setup, name))
        check_same_output(name, runs)
        time[name], memory[name] = whole_milliseconds(runs, min), peak_mib(runs)
    time[MEAN] = {runtime: geometric_mean(row[runtime] for row in time.values())
                  for runtime in setup.swappable}
    print_comparison(setup, "Everyday programs (ms; every run printed the same output)", time)
    print_comparison(setup, "Everyday programs (peak MiB)", memory)

    targets = [at_least(f"Everyday programs, {name}", GOAL, "libobjc2", ratio)
               for name, ratio in libobjc2_ratios(setup, time).items()
               if name != MEAN or names == ROWS]
    return targets + no_worse("Everyday programs, peak memory", libobjc2_ratios(setup, memory))

"""Time from spawning a program to its main function."""
from pathlib import Path

from .compiler import gnustep_compiler
from .generated import class_sources
from .measure import Figures, milliseconds_to_main, peak_mib, swap
from .report import Target, libobjc2_ratios, no_worse, print_comparison, times
from .setup import PROGRAMS, Setup

SIZES = {f"{count}_selectors": count for count in (1_000, 10_000, 100_000)}
ROWS = ["bare", "foundation", *SIZES]
LAUNCHES_PER_ROUND = 10
# Quadratic work would give about 10. The allowance is for tables that outgrow the CPU's caches.
LINEAR_LIMIT = 2


def build(setup: Setup, name: str) -> Path:
    compiler = gnustep_compiler(setup, setup.foundation if name == "foundation" else None)
    sources = [PROGRAMS / "startup.m", *class_sources(setup, SIZES.get(name, 0))]
    return compiler.program(f"startup_{name}", sources)


def linear_growth(setup: Setup, time: dict[str, Figures]) -> Target:
    small, middle, large = (time[name][setup.autumn] for name in SIZES)
    few, some, many = SIZES.values()
    growth = ((large - middle) / (many - some)) / ((middle - small) / (some - few))
    return Target(f"Time to main, cost of a selector above {some:,}",
                  f"at most {LINEAR_LIMIT}x the cost below", times(growth),
                  0 < growth <= LINEAR_LIMIT)


def run(setup: Setup, names: list[str]) -> list[Target]:
    time, memory = {}, {}
    for name in names:
        if name == "foundation" and not setup.foundation:
            print("The foundation row needs gnustep-base, in LIBOBJC2 or FOUNDATION_PREFIX.\n")
            continue
        runs = swap(setup, build(setup, name), repeat=LAUNCHES_PER_ROUND)
        time[name], memory[name] = milliseconds_to_main(runs), peak_mib(runs)
    if not time:
        return []
    print_comparison(setup, "Time to main (ms, median)", time)
    print_comparison(setup, "Memory at main (peak MiB)", memory)

    targets = no_worse("Time to main", libobjc2_ratios(setup, time))
    targets += no_worse("Memory at main", libobjc2_ratios(setup, memory))
    if SIZES.keys() <= time.keys():
        targets.append(linear_growth(setup, time))
    return targets

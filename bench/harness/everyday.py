"""Whole programs on gnustep-base. A source named *_arc.m uses ARC."""
from pathlib import Path

from .compiler import Compiler, autumn_compiler, gnustep_compiler
from .measure import check_same_output, interleave, peak_mib, whole_milliseconds
from .report import (Target, at_least, libobjc2_ratios, no_worse, print_comparison,
                     recompiled_ratios, with_mean)
from .setup import PROGRAMS, Setup

SOURCES = {path.stem.removesuffix("_arc"): path for path in sorted(PROGRAMS.glob("everyday/*.m"))}
ROWS = list(SOURCES)
GOAL, REBUILT_GOAL = 1.35, 1.6


def build(compiler: Compiler, name: str) -> Path:
    source = SOURCES[name]
    if source.stem.endswith("_arc"):
        return compiler.program(name, arc=[source])
    return compiler.program(name, manual=[source])


def run(setup: Setup, names: list[str]) -> list[Target]:
    if not setup.foundation:
        print("The everyday programs need gnustep-base, in LIBOBJC2 or FOUNDATION_PREFIX.\n")
        return []
    compilers = dict.fromkeys(setup.swappable, gnustep_compiler(setup, setup.foundation))
    if setup.rebuilt_foundation:
        compilers = {setup.recompiled: autumn_compiler(setup, setup.rebuilt_foundation)} | compilers
    else:
        print("To time gnustep-base as autumn-cc builds it, set FOUNDATION_PREFIX to the prefix "
              "of `make foundation`.\n")
    time, memory = {}, {}
    for name in names:
        programs = {runtime: build(compiler, name) for runtime, compiler in compilers.items()}
        runs = interleave(setup, programs)
        check_same_output(name, runs)
        time[name], memory[name] = whole_milliseconds(runs, min), peak_mib(runs)
    time = with_mean(time) if names == ROWS else time
    print_comparison(setup, "Everyday programs (ms; every run printed the same output)", time)
    print_comparison(setup, "Everyday programs (peak MiB)", memory)

    targets = [at_least(f"Everyday programs, {name}", GOAL, "libobjc2", ratio)
               for name, ratio in libobjc2_ratios(setup, time).items()]
    targets += [at_least(f"autumn-cc, everyday programs, {name}", REBUILT_GOAL, "libobjc2", ratio)
                for name, ratio in recompiled_ratios(setup, time).items()]
    return targets + no_worse("Everyday programs, peak memory", libobjc2_ratios(setup, memory))

"""Whole C programs that are written for Boehm's collector."""
from statistics import median

from .collectors import build_for_each, check_same_checksum, memory_targets
from .measure import interleave, peak_mib, whole_milliseconds
from .report import Target, at_least, peer_ratios, print_comparison
from .setup import PROGRAMS, Setup

SOURCES = {path.stem: path for path in sorted(PROGRAMS.glob("collected/*.c"))}
ROWS = list(SOURCES)
GOAL = 2


def run(setup: Setup, names: list[str]) -> list[Target]:
    time, memory = {}, {}
    for name in names:
        runs = interleave(setup, build_for_each(setup, SOURCES[name]))
        check_same_checksum(name, runs)
        time[name], memory[name] = whole_milliseconds(runs, median), peak_mib(runs)
    print_comparison(setup, "Collected programs (ms, median; the checksums match)", time)
    print_comparison(setup, "Collected programs (peak MiB)", memory)
    targets = [at_least(name, GOAL, "Boehm", ratio)
               for name, ratio in peer_ratios(setup, setup.boehm, time).items()]
    return targets + memory_targets(setup, memory)

"""Whether the collector's stalls grow with the heap."""
import re
from dataclasses import replace
from pathlib import Path

from .collectors import build_for_each
from .measure import Runs, interleave, median, peak_mib
from .report import Target, print_comparison, print_table, times
from .setup import PROGRAMS, Setup

LIVE_MIB = {"64MB": 64, "256MB": 256, "1GB": 1024, "4GB": 4096}
ROWS = list(LIVE_MIB)
FRAMES = 100
HEADROOM = 2.5  # Memory that a run may need, as a multiple of its live data.
LIMIT_MS = 1
FLAT_LIMIT = 2
STALLS = {"median_ns": "Median", "p999_ns": "99.9th percentile", "longest_ns": "Longest"}
COUNTS = {"stalls": "Stalls", "cycles": "Full cycles", "cycles_when_built": "After build-up"}
CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def available_mib() -> int:
    kib = re.findall(r"MemAvailable: *(\d+)", Path("/proc/meminfo").read_text())[0]
    limits = [path.read_text().strip() for path in map(Path, CONTAINER_LIMITS) if path.exists()]
    return min([int(kib) >> 10, *(int(limit) >> 20 for limit in limits if limit.isdigit())])


def print_stalls(figures: dict[str, dict[str, float]]) -> None:
    stack_kib = max(row["stack_bytes"] for row in figures.values()) / 1024
    print_table(f"Autumn's stalls beneath {FRAMES} frames, {stack_kib:.0f} KiB of stack (ms)",
                ["Live data", *STALLS.values(), *COUNTS.values()],
                [[name, *(f"{row[key] / 1e6:.3f}" for key in STALLS),
                  *(f"{row[key]:,.0f}" for key in COUNTS)] for name, row in figures.items()])


def stall_targets(longest: dict[str, float]) -> list[Target]:
    targets = [Target(f"Longest stall, {name} live", f"at most {LIMIT_MS} ms", f"{ms:.3f} ms",
                      ms <= LIMIT_MS) for name, ms in longest.items()]
    if len(longest) > 1:
        smallest, *_, largest = longest
        growth = longest[largest] / longest[smallest]
        targets.append(Target(f"Longest stall, {largest} against {smallest}",
                              f"flat: at most {FLAT_LIMIT}x", times(growth), growth <= FLAT_LIMIT))
    return targets


def run(setup: Setup, names: list[str]) -> list[Target]:
    programs = build_for_each(setup, PROGRAMS / "collector_stalls.c")
    sizes: dict[str, Runs] = {}
    for name in names:
        needed = HEADROOM * LIVE_MIB[name]
        if needed > available_mib():
            print(f"The stalls at {name} are skipped: they need {needed:,.0f} MiB of memory.\n")
            continue
        # One run holds thousands of stalls, and a median of runs would hide the longest.
        arguments = [str(LIVE_MIB[name]), str(FRAMES)]
        sizes[name] = interleave(replace(setup, rounds=1), programs, arguments)
    if not sizes:
        return []
    figures = {name: runs[setup.autumn][0].figures for name, runs in sizes.items()}
    print_stalls(figures)
    print_comparison(setup, "The longest gap that the program sees, by live data (ms, one run)", {
        name: {runtime: gap / 1e6 for runtime, gap in median(runs, "gap_ns").items()}
        for name, runs in sizes.items()})
    print_comparison(setup, "Memory by live data (peak MiB)",
                     {name: peak_mib(runs) for name, runs in sizes.items()})
    return stall_targets({name: row["longest_ns"] / 1e6 for name, row in figures.items()})

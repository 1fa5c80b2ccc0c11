"""Allocation-heavy workloads on each collector."""
from .collectors import build_for_each, memory_targets
from .measure import Figures, interleave, median, peak_mib
from .report import Target, at_least, peer_ratios, print_comparison
from .setup import PROGRAMS, Setup

GOALS = {"trees": 3, "threads": 3, "churn": 2}
ROWS = [*GOALS, "latency"]
LONGEST = "longest gap"
GAPS = {"longest_ms": LONGEST, "p9999_ms": "99.99th percentile"}
GAP_GOAL = 30


def workload_targets(setup: Setup, time: dict[str, Figures], gaps: dict[str, Figures],
                     memory: dict[str, Figures]) -> list[Target]:
    targets = [at_least(name, GOALS[name], "Boehm", ratio)
               for name, ratio in peer_ratios(setup, setup.boehm, time).items() if name in GOALS]
    targets += [at_least(f"latency, {name}", GAP_GOAL, "below Boehm's", ratio)
                for name, ratio in peer_ratios(setup, setup.boehm, gaps).items() if name == LONGEST]
    return targets + memory_targets(setup, memory)


def run(setup: Setup, names: list[str]) -> list[Target]:
    programs = build_for_each(setup, PROGRAMS / "collected.c")
    time, memory = {}, {}
    gaps: dict[str, Figures] = {}
    for name in names:
        runs = interleave(setup, programs, [name])
        time[name], memory[name] = median(runs, "seconds"), peak_mib(runs)
        if name == "latency":
            gaps = {label: median(runs, key) for key, label in GAPS.items()}
    print_comparison(setup, "Collector workloads (s, median)", time)
    print_comparison(setup, "Collector workloads (peak MiB)", memory)
    if gaps:
        print_comparison(setup, "Gaps between two steps of latency (ms, median)", gaps)
    return workload_targets(setup, time, gaps, memory)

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

    targets = [at_least(name, GOALS[name], "Boehm", ratio)
               for name, ratio in peer_ratios(setup, setup.boehm, time).items() if name in GOALS]
    if gaps and setup.boehm:
        ratio = peer_ratios(setup, setup.boehm, gaps)[LONGEST]
        targets.append(at_least(f"latency, {LONGEST}", GAP_GOAL, "below Boehm's", ratio))
    return targets + memory_targets(setup, memory)

"""Objective-C programs under the collector, beside the same source under ARC."""
import re
from dataclasses import replace
from pathlib import Path

from .collected import LONGEST, workload_targets
from .collected import ROWS as WORKLOADS
from .collectors import boehm_program
from .compiler import autumn_program
from .measure import Figures, interleave, median, peak_mib
from .report import Target, no_worse, peer_ratios, print_comparison
from .setup import PROGRAMS, Runtime, Setup

SOURCES = PROGRAMS / "objects"
SERVICES = re.findall(r"ROW\((\w+), \d", (SOURCES / "services.m").read_text())
ROWS = [*WORKLOADS, *SERVICES]


def build(setup: Setup, arc: Runtime, name: str) -> dict[Runtime, Path]:
    source, root = SOURCES / f"{name}.m", PROGRAMS / "root.m"
    counted_root = autumn_program(setup, "root.o", [root], ["-c", "-Qunused-arguments"])
    return {
        setup.autumn: autumn_program(setup, f"{name}-gc", [source, root], ["--gc", "-pthread"]),
        arc: autumn_program(setup, f"{name}-arc", [source, counted_root],
                            ["-fobjc-arc", "-pthread"]),
    }


def print_beside(setup: Setup, arc: Runtime, title: str, rows: dict[str, Figures]) -> None:
    print_comparison(setup, title, rows, {"Against ARC": peer_ratios(setup, arc, rows)})


def run_workloads(setup: Setup, arc: Runtime, names: list[str]) -> list[Target]:
    programs = build(setup, arc, "workloads") | boehm_program(setup, PROGRAMS / "collected.c")
    # A round of all four takes most of a minute.
    fewer = replace(setup, rounds=(setup.rounds + 1) // 2)
    time, memory, gaps = {}, {}, {}
    for name in names:
        runs = interleave(fewer, programs, [name])
        time[name], memory[name] = median(runs, "seconds"), peak_mib(runs)
        if name == "latency":
            gaps[LONGEST] = median(runs, "longest_ms")
    print_beside(setup, arc, "Objective-C workloads, and Boehm on their C originals "
                 "(s, median of half the rounds)", time)
    print_beside(setup, arc, "Objective-C workloads (peak MiB)", memory)
    if gaps:
        print_beside(setup, arc, "Gaps between two steps of latency in Objective-C (ms)", gaps)
    return workload_targets(setup, time, gaps, memory)


def run_services(setup: Setup, arc: Runtime, names: list[str]) -> list[Target]:
    programs = build(setup, arc, "services")
    time = {name: median(interleave(setup, programs, [name]), "each") for name in names}
    print_beside(setup, arc, "Object services (ns for one operation, median)", time)
    return no_worse("each service", peer_ratios(setup, arc, time), "ARC")


def run(setup: Setup, names: list[str]) -> list[Target]:
    arc = replace(setup.autumn, name="ARC")
    setup = replace(setup, autumn=replace(setup.autumn, name="Collected"))
    targets = []
    for part, rows in [(run_workloads, WORKLOADS), (run_services, SERVICES)]:
        chosen = [name for name in names if name in rows]
        if chosen:
            targets += part(setup, arc, chosen)
    return [replace(target, work=f"Collected Objective-C, {target.work}") for target in targets]

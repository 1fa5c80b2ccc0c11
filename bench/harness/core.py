"""The bundled core classes, counted and collected, beside gnustep-base on libobjc2."""
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from statistics import geometric_mean

from .collectors import check_same_checksum
from .compiler import autumn_program, gnustep_compiler
from .measure import Figures, best, interleave, peak_mib
from .report import (MEAN, Target, at_least, at_most, no_worse, number, print_table, times,
                     with_mean)
from .setup import PROGRAMS, Runtime, Setup

SOURCES = sorted(PROGRAMS.glob("core/*.m"))
KINDS = {name: kind for source in SOURCES
         for kind, name in re.findall(r"^(SIZED|SINGLE)\((\w+),", source.read_text(), re.MULTILINE)}
ROWS = list(KINDS)
MODES = {"ARC": "-fobjc-arc", "Collected": "--gc"}
SMALL, LARGE = 10, 1_000_000
PEER = "gnustep-base"
GOAL = 2
FORWARDED = "forwarded_invocation"
# These time the runtime and no class, so they are compared only with each other.
ACCESSORS = SYNTHESIZED, RESOLVED = "property_synthesized", "property_resolved"
ACCESSOR_LIMIT = 1.1

Table = dict[str, Figures]


def build(setup: Setup, modes: list[Runtime], peer: Runtime | None) -> dict[Runtime, Path]:
    def build_mode(mode: Runtime) -> Path:
        flags = [MODES[mode.name], "-framework", "Foundation"]
        return autumn_program(setup, f"core-{mode.name.lower()}", SOURCES, flags)

    with ThreadPoolExecutor() as pool:
        programs = dict(zip(modes, pool.map(build_mode, modes)))
    if peer:
        programs[peer] = gnustep_compiler(setup, setup.foundation).program("core", arc=SOURCES)
    return programs


def measure(setup: Setup, programs: dict[Runtime, Path], names: list[str]) -> tuple[Table, Table]:
    # Making a million elements takes longer than timing them, so those rows get half the rounds.
    fewer = replace(setup, rounds=max(setup.rounds // 2, 1))
    time, memory = {}, {}
    for name in names:
        cases = {name: (setup, [name])} if KINDS[name] == "SINGLE" else {
            f"{name}, {SMALL}": (setup, [name, str(SMALL)]),
            f"{name}, {LARGE:,}": (fewer, [name, str(LARGE)])}
        for label, (own, arguments) in cases.items():
            runs = interleave(own, programs, arguments)
            check_same_checksum(label, runs)
            time[label], memory[label] = best(runs, "each"), peak_mib(runs)
    return time, memory


def ratios(rows: Table, mode: Runtime, peer: Runtime) -> dict[str, float]:
    return {label: row[peer] / row[mode] for label, row in rows.items()}


def print_rows(title: str, rows: Table, modes: list[Runtime], peer: Runtime | None) -> None:
    if not rows:
        return
    runtimes = [*modes, peer] if peer else modes
    rows = with_mean(rows)
    columns = {f"{mode.name} ratio": ratios(rows, mode, peer) for mode in modes if peer}
    print_table(title, ["Row", *(runtime.name for runtime in runtimes), *columns], [
        [label, *(number(row[runtime]) for runtime in runtimes),
         *(times(column[label]) for column in columns.values())]
        for label, row in rows.items()])


def peer_targets(work: str, speed: dict[str, float], memory: dict[str, float],
                 complete: bool) -> list[Target]:
    targets = []
    if complete:
        targets.append(at_least(f"{work}, {MEAN}", GOAL, PEER, geometric_mean(speed.values())))
    targets += no_worse(f"{work}, each row", speed, PEER)
    targets += no_worse(f"{work}, peak memory", memory, PEER)
    if FORWARDED in speed:
        targets.append(at_least(f"{work}, a forwarded invocation", GOAL, PEER, speed[FORWARDED]))
    return targets


def run(setup: Setup, names: list[str]) -> list[Target]:
    modes = [replace(setup.autumn, name=name) for name in MODES]
    peer = replace(setup.libobjc2, name=PEER) if setup.libobjc2 and setup.foundation else None
    if setup.libobjc2 and not peer:
        print("The core classes' peer is gnustep-base, in LIBOBJC2 or FOUNDATION_PREFIX.\n")
    programs = build(setup, modes, peer)
    time, memory = measure(setup, programs, [name for name in names if name not in ACCESSORS])
    accessors, _ = measure(setup, programs, [name for name in names if name in ACCESSORS])
    print_rows("Core classes (ns for one element or operation; the checksums match; "
               "half the rounds for a million)", time, modes, peer)
    print_rows("Core classes (peak MiB)", memory, modes, peer)
    print_rows("Properties (ns for one set and two gets)", accessors, modes, peer)

    targets = []
    for mode in modes:
        work = f"Core classes, {mode.name}"
        if peer:
            targets += peer_targets(work, ratios(time, mode, peer), ratios(memory, mode, peer),
                                    complete=names == ROWS)
        if len(accessors) == len(ACCESSORS):
            cost = accessors[RESOLVED][mode] / accessors[SYNTHESIZED][mode]
            targets.append(at_most(f"{work}, a resolved property", ACCESSOR_LIMIT,
                                   "a synthesized one", cost))
    return targets

"""Each family of functions in gc.h beside Boehm's, at a usual size and at ten times that."""
import re

from .collectors import build_for_each
from .measure import interleave, median
from .report import Target, no_worse, number, peer_ratios, print_table, times
from .setup import PROGRAMS, Setup

SOURCE = PROGRAMS / "gc_families.c"
SIZES = {name: f"{int(size):,} {unit}"
         for name, size, unit in re.findall(r'ROW\((\w+), (\d+), "(.*)"', SOURCE.read_text())}
ROWS = list(SIZES)
SCALES = USUAL, LARGE = 1, 10
GROWTH_LIMIT = 2


def run(setup: Setup, names: list[str]) -> list[Target]:
    programs = build_for_each(setup, SOURCE)
    time = {scale: {name: median(interleave(setup, programs, [name, str(scale)]), "each")
                    for name in names} for scale in SCALES}
    ratios = {scale: peer_ratios(setup, setup.boehm, time[scale]) for scale in SCALES}
    growth = {name: time[LARGE][name][setup.autumn] / time[USUAL][name][setup.autumn]
              for name in names}

    columns = {"Usual size": SIZES}
    for scale in SCALES:
        for runtime in programs:
            columns[f"{runtime.name}, {scale}x"] = {name: number(row[runtime])
                                                    for name, row in time[scale].items()}
        if setup.boehm:
            columns[f"Ratio, {scale}x"] = {name: times(ratios[scale][name]) for name in names}
    columns["Growth"] = {name: times(growth[name]) for name in names}
    print_table("The families of gc.h (ns for one unit of size, median)", ["Row", *columns],
                [[name, *(column[name] for column in columns.values())] for name in names],
                text_columns=2)

    cases = {f"{name} at {scale}x": ratio
             for scale in SCALES for name, ratio in ratios[scale].items()}
    steepest = max(growth, key=growth.__getitem__)
    return [*no_worse("gc.h, each row", cases, "Boehm"),
            Target(f"gc.h, cost of a unit at {LARGE}x", f"at most {GROWTH_LIMIT}x that at {USUAL}x",
                   f"highest {times(growth[steepest])}, {steepest}",
                   growth[steepest] <= GROWTH_LIMIT)]

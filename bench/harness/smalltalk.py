"""Smalltalk beside the same programs in Objective-C."""
from dataclasses import replace
from statistics import geometric_mean

from .compiler import autumn_program, gnustep_compiler
from .measure import check_same_output, interleave, peak_mib, whole_milliseconds
from .report import MEAN, Target, at_least, at_most, number, print_table, times, with_mean
from .setup import PROGRAMS, Setup

FOLDER = PROGRAMS / "smalltalk"
ROWS = ["richards", "deltablue", "trees", "loop", "cycles"]
MOST_TIME = 1.5
FEW_CYCLES, MANY_CYCLES, MOST_GROWTH = 1_000_000, 30_000_000, 1.1


def compare_languages(setup: Setup, names: list[str]) -> list[Target]:
    smalltalk, counted_smalltalk, collected, counted = (
        replace(setup.autumn, name=name)
        for name in ("Smalltalk", "Smalltalk, ARC", "Objective-C, --gc", "Objective-C, ARC"))
    peer = setup.libobjc2 if setup.foundation else None
    rows = {}
    for name in names:
        source, twin = FOLDER / f"{name}.st", FOLDER / f"{name}_arc.m"
        ways = {smalltalk: (source, "--gc"), counted_smalltalk: (source, "-fobjc-arc"),
                collected: (twin, "--gc"), counted: (twin, "-fobjc-arc")}
        builds = {runtime: autumn_program(setup, f"{name}-{index}", [path],
                                          [mode, "-framework", "Foundation"])
                  for index, (runtime, (path, mode)) in enumerate(ways.items())}
        if peer:
            builds[peer] = gnustep_compiler(setup, setup.foundation).program(name, arc=[twin])
        runs = interleave(setup, builds)
        check_same_output(name, runs)
        rows[name] = whole_milliseconds(runs, min)

    # Each program's Objective-C counts in whichever mode is the faster for it.
    slowness = {name: row[smalltalk] / min(row[collected], row[counted])
                for name, row in rows.items()}
    slowness[MEAN] = geometric_mean(slowness.values())
    rows = with_mean(rows)
    print_table("Smalltalk (ms; every run printed the same output)",
                ["Row", *(runtime.name for runtime in rows[MEAN]), "Time against Objective-C"],
                [[name, *map(number, row.values()), times(slowness[name])]
                 for name, row in rows.items()])
    targets = [at_most("Smalltalk's time", MOST_TIME, "Objective-C's", slowness[MEAN])]
    if peer:
        targets.append(at_least("Smalltalk", 1, "ARC on libobjc2",
                                rows[MEAN][peer] / rows[MEAN][smalltalk]))
    return targets


def drop_cycles(setup: Setup) -> list[Target]:
    program = {setup.autumn: autumn_program(setup, "cycles", [FOLDER / "cycles.st"], [])}
    runs = {count: interleave(setup, program, [str(count)]) for count in (FEW_CYCLES, MANY_CYCLES)}
    peaks = {count: peak_mib(own)[setup.autumn] for count, own in runs.items()}
    print_table("Short-lived cycles in Smalltalk", ["Cycles", "ms", "Peak MiB"],
                [[f"{count:,}", number(whole_milliseconds(own, min)[setup.autumn]),
                  number(peaks[count])] for count, own in runs.items()])
    return [at_most(f"Memory for {MANY_CYCLES:,} cycles", MOST_GROWTH, f"that for {FEW_CYCLES:,}",
                    peaks[MANY_CYCLES] / peaks[FEW_CYCLES])]


def run(setup: Setup, names: list[str]) -> list[Target]:
    programs = [name for name in names if name != "cycles"]
    return ((compare_languages(setup, programs) if programs else [])
            + (drop_cycles(setup) if "cycles" in names else []))

"""The cost of each runtime service, as compiled ARC code uses it."""
import re

from .compiler import clang, for_each_runtime, objfw_compiler
from .measure import Figures, best, interleave, peak_mib, run_plainly
from .report import (MEAN, Target, at_least, at_most, libobjc2_ratios, no_worse, number,
                     print_comparison, recompiled_ratios, with_mean)
from .setup import PROGRAMS, Runtime, Setup

SOURCE = PROGRAMS / "counted.m"
ROWS = re.findall(r"ROW\((\w+), \d", SOURCE.read_text())
SEND_GOALS = {"send_one_class": 2, "send_four_classes": 1.5}
TABLE_CALL_LIMIT = 1.15


def best_peer_ratios(setup: Setup, own: Runtime, rows: dict[str, Figures]) -> dict[str, float]:
    """Empty unless both peers ran, since either alone would flatter Autumn."""
    if not (setup.libobjc2 and setup.objfw):
        return {}
    pairs = {name: {own: row[own], setup.objfw: min(row[setup.libobjc2], row[setup.objfw])}
             for name, row in rows.items()}
    return {name: pair[setup.objfw] / pair[own] for name, pair in with_mean(pairs).items()}


def send_targets(setup: Setup, rows: dict[str, Figures]) -> list[Target]:
    ratios = recompiled_ratios(setup, rows)
    targets = [at_least(f"autumn-cc, {name}", goal, "libobjc2", ratios[name])
               for name, goal in SEND_GOALS.items() if name in ratios]
    if "send_one_class" not in rows:
        return targets
    program = clang(setup.cache, "table_call", [PROGRAMS / "table_call.c"], [])
    floor = min(run.figures["table_call"] for run in run_plainly(setup, program))
    print(f"A call through a C table of functions takes {number(floor)} ns.\n")
    return [*targets, at_most("autumn-cc, send_one_class", TABLE_CALL_LIMIT, "a C table call",
                              rows["send_one_class"][setup.recompiled] / floor)]


def run(setup: Setup, names: list[str]) -> list[Target]:
    programs = for_each_runtime(setup, "counted", [PROGRAMS / "root.m"], [SOURCE])
    if setup.objfw:
        compiler = objfw_compiler(setup, setup.objfw)
        programs[setup.objfw] = compiler.program("counted", [PROGRAMS / "root_objfw.m"], [SOURCE])
    # The rows share a process and its objects, so one chosen alone may cost less.
    runs = interleave(setup, programs, names)

    rows = {name: best(runs, name) for name in names}
    swapped, recompiled = (best_peer_ratios(setup, own, rows)
                           for own in (setup.autumn, setup.recompiled))
    against_libobjc2 = libobjc2_ratios(setup, rows)
    memory = {"counted.m": peak_mib(runs)}
    print_comparison(setup, "Runtime services (ns for one operation)", with_mean(rows),
                     {"Against the best peer": swapped,
                      "autumn-cc against the best peer": recompiled})
    print_comparison(setup, "Runtime services (peak MiB)", memory)

    targets = send_targets(setup, rows)
    if swapped and names == ROWS:
        targets.append(at_least(f"autumn-cc, counted.m, {MEAN}", 3, "the best peer",
                                recompiled[MEAN]))
        targets.append(at_least(f"counted.m, {MEAN}", 2, "the best peer", swapped[MEAN]))
    targets += no_worse("autumn-cc, counted.m, each row", recompiled, "the best peer")
    targets += no_worse("counted.m, each row", against_libobjc2)
    if "autorelease" in against_libobjc2:
        pool = against_libobjc2["autorelease"]
        targets.append(at_least("Pool push, autorelease and pop", 6, "libobjc2", pool))
    return targets + no_worse("counted.m, peak memory", libobjc2_ratios(setup, memory))

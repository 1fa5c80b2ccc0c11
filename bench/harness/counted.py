"""The cost of each runtime service, as compiled ARC code uses it."""
import re
from statistics import geometric_mean

from .compiler import gnustep_compiler, objfw_compiler
from .measure import Figures, best, interleave, peak_mib
from .report import Target, at_least, libobjc2_ratios, no_worse, print_comparison
from .setup import PROGRAMS, Setup

SOURCE = PROGRAMS / "counted.m"
ROWS = re.findall(r"ROW\((\w+), \d", SOURCE.read_text())
MEAN = "geometric mean"


def best_peer_ratios(setup: Setup, rows: dict[str, Figures]) -> dict[str, float]:
    """Empty unless both peers ran, since either alone would flatter Autumn."""
    if not (setup.libobjc2 and setup.objfw):
        return {}
    ratios = {name: min(row[setup.libobjc2], row[setup.objfw]) / row[setup.autumn]
              for name, row in rows.items()}
    return ratios | {MEAN: geometric_mean(ratios.values())}


def run(setup: Setup, names: list[str]) -> list[Target]:
    program = gnustep_compiler(setup).program("counted", [PROGRAMS / "root.m"], [SOURCE])
    programs = dict.fromkeys(setup.swappable, program)
    if setup.objfw:
        compiler = objfw_compiler(setup, setup.objfw)
        programs[setup.objfw] = compiler.program("counted", [PROGRAMS / "root_objfw.m"], [SOURCE])
    # The rows share a process and its objects, so one chosen alone may cost less.
    runs = interleave(setup, programs, names)

    rows = {name: best(runs, name) for name in names}
    mean = {runtime: geometric_mean(row[runtime] for row in rows.values()) for runtime in runs}
    against_best, against_libobjc2 = best_peer_ratios(setup, rows), libobjc2_ratios(setup, rows)
    memory = {"counted.m": peak_mib(runs)}
    print_comparison(setup, "Runtime services (ns for one operation)", rows | {MEAN: mean},
                     {"Against the best peer": against_best})
    print_comparison(setup, "Runtime services (peak MiB)", memory)

    targets = []
    if against_best and names == ROWS:
        targets.append(at_least(f"counted.m, {MEAN}", 2, "the best peer", against_best[MEAN]))
    targets += no_worse("counted.m, each row", against_libobjc2)
    if "autorelease" in against_libobjc2:
        pool = against_libobjc2["autorelease"]
        targets.append(at_least("Pool push, autorelease and pop", 6, "libobjc2", pool))
    return targets + no_worse("counted.m, peak memory", libobjc2_ratios(setup, memory))

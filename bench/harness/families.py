"""Every family of public functions, at a usual size and at ten times that."""
import math
import re

from .compiler import gnustep_compiler
from .measure import Figures, best, swap
from .report import Target, libobjc2_ratios, no_worse, number, print_table, times
from .setup import PROGRAMS, Setup

SOURCES = sorted(PROGRAMS.glob("families/*.m"))
USUAL = {name: (int(size), what) for source in SOURCES for name, size, what
         in re.findall(r'^ROW\((\w+), (\d+), "(\w+)"', source.read_text(), re.MULTILINE)}
ROWS = list(USUAL)
SCALES = (1, 10)
GROWTH_LIMIT = 2


def cells(setup: Setup, costs: Figures) -> list[str]:
    """Autumn's cost, and the peer's with its ratio unless the peer lacks the function."""
    own = [number(costs[setup.autumn])]
    if not setup.libobjc2:
        return own
    peer = costs.get(setup.libobjc2)
    return own + ([number(peer), times(peer / costs[setup.autumn])] if peer else ["-", "-"])


def run(setup: Setup, names: list[str]) -> list[Target]:
    program = gnustep_compiler(setup).program("families", [PROGRAMS / "root.m", *SOURCES])

    def measure(name: str, scale: int) -> Figures:
        costs = best(swap(setup, program, [name, str(USUAL[name][0] * scale)]), "each")
        return {runtime: cost for runtime, cost in costs.items() if not math.isnan(cost)}

    costs = {name: [measure(name, scale) for scale in SCALES] for name in names}
    growth = {name: large[setup.autumn] / usual[setup.autumn]
              for name, (usual, large) in costs.items()}
    columns = ["Autumn", "libobjc2", "Ratio"] if setup.libobjc2 else ["Autumn"]
    print_table("Families of functions (ns for one unit of work)",
                ["Row", "Usual size", *columns,
                 *(f"{column}, {SCALES[1]}x" for column in columns), "Growth"],
                [[name, "{:,} {}".format(*USUAL[name]), *cells(setup, usual), *cells(setup, large),
                  times(growth[name])] for name, (usual, large) in costs.items()], text_columns=2)

    cases = {f"{name} at {scale}x": cost
             for name in names for scale, cost in zip(SCALES, costs[name])}
    steepest = max(growth, key=growth.__getitem__)
    over = sum(each > GROWTH_LIMIT for each in growth.values())
    return [*no_worse("Families, each row and size", libobjc2_ratios(setup, cases)),
            Target(f"Families, one unit at {SCALES[1]}x the size",
                   f"at most {GROWTH_LIMIT}x the usual cost",
                   f"{over} of {len(growth)} over; highest {times(growth[steepest])}, {steepest}",
                   over == 0)]

"""What building for the collector costs code that hardly allocates."""
import re
from statistics import geometric_mean

from .collectors import build_for_each, check_same_checksum
from .measure import interleave, median
from .report import Target, print_comparison
from .setup import PROGRAMS, Setup

SOURCE = PROGRAMS / "collector_barriers.c"
ROWS = re.findall(r"KERNEL\((\w+), \d", SOURCE.read_text())


def run(setup: Setup, names: list[str]) -> list[Target]:
    programs = build_for_each(setup, SOURCE)
    time = {}
    for name in names:
        runs = interleave(setup, programs, [name])
        check_same_checksum(name, runs)
        time[name] = median(runs, "ms")
    time["geometric mean"] = {runtime: geometric_mean(row[runtime] for row in time.values())
                              for runtime in programs}
    print_comparison(setup, "Kernels that do not allocate (ms, median; the checksums match)", time)
    return []

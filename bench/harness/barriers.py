"""What building for the collector costs code that hardly allocates."""
import re

from .collectors import build_for_each, check_same_checksum
from .measure import interleave, median
from .report import Target, print_comparison, with_mean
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
    print_comparison(setup, "Kernels that do not allocate (ms, median; the checksums match)",
                     with_mean(time))
    return []

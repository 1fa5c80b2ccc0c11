"""Send time and dispatch memory with thousands of classes."""
from .compiler import for_each_runtime
from .generated import METHODS_PER_CLASS, class_list_source, class_sources
from .measure import Figures, best, interleave, median, milliseconds_to_main
from .report import Target, at_least, print_comparison, recompiled_ratios
from .setup import PROGRAMS, Setup

SELECTORS = 50_000
SENT = {"one": "one method of each class", "all": "every method"}
ROWS = list(SENT)
TIMES = {"first": "first use", "cold": "cold caches", "warm": "warm"}
MEMORY = {"at_main": "at main", "grown": "added by sending"}


def run(setup: Setup, names: list[str]) -> list[Target]:
    sources = [PROGRAMS / "dispatch.m", class_list_source(setup, SELECTORS),
               *class_sources(setup, SELECTORS)]
    programs = for_each_runtime(setup, "dispatch", sources)
    start: dict[str, Figures] = {}
    time: dict[str, Figures] = {}
    memory: dict[str, Figures] = {}
    for name in names:
        runs = interleave(setup, programs, [name])
        start["time to main"] = milliseconds_to_main(runs)
        time |= {f"{SENT[name]}, {label}": best(runs, key) for key, label in TIMES.items()}
        memory |= {f"{SENT[name]}, {label}": median(runs, key) for key, label in MEMORY.items()}
    title = f"{SELECTORS // METHODS_PER_CLASS:,} classes and {SELECTORS:,} selectors"
    print_comparison(setup, f"{title} (ms, median)", start)
    print_comparison(setup, f"{title} (ns for one send)", time)
    print_comparison(setup, f"{title} (KiB of written memory)", memory)
    return [at_least(f"autumn-cc, many classes, {name}", 2, "libobjc2", ratio)
            for name, ratio in recompiled_ratios(setup, start | time | memory).items()
            if not name.endswith(TIMES["warm"])]

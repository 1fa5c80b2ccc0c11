"""Send time and dispatch memory with thousands of classes."""
from .compiler import gnustep_compiler
from .generated import METHODS_PER_CLASS, class_list_source, class_sources
from .measure import Figures, best, median, swap
from .report import Target, print_comparison
from .setup import PROGRAMS, Setup

SELECTORS = 50_000
SENT = {"one": "one method of each class", "all": "every method"}
ROWS = list(SENT)
TIMES = {"first": "first use", "cold": "cold caches", "warm": "warm"}
MEMORY = {"at_main": "at main", "grown": "added by sending"}


def run(setup: Setup, names: list[str]) -> list[Target]:
    sources = [PROGRAMS / "dispatch.m", class_list_source(setup, SELECTORS),
               *class_sources(setup, SELECTORS)]
    program = gnustep_compiler(setup).program("dispatch", sources)
    time: dict[str, Figures] = {}
    memory: dict[str, Figures] = {}
    for name in names:
        runs = swap(setup, program, [name])
        time |= {f"{SENT[name]}, {label}": best(runs, key) for key, label in TIMES.items()}
        memory |= {f"{SENT[name]}, {label}": median(runs, key) for key, label in MEMORY.items()}
    title = f"{SELECTORS // METHODS_PER_CLASS:,} classes and {SELECTORS:,} selectors"
    print_comparison(setup, f"{title} (ns for one send)", time)
    print_comparison(setup, f"{title} (KiB of written memory)", memory)
    return []

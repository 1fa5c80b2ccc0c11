"""What the switches of docs/history.md cost: each program runs with and without them."""
from dataclasses import replace
from pathlib import Path

from . import applications, everyday, programs
from .compiler import autumn_cc, autumn_compiler, autumn_program, gnustep_compiler
from .measure import check_same_output, interleave, peak_mib, whole_milliseconds
from .report import Target, at_most, number, print_table, times
from .setup import PROGRAMS, Setup

LOOP = "loop"
COLLECTED = {f"gc_{name}": source for name, source in programs.SOURCES.items()}
ROWS = [*applications.ROWS, *everyday.ROWS, *COLLECTED, LOOP]
SWITCHES = {"Backtraces": "AUTUMN_BACKTRACES=1", "Zombies": "AUTUMN_ZOMBIES=1"}
LIMIT = 3


def build(setup: Setup, name: str) -> dict[str, Path]:
    if name in COLLECTED:
        return {f"{COLLECTED[name].stem}, collected": autumn_cc(setup, COLLECTED[name], ["--gc"])}
    if name in everyday.SOURCES:
        if not setup.foundation:
            print(f"{name} needs gnustep-base, in LIBOBJC2 or FOUNDATION_PREFIX.\n")
            return {}
        compiler = gnustep_compiler(setup, setup.foundation)
        return {f"{name}, gnustep-base": everyday.build(compiler, name)}
    sources = applications.SOURCES.get(name, [PROGRAMS / "allocation_loop_arc.m"])
    compilers = {"clang": gnustep_compiler(setup), "autumn-cc": autumn_compiler(setup)}
    built = {f"{name}, {label}": compiler.program(name, [PROGRAMS / "root.m"], sources)
             for label, compiler in compilers.items()}
    if name == LOOP:
        built[f"{name}, collected"] = autumn_program(setup, name, [PROGRAMS / "root.m", *sources],
                                                     ["--gc", f"-I{PROGRAMS}"])
    return built


def run(setup: Setup, names: list[str]) -> list[Target]:
    off = setup.autumn
    modes = [replace(off, name=name, switches=(switch,)) for name, switch in SWITCHES.items()]
    rows, targets = [], []
    for label, program in [built for name in names for built in build(setup, name).items()]:
        runs = interleave(setup, dict.fromkeys([off, *modes], program))
        check_same_output(label, runs)
        time, memory = whole_milliseconds(runs, min), peak_mib(runs)
        rows.append([label, number(time[off]), *(times(time[mode] / time[off]) for mode in modes),
                     *(number(memory[mode]) for mode in [off, *modes])])
        targets.append(at_most(f"Backtraces, {label}", LIMIT, "the time without",
                               time[modes[0]] / time[off]))
    print_table("History (the time with each switch over that without, and peak memory)",
                ["Program", "Off, ms", *SWITCHES, *(f"{name}, MiB" for name in ["Off", *SWITCHES])],
                rows)
    return targets

"""The instructions that each hot path runs."""
import re

from .compiler import autumn_compiler, gnustep_compiler
from .measure import best, interleave
from .report import Target, print_table
from .setup import PROGRAMS, Setup

SOURCE = PROGRAMS / "paths_arc.m"
ROWS = re.findall(r"^    ROW\((\w+)\)", SOURCE.read_text(), re.MULTILINE)


def run(setup: Setup, names: list[str]) -> list[Target]:
    compilers = ({setup.recompiled: autumn_compiler(setup, flags=("--inline=all",))}
                 | dict.fromkeys(setup.swappable, gnustep_compiler(setup)))
    runs = interleave(setup, {runtime: compiler.program("paths", [PROGRAMS / "root.m"], [SOURCE])
                              for runtime, compiler in compilers.items()})
    print_table("Hot paths (instructions; autumn-cc with --inline=all)",
                ["Row", *(runtime.name for runtime in runs)],
                [[name, *(f"{count:.0f}" for count in best(runs, name).values())]
                 for name in names])
    return []

"""The command line."""
import argparse
import sys
import textwrap
from pathlib import Path

from . import (applications, barriers, collected, compiling, core, counted, dispatch, everyday,
               families, gc_families, history, inspection, migrating, objects, paths, programs,
               scaling, smalltalk, stalls, startup)
from .report import Target, print_targets
from .setup import BenchError, Setup, find_setup

SECTIONS = {
    "counted": (counted.run, counted.ROWS),
    "paths": (paths.run, paths.ROWS),
    "families": (families.run, families.ROWS),
    "applications": (applications.run, applications.ROWS),
    "everyday": (everyday.run, everyday.ROWS),
    "core": (core.run, core.ROWS),
    "startup": (startup.run, startup.ROWS),
    "dispatch": (dispatch.run, dispatch.ROWS),
    "scaling": (scaling.run, scaling.ROWS),
    "compiling": (compiling.run, compiling.ROWS),
    "migrating": (migrating.run, migrating.ROWS),
    "collected": (collected.run, collected.ROWS),
    "programs": (programs.run, programs.ROWS),
    "objects": (objects.run, objects.ROWS),
    "gc_families": (gc_families.run, gc_families.ROWS),
    "stalls": (stalls.run, stalls.ROWS),
    "barriers": (barriers.run, barriers.ROWS),
    "smalltalk": (smalltalk.run, smalltalk.ROWS),
    "inspection": (inspection.run, inspection.ROWS),
    "history": (history.run, history.ROWS),
}

ENVIRONMENT = """environment:
  LIBOBJC2           the prefix in which libobjc2 is installed, with gnustep-base if you have it
  OBJFW              the prefix in which ObjFW is installed
  FOUNDATION_PREFIX  the prefix of `make foundation`; its gnustep-base also serves if LIBOBJC2
                     has none
  CLANG              the compiler, clang-19 by default

The exit status is 1 if a program fails or its output differs. A missed target is only reported."""


def selection(text: str) -> tuple[str, list[str]]:
    section, _, listed = text.partition(":")
    if section not in SECTIONS:
        raise argparse.ArgumentTypeError(f"'{section}' is not one of {', '.join(SECTIONS)}")
    rows = SECTIONS[section][1]
    chosen = listed.split(",") if listed else rows
    for row in chosen:
        if row not in rows:
            raise argparse.ArgumentTypeError(f"'{row}' is not one of {', '.join(rows)}")
    return section, [row for row in rows if row in chosen]


def parse_arguments() -> argparse.Namespace:
    sections = "\n".join(
        textwrap.fill(", ".join(rows), 96, initial_indent=f"  {name:14}",
                      subsequent_indent=" " * 16)
        for name, (_, rows) in SECTIONS.items())
    parser = argparse.ArgumentParser(
        prog="bench/run",
        description="Measures Autumn beside other Objective-C runtimes and Boehm's collector.",
        epilog=f"sections and their rows:\n{sections}\n\n{ENVIRONMENT}",
        formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("build", metavar="BUILD_FOLDER", type=Path,
                        help="holds Autumn's bin, lib and include; programs go in its bench")
    parser.add_argument("sections", metavar="SECTION[:ROW,...]", type=selection, nargs="*",
                        default=[], help="what to measure; everything by default")
    parser.add_argument("--rounds", type=int, default=5, help="runs on each runtime; 5 by default")
    arguments = parser.parse_intermixed_args()
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    return arguments


def print_introduction(setup: Setup) -> None:
    print(f"# Benchmarks\n\nInterleaved rounds: {setup.rounds}. A time is the best of them unless "
          "its table says otherwise, and memory is the median.\n"
          "A ratio is the peer's figure over Autumn's, so above 1 Autumn is ahead.\n")
    for variable, name, peer in [("LIBOBJC2", "libobjc2", setup.libobjc2),
                                 ("OBJFW", "ObjFW", setup.objfw)]:
        if not peer:
            print(f"To compare with {name}, set {variable} to the prefix it is installed in.\n")
    if not setup.boehm:
        print("To compare with Boehm's collector, install libgc-dev.\n")
    sys.stdout.flush()


def main() -> int:
    arguments = parse_arguments()
    try:
        setup = find_setup(arguments.build.resolve(), arguments.rounds)
    except (BenchError, OSError) as error:
        print(f"bench: {error}", file=sys.stderr)
        return 1
    print_introduction(setup)
    targets: list[Target] = []
    status = 0
    for section, rows in arguments.sections or map(selection, SECTIONS):
        try:
            targets += SECTIONS[section][0](setup, rows)
        except (BenchError, OSError) as error:
            print(f"bench: {section}: {error}", file=sys.stderr)
            status = 1
    if targets:
        print_targets(targets)
    return status

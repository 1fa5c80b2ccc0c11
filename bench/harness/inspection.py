"""`autumn leaks` and `autumn heap` on ten million objects, and beside valgrind's leak check."""
import json
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Sequence

from .compiler import autumn_cc
from .measure import Run, build_launcher, run_once
from .report import Target, at_least, at_most, number, print_table, times
from .setup import PROGRAMS, BenchError, Setup

OBJECTS = 10_000_000
LEAKED = {"list": 0, "tree": 0, "array": 0, "cycles": OBJECTS, "ring": OBJECTS, "tangle": OBJECTS}
AGAINST_VALGRIND = {"work": 100_000, "cycles": 100_000, "tree": 1_000}
ROWS = [*LEAKED, "valgrind"]
LIMIT_SECONDS, LIMIT_HEAPS, VALGRIND_GOAL = 10, 2, 5
STATUS_OF_LEAKS = 2


def autumn_of(setup: Setup) -> str:
    return str(setup.autumn.prefix / "bin/autumn")


def seconds(run: Run) -> float:
    return (run.ended_ns - run.started_ns) / 1e9


def fastest(setup: Setup, command: Sequence[str], status: int = 0) -> Run:
    """The peak is that of the largest process, and includes the snapshot that it maps."""
    launcher = build_launcher(setup)
    return min((run_once(launcher, command, setup.autumn, status, hides_errors=True)
                for _ in range(setup.rounds)), key=seconds)


def measure_shape(setup: Setup, program: Path, shape: str) -> tuple[int, dict[str, Run]]:
    autumn = autumn_of(setup)
    command = [str(program), shape, str(OBJECTS)]
    status = STATUS_OF_LEAKS if LEAKED[shape] else 0
    with tempfile.TemporaryDirectory(dir=setup.cache) as folder:
        snapshot, report = f"{folder}/snapshot", Path(folder, "report")
        last = subprocess.run([autumn, "heap", "snapshot", snapshot, "--", *command],
                              capture_output=True, text=True).stdout.strip()
        classes = run_once(build_launcher(setup), [autumn, "heap", "classes", "--json", snapshot],
                           setup.autumn)
        runs = {
            "leaks -- PROGRAM":
                fastest(setup, [autumn, "leaks", f"--json={report}", "--", *command], status),
            "leaks SNAPSHOT": fastest(setup, [autumn, "leaks", snapshot], status),
            "heap roots": fastest(setup, [autumn, "heap", "roots", snapshot, last]),
            "heap retained": fastest(setup, [autumn, "heap", "retained", snapshot])}
        [found] = json.loads(report.read_text())["processes"]
    if (found["live_objects"], found["leaked"]["objects"]) != (OBJECTS, LEAKED[shape]):
        raise BenchError(f"the report of {shape} is wrong: {found['leaked']} have leaked")
    return json.loads(classes.output)["live"]["bytes"], runs


def large_heaps(setup: Setup, program: Path, shapes: list[str]) -> list[Target]:
    results = {shape: measure_shape(setup, program, shape) for shape in shapes}
    commands = list(results[shapes[0]][1])
    print_table("Ten million objects (s, and peak memory as a multiple of the heap)",
                ["Shape", "Heap (MiB)", *commands],
                [[shape, number(heap / 2**20),
                  *(f"{seconds(run):.2f}, {times(run.peak_kib * 1024 / heap)}"
                    for run in runs.values())] for shape, (heap, runs) in results.items()])
    targets = []
    for command in commands[:-1]:
        slowest = max(seconds(runs[command]) for _, runs in results.values())
        largest = max(runs[command].peak_kib * 1024 / heap for heap, runs in results.values())
        targets += [Target(f"autumn {command}, the slowest shape", f"at most {LIMIT_SECONDS} s",
                           f"{slowest:.2f} s", slowest <= LIMIT_SECONDS),
                    at_most(f"autumn {command}, the most memory", LIMIT_HEAPS, "the heap", largest)]
    return targets


def against_valgrind(setup: Setup, program: Path) -> list[Target]:
    valgrind = shutil.which("valgrind")
    if not valgrind:
        print("To compare with valgrind, install it.\n")
        return []
    rows, ratios = [], []
    for shape, count in AGAINST_VALGRIND.items():
        command = [str(program), shape, str(count)]
        status = 0 if shape == "tree" else STATUS_OF_LEAKS
        alone = seconds(fastest(setup, command))
        own = seconds(fastest(setup, [autumn_of(setup), "leaks", "--", *command], status))
        peer = seconds(fastest(setup, [valgrind, "--leak-check=full", *command]))
        ratios.append(peer / own)
        rows.append([f"{shape}, {count:,} objects", *(f"{each:.3f}" for each in (alone, own, peer)),
                     times(peer / own)])
    print_table("A leak check from start to end (s)",
                ["Program", "Alone", "autumn leaks", "valgrind", "Against valgrind"], rows)
    return [at_least("autumn leaks, the lowest", VALGRIND_GOAL, "valgrind", min(ratios))]


def run(setup: Setup, names: list[str]) -> list[Target]:
    program = autumn_cc(setup, PROGRAMS / "heaps_arc.m",
                        ["-g", "-gdwarf-4", "-fobjc-arc", "-framework", "Foundation"])
    shapes = [name for name in names if name in LEAKED]
    return ((large_heaps(setup, program, shapes) if shapes else [])
            + (against_valgrind(setup, program) if "valgrind" in names else []))

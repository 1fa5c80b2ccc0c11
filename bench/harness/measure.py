"""Runs a program on several runtimes in turn, so that a change in the machine's load hits all."""
import os
import re
import signal
import statistics
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Mapping, Sequence

from .compiler import clang
from .setup import PROGRAMS, BenchError, Runtime, Setup

TIME_LIMIT_SECONDS = 300


@dataclass(frozen=True)
class Run:
    output: str
    started_ns: int
    ended_ns: int
    peak_kib: int

    @property
    def figures(self) -> dict[str, float]:
        """The output of a program that prints a name and a number on each line."""
        return {name: float(value) for name, value in map(str.split, self.output.splitlines())}


Runs = dict[Runtime, list[Run]]
Figures = dict[Runtime, float]


def environment(runtime: Runtime) -> dict[str, str]:
    # Nothing is inherited: a preloaded allocator or a debugging switch would change the result.
    switches = dict(switch.split("=", 1) for switch in runtime.switches)
    return switches | {"LD_LIBRARY_PATH": str(runtime.library.parent), "LANG": "C.UTF-8",
                       "TZ": "UTC"}


def check_loaded_library(program: Path, runtime: Runtime) -> None:
    tracing = environment(runtime) | {"LD_TRACE_LOADED_OBJECTS": "1"}
    listing = subprocess.run([program], env=tracing, capture_output=True, text=True).stdout
    loaded = re.findall(r"^\s*lib(?:objc|objfwrt|gc)\.so\S* => (.*) \(0x", listing, re.MULTILINE)
    if [Path(path).resolve() for path in loaded] != [runtime.library.resolve()]:
        raise BenchError(f"{program} loads {loaded or 'no runtime'}, not {runtime.library}")


def run_once(launcher: Path, command: Sequence[str], runtime: Runtime, status: int = 0,
             hides_errors: bool = False) -> Run:
    what = f"{' '.join(command)} on {runtime.name}"
    with subprocess.Popen([str(launcher), *command], env=environment(runtime), text=True,
                          stdout=subprocess.PIPE, start_new_session=True,
                          stderr=subprocess.DEVNULL if hides_errors else None) as process:
        try:
            printed = process.communicate(timeout=TIME_LIMIT_SECONDS)[0]
        except subprocess.TimeoutExpired:
            raise BenchError(f"{what} did not end in {TIME_LIMIT_SECONDS} s") from None
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
    if process.returncode != status:
        raise BenchError(f"{what} failed with status {process.returncode}")
    output, _, usage = printed.rstrip().rpartition("\n")
    started, ended, peak = map(int, usage.split())
    return Run(output, started, ended, peak)


def build_launcher(setup: Setup) -> Path:
    return clang(setup.cache, "launch", [PROGRAMS / "launch.c"], [])


def run_plainly(setup: Setup, program: Path) -> list[Run]:
    """For a program that uses no runtime."""
    launcher = build_launcher(setup)
    return [run_once(launcher, [str(program)], setup.autumn) for _ in range(setup.rounds)]


def interleave(setup: Setup, programs: Mapping[Runtime, Path], arguments: Sequence[str] = (),
               repeat: int = 1) -> Runs:
    launcher = build_launcher(setup)
    for runtime, program in programs.items():
        check_loaded_library(program, runtime)
    runs: Runs = {runtime: [] for runtime in programs}
    order = list(programs)
    for _ in range(setup.rounds * repeat):
        for runtime in order:
            runs[runtime].append(run_once(launcher, [str(programs[runtime]), *arguments], runtime))
        order.append(order.pop(0))
    return runs


def swap(setup: Setup, program: Path, arguments: Sequence[str] = (), repeat: int = 1) -> Runs:
    """Runs one binary, with only the library changed."""
    return interleave(setup, dict.fromkeys(setup.swappable, program), arguments, repeat)


def check_same_output(name: str, runs: Runs) -> None:
    outputs = {run.output for own in runs.values() for run in own}
    if len(outputs) != 1 or "" in outputs:
        raise BenchError(f"{name} did not print the same output on every run")


def milliseconds_to_main(runs: Runs) -> Figures:
    """The median, for a program that prints the time at which its main function started."""
    return {runtime: statistics.median(run.figures["main"] - run.started_ns for run in own) / 1e6
            for runtime, own in runs.items()}


def best(runs: Runs, figure: str) -> Figures:
    return {runtime: min(run.figures[figure] for run in own) for runtime, own in runs.items()}


def median(runs: Runs, figure: str) -> Figures:
    return {runtime: statistics.median(run.figures[figure] for run in own)
            for runtime, own in runs.items()}


def whole_milliseconds(runs: Runs, choose: Callable[[list[float]], float]) -> Figures:
    """From the start of the process to its end."""
    return {runtime: choose([(run.ended_ns - run.started_ns) / 1e6 for run in own])
            for runtime, own in runs.items()}


def peak_mib(runs: Runs) -> Figures:
    return {runtime: statistics.median(run.peak_kib for run in own) / 1024
            for runtime, own in runs.items()}

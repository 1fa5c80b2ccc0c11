"""Builds one source for each collector, and compares the runs."""
from pathlib import Path

from .compiler import autumn_cc, clang
from .measure import Figures, Runs
from .report import Target, peer_ratios, times
from .setup import BenchError, Runtime, Setup

MEMORY_LIMIT = 1.25


def build_for_each(setup: Setup, source: Path) -> dict[Runtime, Path]:
    programs = {setup.autumn: autumn_cc(setup, source, ["--gc", "-pthread"])}
    if setup.boehm:
        programs[setup.boehm] = clang(setup.cache, source.stem, [source], ["-pthread", "-lgc"])
    return programs


def check_same_checksum(name: str, runs: Runs) -> None:
    if len({run.figures["checksum"] for own in runs.values() for run in own}) != 1:
        raise BenchError(f"{name} did not print the same checksum on every run")


def memory_targets(setup: Setup, memory: dict[str, Figures]) -> list[Target]:
    return [Target(f"{name}, peak memory", f"at most {MEMORY_LIMIT}x Boehm's", times(1 / ratio),
                   1 / ratio <= MEMORY_LIMIT)
            for name, ratio in peer_ratios(setup, setup.boehm, memory).items()]

"""Builds one source for each collector, and compares the runs."""
from pathlib import Path

from .compiler import autumn_cc, clang
from .measure import Figures, Runs
from .report import Target, at_most, peer_ratios
from .setup import BenchError, Runtime, Setup

MEMORY_LIMIT = 1.25


def boehm_program(setup: Setup, source: Path) -> dict[Runtime, Path]:
    """Empty if that collector is not installed."""
    if not setup.boehm:
        return {}
    return {setup.boehm: clang(setup.cache, source.stem, [source], ["-pthread", "-lgc"])}


def build_for_each(setup: Setup, source: Path) -> dict[Runtime, Path]:
    program = autumn_cc(setup, source, ["--gc", "-pthread"])
    return {setup.autumn: program} | boehm_program(setup, source)


def check_same_checksum(name: str, runs: Runs) -> None:
    if len({run.figures["checksum"] for own in runs.values() for run in own}) != 1:
        raise BenchError(f"{name} did not print the same checksum on every run")


def memory_targets(setup: Setup, memory: dict[str, Figures]) -> list[Target]:
    return [at_most(f"{name}, peak memory", MEMORY_LIMIT, "Boehm's", 1 / ratio)
            for name, ratio in peer_ratios(setup, setup.boehm, memory).items()]

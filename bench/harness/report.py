"""Markdown tables. Every ratio is a peer's figure over Autumn's, so higher is better for Autumn."""
from dataclasses import dataclass
from statistics import geometric_mean
from typing import Mapping, Sequence

from .measure import Figures
from .setup import Runtime, Setup

MEAN = "geometric mean"


@dataclass(frozen=True)
class Target:
    work: str
    goal: str
    measured: str
    met: bool


def number(value: float) -> str:
    return f"{value:.2f}" if value < 10 else f"{value:.1f}" if value < 100 else f"{value:,.0f}"


def times(ratio: float) -> str:
    return f"{ratio:.2f}x"


def print_table(title: str, header: Sequence[str], rows: Sequence[Sequence[str]],
                text_columns: int = 1) -> None:
    widths = [max(map(len, column)) for column in zip(header, *rows)]
    rule = ["-" * (width - 1) + ("-" if index < text_columns else ":")
            for index, width in enumerate(widths)]
    print(f"## {title}\n")
    for row in [header, rule, *rows]:
        cells = [cell.ljust(width) if index < text_columns else cell.rjust(width)
                 for index, (cell, width) in enumerate(zip(row, widths))]
        print(f"| {' | '.join(cells)} |")
    print(flush=True)


def peer_ratios(setup: Setup, peer: Runtime | None, rows: Mapping[str, Figures],
                own: Runtime | None = None) -> dict[str, float]:
    """Empty if the peer did not run."""
    own = own or setup.autumn
    return {name: row[peer] / row[own] if row[own] else float("inf")
            for name, row in rows.items() if peer and peer in row and own in row}


def libobjc2_ratios(setup: Setup, rows: Mapping[str, Figures]) -> dict[str, float]:
    return peer_ratios(setup, setup.libobjc2, rows)


def recompiled_ratios(setup: Setup, rows: Mapping[str, Figures]) -> dict[str, float]:
    return peer_ratios(setup, setup.libobjc2, rows, setup.recompiled)


def with_mean(rows: Mapping[str, Figures]) -> dict[str, Figures]:
    return {**rows, MEAN: {runtime: geometric_mean(row[runtime] for row in rows.values())
                           for runtime in next(iter(rows.values()))}}


def print_comparison(setup: Setup, title: str, rows: Mapping[str, Figures],
                     more_ratios: dict[str, dict[str, float]] | None = None) -> None:
    runtimes = list(next(iter(rows.values())))
    columns = {f"Against {peer.name}": peer_ratios(setup, peer, rows)
               for peer in (setup.libobjc2, setup.boehm) if peer}
    columns |= {"autumn-cc against libobjc2": recompiled_ratios(setup, rows)} | (more_ratios or {})
    columns = {heading: ratios for heading, ratios in columns.items() if ratios}
    print_table(title, ["Row", *(runtime.name for runtime in runtimes), *columns], [
        [name, *(number(row[runtime]) for runtime in runtimes),
         *(times(ratios[name]) for ratios in columns.values())]
        for name, row in rows.items()
    ])


def at_least(work: str, goal: float, peer: str, ratio: float) -> Target:
    return Target(work, f"{goal:g}x {peer}", times(ratio), ratio >= goal)


def at_most(work: str, limit: float, other: str, ratio: float) -> Target:
    return Target(work, f"at most {limit:g}x {other}", times(ratio), ratio <= limit)


def no_worse(work: str, ratios: Mapping[str, float], peer: str = "libobjc2") -> list[Target]:
    if not ratios:
        return []
    worse = sum(ratio < 1 for ratio in ratios.values())
    lowest = min(ratios, key=ratios.__getitem__)
    measured = f"{worse} of {len(ratios)} worse; lowest {times(ratios[lowest])}, {lowest}"
    return [Target(work, f"no worse than {peer}", measured, worse == 0)]


def print_targets(targets: Sequence[Target]) -> None:
    rows = [[t.work, t.goal, t.measured, "met" if t.met else "**missed**"] for t in targets]
    print_table("Targets", ["Work", "Target", "Measured", "Result"], rows, text_columns=4)

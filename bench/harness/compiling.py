"""What the fast paths cost in compile time and in machine code, beside plain clang."""
import resource
import subprocess
import tempfile
from pathlib import Path

from . import applications
from .compiler import LANGUAGE, run_compiler
from .report import Target, at_most, number, print_table, times
from .setup import CLANG, PROGRAMS, Setup

# The sources of each image, and their flags.
IMAGES: dict[str, tuple[list[Path], list[str]]] = {
    "counted": ([PROGRAMS / "counted.m"], ["-fobjc-arc"]),
    **{name: (sources, ["-fobjc-arc"]) for name, sources in applications.SOURCES.items()},
    "core_benchmarks": (sorted(PROGRAMS.glob("core/*.m")), ["-fobjc-arc"]),
    "families": (sorted(PROGRAMS.glob("families/*.m")), []),
}
ROWS = list(IMAGES)
LIMIT = 1.3


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def code_bytes(image: Path) -> int:
    listing = subprocess.run(["size", "-A", image], capture_output=True, text=True, check=True)
    return sum(int(line.split()[1]) for line in listing.stdout.splitlines()
               if line.startswith((".text", ".plt")))


def build(compiler: list[str], name: str) -> tuple[float, int]:
    """The processor time for compiling, and the size of the code once it is linked."""
    sources, flags = IMAGES[name]
    with tempfile.TemporaryDirectory() as folder:
        objects = [f"{folder}/{source.stem}.o" for source in sources]
        start = children_seconds()
        for source, output in zip(sources, objects):
            run_compiler([*compiler, *LANGUAGE, *flags, "-O2", "-c", str(source), "-o", output],
                         name)
        seconds = children_seconds() - start
        image = Path(folder) / "image"
        run_compiler([CLANG, *objects, "-Wl,--unresolved-symbols=ignore-all", "-o", str(image)],
                     name)
        return seconds, code_bytes(image)


def run(setup: Setup, names: list[str]) -> list[Target]:
    tree = setup.autumn.prefix
    plain = [CLANG, "-fobjc-runtime=gnustep-2.2", "-Xclang", "-fobjc-weak", f"-I{tree}/include",
             f"-I{tree}/include/autumn/core"]
    compilers = [[str(tree / "bin/autumn-cc")], plain]
    rows, targets = [], []
    for name in names:
        rounds = [[build(compiler, name) for compiler in compilers] for _ in range(setup.rounds)]
        seconds, size = min(own for own, _ in rounds)
        plain_seconds, plain_size = min(other for _, other in rounds)
        rows.append([name, number(seconds), number(plain_seconds), times(seconds / plain_seconds),
                     f"{size:,}", f"{plain_size:,}", times(size / plain_size)])
        targets += [at_most(f"Compile time, {name}", LIMIT, "plain clang", seconds / plain_seconds),
                    at_most(f"Code size, {name}", LIMIT, "plain clang", size / plain_size)]
    print_table("Compiling (s of CPU, and bytes of machine code; a ratio is autumn-cc over clang)",
                ["Row", "autumn-cc, s", "clang, s", "Ratio", "autumn-cc, bytes", "clang, bytes",
                 "Ratio"], rows)
    return targets

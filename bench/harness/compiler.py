"""Compiles benchmark programs, and keeps what it can."""
import hashlib
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Sequence

from .setup import CLANG, PROGRAMS, BenchError, Runtime, Setup

LANGUAGE = ("-fblocks", "-fexceptions", "-fobjc-exceptions", f"-I{PROGRAMS}")
INCLUDED_EXAMPLE = PROGRAMS.parent.parent / "examples/dynamic_properties.m"
# Ranks the run path below LD_LIBRARY_PATH, which chooses the runtime.
NEW_TAGS = "-Wl,--enable-new-dtags"


def run_compiler(command: Sequence[str], name: str) -> None:
    environment = os.environ | {"AUTUMN_CLANG": CLANG}
    if subprocess.run(command, env=environment, stdout=sys.stderr).returncode != 0:
        raise BenchError(f"{Path(command[0]).name} could not build {name}")


def clang(cache: Path, name: str, inputs: Sequence[Path], flags: Sequence[str],
          tree: Path | None = None) -> Path:
    """Returns the output, which is reused while the inputs, headers and flags stay the same.

    With one of Autumn's trees, the compiler is its autumn-cc.
    """
    tools = [tree / "bin/autumn-cc", tree / "lib/autumn/autumn-inliner.so"] if tree else []
    command = [str(tools[0]) if tools else CLANG, "-O2", *map(str, inputs), *flags]
    digest = hashlib.sha256(repr(command).encode())
    for path in [*inputs, *tools, *sorted(PROGRAMS.rglob("*.h")), INCLUDED_EXAMPLE]:
        digest.update(path.read_bytes())
    output = cache / "compiled" / f"{digest.hexdigest()[:12]}-{name}"
    if not output.exists():
        output.parent.mkdir(exist_ok=True)
        unfinished = output.with_name(f"{output.name}.{os.getpid()}")
        run_compiler([*command, "-o", str(unfinished)], name)
        unfinished.rename(output)
    return output


def autumn_program(setup: Setup, name: str, sources: Sequence[Path], flags: Sequence[str]) -> Path:
    """Builds afresh each time, since the output holds the runtime's fast paths."""
    output = setup.cache / "compiled" / f"autumn-{name}"
    output.parent.mkdir(exist_ok=True)
    command = [str(setup.autumn.prefix / "bin/autumn-cc"), "-O2", *map(str, sources), *flags,
               NEW_TAGS, "-o", str(output)]
    run_compiler(command, name)
    return output


def autumn_cc(setup: Setup, source: Path, flags: Sequence[str]) -> Path:
    return autumn_program(setup, source.stem, [source], flags)


@dataclass(frozen=True)
class Compiler:
    cache: Path
    flags: tuple[str, ...]
    libraries: tuple[str, ...]
    tree: Path | None = None

    def program(self, name: str, manual: Sequence[Path] = (), arc: Sequence[Path] = ()) -> Path:
        def compile_one(source: Path) -> Path:
            mode = ["-fobjc-arc"] if source in arc else []
            flags = ["-c", *LANGUAGE, *self.flags, *mode]
            return clang(self.cache, f"{source.stem}.o", [source], flags, self.tree)

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            objects = list(pool.map(compile_one, [*arc, *manual]))
        return clang(self.cache, name, objects, ["-pthread", *self.libraries], self.tree)


def gnustep_compiler(setup: Setup, foundation: Path | None = None) -> Compiler:
    """Builds against libobjc2 when it is there, so that Autumn runs a binary not made for it."""
    prefix = (setup.libobjc2 or setup.autumn).prefix
    flags = ["-fobjc-runtime=gnustep-2.2", f"-I{prefix}/include"]
    libraries = [f"-L{prefix}/lib"]
    if foundation:
        flags.append(f"-I{foundation}/include")
        libraries += [f"-L{foundation}/lib", "-Wl,--no-as-needed", "-lgnustep-base",
                      NEW_TAGS, f"-Wl,-rpath,{foundation}/lib"]
    return Compiler(setup.cache, tuple(flags), (*libraries, "-lobjc"))


def autumn_compiler(setup: Setup, foundation: Path | None = None,
                    flags: tuple[str, ...] = ()) -> Compiler:
    tree = setup.autumn.prefix
    if not foundation:
        return Compiler(setup.cache, flags, (NEW_TAGS,), tree)
    base = ("-Wl,--no-as-needed", f"{foundation}/lib/libgnustep-base.so",
            f"-Wl,-rpath,{foundation}/lib")
    flags += ("--foundation=none", f"-I{foundation}/include")
    return Compiler(setup.cache, flags, (NEW_TAGS, *base), tree)


def for_each_runtime(setup: Setup, name: str, manual: Sequence[Path] = (),
                     arc: Sequence[Path] = ()) -> dict[Runtime, Path]:
    """One binary from plain clang for the runtimes that can be swapped, and one from autumn-cc."""
    plain = gnustep_compiler(setup).program(name, manual, arc)
    return ({setup.recompiled: autumn_compiler(setup).program(name, manual, arc)}
            | dict.fromkeys(setup.swappable, plain))


def objfw_compiler(setup: Setup, objfw: Runtime) -> Compiler:
    flags = ("-fobjc-runtime=objfw-1.6", f"-I{objfw.prefix}/include")
    return Compiler(setup.cache, flags, (f"-L{objfw.prefix}/lib", "-lobjfw", "-lobjfwrt"))

"""Which runtimes are measured, and where their files are."""
import os
import shutil
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path

PROGRAMS = Path(__file__).resolve().parent.parent / "programs"
CLANG = os.environ.get("CLANG", "clang-19")
LIBOBJC = "libobjc.so.4.6"


class BenchError(Exception):
    """Stops a section, with a message for the user."""


@dataclass(frozen=True)
class Runtime:
    name: str
    prefix: Path
    library: Path  # The file that a program must be seen to load.
    switches: tuple[str, ...] = ()  # For the environment, as NAME=VALUE.


@dataclass(frozen=True)
class Setup:
    cache: Path
    rounds: int
    autumn: Runtime
    libobjc2: Runtime | None
    objfw: Runtime | None
    boehm: Runtime | None
    foundation: Path | None
    rebuilt_foundation: Path | None  # From `make foundation`, so built by autumn-cc.

    @property
    def recompiled(self) -> Runtime:
        """Autumn, under programs that autumn-cc built."""
        return replace(self.autumn, name="autumn-cc")

    @property
    def swappable(self) -> list[Runtime]:
        """The runtimes that run the same binary."""
        return [self.autumn, self.libobjc2] if self.libobjc2 else [self.autumn]


def required(prefix: Path, library: str) -> Path:
    path = prefix / "lib" / library
    if not path.is_file():
        raise BenchError(f"there is no {library} in {path.parent}")
    return path


def staged(name: str, prefix: Path, cache: Path) -> Runtime:
    """Copies the library into a folder of its own.

    The loader then searches alike for both runtimes, and a rebuild cannot change a run under way.
    """
    library = required(prefix, LIBOBJC)
    copy = cache / name / LIBOBJC
    copy.parent.mkdir(parents=True, exist_ok=True)
    copy.unlink(missing_ok=True)
    shutil.copy(library, copy)
    return Runtime(name, prefix, copy)


def named_prefix(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return Path(value).resolve() if value else None


def find_objfw(prefix: Path) -> Runtime:
    required(prefix, "libobjfw.so")  # ObjFW keeps its blocks in the framework.
    return Runtime("ObjFW", prefix, required(prefix, "libobjfwrt.so").resolve())


def find_boehm() -> Runtime | None:
    # clang repeats the bare name of a file that it cannot find.
    found = subprocess.run([CLANG, "-print-file-name=libgc.so"], capture_output=True, text=True)
    library = Path(found.stdout.strip())
    return Runtime("Boehm", library.parent, library.resolve()) if library.is_absolute() else None


def find_foundation(libobjc2: Path | None) -> Path | None:
    # One built on libobjc2 comes first, as it shows unchanged binaries running on Autumn.
    if libobjc2 and (libobjc2 / "lib/libgnustep-base.so").exists():
        return libobjc2
    prefix = named_prefix("FOUNDATION_PREFIX")
    if prefix:
        required(prefix, "libgnustep-base.so")
    return prefix


def find_rebuilt_foundation() -> Path | None:
    prefix = named_prefix("FOUNDATION_PREFIX")
    return prefix if prefix and (prefix / "bin/autumn-cc").exists() else None


def find_setup(build: Path, rounds: int) -> Setup:
    cache = build / "bench"
    libobjc2, objfw = named_prefix("LIBOBJC2"), named_prefix("OBJFW")
    return Setup(
        cache=cache,
        rounds=rounds,
        autumn=staged("Autumn", build, cache),
        libobjc2=staged("libobjc2", libobjc2, cache) if libobjc2 else None,
        objfw=find_objfw(objfw) if objfw else None,
        boehm=find_boehm(),
        foundation=find_foundation(libobjc2),
        rebuilt_foundation=find_rebuilt_foundation(),
    )

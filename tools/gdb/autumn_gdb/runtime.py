"""The memory of a process or a core file, read by src/inspect/requests/debugger_table.c."""
from __future__ import annotations

import struct
from typing import Iterator, NamedTuple

import gdb

WORD = 8
PAGE = 4096
FACT = struct.Struct("<QQQ")
# A damaged list may have no end.
LONGEST_CHAIN = 100_000


class Fact(NamedTuple):
    value: int
    size: int


class Runtime:
    """Reading what is not there raises gdb.MemoryError."""

    def __init__(self, inferior: gdb.Inferior, table: int) -> None:
        self.inferior = inferior
        self.facts: dict[str, Fact] = {}
        while (entry := FACT.unpack(self.read(table + len(self.facts) * FACT.size, FACT.size)))[0]:
            self.facts[self.text(entry[0])] = Fact(entry[1], entry[2])

    def fact(self, name: str) -> Fact:
        if name not in self.facts:
            raise gdb.GdbError("This program runs on another version of Autumn than these commands "
                               "are from. Load the ones beside its libobjc.so in a new gdb.")
        return self.facts[name]

    def __getitem__(self, name: str) -> int:
        """A constant, the address of a variable, or the offset of a field."""
        return self.fact(name).value

    def read(self, address: int, size: int) -> bytes:
        if not 0 <= address <= address + size < 1 << 63:
            raise gdb.MemoryError(f"Cannot access memory at address {address % (1 << 64):#x}")
        return bytes(self.inferior.read_memory(address, size)) if size else b""

    def number(self, address: int, size: int = WORD) -> int:
        return int.from_bytes(self.read(address, size), "little")

    def field(self, address: int, name: str) -> int:
        fact = self.fact(name)
        return self.number(address + fact.value, fact.size)

    def variable(self, name: str) -> int:
        return self.field(0, name)

    def item(self, array: int, type_name: str, index: int) -> int:
        """The address of an element."""
        return array + index * self.fact(type_name).size

    def pointer_in(self, array_name: str, index: int) -> int:
        """Zero beyond the end."""
        array = self.fact(array_name)
        return self.number(array.value + index * WORD) if index < array.size // WORD else 0

    def chain(self, first: int, link: str) -> Iterator[int]:
        for _ in range(LONGEST_CHAIN):
            if not first:
                return
            yield first
            first = self.field(first, link)

    def c_string(self, address: int, limit: int) -> bytes:
        found = b""
        while len(found) < limit and b"\0" not in found:
            start = address + len(found)
            found += self.read(start, min(64, PAGE - start % PAGE))
        return found.partition(b"\0")[0][:limit]

    def text(self, address: int) -> str:
        return self.c_string(address, 16 * PAGE).decode(errors="backslashreplace")


def evaluate(expression: str) -> gdb.Value:
    """To parse Objective-C, gdb calls the program for each name that it has no symbol for, and lets
    all threads run meanwhile. So that language is read as C."""
    if gdb.current_language() == "objective-c":  # type: ignore[attr-defined]
        return _evaluate_as_c(expression)
    return gdb.parse_and_eval(expression)


def _evaluate_as_c(expression: str) -> gdb.Value:
    with gdb.with_parameter("language", "c"):
        return gdb.parse_and_eval(expression)


_known: dict[tuple[int, int], Runtime] = {}


def forget_runtimes(_event: object) -> None:
    _known.clear()


def current_runtime() -> Runtime:
    inferior = gdb.selected_inferior()
    if not inferior.threads():
        raise gdb.GdbError("There is no process and no core file to look into.")
    key = inferior.num, inferior.pid
    try:
        if key not in _known:
            _known[key] = Runtime(inferior, int(_evaluate_as_c("&autumn_debugger_table")))
    except gdb.error:
        raise gdb.GdbError("This program has not loaded Autumn's libobjc.so.") from None
    return _known[key]

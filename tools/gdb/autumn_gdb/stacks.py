"""Which frames hold a block. A snapshot knows only the thread."""
from __future__ import annotations

import contextlib
import itertools
import re
import struct
from typing import Iterator

import gdb

from . import heap
from .runtime import WORD, Runtime

MOST_FRAMES_SEARCHED = 1000
MOST_FRAMES_SHOWN = 4
LARGEST_FRAME = 1 << 20

# How `autumn heap` starts a path, or gives a reference, and how it gives the nodes of a path.
THREAD_ROOT = re.compile(r"( +\w+ +\w+ +)?the (?:stack|registers) of thread (\d+) ")
NODE = re.compile(r" +(0x[0-9a-f]+) ")


def kernel_id(thread: gdb.InferiorThread) -> int:
    return thread.ptid[1] or thread.ptid[0]


def _frames() -> Iterator[gdb.Frame]:
    frame: gdb.Frame | None = gdb.newest_frame()
    while frame:
        yield frame
        frame = frame.older()


@contextlib.contextmanager
def selection_kept() -> Iterator[None]:
    thread, level = gdb.selected_thread(), gdb.selected_frame().level()
    try:
        yield
    finally:
        if thread.is_valid():
            thread.switch()
            for frame in itertools.islice(_frames(), level, level + 1):
                frame.select()


def _variables(frame: gdb.Frame) -> Iterator[gdb.Symbol]:
    try:
        block: gdb.Block | None = frame.block()
    except RuntimeError:
        return
    while block:
        yield from (each for each in block if each.needs_frame)  # type: ignore[attr-defined]
        block = None if block.function else block.superblock


def _variables_into(frame: gdb.Frame, extent: range) -> Iterator[str]:
    for symbol in _variables(frame):
        with contextlib.suppress(gdb.error):
            value = symbol.value(frame)
            if value.type.strip_typedefs().code == gdb.TYPE_CODE_PTR and int(value) in extent:
                yield symbol.print_name


def _has_word_into(runtime: Runtime, frame: gdb.Frame, extent: range) -> bool:
    start, older = int(frame.read_register("sp")), frame.older()
    end = int(older.read_register("sp")) if older else start
    # A signal's frame may lead to another stack.
    if not 0 <= end - start <= LARGEST_FRAME:
        return False
    words = runtime.read(start, (end - start) // WORD * WORD)
    return any(word in extent for word, in struct.iter_unpack("<Q", words))


def _holding_frames(runtime: Runtime, extent: range) -> list[str]:
    """By their variables if any has one, since a callee saves its caller's registers."""
    named, unnamed = [], []
    with contextlib.suppress(gdb.error):
        for frame in itertools.islice(_frames(), MOST_FRAMES_SEARCHED):
            place = f"frame #{frame.level()} {frame.name() or hex(frame.pc())}"
            if variables := ", ".join(_variables_into(frame, extent)):
                named.append(f"{place}: {variables}")
            elif _has_word_into(runtime, frame, extent):
                unnamed.append(place)
    return (named or unnamed)[:MOST_FRAMES_SHOWN]


def _places(runtime: Runtime, thread_id: int, address: int) -> list[str]:
    block = heap.block_around(runtime, address)
    size = block.size - runtime["HEAP_HEADER"] if block else 1
    start = block.start if block else address
    for thread in runtime.inferior.threads():
        if kernel_id(thread) == thread_id:
            with selection_kept(), gdb.with_parameter("backtrace past-main", True):
                thread.switch()
                frames = _holding_frames(runtime, range(start, start + size))
            return [f"thread {thread.num}, {each}" for each in frames or ["but in no frame"]]
    return []


def with_frames(runtime: Runtime, answer: list[str], subject: int) -> Iterator[str]:
    """The lines of an answer about `subject`, with more where a thread is the holder."""
    for line, following in zip(answer, [*answer[1:], ""]):
        yield line
        root, next_root = THREAD_ROOT.match(line), THREAD_ROOT.match(following)
        if not root or next_root and next_root[2] == root[2]:
            continue
        first_node = None if root[1] else NODE.match(following)
        held = int(first_node[1], 16) if first_node else subject
        indent = " " * (len(root[1]) + 2 if root[1] else 4)
        yield from (f"{indent}in {each}" for each in _places(runtime, int(root[2]), held))

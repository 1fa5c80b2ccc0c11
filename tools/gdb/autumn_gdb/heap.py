"""What the two heaps know of an address."""
from __future__ import annotations

import enum
import struct
from typing import NamedTuple

import gdb

from .runtime import WORD, Runtime


class Life(enum.Enum):
    LIVE = enum.auto()
    DEALLOCATING = enum.auto()
    FINALIZING = enum.auto()
    FREED = enum.auto()


class HeapBlock(NamedTuple):
    start: int
    size: int  # Zero if the heap has forgotten it.
    life: Life
    is_for_objects: bool = True
    note: str = ""


def is_collected(runtime: Runtime) -> bool:
    return bool(runtime.variable("collected_image"))


def block_around(runtime: Runtime, address: int) -> HeapBlock | None:
    return (_counted_block(runtime, address) or _collected_block(runtime, address)
            or _block_of_released_span(runtime, address))


def _header_flags(runtime: Runtime, block: int) -> int:
    return runtime.field(block - runtime["HEAP_HEADER"], "Header.shared")


def retain_count(runtime: Runtime, block: int) -> str:
    local = runtime.field(block - runtime["HEAP_HEADER"], "Header.local")
    shared = _header_flags(runtime, block)
    count = 1 + (local & runtime["LOCAL_COUNT_MASK"]) + shared // runtime["SHARED_ONE"]
    return f"count above {count}" if shared & runtime["SHARED_SPILLED"] else f"count {count}"


def _is_in_a_bin(runtime: Runtime, size_class: int, block: int) -> bool:
    for cache in runtime.chain(runtime.variable("all_thread_caches"), "ThreadCache.next"):
        cached = runtime.item(cache + runtime["ThreadCache.bins"], "Bin", size_class)
        base, top = runtime.field(cached, "Bin.base"), runtime.field(cached, "Bin.top")
        if base < top and (block,) in struct.iter_unpack("<Q", runtime.read(base, top - base)):
            return True
    return False


def may_have_been_counted_block(runtime: Runtime, address: int) -> bool:
    """The map keeps a leaf for each part of the address space that the heap has ever used."""
    return (address % runtime["HEAP_GRANULE"] == 0
            and runtime.pointer_in("address_map", address >> runtime["MAP_LEAF_SHIFT"]) != 0)


def _counted_block(runtime: Runtime, address: int) -> HeapBlock | None:
    leaf_number, offset = divmod(address, 1 << runtime["MAP_LEAF_SHIFT"])
    leaf = runtime.pointer_in("address_map", leaf_number)
    span = leaf and runtime.number(leaf + offset // runtime["UNIT_SIZE"] * WORD)
    if not span:
        return None
    first, stride = runtime.field(span, "Span.first_block"), runtime.field(span, "Span.stride")
    index = (address - first) // stride
    if not 0 <= index < runtime.field(span, "Span.capacity"):
        return None
    start = first + index * stride
    flags = _header_flags(runtime, start)
    if (flags & runtime["SHARED_FREED"]
            or runtime.number(span + runtime["Span.free_bits"] + index // 8, 1) >> index % 8 & 1
            or _is_in_a_bin(runtime, runtime.field(span, "Span.size_class"), start)):
        return HeapBlock(start, stride, Life.FREED)
    return HeapBlock(start, stride,
                     Life.DEALLOCATING if flags & runtime["SHARED_DEALLOCATING"] else Life.LIVE)


def _block_of_released_span(runtime: Runtime, address: int) -> HeapBlock | None:
    """Until its pages go back to the system, a freed object keeps a header that says so."""
    try:
        local = runtime.field(address - runtime["HEAP_HEADER"], "Header.local")
        flags = _header_flags(runtime, address)
    except gdb.MemoryError:
        return None
    is_freed = not local and flags == runtime["SHARED_FREED"] | runtime["SHARED_DEALLOCATING"]
    is_aligned = address % runtime["HEAP_GRANULE"] == 0
    return HeapBlock(address, 0, Life.FREED) if is_freed and is_aligned else None


def _unit_of(runtime: Runtime, address: int) -> int:
    number = (address - runtime["WINDOW_START"]) // runtime["UNIT_SIZE"]
    return runtime.item(runtime["UNIT_TABLE"], "Unit", number)


def _was_handed_out(runtime: Runtime, unit: int, block: int) -> bool:
    """A free block has the same state as a local one. Only its owner's runs tell them apart."""
    owner = runtime.field(unit, "Unit.owner")
    if not owner:
        return False
    stride = runtime.field(unit, "Unit.stride")
    shape = (runtime.field(unit, "Unit.kind") * runtime["SIZE_CLASS_COUNT"]
             + runtime.field(unit, "Unit.size_class"))
    search = runtime.item(owner + runtime["Mutator.searches"], "RunSearch", shape)
    if runtime.field(search, "RunSearch.unit") != unit:
        return True
    end = runtime.field(unit, "Unit.first_block") + runtime.field(unit, "Unit.extent")
    if block >= end - runtime.field(search, "RunSearch.left") * stride:
        return False
    run = runtime.item(owner + runtime["Mutator.runs"], "Run", shape)
    place = (block - runtime.field(run, "Run.first")) // stride
    return place < 0 or not runtime.field(run, "Run.free") >> place & 1


def _external_count(runtime: Runtime, unit: int, index: int) -> int:
    records = runtime.field(unit, "Unit.records")
    record = records and runtime.number(records + index * WORD)
    return record and runtime.field(record, "Record.external_count")


def _collected_block(runtime: Runtime, address: int) -> HeapBlock | None:
    window = runtime["window"]
    offset = address - runtime.field(window, "WindowExtent.start")
    if not 0 <= offset < runtime.field(window, "WindowExtent.size"):
        return None
    unit = _unit_of(runtime, address)
    first, extent = runtime.field(unit, "Unit.first_block"), runtime.field(unit, "Unit.extent")
    if not 0 <= address - first < extent:
        return HeapBlock(address, 0, Life.FREED)
    unit = _unit_of(runtime, first)
    size = runtime.field(unit, "Unit.stride") if runtime.field(unit, "Unit.size_class") else extent
    index = (address - first) // size
    start = first + index * size
    granule = (start - runtime["WINDOW_START"]) // runtime["HEAP_GRANULE"]
    state = runtime.number(runtime["STATE_TABLE"] + granule, 1)
    is_for_objects = runtime.field(unit, "Unit.kind") == runtime["KIND_OBJECT"]
    if not state & (runtime["STATE_YOUNG"] | runtime["STATE_OLD"]):
        life = Life.LIVE if _was_handed_out(runtime, unit, start) else Life.FREED
        return HeapBlock(start, size, life, is_for_objects, "local to its thread")
    note = "young" if state & runtime["STATE_YOUNG"] else "old"
    if count := _external_count(runtime, unit, index):
        note += f", external count {count}"
    life = Life.FINALIZING if state & runtime["STATE_DYING"] else Life.LIVE
    return HeapBlock(start, size, life, is_for_objects, note)


def is_weak_slot_contents(runtime: Runtime, word: int) -> bool:
    return bool(word & runtime["SLOT_HOLDS_CELL"]) and not word & runtime["OBJC_SMALL_OBJECT_MASK"]


def weak_referent(runtime: Runtime, word: int) -> int:
    """What loading a weak slot that holds the word would give."""
    if not is_weak_slot_contents(runtime, word):
        return word
    word ^= runtime["SLOT_HOLDS_CELL"]
    if not is_collected(runtime):
        return runtime.field(word, "WeakCell.object")
    generation, rest = divmod(word, 1 << runtime["WEAK_GENERATION_SHIFT"])
    chunk, index = divmod(rest >> runtime["WEAK_NUMBER_SHIFT"], runtime["CHUNK_RECORDS"])
    record = runtime.item(runtime.pointer_in("record_chunks", chunk), "Record", index)
    is_current = runtime.field(record, "Record.generation") == generation
    return runtime.field(record, "Record.block") if is_current else 0

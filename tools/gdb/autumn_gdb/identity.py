"""What a word that should be an object is, in a few words."""
from __future__ import annotations

import struct
import sys
from typing import NamedTuple

import gdb

from . import heap
from .classes import Class, class_at, class_of
from .heap import HeapBlock, Life
from .runtime import Runtime
from .text import LONGEST_STRING, quoted

# These have the compiler's layout for a literal, in which this flag stands for UTF-16.
LITERAL_SHAPED = {"NSConstantString", "AutumnString", "AutumnMutableString"}
LITERAL_IS_WIDE = 2
# The compiler puts a short literal in its pointer: the tag, 4 bits of length, and 7 for each
# character from the top down.
TINY_STRING_TAG = 4
LONGEST_TINY = 8
LEAST_EXPONENT = 960 << 53


class Identity(NamedTuple):
    address: int
    block: HeapBlock | None
    # Of what starts at the address, or did until it was freed. For a class, its metaclass.
    cls: Class | None
    is_tagged: bool = False

    @property
    def is_freed(self) -> bool:
        return (self.block is not None and self.block.life is Life.FREED
                or self.cls is not None and self.cls.has("CLASS_ZOMBIE"))

    @property
    def is_instance(self) -> bool:
        """Whether it has ivars or captures to read."""
        return (self.cls is not None and not self.is_tagged and not self.is_freed
                and not self.cls.has("CLASS_META"))


def identify(runtime: Runtime, address: int) -> Identity:
    block = heap.block_around(runtime, address)
    if address & runtime["OBJC_SMALL_OBJECT_MASK"]:
        cls = None if block else class_of(runtime, address)
        return Identity(address, block, cls, cls is not None)
    if block and block.is_for_objects and block.start != address:
        return Identity(address, block, None)
    cls = class_of(runtime, address)
    # A mere pointer to a metaclass is no class.
    if cls and cls.has("CLASS_META") and not class_at(runtime, address):
        cls = None
    return Identity(address, block, cls)


def code_name(address: int) -> str:
    words = gdb.format_address(address)  # type: ignore[attr-defined]
    name = str(words.partition(" <")[2].removesuffix(">") or f"code at {words}")
    place = gdb.find_pc_line(address)
    return f"{name}, {place.symtab.filename}:{place.line}" if place.symtab else name


def _string_contents(runtime: Runtime, identity: Identity, cls: Class) -> str | None:
    address = identity.address
    if identity.is_tagged:
        length = address >> 3 & 15
        is_string = any(each.name == "NSString" for each in cls.lineage())
        if address & 7 != TINY_STRING_TAG or length > LONGEST_TINY or not is_string:
            return None
        return quoted("".join(chr(address >> 57 - 7 * i & 127) for i in range(length)), length)
    if cls.name not in LITERAL_SHAPED:
        return None
    length = runtime.field(address, "ConstantString.length")
    is_wide = runtime.field(address, "ConstantString.flags") & LITERAL_IS_WIDE
    units = runtime.read(runtime.field(address, "ConstantString.data"),
                         min(length, LONGEST_STRING) * (2 if is_wide else 1))
    return quoted(units.decode("utf-16-le" if is_wide else "latin-1", "replace"), length)


def _tagged_value(address: int, cls: Class) -> str | None:
    """By the layouts in core/numbers.h and smalltalk/compiled.h."""
    if cls.name == "AutumnTaggedInteger":
        return str(int.from_bytes((address >> 8).to_bytes(7, "little"), "little", signed=True))
    if cls.name == "AutumnTaggedReal":
        rotated = (address >> 4) + (LEAST_EXPONENT if address >> 4 > 1 else 0)
        bits = rotated >> 1 | (rotated & 1) << 63
        return repr(struct.unpack("<d", bits.to_bytes(8, "little"))[0])
    if cls.name == "STCharacter" and address >> 3 <= sys.maxunicode:
        return quoted(chr(address >> 3), 1)
    return ("true" if address >> 3 else "false") if cls.name == "STBoolean" else None


def _live_title(runtime: Runtime, identity: Identity, cls: Class) -> str:
    if cls.has("CLASS_META"):
        subject = Class(runtime, identity.address)
        return f"{'metaclass' if subject.has('CLASS_META') else 'class'} {subject.name}"
    try:
        if cls.has("CLASS_BLOCK"):
            return f"block ({code_name(runtime.field(identity.address, 'Block.invoke'))})"
        contents = ((_tagged_value(identity.address, cls) if identity.is_tagged else None)
                    or _string_contents(runtime, identity, cls))
    except gdb.MemoryError:
        contents = None
    return f"{cls.name} {contents}" if contents else cls.name


def title(runtime: Runtime, identity: Identity) -> str | None:
    """Such as `Circle` or `freed Circle`. None for what is neither an object nor in the heap."""
    block, cls = identity.block, identity.cls
    if block and block.start != identity.address and not cls:
        whole = title(runtime, identify(runtime, block.start))
        return f"{identity.address - block.start} bytes into {whole} at {block.start:#x}"
    if identity.is_freed:
        if cls and cls.has("CLASS_BLOCK"):
            return "freed block object"
        return f"freed {cls.name}" if cls else "freed memory"
    if cls:
        return _live_title(runtime, identity, cls)
    if block:
        return "damaged object" if block.is_for_objects else "collected memory"
    return None


def brief(runtime: Runtime, address: int) -> str:
    """For the value of an ivar."""
    if not address:
        return "nil"
    return f"{address:#x} <{title(runtime, identify(runtime, address)) or 'no object'}>"


def _why_no_object(runtime: Runtime, address: int) -> str:
    try:
        why, is_blank = "it is in no block of the heap", not runtime.number(address)
    except gdb.MemoryError:
        why, is_blank = "there is no memory at that address", True
    if is_blank and heap.may_have_been_counted_block(runtime, address):
        return f"{why}; a freed block looks so once its pages have gone back to the system"
    return why


def headline(runtime: Runtime, identity: Identity) -> str:
    """The first line of a full description."""
    address, block, cls = identity.address, identity.block, identity.cls
    if not address:
        return "nil"
    name = title(runtime, identity)
    if name is None:
        return f"{address:#x} is no object: {_why_no_object(runtime, address)}"
    if block and block.start != address and not cls:
        return f"{address:#x} is no object: it is {name}"
    if identity.is_freed:
        former = f", formerly of class {cls.name}" if cls else ""
        return f"{address:#x} is a freed block{former}"
    return ", ".join([f"{name} at {address:#x}", *_particulars(runtime, identity)])


def _particulars(runtime: Runtime, identity: Identity) -> list[str]:
    block, cls = identity.block, identity.cls
    if identity.is_tagged:
        return ["a tagged pointer"]
    if cls and cls.has("CLASS_META"):
        parent = Class(runtime, identity.address).lineage()[1:2]
        return [f"a subclass of {parent[0].name}" if parent else "a root class"]
    if not block:
        return ["outside the heap"]
    size = f"{block.size} bytes"
    if block.life is Life.DEALLOCATING:
        return [size, "deallocating"]
    if block.life is Life.FINALIZING:
        return [size, "found to be garbage, and kept for a finalizer"]
    if block.note:
        return [size, block.note]
    if cls and not cls.has("CLASS_UNCOUNTED") and not cls.has("CLASS_OWN_COUNTS"):
        return [size, heap.retain_count(runtime, block.start)]
    return [size]

"""What is in an object: its ivars, or a block's captures."""
from __future__ import annotations

from typing import Iterator, NamedTuple

import gdb

from . import heap
from .classes import Class, Ivar, selector_name
from .identity import Identity, brief, identify, title
from .runtime import WORD, Runtime
from .text import LONGEST_STRING, quoted
from .type_encodings import INTEGER_SIZES, REAL_TYPES, Shape, shape_of

MOST_ELEMENTS = 32
OBJECT_CODES = "@#"


class Slot(NamedTuple):
    """An ivar of one object."""
    ivar: Ivar
    address: int
    # Debug information has the right type, but gives every ivar the offset zero.
    field: gdb.Field | None
    # The metadata gives a bit-field only its type and its first byte.
    shares_its_bytes: bool


def _declared_fields(class_name: str) -> dict[str | None, gdb.Field]:
    try:
        return {each.name: each for each in gdb.lookup_type(f"struct {class_name}").fields()}
    except (gdb.error, UnicodeError):
        return {}


def slots_of(address: int, cls: Class) -> Iterator[Slot]:
    """The root class's come first. The class pointer is left out."""
    for owner in reversed(cls.lineage()):
        ivars = owner.own_ivars()
        fields = _declared_fields(owner.name) if ivars else {}
        for index, ivar in enumerate(ivars):
            field = fields.get(ivar.name)
            overlaps = (any(each.offset == ivar.offset and each.size for each in ivars[:index][-1:])
                        or any(each.offset < ivar.offset + ivar.size
                               for each in ivars[index + 1:index + 2])
                        or ivar.offset % (ivar.size or 1) != 0)
            if ivar.offset:
                yield Slot(ivar, address + ivar.offset,
                           field if field and field.type.sizeof == ivar.size else None,
                           overlaps and ivar.encoding.lower() in (*INTEGER_SIZES, "b"))


def _bits(runtime: Runtime, address: int, first: int, count: int, is_signed: bool) -> int:
    value = runtime.number(address, (first + count + 7) // 8) >> first & (1 << count) - 1
    return value - (1 << count) if is_signed and count and value >> count - 1 else value


def _scalar(runtime: Runtime, address: int, shape: Shape) -> gdb.Value:
    if shape.code in REAL_TYPES:
        kind = gdb.lookup_type(REAL_TYPES[shape.code][0])
    elif shape.code in "@#^*:":
        kind = gdb.lookup_type("void").pointer()
    else:
        kind = runtime.inferior.architecture().integer_type(8 * shape.size, shape.code.islower())
    return _value_at(address, kind)


def _value_at(address: int, kind: gdb.Type) -> gdb.Value:
    return gdb.Value(address).cast(kind.pointer()).dereference()


def value_of(runtime: Runtime, slot: Slot) -> gdb.Value:
    """As gdb's expressions take it. What has no known type is an array of bytes."""
    ivar, field = slot.ivar, slot.field
    shape = shape_of(ivar.encoding, ivar.size)
    if field and field.bitsize:
        bits = _bits(runtime, slot.address, field.bitpos % 8, field.bitsize,
                     ivar.encoding.islower())
        return gdb.Value(bits).cast(field.type)
    if ivar.is_weak and ivar.size == WORD:
        referent = gdb.Value(heap.weak_referent(runtime, runtime.number(slot.address)))
        return referent.cast(field.type if field else gdb.lookup_type("void").pointer())
    if field:
        return _value_at(slot.address, field.type)
    if shape and not shape.members and shape.size and not slot.shares_its_bytes:
        return _scalar(runtime, slot.address, shape)
    byte = runtime.inferior.architecture().integer_type(8, False)
    return _value_at(slot.address, byte.array(ivar.size - 1))


def _listed(items: list[str], length: int) -> str:
    return "{" + ", ".join(items) + ("...}" if length > len(items) else "}")


def _pointer_text(runtime: Runtime, word: int, code: str) -> str:
    try:
        if code == ":" and word:
            return f"@selector({selector_name(runtime, word)})"
        if code == "*" and word:
            found = runtime.c_string(word, LONGEST_STRING + 1)
            return f"{word:#x} {quoted(found.decode(errors='replace'), len(found))}"
    except gdb.MemoryError:
        return f"{word:#x} <no memory there>"
    return f"{word:#x}"


def _text(runtime: Runtime, address: int, shape: Shape, is_weak: bool) -> str:
    if shape.code in OBJECT_CODES:
        word = runtime.number(address)
        return brief(runtime, heap.weak_referent(runtime, word) if is_weak else word)
    if shape.code in "^*:":
        return _pointer_text(runtime, runtime.number(address), shape.code)
    if shape.code == "[":
        element = shape.members[0][1]
        return _listed([_text(runtime, address + index * element.size, element, is_weak)
                        for index in range(min(shape.length, MOST_ELEMENTS))], shape.length)
    if shape.code in "{(":
        return _listed([_member_text(runtime, address, *member) for member in shape.members], 0)
    if shape.code in REAL_TYPES:
        return str(_scalar(runtime, address, shape))
    number = _bits(runtime, address, 0, 8 * shape.size, shape.code.islower())
    return str(bool(number)).lower() if shape.code == "B" else str(number)


def _member_text(runtime: Runtime, whole: int, bit_offset: int, shape: Shape) -> str:
    address, first_bit = whole + bit_offset // 8, bit_offset % 8
    if shape.code != "b":
        return _text(runtime, address, shape, False)
    return str(_bits(runtime, address, first_bit, shape.length, shape.members[0][1].code.islower()))


def _is_told_by_runtime(shape: Shape) -> bool:
    while shape.code == "[":
        shape = shape.members[0][1]
    return shape.code in OBJECT_CODES + ":"


def _shown(runtime: Runtime, slot: Slot) -> str | gdb.Value:
    ivar = slot.ivar
    shape = shape_of(ivar.encoding, ivar.size)
    if slot.field and not (shape and _is_told_by_runtime(shape)):
        return value_of(runtime, slot)
    if shape and not slot.shares_its_bytes:
        return _text(runtime, slot.address, shape, ivar.is_weak) + (" (weak)" * ivar.is_weak)
    found = runtime.read(slot.address, min(ivar.size, MOST_ELEMENTS)).hex(" ")
    more = "..." if ivar.size > MOST_ELEMENTS else ""
    return f"<{'a bit-field in the ' * slot.shares_its_bytes}bytes {found}{more}>"


def _words(runtime: Runtime, address: int, offsets: range) -> Iterator[tuple[str, str]]:
    """Nothing says which of them are pointers."""
    for offset in offsets[:MOST_ELEMENTS]:
        word = runtime.number(address + offset, min(WORD, offsets.stop - offset))
        try:
            referent = heap.weak_referent(runtime, word)
        except gdb.MemoryError:
            referent = word
        identity = identify(runtime, referent)
        name = None if identity.is_tagged else title(runtime, identity)
        yield f"+{offset}", (f"{referent:#x} <{name}>" + " (weak)" * (referent != word) if name
                             else f"{word:#x}")
    if len(offsets) > MOST_ELEMENTS:
        yield f"+{offsets[MOST_ELEMENTS]}", "..."


def contents_of(runtime: Runtime, identity: Identity) -> Iterator[tuple[str, str | gdb.Value]]:
    address, cls = identity.address, identity.cls
    if not cls or not identity.is_instance:
        return
    if cls.has("CLASS_BLOCK"):
        size = runtime.field(runtime.field(address, "Block.descriptor"), "BlockDescriptor.size")
        yield from _words(runtime, address, range(runtime.fact("Block").size, size, WORD))
        return
    if cls.address == runtime["variable_class"]:
        has_helpers = runtime.field(address, "Variable.flags") & runtime["BLOCK_HAS_HELPERS"]
        start = runtime.fact("Variable").size if has_helpers else runtime["Variable.move"]
        size = runtime.field(address, "Variable.size")
        yield from _words(runtime, address, range(start, size, WORD))
        return
    for slot in slots_of(address, cls):
        try:
            yield slot.ivar.name, _shown(runtime, slot)
        except gdb.MemoryError as error:
            yield slot.ivar.name, f"<{error}>"

"""The runtime's metadata: classes, their ivars, and selectors."""
from __future__ import annotations

from typing import NamedTuple

import gdb

from .runtime import WORD, Runtime


class Ivar(NamedTuple):
    name: str
    owner: str  # The class that declares it.
    encoding: str
    offset: int
    size: int
    is_weak: bool


class Class(NamedTuple):
    runtime: Runtime
    address: int

    def field(self, name: str) -> int:
        return self.runtime.field(self.address, f"ClassRecord.{name}")

    def has(self, flag: str) -> bool:
        return bool(self.field("flags") & self.runtime[flag])

    @property
    def name(self) -> str:
        """A zombie's class goes by the name of the one that it replaced."""
        name = self.runtime.text(self.field("name"))
        return name.removeprefix("zombie ") if self.has("CLASS_ZOMBIE") else name

    def lineage(self) -> list[Class]:
        """From the class itself to its root, without hidden ones."""
        chain = self.runtime.chain(self.address, "ClassRecord.superclass")
        classes = (Class(self.runtime, address) for address in chain)
        return [each for each in classes if not each.has("CLASS_HIDDEN")]

    def own_ivars(self) -> list[Ivar]:
        runtime, ivars = self.runtime, self.field("ivars")
        if not ivars:
            return []
        stride = runtime.field(ivars, "IvarList.entry_size")
        return [self._ivar_at(ivars + runtime["IvarList.entries"] + index * stride)
                for index in range(runtime.field(ivars, "IvarList.count"))]

    def _ivar_at(self, address: int) -> Ivar:
        runtime = self.runtime

        def field(name: str) -> int:
            return runtime.field(address, f"IvarRecord.{name}")

        return Ivar(runtime.text(field("name")), self.name, runtime.text(field("type")),
                    runtime.number(field("offset"), 4), field("size"),
                    field("ownership") & runtime["OWNERSHIP_MASK"] == runtime["OWNS_WEAK"])


def class_at(runtime: Runtime, address: int) -> Class | None:
    """Any word may be asked about. A class and its metaclass point to each other."""
    if not address or address % WORD:
        return None
    found = Class(runtime, address)
    try:
        if not found.has("CLASS_LINKED"):
            return None
        if found.has("CLASS_META"):
            instance = Class(runtime, found.field("sole_instance"))
            return found if instance.field("isa") == address else None
        meta = Class(runtime, found.field("isa"))
        if not meta.has("CLASS_META"):
            return None
        # A hidden class borrows the metaclass of the class that it stands for.
        visible = Class(runtime, meta.field("sole_instance"))
        is_paired = visible == found or found.has("CLASS_HIDDEN") and visible in found.lineage()
        return visible if is_paired else None
    except gdb.MemoryError:
        return None


def class_of(runtime: Runtime, pointer: int) -> Class | None:
    try:
        tag = pointer & runtime["OBJC_SMALL_OBJECT_MASK"]
        return class_at(runtime, runtime.pointer_in("dispatch_tagged_classes", tag) if tag
                        else runtime.number(pointer))
    except gdb.MemoryError:
        return None


def selector_name(runtime: Runtime, selector: int) -> str:
    key = runtime.field(selector, "SelectorRecord.key")
    if not key & runtime["KEY_IS_REGISTERED"]:
        return runtime.text(key)
    number = (key ^ runtime["KEY_IS_REGISTERED"]) >> runtime["KEY_NUMBER_SHIFT"]
    batch, index = divmod(number, runtime["VARIANTS_IN_BATCH"])
    variant = runtime.item(runtime.pointer_in("variant_batches", batch), "Variant", index)
    return runtime.text(runtime.field(variant, "Variant.name"))

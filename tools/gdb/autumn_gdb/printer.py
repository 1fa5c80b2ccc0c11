"""Makes `print *object` right. By debug information alone, every ivar is at the object's start."""
from __future__ import annotations

from typing import Iterator

import gdb
import gdb.printing

from .contents import contents_of
from .identity import Identity, headline, identify, title
from .runtime import Runtime, current_runtime
from .text import shown


def _starts_with_isa(kind: gdb.Type) -> bool:
    kind = kind.strip_typedefs()
    if kind.code != gdb.TYPE_CODE_STRUCT or not (fields := kind.fields()):
        return False
    return _starts_with_isa(fields[0].type) if fields[0].is_base_class else fields[0].name == "isa"


class _ObjectPrinter:
    def __init__(self, runtime: Runtime, identity: Identity) -> None:
        self._runtime, self._identity = runtime, identity

    def to_string(self) -> str:
        if self._identity.is_freed:
            return shown(f"<{headline(self._runtime, self._identity)}>")
        return shown(title(self._runtime, self._identity) or "")

    def children(self) -> Iterator[tuple[str, str | gdb.Value]]:
        for name, value in contents_of(self._runtime, self._identity):
            yield shown(name), shown(value) if isinstance(value, str) else value


class ObjectPrinters(gdb.printing.PrettyPrinter):
    def __init__(self) -> None:
        super().__init__("autumn")

    def __call__(self, val: gdb.Value) -> _ObjectPrinter | None:
        # The runtime's own records of classes and blocks have that first field too.
        tag = val.type.strip_typedefs().tag or ""
        if not _starts_with_isa(val.type) or val.address is None or tag == "objc_class":
            return None
        try:
            runtime = current_runtime()
            identity = identify(runtime, int(val.address))
        except (gdb.error, gdb.GdbError):
            return None
        if identity.cls and identity.cls.has("CLASS_BLOCK") and tag != "objc_object":
            return None
        return _ObjectPrinter(runtime, identity) if identity.cls or identity.is_freed else None

"""The commands. gdb shows each class's docstring as its help."""
from __future__ import annotations

import contextlib
import subprocess
from typing import Iterator

import gdb
import gdb.printing

from . import heap
from .contents import contents_of, slots_of, value_of
from .identity import Identity, headline, identify
from .printer import ObjectPrinters
from .runtime import WORD, Runtime, current_runtime, evaluate, forget_runtimes
from .snapshots import Snapshots, check_can_take
from .stacks import with_frames
from .text import shown


@contextlib.contextmanager
def _errors_as_messages() -> Iterator[None]:
    try:
        yield
    except (gdb.error, OSError) as error:
        raise gdb.GdbError(str(error)) from None


def _identify(runtime: Runtime, value: gdb.Value) -> Identity:
    """The value is a pointer, a number, a weak variable, or the object itself."""
    code = value.type.strip_typedefs().code
    if code in (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF):
        return _identify(runtime, value.referenced_value())
    if code in (gdb.TYPE_CODE_STRUCT, gdb.TYPE_CODE_ARRAY) and value.address is not None:
        value = value.address
    elif code not in (gdb.TYPE_CODE_PTR, gdb.TYPE_CODE_INT):
        raise gdb.GdbError(f"A value of type {value.type} is no address.")
    word = int(value) % (1 << 8 * WORD)
    with contextlib.suppress(gdb.MemoryError):
        referent = identify(runtime, heap.weak_referent(runtime, word))
        if referent.cls or not referent.address:
            return referent
    return identify(runtime, word)


class _AddressCommand(gdb.Command):
    def __init__(self, name: str) -> None:
        super().__init__(name, gdb.COMMAND_STATUS, gdb.COMPLETE_EXPRESSION)
        self.name = name

    def invoke(self, argument: str, from_tty: bool) -> None:
        if not argument.strip():
            raise gdb.GdbError(f"Usage: {self.name} ADDRESS")
        with _errors_as_messages():
            runtime = current_runtime()
            for line in self.lines(runtime, argument):
                gdb.write(line + "\n")

    def lines(self, runtime: Runtime, expression: str) -> Iterator[str]:
        raise NotImplementedError


class InfoObject(_AddressCommand):
    """Show the object at an address, by its class and its ivars.
Usage: info object ADDRESS

ADDRESS is any expression. This also tells when it is a freed block, or no object.
It sends no message and needs no debug information, and works on a core file."""

    def lines(self, runtime: Runtime, expression: str) -> Iterator[str]:
        identity = _identify(runtime, evaluate(expression))
        yield shown(headline(runtime, identity))
        for name, value in contents_of(runtime, identity):
            yield f"  {shown(name)} = " + (shown(value) if isinstance(value, str) else str(value))


class _Question(_AddressCommand):
    def __init__(self, question: str, autumn: str, snapshots: Snapshots) -> None:
        super().__init__(f"info gc-{question}")
        self._question, self._autumn, self._snapshots = question, autumn, snapshots

    def lines(self, runtime: Runtime, expression: str) -> Iterator[str]:
        check_can_take(runtime, self.name)
        identity = _identify(runtime, evaluate(expression))
        if not identity.address:
            raise gdb.GdbError("That is nil.")
        if identity.is_freed:
            raise gdb.GdbError(shown(headline(runtime, identity)) + ".")
        if identity.is_tagged or identity.cls and not identity.is_instance:
            raise gdb.GdbError(shown(headline(runtime, identity)) + ", is never freed.")
        answer = subprocess.run(
            [self._autumn, "heap", self._question, self._snapshots.current(runtime),
             f"{identity.address:#x}"],
            stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", errors="replace")
        if answer.returncode:
            raise gdb.GdbError(shown(answer.stderr.strip()))
        lines = (answer.stderr + answer.stdout).splitlines()
        yield from map(shown, with_frames(runtime, lines, identity.address))


class InfoReferences(_Question):
    """Show what points to the block at an address.
Usage: info gc-references ADDRESS

ADDRESS is any expression. This needs a live process, in any memory mode."""


class InfoRoots(_Question):
    """Show what keeps the block at an address alive: the shortest paths from the roots.
Usage: info gc-roots ADDRESS

ADDRESS is any expression. This needs a live process, in any memory mode."""


class IvarFunction(gdb.Function):
    """$ivar (OBJECT, NAME...) - the value of an ivar, which "OBJECT->NAME" looks for in the wrong
place. Each further name is of an ivar of what the one before points to."""

    def __init__(self) -> None:
        super().__init__("ivar")

    def invoke(self, *args: gdb.Value) -> gdb.Value:
        if len(args) < 2:
            raise gdb.GdbError('Usage: $ivar(OBJECT, "NAME"...)')
        with _errors_as_messages():
            runtime, value = current_runtime(), args[0]
            for name in args[1:]:
                value = self._ivar(runtime, _identify(runtime, value), name.string())
            return value

    @staticmethod
    def _ivar(runtime: Runtime, identity: Identity, name: str) -> gdb.Value:
        if not identity.cls or not identity.is_instance:
            raise gdb.GdbError(shown(f"No ivars: {headline(runtime, identity)}."))
        slots = {slot.ivar.name: slot for slot in slots_of(identity.address, identity.cls)}
        slot = slots.get(name) or slots.get(f"_{name}")
        if not slot:
            raise gdb.GdbError(shown(f"{identity.cls.name} has no ivar named {name}."))
        return value_of(runtime, slot)


def register(autumn: str) -> None:
    """`autumn` is the path of that command."""
    snapshots = Snapshots()
    InfoObject("info object")
    InfoReferences("references", autumn, snapshots)
    InfoRoots("roots", autumn, snapshots)
    IvarFunction()
    gdb.printing.register_pretty_printer(None, ObjectPrinters())
    gdb.events.clear_objfiles.connect(forget_runtimes)
    gdb.events.new_objfile.connect(forget_runtimes)
    gdb.events.exited.connect(forget_runtimes)

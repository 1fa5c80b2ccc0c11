"""A snapshot of the stopped process, which is kept until the process runs or is changed."""
from __future__ import annotations

import contextlib
import os
import struct
import tempfile
from typing import Iterator

import gdb

from .runtime import WORD, Runtime
from .stacks import kernel_id, selection_kept

# No other thread may run, and a crash in the call must not leave the program there.
CALL_SETTINGS = ("language c", "scheduler-locking on", "unwindonsignal on")


@contextlib.contextmanager
def _breakpoints_off() -> Iterator[None]:
    """The frozen copy of the process would inherit their traps."""
    enabled = [each for each in gdb.breakpoints() if each.enabled]
    try:
        for each in enabled:
            each.enabled = False
        yield
    finally:
        for each in enabled:
            if each.is_valid():
                each.enabled = True


@contextlib.contextmanager
def _vectors_left_alone() -> Iterator[None]:
    """After a call, gdb writes back each register that it does not know to be unchanged. gdb 13
    cannot write the vector registers of some newer processors. So the runtime keeps them, and this
    has gdb see that in time."""
    def read_vectors(event: gdb.events.InferiorCallEvent) -> None:
        if isinstance(event, gdb.InferiorCallPostEvent):  # type: ignore[attr-defined]
            with contextlib.suppress(gdb.error):
                frame = gdb.newest_frame()
                for register in frame.architecture().registers("vector"):
                    frame.read_register(register).fetch_lazy()

    gdb.events.inferior_call.connect(read_vectors)
    try:
        yield
    finally:
        gdb.events.inferior_call.disconnect(read_vectors)


def _describe_thread(runtime: Runtime, thread: gdb.InferiorThread) -> bytes:
    thread.switch()
    frame = gdb.newest_frame()
    record = bytearray(runtime.fact("StoppedThread").size)

    def put(field: str, *values: int | gdb.Value) -> None:
        struct.pack_into(f"<{len(values)}Q", record, runtime[f"StoppedThread.{field}"],
                         *(int(each) % (1 << 8 * WORD) for each in values))

    put("id", kernel_id(thread))
    put("stack_pointer", frame.read_register("sp"))
    words = [value for value in map(frame.read_register, frame.architecture().registers("general"))
             if value.type.sizeof == WORD]
    put("registers", *words[:runtime.fact("StoppedThread.registers").size // WORD])
    return bytes(record)


def _give_to_process_owner(folder: str, pid: int) -> None:
    """Root may be debugging another user's process."""
    with contextlib.suppress(OSError), open(f"/proc/{pid}/status", "rb") as status:
        owner = next(int(line.split()[-1]) for line in status if line.startswith(b"Uid:"))
        for name in os.listdir(folder):
            os.chown(os.path.join(folder, name), owner, -1)
        os.chown(folder, owner, -1)


def _put_path(runtime: Runtime, field: str, path: str) -> None:
    place, encoded = runtime.fact(f"DebuggerRequest.{field}"), os.fsencode(path) + b"\0"
    if len(encoded) > place.size:
        raise gdb.GdbError("The path of TMPDIR is too long.")
    runtime.inferior.write_memory(runtime["debugger_request"] + place.value, encoded)


def _call(function: int) -> None:
    settings = "".join(f"with {each} -- " for each in CALL_SETTINGS)
    try:
        with selection_kept(), _breakpoints_off(), _vectors_left_alone():
            gdb.execute(f"{settings}call ((void (*)(void)) {function:#x})()", to_string=True)
    except gdb.error as error:
        raise gdb.GdbError(f"{error}\nCannot take a snapshot: the call on this thread failed. "
                           "If its stack is full, select another.") from None


def _take(runtime: Runtime, folder: str, path: str) -> None:
    threads = os.path.join(folder, "threads")
    with selection_kept(), open(threads, "wb") as file:
        for thread in runtime.inferior.threads():
            file.write(_describe_thread(runtime, thread))
    _give_to_process_owner(folder, runtime.inferior.pid)
    _put_path(runtime, "threads", threads)
    _put_path(runtime, "snapshot", path)
    _call(runtime["cpu_serve_debugger"])
    if cause := runtime.field(runtime["debugger_request"], "DebuggerRequest.cause"):
        advice = " Let it run a little further." if "holds a lock" in runtime.text(cause) else ""
        raise gdb.GdbError(f"Cannot take a snapshot: {runtime.text(cause)}.{advice}")


def check_can_take(runtime: Runtime, command: str) -> None:
    connection = runtime.inferior.connection  # type: ignore[attr-defined]
    if connection and connection.type == "core":
        raise gdb.GdbError(f'"{command}" needs a live process, and this is a core file. '
                           '"info object" works on it.')
    if any(thread.is_running() for thread in runtime.inferior.threads()):
        raise gdb.GdbError(f'"{command}" needs every thread to be stopped. Use "interrupt -a".')


class Snapshots:
    def __init__(self) -> None:
        # Python removes the folder when gdb ends, too.
        self._folder: tempfile.TemporaryDirectory[str] | None = None
        self._runtime: Runtime | None = None
        gdb.events.cont.connect(self.discard)
        gdb.events.inferior_call.connect(self.discard)
        gdb.events.memory_changed.connect(self.discard)
        gdb.events.register_changed.connect(self.discard)
        gdb.events.exited.connect(self.discard)

    def discard(self, _event: object = None) -> None:
        if self._folder:
            self._folder.cleanup()
        self._folder = self._runtime = None

    def current(self, runtime: Runtime) -> str:
        """Its path."""
        if not self._folder or self._runtime is not runtime:
            self.discard()
            folder = tempfile.TemporaryDirectory(prefix="autumn-")
            try:
                _take(runtime, folder.name, os.path.join(folder.name, "snapshot"))
            except BaseException:
                folder.cleanup()
                raise
            self._folder, self._runtime = folder, runtime
        return os.path.join(self._folder.name, "snapshot")

"""Adds Autumn's commands to gdb, which runs this whenever it loads the library beside it."""


# All of gdb's scripts share their globals, so this one leaves none.
def load_autumn() -> None:
    import os
    import sys

    if "autumn_gdb.commands" in sys.modules:
        return
    libraries = os.path.dirname(os.path.realpath(__file__))
    saved = sys.path, sys.dont_write_bytecode
    sys.path, sys.dont_write_bytecode = [os.path.join(libraries, "autumn"), *sys.path], True
    try:
        from autumn_gdb import commands
    finally:
        sys.path, sys.dont_write_bytecode = saved
    commands.register(os.path.join(os.path.dirname(libraries), "bin", "autumn"))


load_autumn()
del load_autumn

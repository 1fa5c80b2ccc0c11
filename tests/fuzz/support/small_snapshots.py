"""Writes seeds that are small enough for mutations to find their way about."""
import sys

from drawn import (CONTAINER, ELEMENT, GLOBALS, IS_COLLECTED, MALLOC, NAMED_VALUE, STACK, UNKNOWN,
                   WEAK, Drawing)

for flags in 0, IS_COLLECTED:
    drawing = Drawing(flags)
    data, stack = drawing.add(b"program", GLOBALS), drawing.add(b"thread 1", STACK)
    table, buffer = drawing.add(b"Table", CONTAINER), drawing.add(b"malloc", MALLOC)
    first, second, string = drawing.add(b"Ring"), drawing.add(b"Ring"), drawing.add(b"Text")
    kept = drawing.add("Café".encode(), extra_count=1)
    drawing.link(data, table, strength=UNKNOWN)
    drawing.link(stack, buffer, strength=UNKNOWN)
    drawing.link(buffer, kept, strength=UNKNOWN)
    drawing.link(table, kept, b"key", label=NAMED_VALUE)
    drawing.link(table, string, 0, label=ELEMENT)
    drawing.link(first, second)
    drawing.link(second, first)
    drawing.link(kept, first, strength=WEAK)
    drawing.contents[string] = b"contents"
    drawing.write(f"{sys.argv[1]}/drawn-{flags}")

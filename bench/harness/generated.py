"""Writes the sources of a large program, in units that programs of every size share."""
from pathlib import Path

from .setup import PROGRAMS, Setup

METHODS_PER_CLASS = 10
CLASSES_PER_UNIT = 100
HEADER = '#include "generated.h"\n'


def class_source(index: int) -> str:
    name = f"Generated{index}"
    selectors = [f"attribute{method}OfRecord{index}" for method in range(METHODS_PER_CLASS)]
    first, *rest = [f"[object {selector}]" for selector in selectors]
    return "\n".join([
        f"@interface {name} : Root",
        "@end",
        f"@implementation {name}",
        *(f"- (long){selector} {{ return 1; }}" for selector in selectors),
        "@end",
        f"static id create{index}(void) {{ return [{name} new]; }}",
        f"static long send{index}(id receiver, bool all) {{",
        f"    {name} *object = receiver;",
        f"    return {first} + (all ? {' + '.join(rest)} : 0);",
        "}",
        f"const GeneratedClass class{index} = {{create{index}, send{index}}};\n",
    ])


def write(setup: Setup, name: str, text: str) -> Path:
    path = setup.cache / "generated" / name
    path.parent.mkdir(exist_ok=True)
    if not path.exists() or path.read_text() != text:
        path.write_text(text)
    return path


def class_sources(setup: Setup, selectors: int) -> list[Path]:
    """A root class and subclasses that define, and have call sites for, this many selectors."""
    sources = [PROGRAMS / "root.m"]
    for first in range(0, selectors // METHODS_PER_CLASS, CLASSES_PER_UNIT):
        classes = map(class_source, range(first, first + CLASSES_PER_UNIT))
        sources.append(write(setup, f"classes{first}.m", HEADER + "".join(classes)))
    return sources


def class_list_source(setup: Setup, selectors: int) -> Path:
    classes = range(selectors // METHODS_PER_CLASS)
    return write(setup, f"list{selectors}.m", "\n".join([
        HEADER,
        *(f"extern const GeneratedClass class{index};" for index in classes),
        "const GeneratedClass *const generated_classes[] = {",
        *(f"    &class{index}," for index in classes),
        "};",
        f"const long generated_class_count = {len(classes)};\n",
    ]))

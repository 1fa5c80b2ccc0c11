"""The shape of a value, from its Objective-C type encoding."""
from __future__ import annotations

import re
from typing import NamedTuple

from .runtime import WORD

INTEGER_SIZES = {"c": 1, "s": 2, "i": 4, "l": 4, "q": 8, "t": 16}
REAL_TYPES = {"f": ("float", 4), "d": ("double", 8), "D": ("long double", 16)}
SCALAR_SIZES = {**INTEGER_SIZES, **{code.upper(): size for code, size in INTEGER_SIZES.items()},
                **{code: size for code, (_, size) in REAL_TYPES.items()},
                "B": 1, "*": WORD, ":": WORD, "#": WORD}


class Shape(NamedTuple):
    """`code` is the first character of the encoding, or `b` for a bit-field."""
    code: str
    size: int
    alignment: int
    # Each with its offset in bits. An array has only its first, and a bit-field has its type.
    members: tuple[tuple[int, Shape], ...] = ()
    length: int = 0  # Elements of an array, or bits of a bit-field.


def _round_up(number: int, alignment: int) -> int:
    return -(-number // alignment) * alignment


class _Parser:
    def __init__(self, encoding: str) -> None:
        self.encoding, self.place = encoding, 0

    def take(self, pattern: str) -> str:
        found = re.compile(pattern).match(self.encoding, self.place)
        if not found:
            raise ValueError(self.encoding)
        self.place = found.end()
        return found.group()

    def skip_bracketed(self, opening: str, closing: str) -> None:
        depth = 1
        while depth:
            character = self.take(".")
            depth += (character == opening) - (character == closing)

    def shape(self) -> Shape:
        code = self.take("[rnNoORVA]*.")[-1]
        if code in SCALAR_SIZES:
            return Shape(code, SCALAR_SIZES[code], SCALAR_SIZES[code])
        if code == "@":
            if self.take(r'(\?<?|"[^"]*")?') == "?<":
                self.skip_bracketed("<", ">")
            return Shape(code, WORD, WORD)
        if code == "^":
            self.skip_pointee()
            return Shape(code, WORD, WORD)
        if code in "[j":
            length = int(self.take(r"\d+")) if code == "[" else 2
            element = self.shape()
            self.take(r"\]" if code == "[" else "")
            return Shape("[", length * element.size, element.alignment, ((0, element),), length)
        if code in "{(":
            return self.aggregate(code, "}" if code == "{" else ")")
        raise ValueError(self.encoding)

    def skip_pointee(self) -> None:
        brackets = {"{": "}", "(": ")", "[": "]"}
        code = self.take(r"[rnNoORVAj^]*(@\??|.)")[-1]
        if code in brackets:
            self.skip_bracketed(code, brackets[code])

    def aggregate(self, code: str, closing: str) -> Shape:
        self.take("[^=]*=")
        members, end, alignment = [], 0, 1
        while not self.take(f"{re.escape(closing)}?"):
            if self.take("b?"):
                offset, storage = int(self.take(r"\d+")), self.shape()
                bits = int(self.take(r"\d+"))
                member = Shape("b", storage.size, storage.alignment, ((0, storage),), bits)
            else:
                member = self.shape()
                offset = _round_up(end, 8 * member.alignment) if code == "{" else 0
                bits = 8 * member.size
            members.append((offset, member))
            end, alignment = max(end, offset + bits), max(alignment, member.alignment)
        return Shape(code, _round_up(end, 8 * alignment) // 8, alignment, tuple(members))


def shape_of(encoding: str, size: int) -> Shape | None:
    """None unless it explains `size` bytes. Vectors, packed structs and C++ classes may not."""
    try:
        shape = _Parser(encoding).shape()
    except (ValueError, RecursionError):
        return None
    return shape if shape.size == size else None

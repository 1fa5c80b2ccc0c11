"""Users' text, made safe to show."""
from __future__ import annotations

import gdb

LONGEST_STRING = 200


def quoted(text: str, length: int) -> str:
    """`text` may be only the start of `length` characters."""
    escaped = text[:LONGEST_STRING].replace("\\", "\\\\").replace('"', '\\"')
    return f'"{escaped}"' + ("..." if length > LONGEST_STRING else "")


def shown(text: str) -> str:
    """Spells out what would steer a terminal, and what gdb's character set lacks."""
    plain = "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
    charset = gdb.host_charset()
    return plain.encode(charset, "backslashreplace").decode(charset)

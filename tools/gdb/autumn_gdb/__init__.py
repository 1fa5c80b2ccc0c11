"""Autumn's commands for gdb. See docs/gdb.md."""

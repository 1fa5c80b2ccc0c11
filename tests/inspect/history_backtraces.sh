#!/usr/bin/env bash
# Allocation backtraces agree with the system's unwinder, and survive wrong unwind tables.
# shellcheck source-path=SCRIPTDIR/../support
# shellcheck source=../support/tools.sh
source "$(dirname "$0")/../support/tools.sh"
export AUTUMN_BACKTRACES=1

# gcc realigns a stack with a rule that clang never writes.
for compiler in "$CLANG -O0" "$CLANG -O2" "gcc -O2"; do
    read -ra words <<<"$compiler"
    "${words[@]}" -D_GNU_SOURCE "-I$AUTUMN_PREFIX/include" "$fixtures/history_frames.c" \
        "${runtime[@]}" -o frames
    prints '' ./frames 16
    AUTUMN_BACKTRACE_DEPTH=64 prints '' ./frames 64
done
AUTUMN_BACKTRACE_DEPTH=1 prints '' ./frames 1

autumn-cc --gc -O2 -DCOLLECTED -D_GNU_SOURCE "$fixtures/history_frames.c" -o collected
prints '' ./collected 16

for level in -O0 -O2; do
    "${compile[@]}" "$level" -x objective-c "$fixtures/history_wrong_tables.c" "${runtime[@]}" -o wrong
    prints '' ./wrong
done

AUTUMN_BACKTRACES=0 fails_with recorded: ./frames 16
AUTUMN_BACKTRACES=maybe fails_with "AUTUMN_BACKTRACES is 'maybe'" ./frames 16
AUTUMN_BACKTRACE_DEPTH=65 fails_with 'it must be from 1 to 64' ./frames 65

#!/usr/bin/env bash
# The cycle collector, and snapshots of a busy heap, on the gnustep-base in FOUNDATION_PREFIX.
# shellcheck source=../support/foundation.sh
source "$(dirname "$0")/../support/foundation.sh"

compile=("${compile[@]/%\/autumn\/core/}")
for name in cycles_freed cycles_kept cycles_random cycles_switch busy_heap; do
    for level in -O0 -O2; do
        "$CLANG" "-I$foundation/include" "${compile[@]:1}" -DGNUSTEP -fobjc-arc "$level" \
            "$here/../inspect/${name}_arc.m" "${runtime[@]}" "-L$foundation/lib" -lgnustep-base \
            "-Wl,-rpath,$foundation/lib,--enable-new-dtags" -o program
        LD_LIBRARY_PATH=$AUTUMN_PREFIX/lib timeout 120 ./program || fail "$name at $level"
    done
done

#!/usr/bin/env bash
# The core classes' behaviour suite, on the gnustep-base in FOUNDATION_PREFIX and the runtime beside
# it. Arguments, if any, name the tests to run.
# shellcheck source=../support/foundation.sh
source "$(dirname "$0")/../support/foundation.sh"

# None of Autumn's headers: gnustep-base includes any Core Foundation that it can find.
compile=("$CLANG" -fobjc-runtime=gnustep-2.2 -fblocks -fexceptions -fobjc-exceptions -D_GNU_SOURCE
    -DGNUSTEP -Wall -Werror "-I$foundation/include" "-I$support")
libraries=("-L$foundation/lib" "-Wl,-rpath,$foundation/lib" -lgnustep-base -lobjc -lm -pthread)

sources=()
for name; do sources+=("$here/../behaviour/$name.m"); done
[ $# -gt 0 ] || sources=("$here"/../behaviour/*.m)

failures=()
for source in "${sources[@]}"; do
    # Core Foundation is no part of gnustep-base.
    [[ $source == */cf_*.m ]] && continue
    for mode in -fno-objc-arc -fobjc-arc; do
        { "${compile[@]}" "$mode" "$source" "${libraries[@]}" -o program && timeout 60 ./program; } ||
            failures+=("${source##*/} with $mode;")
    done
done
[ ${#failures[@]} -eq 0 ] || fail "${failures[*]}"

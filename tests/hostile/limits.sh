# The limits in docs/limits.md that no other test reaches: each is accepted, and one more is not.
# shellcheck shell=bash
source "$(dirname "$0")/support/script.sh"

autumn-cc --gc -D_GNU_SOURCE "-I$support" -o limits "$fixtures/limits.c"
AUTUMN_GC_MARKERS=64 mentions circle ./limits
AUTUMN_GC_MARKERS=65 fails_with 'from 1 to 64' ./limits

stored=$checkout/tests/inspect/fixtures/version-1.heap
fails_with leaked autumn leaks --frames 64 "$stored"
fails_with 'to 64' autumn leaks --frames 65 "$stored"

echo --help >level1
for depth in {2..33}; do echo "@level$((depth - 1))" >"level$depth"; done
mentions usage: autumn-cc @level32
fails_with 'more than 32 deep' autumn-cc @level33

# These limits take gigabytes to reach, so each program starts a counter just short of one.
for fixture in "$fixtures"/counters/*.c; do
    "${compile[@]}" "-I$checkout/src" -ffunction-sections -fdata-sections -fuse-ld=lld -Wl,--gc-sections \
        -o counter "$fixture" "$checkout"/src/os/{checker,lock,own_memory,report,system,table}.c \
        "$checkout"/src/inspect/{graph,freeze/array}.c
    ./counter 2>messages || fail "$(cat messages)"
done

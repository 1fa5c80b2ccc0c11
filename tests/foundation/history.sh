#!/usr/bin/env bash
# Zombies and retain histories, on the gnustep-base in FOUNDATION_PREFIX and this build's runtime.
# shellcheck source-path=SCRIPTDIR/../support
# shellcheck source=../support/foundation.sh
source "$(dirname "$0")/../support/foundation.sh"
# shellcheck source=../support/history.sh
source "$support/history.sh"
fixtures=$here/../inspect/fixtures
export LD_LIBRARY_PATH=$AUTUMN_PREFIX/lib

build() {
    "$CLANG" -fobjc-runtime=gnustep-2.2 -fblocks -fexceptions -g "-I$AUTUMN_PREFIX/include" \
        "-I$foundation/include" "$@" "-L$AUTUMN_PREFIX/lib" "-L$foundation/lib" \
        "-Wl,--enable-new-dtags,-rpath,$foundation/lib" -lgnustep-base -lobjc -o program
}

source=history_zombies.m
build -O2 "$fixtures/$source"
AUTUMN_ZOMBIES=1 ./program none
for use in message manual release pool; do
    AUTUMN_ZOMBIES=1 aborts ./program $use
    says "^autumn: .*Shape.* already deallocated .* freed .*at discard \($(marked $source frees)\)"
    says "allocated .*at make \($(marked $source allocates)\)"
done

source=history_retains.m
for mode in -fobjc-arc "-Xclang -fobjc-weak"; do
    read -ra words <<<"$mode"
    build -O0 "${words[@]}" "$fixtures/$source"
    AUTUMN_RETAIN_HISTORY=Document ./program leak >output 2>report
    [ "$(cat output)" = "$(./program leak)" ] || fail "history changed the output to $(cat output)"
    says "\+1 in one function: .*retained 100 times at save \($(marked $source leaks)\)"
    never_says '^  -[0-9]+ in one function'
done

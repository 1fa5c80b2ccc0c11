#!/usr/bin/env bash
# What `autumn leaks` finds, and does not, on the gnustep-base in FOUNDATION_PREFIX. Plain clang
# links the programs to that prefix's runtime, so `autumn leaks` has to swap its own in.
# shellcheck source=../support/foundation.sh
source "$(dirname "$0")/../support/foundation.sh"
# shellcheck source=../support/leaks.sh
source "$(dirname "$0")/../support/leaks.sh"

build() {
    "$CLANG" -fobjc-runtime=gnustep-2.2 -fblocks -fexceptions -fobjc-exceptions -Xclang -fobjc-weak \
        "-I$foundation/include" "$@" "-L$foundation/lib" \
        "-Wl,-rpath,$foundation/lib,--enable-new-dtags" -lgnustep-base -lobjc -pthread
}

check_builds manual build
check_builds arc build -fobjc-arc

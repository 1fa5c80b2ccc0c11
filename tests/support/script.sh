# What every test script sources. CTest sets AUTUMN_PREFIX (bin, lib and include) and CLANG.
# shellcheck shell=bash disable=SC2034
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
support=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
ulimit -c 0

# Plain clang, as for someone who swaps only the library.
compile=("$CLANG" -fobjc-runtime=gnustep-2.2 -fblocks -fexceptions -fobjc-exceptions -D_GNU_SOURCE
    "-I$AUTUMN_PREFIX/include" "-I$AUTUMN_PREFIX/include/autumn/core" "-I$support")
runtime=("-L$AUTUMN_PREFIX/lib" "-Wl,-rpath,$AUTUMN_PREFIX/lib" -lobjc)
core=(-lautumn-core "${runtime[@]}")

processor=$("$CLANG" -dumpmachine)
processor=${processor%%-*}
branch_protection=-fcf-protection
[ "$processor" != aarch64 ] || branch_protection=-mbranch-protection=standard

fail() {
    echo "failed: $*" >&2
    exit 1
}

skip() {
    echo "skipped: $*"
    exit 77
}

# needs_sanitizer KIND
needs_sanitizer() {
    { echo 'int main(void) {}' | "$CLANG" "-fsanitize=$1" -xc -o probe - && ./probe; } ||
        skip "the $1 sanitizer is not installed, or cannot start"
}

# scaled QUICK FULL, as in check.h.
scaled() { if [ -n "${AUTUMN_STRESS:-}" ]; then echo "$2"; else echo "$1"; fi; }

# fails_with WORDS COMMAND...: the command must fail, and print WORDS.
fails_with() {
    local words=$1 output
    shift
    if output=$("$@" 2>&1); then fail "'$*' succeeded"; fi
    [[ $output == *"$words"* ]] || fail "'$*' printed '$output', which lacks '$words'"
}

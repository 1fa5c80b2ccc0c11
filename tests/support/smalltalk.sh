# What the tests of Smalltalk programs source in place of tools.sh.
# shellcheck shell=bash disable=SC2034
source "$(dirname "${BASH_SOURCE[0]}")/tools.sh"

if [ ! -e "$AUTUMN_PREFIX/lib/libautumn-smalltalk.so" ]; then
    echo "skipped: there is no GMP for this target"
    exit 77
fi

# qemu-user refuses the clone and the ptrace that a search for leaks or cycles needs.
is_emulated() { [ -n "${QEMU_LD_PREFIX:-}" ]; }
inspector=(autumn leaks --) harmless='has no leaks'
! is_emulated || inspector=() harmless='cannot collect cycles: .*Invalid argument'

# run_tests FILE...: runs every subclass of Test in them, in both modes and at both levels.
run_tests() {
    local classes level
    read -ra classes <<<"$(sed -n 's/^Test subclass: \(\w*\).*/\1/p' "$@" | tr '\n' ' ')"
    local sources=("$support/check.st" "$support/smalltalk_tests.m" "$@")
    for level in -O0 -O2; do
        echo "collected, $level"
        autumn-cc -Wall -Werror "$level" "${sources[@]}" -o tests
        MODE=collected AUTO_DIRTY_ALL_DELETED=1 AUTUMN_GC_VERIFY=1 passes ./tests "${classes[@]}"
        MODE=collected AUTO_DIRTY_ALL_DELETED=1 AUTUMN_GC_EVERY=101 passes ./tests "${classes[@]}"
        echo "counted, $level"
        autumn-cc -Wall -Werror "$level" -fobjc-arc "${sources[@]}" -o tests
        MODE=counted passes "${inspector[@]}" ./tests "${classes[@]}"
    done
}

# The runtime must have nothing to report either.
passes() {
    "$@" >output 2>errors || fail "$(grep -B 1 failed: output; tail -n 1 output; cat errors)"
    ! grep -v "$harmless" errors || fail "there were reports"
}

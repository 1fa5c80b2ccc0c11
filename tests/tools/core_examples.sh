# The examples of the core classes print the same in every mode that they claim.
# shellcheck shell=bash
source "$(dirname "$0")/../support/tools.sh"

examples=$checkout/examples
strict=(-Wall -Wextra -Werror)

# check NAME FLAGS...: the example must print what its fixture holds.
check() {
    local name=$1
    shift
    autumn run "${strict[@]}" "$@" "$examples/$name.m" >output || fail "$name failed with $*"
    diff "$fixtures/$name.txt" output || fail "$name printed something else with $*"
}

# check_host KIND FLAGS...
check_host() {
    local kind=$1
    shift
    autumn run "${strict[@]}" "$@" "$examples/plugin/host.m" -- ./redact.so >output ||
        fail "the host failed with $*"
    diff <(echo "The host is $kind." && cat "$fixtures/plugin.txt") output ||
        fail "the host printed something else with $*"
}

for level in -O0 -O2; do
    check document $level
    for mode in -fobjc-arc --gc; do
        for name in document weak_cache dynamic_properties; do check $name $mode $level; done
    done
    check work_queue --gc -pthread $level
    check event_loop --gc $level

    autumn-cc --dual "${strict[@]}" $level -shared -fPIC "$examples/plugin/plugin.m" \
        -framework Foundation -o redact.so
    check_host counted -fobjc-arc $level
    check_host collected --gc $level
done

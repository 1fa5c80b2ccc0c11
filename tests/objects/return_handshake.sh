# A result that ARC code returns to ARC code stays out of the pool however the code was compiled,
# and one that manual code receives stays in it.
# shellcheck disable=SC2154 source=../support/variants.sh
source "$(dirname "$0")/../support/variants.sh"

failures=()

# check_with LANGUAGE FLAG...
check_with() {
    local flags=("${@:2}")
    build "${flags[@]}" -c -fobjc-arc -x "$1" "$sources"/{callee,caller}.m
    build "${flags[@]}" -c "$sources/manual.m"
    program handshake "${flags[@]}" callee.o caller.o manual.o -lstdc++
    ./handshake || failures+=("${variant[*]} $*;")
}

check() {
    check_with objective-c
    check_with objective-c -fobjc-arc-exceptions
    check_with objective-c++
    check_with objective-c -fno-plt
    check_with objective-c -fno-pie -no-pie
    check_with objective-c "$branch_protection" -fstack-protector-strong
}

for_each_variant check
[ ${#failures[@]} -eq 0 ] || fail "${failures[@]}"

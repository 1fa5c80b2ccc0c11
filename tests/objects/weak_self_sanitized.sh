# AddressSanitizer is silent when an object stores itself weakly during -dealloc.
# shellcheck source=../support/variants.sh
source "$(dirname "$0")/../support/variants.sh"

needs_sanitizer address

check() {
    program sanitized -fsanitize=address -fobjc-arc "$here/weak_self_in_dealloc_arc.m"
    local output
    output=$(./sanitized 2>&1) || fail "$output"
    [ -z "$output" ] || fail "$output"
}

for_each_variant check

# AddressSanitizer is silent when an object stores itself weakly during -dealloc.
# shellcheck source=../support/variants.sh
source "$(dirname "$0")/../support/variants.sh"

# Skipped where the sanitizer is not installed or cannot start.
echo 'int main(void) { return 0; }' >empty.c
{ "$CLANG" -fsanitize=address -o empty empty.c && ./empty; } || exit 77

check() {
    program sanitized -fsanitize=address -fobjc-arc "$here/weak_self_in_dealloc_arc.m"
    local output
    output=$(./sanitized 2>&1) || fail "$output"
    [ -z "$output" ] || fail "$output"
}

for_each_variant check

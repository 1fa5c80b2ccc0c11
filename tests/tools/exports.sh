# The libraries export the public API and nothing else, and need no C++ or LLVM library.
# shellcheck shell=bash
source "$(dirname "$0")/../support/tools.sh"

"$checkout/scripts/list-exports" "$AUTUMN_PREFIX" >actual
libraries=(libobjc libautumn-core)
# A target with no GMP has no Smalltalk.
[ ! -e "$AUTUMN_PREFIX/lib/libautumn-smalltalk.so" ] || libraries+=(libautumn-smalltalk)
grep -F -w "${libraries[@]/#/-e}" -e '# To update' "$here/exports/symbols.txt" | diff -u - actual ||
    fail "the exports have changed. If they were meant to, see the first line of symbols.txt"

grep -rohE '\w+' "$checkout/include" | sort -u >declared
grep -v -e '^#' -e '^$' "$here/exports/undeclared.txt" >excused
strays=$(sed 1d actual | cut -d ' ' -f 2 | grep -vxFf declared | grep -vxEf excused || true)
[ -z "$strays" ] || fail "hide these, declare them or explain them in undeclared.txt: $strays"

for library in "${libraries[@]}"; do
    mentions libc.so ldd "$AUTUMN_PREFIX/lib/$library.so"
    for unwanted in libstdc++ libc++ libLLVM libclang; do
        omits "$unwanted" ldd "$AUTUMN_PREFIX/lib/$library.so"
    done
done

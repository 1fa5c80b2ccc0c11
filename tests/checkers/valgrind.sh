# Valgrind finds each misuse of an object or a collected block, and nothing else.
source "$(dirname "$0")/support/script.sh"

memcheck() { valgrind -q --error-exitcode=1 --leak-check=full ./program "$@"; }

# Valgrind is slow to start, and goes on after an error. So one run makes all but those at which
# the runtime stops, and one of those last.
finds_each() {
    local report error
    report=$(memcheck "$@" 2>&1) && fail "$how: no report"
    for error; do
        grep -A12 'Invalid read' <<<"$report" | grep -w "$error" >/dev/null ||
            fail "$how, $error: $report"
    done
    echo "$report"
}

[ -n "${AUTUMN_STRESS:-}" ] || counted_builds=('clang -O0' 'autumn-cc -fobjc-arc -O2')
for how in "${counted_builds[@]}"; do
    build "$how" memory.m -gdwarf-4 -fno-optimize-sibling-calls
    prints "" memcheck
    report=$(finds_each freed_{ivar,message,block,variable} object_overflow freed_retain)
    [[ $report == *"free'd"*Item__dealloc*"alloc'd at"*make_item*'0 bytes after a block'* ]] ||
        fail "$how: $report"
done
report=$(memcheck inspect leak 2>&1) && fail "no leak was found"
[[ $report == *'valgrind has replaced the heap'*'definitely lost'* ]] || fail "$report"

for how in "${collected_builds[@]}"; do
    build "$how" memory.m -gdwarf-4 -fno-optimize-sibling-calls
    prints "" memcheck
    finds_each freed_{ivar,block,variable,local,large} {object,block,tag,large}_overflow \
        freed_message >/dev/null
    [[ $how != *--dual* ]] || OBJC_DISABLE_GC=YES prints "" memcheck
done

# AddressSanitizer finds each misuse of an object or a collected block, and nothing else.
source "$(dirname "$0")/support/script.sh"
needs_sanitizer address

unnamed() { ASAN_OPTIONS=symbolize=0 "$@"; }

check_counted() {
    prints "" ./program
    for error in "${counted_errors[@]}"; do
        fails_with heap-use-after-free unnamed ./program "$error"
    done
    fails_with heap-buffer-overflow unnamed ./program object_overflow
    fails_with 'detected memory leaks' unnamed ./program leak
}

for how in "${counted_builds[@]}"; do
    build "$how" memory.m -fsanitize=address
    check_counted
    # With or without frame pointers, the stacks lead through the runtime to the program.
    report=$(./program freed_message 2>&1) && fail "$how: no report"
    [[ $report == *freed_message*'freed by'*Item__dealloc*freed_message*'allocated by'*make_item*lose_item* ]] ||
        fail "$how: $report"
done
mentions 'AddressSanitizer has replaced the heap' ./program inspect

for how in "${collected_builds[@]}"; do
    build "$how" memory.m -fsanitize=address -fsanitize-address-use-after-return=always
    ASAN_OPTIONS=detect_stack_use_after_return=1 prints "" ./program
    for error in "${collected_errors[@]}"; do
        fails_with use-after-poison unnamed ./program "$error"
    done
    [[ $how != *--dual* ]] || OBJC_DISABLE_GC=YES check_counted
done

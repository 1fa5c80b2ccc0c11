#!/usr/bin/env bash
# Loading does work in proportion to the selectors, from 1,000 to 100,000. Instructions are counted,
# so the result does not depend on what else the machine is doing.
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"

instructions_to_main() {
    {
        echo '#include <objc/runtime.h>'
        echo 'SEL selectors(int which) { switch (which) {'
        echo 'case 0: return @selector(first);'
        seq "$1" | sed 's/.*/case &: return @selector(methodNumber&:);/'
        echo '} return 0; }'
        echo 'int main(void) { return !sel_isEqual(selectors(0), sel_registerName("first")); }'
    } >main.m
    "${compile[@]}" main.m "${runtime[@]}" -o main
    valgrind --tool=callgrind --callgrind-out-file=counts --quiet ./main || fail "the program failed"
    sed -n 's/^summary: //p' counts
}

none=$(instructions_to_main 0)
few=$(instructions_to_main 1000)
many=$(instructions_to_main 100000)
each_of_few=$(((few - none) / 1000))
each_of_many=$(((many - none) / 100000))
echo "instructions for one selector: $each_of_few of 1,000, $each_of_many of 100,000"
[ "$each_of_many" -le $((each_of_few * 3 / 2)) ] || fail "loading grows faster than the selectors"

#!/usr/bin/env bash
# A retain history singles out the unbalanced function, and leaves the program as it was.
# shellcheck source-path=SCRIPTDIR/../support
# shellcheck source=../support/tools.sh
source "$(dirname "$0")/../support/tools.sh"
# shellcheck source=../support/history.sh
source "$support/history.sh"
source=history_retains.m

# only_unbalanced SIGNS NET: of the functions with those signs, each history has one, with that net.
# An optimised setter releases by a tail call, which is charged to its caller.
only_unbalanced() {
    [[ $flags != *-O2*-fobjc-arc* ]] || return 0
    local nets
    nets=$(grep -E "^  [$1][0-9]+ in one" report | cut -d ' ' -f 3 | xargs)
    [ "$nets" = "$(grep '^autumn' report | sed "s/.*/$2/" | xargs)" ] ||
        fail "the unbalanced functions are $nets in: $(cat report)"
}

check() {
    prints "$(./program)"$'\n''autumn: no object of a chosen class is alive at exit' \
        bash -c 'AUTUMN_RETAIN_HISTORY=Document ./program 2>report; cat report'
    AUTUMN_RETAIN_HISTORY=Document ./program leak >output 2>report
    [ "$(cat output)" = "$(./program leak)" ] || fail "history changed the output to $(cat output)"
    says '^autumn: the Letter at 0x[0-9a-f]+ is alive at exit, with a count of 1'
    only_unbalanced +- +1
    says ' \+1 in one function: retained 100 times at save'
    says "retained 100 times at save \($(marked $source leaks)\) at edit"
    says "released 99 times(, by its last call at edit| at save \($(marked $source balances)\))"
    never_says 'no pool has made'
    AUTUMN_RETAIN_HISTORY=Document AUTUMN_ZOMBIES=1 aborts ./program release
    says '^autumn: .*Letter.* is already deallocated'
    says ' -1 in one function: re[a-z]+ at close_carelessly'
    only_unbalanced - -1
}

for flags in "-O0 -fobjc-arc" "-O2 -fobjc-arc" "-O0 -Xclang -fobjc-weak" "-O2 -Xclang -fobjc-weak"; do
    echo "with $flags"
    read -ra words <<<"$flags"
    "${compile[@]}" -g "${words[@]}" "$fixtures/$source" "${core[@]}" -o program
    check
done
AUTUMN_RETAIN_HISTORY=Letter ./program leak >output 2>report
says 'balanced, \+40000 and -40000 at borrow'
AUTUMN_RETAIN_HISTORY=Letter AUTUMN_RETAIN_DETAILS=1 ./program leak >output 2>report
says ' 0 in one function: retained 20000 times at borrow [^ ]+ at borrow_often'
says "allocated at open_document \($(marked $source allocates)\).* 0 in pools: released by a pool"

echo "with fast paths in line"
flags='-O2 -fobjc-arc'
autumn-cc -g -O2 --inline=all -fobjc-arc -framework Foundation "$fixtures/$source" -o program
check

AUTUMN_RETAIN_HISTORY='Window, Dokument' ./program leak >output 2>report
says '^autumn: AUTUMN_RETAIN_HISTORY names Dokument, but program has no such class autumn: no obj'
AUTUMN_RETAIN_HISTORY=, fails_with 'names no class' ./program
AUTUMN_RETAIN_HISTORY='' omits autumn ./program leak

echo "external counts, under the collector"
source=history_collected.m
autumn-cc -g -O2 --gc -framework Foundation "$fixtures/$source" -o collected
AUTUMN_RETAIN_HISTORY=Shape mentions 'no object of a chosen class has an external count' ./collected
AUTUMN_RETAIN_HISTORY=Shape ./collected count >output 2>report
says "an external count of 1 \+1 in one function: retained .*at keep \($(marked $source keeps)\)"
says 'balanced, \+1 and -1 at borrow'

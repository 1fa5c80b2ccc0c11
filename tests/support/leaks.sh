# What the tests of `autumn leaks` on real programs source, after tools.sh or foundation.sh.
# shellcheck shell=bash disable=SC2154
sources=$support/../inspect/fixtures/commands

# ends_with STATUS COMMAND...: leaves all that the command printed in $report.
ends_with() {
    local status=0
    last_command=${*:2}
    report=$("${@:2}" 2>&1) || status=$?
    [ "$status" -eq "$1" ] || fail "'$last_command' ended with $status, not $1: $report"
}

# says PATTERN...: each must match some of the report. Only * is special.
says() {
    local pattern
    for pattern; do
        # shellcheck disable=SC2053
        [[ $report == *${pattern//[/\\[}* ]] || fail "'$last_command' lacks '$pattern': $report"
    done
}

never_says() { [[ $report != *"$1"* ]] || fail "'$last_command' says '$1': $report"; }

# in_json FILE EXPRESSION: the Python expression must be true of `it`.
in_json() {
    python3 -c 'import json, sys; it = json.load(open(sys.argv[1])); assert eval(sys.argv[2]), it' \
        "$1" "($2)" || fail "$2 is not true of $1"
}

line_of_allocation=$(grep -n 'The allocation' "$sources/stories.m" | cut -d: -f1)

is_clean() {
    ends_with 0 "$AUTUMN_PREFIX/bin/autumn" leaks -- "$@"
    [[ $report == *"has no leaks"* && $report != *$'\n'* ]] || fail "'$*' has a report: $report"
}

leaks() { ends_with 2 "$AUTUMN_PREFIX/bin/autumn" leaks "$@"; }

# has_cycle STORY PATH
has_cycle() {
    leaks -- ./stories "$1"
    says $'\n1 '*"cycle: "*$'\n'"    $2"$'\n' "open_document (stories.m:$line_of_allocation)"
    never_says 'without a cycle'
    never_says libobjc
}

check_cycles() {
    has_cycle ivars 'Document.undo → Window.document → Document'
    says 'leaked 2 objects'
    has_cycle block 'Document.undo → Array[3] → block capture → Document'
    says 'leaked 6 objects' '3 × NSObject' '1 × block __undo_at_block_invoke (stories.m:'
    has_cycle association 'Document association → Window.document → Document'
    has_cycle dictionary 'Document.undo → Dictionary[value 0] → Document'
    has_cycle set 'Document.undo → Set[key 0] → Document'
    if [ "$1" = arc ]; then
        has_cycle variable 'Document.action → block capture → __block variable value → Document'
        never_says likely
    else
        leaks -- ./stories variable
        says 'leaked 3 objects' '1 × __block variable'
    fi
    leaks --strings -- ./stories dictionary
    says 'Document.undo → Dictionary["latest"] → Document'
    leaks -- ./stories many_blocks
    says $'\n5 '*cycles*$'\n2 '*cycles
    leaks --frames 2 -- ./stories many_blocks
    says $'\n7 '*cycles

    leaks -- ./members
    says 'leaked 4 objects' 'ByStruct.state → ByStruct' \
        'ByVector.listeners → malloc block+0 → ByVector' \
        'ByPointer.shared → malloc block+* → ByPointer' 'ByMap.handlers → malloc block+* → ByMap'
    never_says 'without a cycle'
}

# check_leaks MODE: of ./stories, ./members and ./planted, which were built for manual, arc or gc.
check_leaks() {
    local kind='without a cycle'
    if [ "$1" = gc ]; then
        kind='with an external count'
        is_clean ./stories ivars block variable association dictionary set
    else
        check_cycles "$1"
        is_clean ./members kept
    fi
    leaks -- ./stories over_retained
    says "1 × Window $kind: 2 objects" 'over_retained (stories.m:' '1 × Document'
    leaks -- ./stories pointing_back
    if [ "$1" = gc ]; then
        says "1 × Window $kind: 2 objects" 'not followed: 1 weak'
    else
        says "1 × Window $kind: 2 objects" 'not followed: 1 weak, 1 unretained'
    fi
    never_says →
    is_clean ./stories weak_and_unretained broken_in_time
    is_clean ./stories held_by_{global,thread_local,malloc_memory,thread}
    PATH=$AUTUMN_PREFIX/bin:$PATH python3 -B "$sources/planted.py" ./planted
}

# check_builds MODE COMMAND...: builds the programs at both levels, and checks them.
check_builds() {
    local level
    for level in -O0 -O2; do
        echo "$1 at $level"
        "$2" "$sources/stories.m" -g "$level" "${@:3}" -o stories
        "$2" "$sources/planted.m" "$level" "${@:3}" -o planted
        [ "$1" = gc ] || "$2" "$sources/members.mm" "$level" "${@:3}" -lstdc++ -o members
        check_leaks "$1"
    done
}

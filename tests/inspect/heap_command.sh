#!/usr/bin/env bash
# `autumn heap` on real programs: taking snapshots, and going from a class to the reason it lives.
# shellcheck source=../support/tools.sh
source "$(dirname "$0")/../support/tools.sh"
# shellcheck source=../support/leaks.sh
source "$support/leaks.sh"

mkdir temporary taken
export TMPDIR=$scratch/temporary
heap() { ends_with 0 autumn heap "$@"; }

is_private() { prints 600 stat -c %a "$1"; }

check_queries() {
    heap snapshot --backtraces held.heap -- ./stories held_by_{global,thread,malloc_memory}
    is_private held.heap
    heap classes held.heap
    says ' 3 '*' Window'
    heap roots held.heap Document
    says 'Document (3 instances)' $'\nglobal last_window → Window.document → Document\n' \
        'global windows → malloc block+40 → Window.document → Document' \
        'stack of thread * → Document'
    local address
    address=$(grep -A2 '^global last_window' <<<"$report" | awk 'END { print $1 }')
    heap instances held.heap Document
    says "$address "*" Document, from open_document (stories.m:$line_of_allocation)"
    heap references held.heap $((address + 9))
    says "Document $address (" 'Window.document'
    heap roots --svg path.svg held.heap "$address"
    says 'global last_window → Window.document → Document'
    never_says 'global windows'
    mentions last_window cat path.svg
    heap snapshot held.heap -- ./stories held_by_class
    heap instances held.heap Document
    heap references held.heap "$(awk 'END { print $1 }' <<<"$report")"
    says 'strong      an association of an object outside the heap'
    never_says unknown
    heap snapshot held.heap -- ./stories held_by_{global,malloc_memory}
    autumn heap retained --json held.heap >out.json
    in_json out.json '[row["retained"]["objects"] for row in it["classes"]
        if row["class"] == "Window"] == [4]'
}

check_listening() {
    coproc program { exec autumn heap listen -- sh -c './stories on_request; exit 9' 2>hint; }
    # shellcheck disable=SC2154 # coproc sets it.
    local launcher=$program_PID input=${program[1]} line status=0
    ask() { echo "$1" >&"$input" && read -r _ <&"${program[0]}"; }
    ask 'a private thought'
    mentions "--pid $launcher" cat hint
    heap snapshot taken/first --pid "$launcher"
    is_private taken/first
    for line in 1 2 3; do ask "a line with number $line"; done
    autumn heap classes --json taken/first >out.json
    heap snapshot taken/second --strings --pid "$(grep -oP '"pid": \K\d+' out.json)"
    heap diff taken/first taken/second
    says ' +3 '*' 4  Window'
    heap roots taken/second Window
    says 'global *open_windows → Array[0] → Window'
    heap instances taken/second String
    says '"typed a private thought"'
    prints 0 bash -c 'grep -c "private thought" taken/first || true'

    ends_with 1 autumn heap snapshot missing/file --pid "$launcher"
    says "cannot write 'missing/file'"
    exec {input}>&-
    wait "$launcher" || status=$?
    [ "$status" -eq 9 ] || fail "'heap listen' ended with $status"
    cp taken/first copy
    ends_with 1 autumn heap snapshot taken/first --pid "$launcher"
    says "there is no process $launcher"
    cmp copy taken/first
    prints $'first\nsecond' ls -A taken
}

for mode in '--gc -O2' '-O0' '-fobjc-arc -O2'; do
    echo "with $mode"
    # shellcheck disable=SC2086
    autumn-cc -g $mode "$sources/stories.m" -framework Foundation -o stories
    check_queries
    check_listening
done

heap snapshot leaky.heap -- ./stories block over_retained
heap roots leaky.heap NSObject
says 'leaked cycle: Array[3] → block capture → Document.undo → Array' \
    'which holds: Array[0] → NSObject'
heap roots leaky.heap Window
says 'external count → Window'
heap export leaky.heap leaky.heapsnapshot
in_json leaky.heapsnapshot '"Window (leaked)" in it["strings"]'
python3 -B "$sources/bad_input.py" leaky.heap Document

# A failure leaves the earlier snapshot.
cp leaky.heap copy
ends_with 4 autumn heap snapshot leaky.heap -- ./stories crash
ends_with 5 autumn heap snapshot leaky.heap -- true
ends_with 1 autumn heap snapshot leaky.heap -- ./missing
ends_with 1 autumn heap snapshot leaky.heap --pid $$
says 'does not listen'
ends_with 1 autumn heap snapshot leaky.heap
says 'either --pid'
python3 -B "$sources/false_listener.py" leaky.heap
cmp copy leaky.heap
ends_with 3 autumn heap snapshot leaky.heap -- ./stories failure
ends_with 0 autumn leaks leaky.heap

heap snapshot several -- sh -c './stories; ./stories ivars; true'
prints 2 bash -c 'ls several.* | wc -l'
prints '' find . -name '.autumn*' -o -path './temporary/*'

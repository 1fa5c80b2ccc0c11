#!/usr/bin/env bash
# Each protocol holds in every interleaving, and fails without any one safeguard.
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"

# search MODEL [MACRO...]: prints spin's report.
search() {
    cp "$here/$1" model.pml
    spin -a "${@:2}" model.pml >/dev/null
    "$CLANG" "$optimisation" -w -DSAFETY -DCOLLAPSE -DMEMLIM=8192 pan.c -o pan
    ./pan -m100000 -n
}

holds() {
    local report optimisation=-O1
    report=$(search "$@")
    [[ $report == *"errors: 0"* && $report != *"not completed"* && $report != *"too small"* ]] ||
        fail "$*: $report"
    echo "holds: $* ($(grep -o '[0-9.e+]* states, stored' <<<"$report"))"
}

breaks() {
    local report optimisation=-O0
    report=$(search "$@")
    [[ $report == *"errors: 1"* ]] || fail "$* should have been caught: $report"
    echo "caught: $*"
}

steps=$(scaled 4 6)

holds counts.pml "-DSTEPS=$steps"
breaks counts.pml -DNO_FENCE
breaks counts.pml -DNO_WAIT
breaks counts.pml -DNO_SINGLE_READ

holds counts.pml -DWEAK "-DSTEPS=$((steps - 1))"
holds counts.pml -DWEAK -DTHREADS=2 "-DSTEPS=$((steps + 1))"
breaks counts.pml -DWEAK -DNO_RACE_WITH_LOADS
breaks counts.pml -DWEAK -DNO_REVOKE_FOR_WEAK
breaks counts.pml -DWEAK -DNO_DISOWN -DTHREADS=2

holds weak_slots.pml
breaks weak_slots.pml -DNO_LOCK_TO_CLEAR
breaks weak_slots.pml -DNO_SECOND_SLOT_READ
breaks weak_slots.pml -DNO_LOCK_TO_REVIVE

# Every fault below shows within the model's own bound of six operations.
operations=$(scaled 6 7)

holds collector.pml -DBLOCKS=3 "-DSTEPS=$operations"
breaks collector.pml -DNO_PUBLISH
breaks collector.pml -DNO_SHADE
breaks collector.pml -DNO_REMEMBER
breaks collector.pml -DNO_ROUNDS
breaks collector.pml -DNO_LATE_COLOUR
breaks collector.pml -DNO_LATE_ACTIVITY
breaks collector.pml -DNO_LOOK_AT_QUEUE

holds collector.pml -DWEAK "-DSTEPS=$operations"
breaks collector.pml -DWEAK -DNO_WEAK_SHADE
breaks collector.pml -DWEAK -DNO_GENERATION_CHECK

holds collector.pml -DLINK "-DSTEPS=$operations"
breaks collector.pml -DLINK -DNO_LAST_ROUND
breaks collector.pml -DLINK -DNO_LINK_SHADE

holds collector.pml -DPASSAGE -DLINK "-DSTEPS=$((operations - 1))"
breaks collector.pml -DPASSAGE -DSTEPS=4 -DNO_LAST_ROUND
breaks collector.pml -DPASSAGE -DSTEPS=4 -DNO_SECOND_ROOT_SCAN
breaks collector.pml -DPASSAGE -DLINK -DSTEPS=5 -DNO_ROUND_BEFORE_LINKS

holds ephemerons.pml
breaks ephemerons.pml -DNO_SECOND_LOOK
breaks ephemerons.pml -DNO_FENCE
breaks ephemerons.pml -DNO_LOOK_FOR_OVERLOOKED

holds meeting.pml
breaks meeting.pml -DNO_SEIZE
breaks meeting.pml -DNO_SWAP_TO_RETURN
breaks meeting.pml -DNO_SECOND_LOOK

holds solitude.pml
breaks solitude.pml -DNO_COUNT_UNDER_LOCK
breaks solitude.pml -DNO_PUBLISH_FIRST
breaks solitude.pml -DNO_END_FOR_FOREIGN_CODE
breaks solitude.pml -DNO_ASK
breaks solitude.pml -DNO_SEIZE
breaks solitude.pml -DNO_SWAP_TO_SEIZE

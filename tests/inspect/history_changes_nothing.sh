#!/usr/bin/env bash
# Tests of counts, pools, weak references and blocks also pass with all of history on.
# shellcheck source-path=SCRIPTDIR/../support
# shellcheck source=../support/tools.sh
source "$(dirname "$0")/../support/tools.sh"

names=(count_is_exact.m pool_nesting.m weak_entry_points.m weak_variables_arc.m
    overridden_counting.m root_class_calls.m block_captures_arc.m ivar_release_order_arc.m
    fork_among_threads.m)
for name in "${names[@]}"; do
    mode=-fno-objc-arc
    [[ $name != *_arc.m ]] || mode=-fobjc-arc
    "${compile[@]}" -O2 "$mode" "-I$checkout/src" "$here/../objects/$name" "${core[@]}" -o program
    classes=$(sed -n 's/^@interface \([A-Za-z]*\).*/\1/p' "$here/../objects/$name" | xargs)
    AUTUMN_RETAIN_HISTORY="NSObject $classes" AUTUMN_ZOMBIES=1 AUTUMN_ZOMBIE_MEMORY=1M \
        mentions 'at exit' ./program
done

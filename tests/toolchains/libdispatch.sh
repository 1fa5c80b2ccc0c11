# Beside libdispatch, which brings a Block.h and a runtime for blocks of its own.
# shellcheck disable=SC2154
source "$(dirname "$0")/support/peer.sh"
need_prefix LIBDISPATCH_PREFIX lib/libdispatch.so libdispatch
source "$(dirname "$0")/support/script.sh"

sources=(-O2 -Werror -include dispatch/dispatch.h "$parts"/{dispatching,part}.m)
dispatch=("-L$peer/lib" "-Wl,-rpath,$peer/lib" -ldispatch)

for mode in "${modes[@]}"; do
    in_mode "$mode" -idirafter "$peer/include" -c "${sources[@]}"
    for order in '-lobjc -ldispatch' '-ldispatch -lobjc' '-ldispatch -lBlocksRuntime -lobjc' \
        "$peer/lib/libBlocksRuntime.so"; do
        read -ra libraries <<<"$order"
        autumn-cc dispatching.o part.o "${libraries[@]}" "${dispatch[@]}" -framework Foundation
        runs_in_mode "$mode" ./a.out
    done
done

in_mode arc "-I$peer/include" -c "${sources[@]}"
"$CLANG" dispatching.o part.o "${dispatch[@]}" "${core[@]}" -o dispatch-first
"$CLANG" dispatching.o part.o "${core[@]}" "${dispatch[@]}" -lBlocksRuntime -o dispatch-last
prints counted ./dispatch-first
prints counted ./dispatch-last

# In one prefix, either Block.h replaces the other, and either will do.
for last in autumn libdispatch; do
    cp -a "$peer" "$last"
    install_in "$scratch/$last"
    [ "$last" = autumn ] || cp -a "$peer/." "$last"
    "$last/bin/autumn-cc" -fobjc-arc "-I$support" "${sources[@]}" -ldispatch -framework Foundation
    prints counted ./a.out
done

# Two builds of Autumn, by different releases of clang, run each other's code in each memory mode.
source "$(dirname "$0")/support/peer.sh"
need_prefix OTHER_AUTUMN_PREFIX bin/autumn-cc 'an Autumn that another clang built'
source "$(dirname "$0")/support/script.sh"

[ "$(autumn-cc -dumpversion)" != "$("$peer/bin/autumn-cc" -dumpversion)" ] || fail "one clang"

for mode in "${modes[@]}"; do
    in_mode "$mode" -O2 --inline=all -c "$parts/main.m"
    PATH=$peer/bin:$PATH in_mode "$mode" -O2 --inline=all -c "$parts/part.m"
    mentions autumn_check_layout nm part.o
    autumn-cc main.o part.o -framework Foundation -o program
    runs_in_mode "$mode" ./program
    runs_in_mode "$mode" env "LD_LIBRARY_PATH=$peer/lib" ./program
done

# This autumn-cc drives the other clang too, for counted code.
AUTUMN_CLANG=$("$peer/bin/autumn-cc" -print-prog-name=clang)
export AUTUMN_CLANG
in_mode arc -O2 "$parts"/{main,part}.m -framework Foundation -o program
prints counted ./program

# A library built without --gc takes pointers and signals by roundabout ways.
source "$(dirname "$0")/../collector/support/script.sh"

foreign library "$sources/library.c"
for program in argument_list chained_handler large_state private_frame; do
    at_each_level "$sources/$program.c" "${here_too[@]}" -llibrary
done

foreign gates "$here/../collector_races/support/gates.c"
collected -O2 -o program "$sources/private_frame.c" "${here_too[@]}" -llibrary \
    -Wl,--no-as-needed -lgates -Wl,--allow-shlib-undefined
prints "" on_checked_library ./program
fails_with "failed: is_intact" on_checked_library env "DROPPED_SAFEGUARD=end solitude" ./program

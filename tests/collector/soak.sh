# The shadow graph with several seeds, thread counts and switches: half an hour in `make stress`.
source "$(dirname "$0")/support/script.sh"

collected -O2 -o optimised "$here/shadow_graph.c"
collected -O0 -o plain "$here/shadow_graph.c"

# The way to run, the program, its threads, and switches.
runs=(
    "on_checked_library optimised 3"
    "on_checked_library plain 2 AUTUMN_GC_MARKERS=2"
    "scribbling optimised 8 AUTUMN_GC_MARKERS=4"
    "command optimised 1 AUTUMN_GC_MARKERS=1"
    "on_checked_library optimised 4 AUTO_USE_TLC=0"
    "on_checked_library optimised 3 AUTO_DISABLE_GENERATIONAL=1 AUTUMN_GC_MARKERS=8"
    "scribbling optimised 2 AUTO_COLLECTION_THRESHOLD=64K AUTO_COLLECTION_RATIO=3"
    "on_checked_library optimised 2 AUTUMN_GC_EVERY=20000"
    "scribbling optimised 3 AUTUMN_GC_VERIFY=1"
    "command optimised 16 AUTUMN_GC_MARKERS=3"
)
seconds=0.3 rounds=1
if [ -n "${AUTUMN_STRESS:-}" ]; then seconds=30 rounds=$((30 * 60 / 30 / ${#runs[@]})); fi

for ((round = 0; round < rounds; round++)); do
    for index in "${!runs[@]}"; do
        read -r way program threads switches <<<"${runs[index]}"
        read -ra switches <<<"$switches"
        seed=$((round * 101 + index + 1))
        "$way" env "${switches[@]}" "./$program" "$seconds" "$seed" "$threads" 2>errors ||
            fail "${runs[index]}, seed $seed: $(cat errors)"
        [ ! -s errors ] || fail "${runs[index]}, seed $seed, printed: $(head errors)"
    done
done

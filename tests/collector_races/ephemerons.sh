# Values that wait for their keys, while those are marked, dropped from the queue, or left by fork.
source "$(dirname "$0")/support/script.sh"

force key_scanned_meanwhile.c "look at the key again" is_value
force key_loaded_late.c "mark waiting values" is_value
force keys_overflow.c "dirty on overflow" is_value
force fork_while_waiting.c "forget waiters after fork" has_died

for level in -O0 -O2; do
    collected "$level" -o program "$here/../collector/ephemeron_stress.c" "${here_too[@]}" \
        -Wl,--no-as-needed,--allow-shlib-undefined -lgates
    prints "" on_checked_library env -u AUTUMN_STRESS ./program
    fails_with "failed: is_value" on_checked_library \
        env "DROPPED_SAFEGUARD=mark waiting values" ./program
done

# The core's weak map tables rely on the same lists.
collected -O2 -o program "$here/../collected/core_stress.m" -framework Foundation "${here_too[@]}" \
    -Wl,--no-as-needed,--allow-shlib-undefined -lgates
prints "" on_checked_library env -u AUTUMN_STRESS ./program
if on_checked_library env "DROPPED_SAFEGUARD=mark waiting values" AUTUMN_STRESS=1 ./program; then
    fail "core_stress.m passed without the lists"
fi

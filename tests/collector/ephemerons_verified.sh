# Verify mode passes over the values of dead keys, and reports a live entry's lost value.
source "$(dirname "$0")/support/script.sh"

export AUTUMN_GC_VERIFY=1 AUTO_DIRTY_ALL_DELETED=1
foreign helper "$sources/helper.c"
for level in -O0 -O2; do
    collected "$level" -o program "$sources/program.c" "${here_too[@]}" -lhelper
    prints "" ./program dead
    for age in local young; do
        slot=$(./program $age 2>errors) || fail "$age: $(cat errors)"
        grep -q "missed barrier: the slot $slot," errors || fail "$age: '$(cat errors)'"
    done
    collected "$level" -o stress "$here/ephemeron_stress.c"
    prints "" env -u AUTUMN_STRESS ./stress
done

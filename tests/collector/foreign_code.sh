# All that docs/collecting.md allows code built without --gc to do is safe, and verify mode agrees.
source "$(dirname "$0")/support/script.sh"

foreign helpers "$sources/helpers.c"
for program in "$sources"/*_test.c; do
    at_each_level "$program" "${here_too[@]}" -lhelpers
    prints "" on_checked_library env AUTUMN_GC_VERIFY=1 ./program
done

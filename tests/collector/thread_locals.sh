# Row 33: thread-local variables hold blocks until their thread ends, also in a plug-in.
source "$(dirname "$0")/support/script.sh"

for level in -O0 -O2; do
    collected "$level" -fPIC -shared -o libplugin.so "$sources/plugin.c"
    collected "$level" -o program "$sources/program.c" "$sources/plugin.c"
    scribbling ./program || fail "at $level"
done

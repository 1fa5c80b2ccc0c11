# What the collector's test scripts source. Each keeps its sources in the folder of its own name.
# shellcheck shell=bash disable=SC2034
# shellcheck source=../../support/tools.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../support/tools.sh"

sources=$here/$(basename "$0" .sh)
common_flags=(-g -Wall -Werror -D_GNU_SOURCE "-I$support" "-I$here/../collector/support")

collected() { autumn-cc --gc "${common_flags[@]}" "$@"; }

# foreign NAME SOURCE: makes ./libNAME.so with plain clang. Link it with "${here_too[@]}" -lNAME.
foreign() {
    "$CLANG" -O2 -fPIC -shared "${common_flags[@]}" "-I$AUTUMN_PREFIX/include" \
        -o "lib$1.so" "${@:2}"
}
here_too=(-L. "-Wl,-rpath,$scratch")

scribbling() { AUTO_DIRTY_ALL_DELETED=1 "$@"; }

on_checked_library() { LD_LIBRARY_PATH=$AUTUMN_PREFIX/checked scribbling "$@"; }

# at_each_level SOURCE ARGUMENT...: builds ./program at both levels, and runs it.
at_each_level() {
    local level
    for level in -O0 -O2; do
        collected "$level" -o program "$@"
        scribbling ./program || fail "$1 at $level"
    done
}

#!/usr/bin/env bash
# What gnustep-base relies on, with Autumn swapped in under the copy in FOUNDATION_PREFIX.
# Arguments, if any, name the programs to run.
# shellcheck source=../support/foundation.sh
source "$(dirname "$0")/../support/foundation.sh"

# gnustep-base would take the bundled CoreFoundation headers for Apple's.
compile=("${compile[@]/%\/autumn\/core/}")
compile=("$CLANG" "-I$foundation/include" "${compile[@]:1}" "-I$here/parts" -Wall -Werror -fPIC)
libraries=("-L$foundation/lib" "-Wl,-rpath,$foundation/lib,--enable-new-dtags" -lgnustep-base -lobjc
    -pthread)

on_autumn() { LD_LIBRARY_PATH=$AUTUMN_PREFIX/lib timeout 60 "$@"; }

build_parts() {
    "${compile[@]}" "$1" -c "$here/parts/tracked.m" -o tracked.o
    "$CLANG" "$1" -fPIC -c "$here/parts/cxx_value.cpp" -o cxx_value.o
    mkdir -p Plugin.bundle/Resources
    "${compile[@]}" "$1" -shared "$here/parts/plugin.m" "${libraries[@]}" -o Plugin.bundle/Plugin
    echo '{ NSExecutable = Plugin; NSPrincipalClass = Plugin; }' \
        >Plugin.bundle/Resources/Info-gnustep.plist
}

check_program() {
    local source=$1 flags=("$2")
    [[ $source == *_arc.* ]] && flags+=(-fobjc-arc)
    [[ $source == */boxed_exception.m ]] && flags+=(cxx_value.o -lstdc++)
    "${compile[@]}" "$source" tracked.o "${flags[@]}" "${libraries[@]}" -o program || return
    [[ $(on_autumn ldd ./program) == *"=> $AUTUMN_PREFIX/lib/libobjc.so.4.6 "* ]] ||
        fail "$source did not load Autumn"
    on_autumn ./program
}

sources=()
for name; do sources+=("$here/programs/$name.m"); done
[ $# -gt 0 ] || sources=("$here"/programs/*.m)

failures=()
for level in -O0 -O2; do
    build_parts "$level"
    for source in "${sources[@]}"; do
        check_program "$source" "$level" || failures+=("${source##*/} at $level;")
    done
done
[ ${#failures[@]} -eq 0 ] || fail "${failures[*]}"

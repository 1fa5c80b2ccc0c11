# What the scripts that force the collector's races source.
# shellcheck shell=bash
# shellcheck source=../../collector/support/script.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../collector/support/script.sh"

foreign gates "$here/support/gates.c" "$here/support/foreign.c"

# force SOURCE [SAFEGUARD CHECK]...: the program must pass at both levels, in a young cycle and in a
# full one. With each safeguard dropped, it must fail at the check that starts with those words.
force() {
    local source=$1 level kind index libraries=(-lgates) pairs=("${@:2}")
    [[ $source != *.m ]] || libraries+=(-framework Foundation)
    for level in -O0 -O2; do
        # Only the checked library has what the gates refer to.
        collected "$level" -o program "$sources/$source" "${here_too[@]}" \
            "${libraries[@]}" -Wl,--allow-shlib-undefined
        for kind in young full; do
            echo "$source at $level in a $kind cycle"
            prints "" on_checked_library env CYCLE=$kind ./program
            for ((index = 0; index < ${#pairs[@]}; index += 2)); do
                fails_with "failed: ${pairs[index + 1]}" on_checked_library \
                    env CYCLE=$kind "DROPPED_SAFEGUARD=${pairs[index]}" ./program
            done
        done
    done
}

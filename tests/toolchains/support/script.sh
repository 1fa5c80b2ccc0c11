# What the scripts about toolchains source.
# shellcheck shell=bash disable=SC2034
# shellcheck source=tests/support/tools.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../support/tools.sh"

unset OBJC_DISABLE_GC
parts=$here/parts
modes=(manual arc gc dual)
declare -A mode_flags=([manual]=-fno-objc-arc [arc]=-fobjc-arc [gc]=--gc [dual]=--dual)

# in_mode MODE ARGUMENT...
in_mode() { autumn-cc "${mode_flags[$1]}" -D_GNU_SOURCE "-I$support" "${@:2}"; }

# runs_in_mode MODE COMMAND...: the command must print the memory mode that it was built for.
runs_in_mode() {
    case $1 in
    manual | arc) prints counted "${@:2}" ;;
    gc) prints collected "${@:2}" ;;
    dual) prints collected "${@:2}" && prints counted env OBJC_DISABLE_GC=YES "${@:2}" ;;
    esac
}

# next_linkers: sets $linkers to one after the other, or at full size to all.
next_linkers() {
    linkers=(bfd gold lld)
    turn=$((${turn:--1} + 1))
    [ -n "${AUTUMN_STRESS:-}" ] || linkers=("${linkers[turn % 3]}")
}

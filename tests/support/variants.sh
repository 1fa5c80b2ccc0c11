# What the scripts about several images source in place of script.sh.
# shellcheck shell=bash disable=SC2034
# shellcheck source=tests/support/script.sh
source "$(dirname "${BASH_SOURCE[0]}")/script.sh"

# Each script keeps its sources in the folder of its own name.
sources=$here/$(basename "$0" .sh)

build() { "${compile[@]}" -Wall -Werror -Wno-unused-command-line-argument "${variant[@]}" "$@"; }

link_without_core() { build "$@" "${runtime[@]}"; }

# library NAME ARGUMENT...: makes ./libNAME.so.
library() { build -shared -fPIC -o "lib$1.so" "${@:2}" -L. "-Wl,-rpath,$scratch" "${core[@]}"; }

# program NAME ARGUMENT...: makes ./NAME.
program() { build -o "$1" "${@:2}" -L. "-Wl,-rpath,$scratch" "${core[@]}"; }

# for_each_variant FUNCTION: runs it at both optimisation levels, and for the older ABI.
for_each_variant() {
    local flags
    for flags in -O0 -O2 "-O2 -fobjc-runtime=gnustep-2.0"; do
        echo "with $flags"
        read -ra variant <<<"$flags"
        "$1"
    done
}

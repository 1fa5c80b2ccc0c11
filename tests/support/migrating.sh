# What the tests of `autumn migrate` source in place of tools.sh.
# shellcheck shell=bash
# shellcheck source=../support/tools.sh
source "$(dirname "${BASH_SOURCE[0]}")/tools.sh"

has() { grep -qF -e "$2" "$1" || fail "'$1' lacks '$2' in: $(cat "$1")"; }

same() { diff -ru "$1" "$2" || fail "'$1' and '$2' differ"; }

# What the tests that need gnustep-base source in place of script.sh.
# shellcheck shell=bash
if [ -z "${FOUNDATION_PREFIX:-}" ]; then
    echo "skipped: set FOUNDATION_PREFIX to a prefix in which gnustep-base is installed"
    exit 77
fi
foundation=$(realpath "$FOUNDATION_PREFIX")
# shellcheck source=../support/script.sh
source "$(dirname "${BASH_SOURCE[0]}")/script.sh"
[ -e "$foundation/lib/libgnustep-base.so" ] || fail "no gnustep-base in $foundation/lib"

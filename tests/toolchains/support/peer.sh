# For the scripts that need something that Debian does not package.
# shellcheck shell=bash disable=SC2034

# need_prefix VARIABLE FILE WHAT: sets $peer to that prefix, or skips the test.
need_prefix() {
    if [ -z "${!1:-}" ]; then
        echo "skipped: set $1 to a prefix in which $3 is installed"
        exit 77
    fi
    peer=$(realpath "${!1}")
    [ -e "$peer/$2" ] || { echo "failed: $1 has no $2" >&2 && exit 1; }
}

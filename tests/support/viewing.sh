# What the tests of exports and pictures source in place of tools.sh. It leaves the snapshots
# ./earlier and ./snapshot, of a program with an awkward name.
# shellcheck shell=bash
source "$(dirname "${BASH_SOURCE[0]}")/tools.sh"

export LC_ALL=C.UTF-8
program='<i>"é" & \N;'
autumn-cc -Wall -Werror -g -O2 -fobjc-arc "$fixtures/viewing/heap_arc.m" -framework Foundation \
    -o "$program"
AUTUMN_SNAPSHOT=snapshot AUTUMN_SNAPSHOT_STRINGS=1 "./$program"

# has_lines FILE LINE...
has_lines() {
    local line
    for line in "${@:2}"; do
        grep -q -F -x -e "$line" "$1" || fail "no line is '$line' in: $(uniq "$1")"
    done
}

# writes_with_care COMMAND...: the command writes the file whose path is added to it.
writes_with_care() {
    mkdir 'out, é'
    # shellcheck disable=SC2016
    local path='out, é/-Tpng; $(false)' # A name that must stay one.
    (umask 0 && "$@" "$path" >/dev/null)
    prints 600 stat -c %a "$path"

    echo precious >"$path"
    (ulimit -f 1 && fails_with 'error: ' "$@" "$path")
    prints precious cat "$path"
    prints "${path#*/}" ls -A 'out, é'

    ln -s "$path" link
    "$@" link >/dev/null
    [ -L link ] || fail "the link was replaced"
    omits precious cat "$path"

    fails_with "cannot write 'absent/file': No such file" "$@" absent/file
    mkfifo pipe
    fails_with 'not a regular file' "$@" pipe
    fails_with 'it is a snapshot' "$@" earlier
}

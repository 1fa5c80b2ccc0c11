# What the tests that drive gdb source in place of tools.sh.
# shellcheck shell=bash disable=SC2034
source "$(dirname "${BASH_SOURCE[0]}")/tools.sh"

export LC_ALL=C.UTF-8 TMPDIR="$scratch/temporary, é"
mkdir "$TMPDIR"
unset DEBUGINFOD_URLS
loader=$AUTUMN_PREFIX/lib/libobjc.so.4.6-gdb.py

# subject NAME MODE FLAG...: makes ./NAME from the fixture, in the mode manual, arc or gc.
subject() {
    local -A flag_for=([manual]=-fno-objc-arc [arc]=-fobjc-arc [gc]=--gc)
    echo "$*"
    autumn-cc -Wall -Werror -D_GNU_SOURCE "${flag_for[$2]}" "${@:3}" "$fixtures/gdb/$1.m" \
        -framework Foundation -o "$1"
}

# debug ARGUMENT...: runs the commands on standard input in gdb, and keeps ./transcript.
debug() {
    local command commands=()
    while IFS= read -r command; do
        commands+=(-ex "python print('>>> ' + r''' $command '''.strip()); gdb.flush()" -ex "$command")
    done
    gdb -nx -batch -iex "set auto-load python-scripts off" -iex "source $loader" \
        "${commands[@]}" "$@" >transcript 2>&1 </dev/null || true
    omits 'Python Exception' cat transcript
    prints '' ls -A "$TMPDIR"
}

# answer COMMAND [TURN]: what the command printed the first time, or that time.
answer() {
    COMMAND=">>> $1" awk -v turn="${2:-1}" \
        '/^>>> / { on = $0 == ENVIRON["COMMAND"] && !--turn; next } on' transcript
}

# says COMMAND PATTERN...: each extended regular expression must match a line of the answer.
says() {
    local pattern
    for pattern in "${@:2}"; do
        grep -q -E -e "$pattern" <(answer "$1" "${turn:-1}") ||
            fail "the answer to '$1' lacks '$pattern' in: $(cat transcript)"
    done
}

# The runtime as a distribution ships it: with no debug information and no local symbols.
use_stripped_runtime() {
    mkdir stripped
    strip "$AUTUMN_PREFIX/lib/libobjc.so.4.6" -o stripped/libobjc.so.4.6
    strip "$AUTUMN_PREFIX/lib/libautumn-core.so.0" -o stripped/libautumn-core.so.0
    export LD_LIBRARY_PATH=$scratch/stripped
}

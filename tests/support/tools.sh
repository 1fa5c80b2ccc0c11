# What the tests of the commands, the scripts and the Makefile source.
# shellcheck shell=bash disable=SC2034
# shellcheck source=tests/support/script.sh
source "$(dirname "${BASH_SOURCE[0]}")/script.sh"

checkout=$(cd "$support/../.." && pwd)
fixtures=$here/fixtures
# Programs must find their libraries unaided, and `make test` must not steer an inner make.
unset LD_LIBRARY_PATH AUTUMN_CLANG MAKEFLAGS MFLAGS MAKELEVEL BUILD PREFIX DESTDIR
PATH=$AUTUMN_PREFIX/bin:$PATH

# prints TEXT COMMAND...: the command must succeed, and print exactly TEXT.
prints() {
    local expected=$1 output
    shift
    output=$("$@" 2>&1) || fail "'$*' failed with '$output'"
    [ "$output" = "$expected" ] || fail "'$*' printed '$output', not '$expected'"
}

# mentions WORDS COMMAND...: the command must succeed, and print WORDS.
mentions() {
    local words=$1 output
    shift
    output=$("$@" 2>&1) || fail "'$*' failed with '$output'"
    [[ $output == *"$words"* ]] || fail "'$*' printed '$output', which lacks '$words'"
}

# omits WORDS COMMAND...: the command must succeed, and not print WORDS.
omits() {
    local words=$1 output
    shift
    output=$("$@" 2>&1) || fail "'$*' failed with '$output'"
    [[ $output != *"$words"* ]] || fail "'$*' printed '$words' in '$output'"
}

# mock NAME BODY: writes a shell script into $scratch/mocks.
mock() {
    mkdir -p "$scratch/mocks"
    printf '#!/bin/sh\n%s\n' "$2" >"$scratch/mocks/$1"
    chmod +x "$scratch/mocks/$1"
}

# What `autumn-cc --version` must print.
versions() { "$CLANG" --version && autumn --version | sed 's/^autumn/autumn-cc/'; }

install_in() { "$checkout/scripts/install" "$AUTUMN_PREFIX" "$1" >/dev/null; }

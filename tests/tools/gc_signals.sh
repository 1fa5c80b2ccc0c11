# A signal ends autumn-cc --gc and its job, and leaves neither output nor temporary files.
# shellcheck shell=bash
source "$(dirname "$0")/../support/collecting.sh"

# A tree whose stage waits, once it has said which process it is.
mkdir -p tree/{bin,lib/autumn}
cp "$AUTUMN_PREFIX/bin/autumn-cc" tree/bin
ln -s "$AUTUMN_PREFIX/include" tree/include
mkfifo ready proceed
# shellcheck disable=SC2016 # The mock expands these.
mock stage 'cp "$1" "$2"; echo $$ >ready; exec cat proceed'
cp mocks/stage tree/lib/autumn/autumn-barriers

start() {
    touch store.o
    "$@" tree/bin/autumn-cc --gc -c store.c 2>messages &
    driver=$!
    read -r stage <ready
}

ends_with() {
    local status=0
    wait "$driver" || status=$?
    [ $status -eq "$1" ] || fail "the status is $status, not $1"
    [ ! -d "/proc/$stage" ] || fail "the stage outlived the driver"
    left_nothing
}

for signal in HUP INT TERM; do
    start env --default-signal
    kill -$signal "$driver"
    ends_with $((128 + $(kill -l $signal)))
    is_absent store.o
    prints '' cat messages
done

start env
kill -SEGV "$stage"
ends_with 139
is_absent store.o
occurs 1 "autumn-barriers' was ended by a signal" messages

start env --ignore-signal=HUP
kill -HUP "$driver"
: >proceed
ends_with 0
mentions store nm store.o

rm tree/lib/autumn/autumn-barriers
fails_with "cannot run '$scratch/tree/lib/autumn/autumn-barriers'" tree/bin/autumn-cc --gc -c store.c

# Whenever a signal or a failure comes, temporary files are private until then and gone afterwards.
# tools/run.sh and tools/gc_signals.sh cover the commands that compile.
# shellcheck shell=bash disable=SC2154
source "$(dirname "$0")/support/script.sh"

build_sweep
export TMPDIR=$scratch
umask 0
echo '#include <autumn/inspect.h>
int main(int count, char **arguments) { return count > 1 && !autumn_snapshot(arguments[1], 0); }' \
    >program.c
"${compile[@]}" -o program program.c "${runtime[@]}"
cp "$checkout/tests/inspect/fixtures/version-1.heap" stored.heap
mock dot 'echo "<svg/>"'
PATH=$scratch/mocks:$PATH

signalled() { ./sweep signal 1 "$(scaled "$1" 1)" 100000 "${@:2}"; }
signalled 5 ./program own.heap
signalled 2 autumn heap export stored.heap exported
signalled 11 autumn leaks --json report --svg picture stored.heap
signalled 23 autumn leaks --json report -- ./program
signalled 23 autumn heap snapshot kept.heap -- ./program
signalled 23 autumn heap listen -- ./program
prints $'600\n600' stat -c %a own.heap kept.heap

leaves_nothing() {
    fails_with "$@"
    prints '' find . -name '*autumn-*' -o -name '*.part-*'
}
without_room() { (ulimit -f 1 && trap '' XFSZ && "$@"); }
leaves_nothing 'too large' without_room ./program own.heap
leaves_nothing 'too large' without_room autumn heap export stored.heap exported
leaves_nothing 'too large' without_room autumn leaks --json report stored.heap
leaves_nothing 'too large' without_room autumn heap snapshot kept.heap -- ./program
leaves_nothing 'cannot run' autumn heap listen -- ./absent
mock dot 'exit 1'
leaves_nothing 'could not draw' autumn leaks --svg picture stored.heap

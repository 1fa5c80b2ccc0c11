#!/usr/bin/env bash
# `autumn trace` writes a valid timeline that agrees with the program, however that ends.
# shellcheck source-path=SCRIPTDIR/../support
# shellcheck source=../support/tools.sh
source "$(dirname "$0")/../support/tools.sh"
# shellcheck source=../support/history.sh
source "$support/history.sh"
timeline='time line é.json'

# traces STATUS PROGRAM...: the summary goes to ./report, and the timeline's facts to ./facts.
traces() {
    local status=0
    autumn trace -o "$timeline" -- "${@:2}" >output 2>report || status=$?
    [ "$status" -eq "$1" ] || fail "tracing '${*:2}' gave status $status: $(cat report)"
    python3 "$fixtures/trace_reader.py" "$timeline" >facts
}

has() { grep -q -x -F -e "$1" facts || fail "no '$1' in: $(cat facts)"; }

has_classes() {
    has "counter 'Leaf' 30000"
    has "counter 'Odd \"\\\\%s\\n\\x1b[2J \\xe9 \\\\xFF' 5000"
    grep -q -E "^counter 'Heap' [0-9]{6,}$" facts || fail "no heap in: $(cat facts)"
    says '30,000 30,000 Leaf'
    never_says $'\033'
}

"${compile[@]}" -O0 "$fixtures/trace_program.m" "${core[@]}" -o counted
traces 0 ./counted
has_classes && has "counter 'Litter' 2000" && has "process_name 'counted'"
has 'exited with status 0'
says "^counted \(process [0-9]+, counted\): .* At exit .* The timeline is in $timeline"
never_says stalls

traces 4 ./counted crash
has_classes && has 'crashed with SIGSEGV (Segmentation fault)'
says 'Last seen .* autumn: ./counted crashed with SIGSEGV'
traces 3 ./counted fail && has 'failed with status 7'
traces 0 timeout 60 ./counted pthread_exit && has_classes
traces 0 sh -c './counted & ./counted fork; wait'
[ "$(grep -c "^counter 'Leaf' 30000" facts)" -eq 3 ] || fail "not three processes: $(cat facts)"

echo "a signal handler exits while its thread holds a lock"
"$CLANG" -fno-builtin -D_GNU_SOURCE "-I$AUTUMN_PREFIX/include" "$fixtures/interrupted.c" \
    "${runtime[@]}" -o interrupted
traces 3 timeout -s KILL 30 ./interrupted malloc
has 'failed with status 15' && has "counter 'Leaf' 1" && says 'At exit'
for place in runtime pages; do
    traces 3 timeout -s KILL 30 ./interrupted $place
    has 'failed with status 15' && says 'cannot count objects at exit: .* signal handler'
done
AUTUMN_SNAPSHOT=late.heap fails_with 'signal handler' timeout -s KILL 30 ./interrupted runtime

echo "under the collector, the timeline has what the statistics count"
autumn-cc -O2 --gc -D_GNU_SOURCE -framework Foundation "$fixtures/trace_program.m" -o collected
traces 4 ./collected kill
read -r local young full stalls longest <output
has "slices 'local collection' $local" && has "slices 'young collection' $young"
has "slices 'full collection' $full" && has "longest stall $longest"
# Printing the statistics may itself allocate, and stall.
grep -q -x -E "slices 'stall' ($stalls|$((stalls + 1)))" facts || fail "not $stalls in: $(cat facts)"
has_classes && has "thread_name 'main'" && has "thread_name 'busy \"one\"'"
says 'full collections .* stalls .* of thread [0-9]+, busy "one"'
traces 0 ./collected && has_classes && has "counter 'Litter' 2000"

echo "a flood of events is cut down"
start=$SECONDS
traces 0 ./collected flood
says 'leaves out the [0-9,]+ shortest'
slices=$(grep -c '"ph":"X"' "$timeline")
[ "$slices" -le $((20000 + 1000 * (SECONDS - start + 1))) ] || fail "there are $slices slices"

echo "mistakes leave an earlier timeline alone"
cp "$timeline" earlier
fails_with "cannot run './missing'" autumn trace -o "$timeline" -- ./missing
fails_with 'true did not run on Autumn' autumn trace -o "$timeline" -- true
cmp earlier "$timeline"
fails_with "cannot write 'no/folder.json'" autumn trace -o no/folder.json -- touch ran
fails_with 'not a regular file' autumn trace -o . -- touch ran
fails_with '-o needs the name of a file' autumn trace -o -- touch ran
fails_with "needs '--' and a program" autumn trace
fails_with "'./counted' is before '--'" autumn trace ./counted
[ ! -e ran ] || fail 'a program ran although its timeline could not be written'
prints '' find . -name '.autumn-*'
mentions 'autumn-trace.json' autumn trace -- ./counted
[ -s autumn-trace.json ] || fail 'the default file is missing'
